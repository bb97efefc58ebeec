"""Printing so that it reads rightly: on a terminal, through a pipe, and in a redirected file."""

import codecs
import io
import os
import re
import stat
import sys
from contextlib import suppress
from typing import TextIO

from id3.errors import InputError
from id3.saving.whole import write_failure

CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]")
NO_TEXT = re.compile("[\ud800-\udfff]")  # The bytes of a file name that is in another encoding.
# Signs of our own wording that GBK or a European code page lacks.
LOOKALIKES = {
    "›": ">", "−": "-", "–": "-", "—": "-", "“": '"', "”": '"', "‘": "'", "’": "'", "…": "...", "≤": "<=",
    "≥": ">=", "≠": "!=", "≈": "~", "×": "x", "·": "*", "→": "->", "∧": "&", "α": "alpha", "ε": "epsilon",
    "÷": "/", "✓": "[v]", "✗": "[x]", "\u0303": "~", "⋯": "...", "ρ": "rho", "\u00a0": " ",
    "Σ": "sum", "₂": "2", "²": "^2", "├": "|", "│": "|", "└": "`", "─": "-",
}  # fmt: skip


def prepare_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=expected_encoding(stream), errors="backslashreplace")


def expected_encoding(stream: TextIO) -> str:
    """What the other end will decode with. Python's own choice is right except on Windows.

    There, a file from cmd's `>` gets UTF-8, as with `-o`. PowerShell's `>` is a pipe, and what comes through
    a pipe is decoded with the console's code page. The console itself takes Unicode.
    """
    if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING"):
        import ctypes

        with suppress(OSError, LookupError):  # A stand-in has no file number; no console, no code page.
            if stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode):
                return codecs.lookup(f"cp{ctypes.windll.kernel32.GetConsoleOutputCP() or ''}").name
        return "utf-8"
    return stream.encoding


def say(text: str) -> None:
    """One line on standard error."""
    tell(" ".join(text.splitlines()) + "\n")


def tell(text: str) -> None:
    text = NO_TEXT.sub("?", CONTROLS.sub(" ", text))
    with suppress(OSError):  # There is nowhere left to say so.
        if isinstance(sys.stderr, io.TextIOWrapper):
            send(sys.stderr, encoded(text, sys.stderr.encoding, wording=True))
        else:  # A notebook, or a program that calls `main` and keeps what it says.
            print(text, end="", file=sys.stderr)


def show(content: bytes, form: str) -> None:
    """A file's content on standard output. Text for people follows the stream; other formats fix their own bytes."""
    terminal = sys.stdout.isatty()
    if form in ("png", "xlsx", "docx", "pptx"):
        if terminal:
            raise InputError("cli.not_for_terminal", format=form)
    elif terminal:  # A cell must not be able to give it orders.
        content = encoded(CONTROLS.sub(" ", content.decode("utf-8-sig")), sys.stdout.encoding, wording=True)
    elif form in ("txt", "md", "rules", "dict", "csv") and codecs.lookup(sys.stdout.encoding).name != "utf-8":
        content = encoded(content.decode(), sys.stdout.encoding, wording=form not in ("dict", "csv"))
    try:
        send(sys.stdout, content)
    except BrokenPipeError:
        pass  # As with `| head`.
    except OSError as error:
        raise write_failure("stdout", error) from error


def encoded(text: str, encoding: str, wording: bool) -> bytes:
    """The text in `encoding`, with lookalikes for signs of our own `wording`. Failing that, it is in UTF-8.

    >>> encoded("高 › 矮", "gbk", True).decode("gbk"), encoded("高 › 矮", "cp437", True).decode()
    ('高 > 矮', '高 › 矮')
    """
    signs = LOOKALIKES if wording else {}
    lacking = {ord(sign): like for sign, like in signs.items() if not sign.encode(encoding, "ignore")}
    try:
        return text.removeprefix("\ufeff").translate(lacking).encode(encoding)
    except UnicodeEncodeError:
        return text.encode()


def send(stream: TextIO, content: bytes) -> None:
    try:
        stream.buffer.write(content)
        stream.flush()
    except OSError:
        # Python would try again as it ends, and complain at length.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise
