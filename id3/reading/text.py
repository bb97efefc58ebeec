"""Bytes as text, and a clear refusal of what is not a table in text."""

import re

from id3.engine import limits
from id3.errors import InputError
from id3.reading.note import Note

MOST_LINES = 1_100_000  # A spreadsheet may save all of its million rows, nearly all empty.
PICKLE = re.compile(rb"\x80[\x02-\x05].*\.\Z", re.DOTALL)
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
MARKUP = re.compile(r"\s*<(?:!doctype|\?xml|html|meta|table[ >])|\s*\{\\rtf", re.IGNORECASE)
JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\s*\[\s*\[')
LONG_LINE = re.compile(r"^.{1000000}", re.MULTILINE)
INVISIBLE = "\ufeff\u200b\x1a"  # Left behind by joining files, by web pages and by DOS.


def decode(content: bytes) -> tuple[str, list[Note]]:
    """The text, with every line ending in a line feed."""
    import chardet

    if PICKLE.match(content):
        raise InputError("reading.pickle")
    if max(content.count(b"\n"), content.count(b"\r")) > MOST_LINES:
        raise InputError("errors.too_many_rows", limit=limits.ROWS)
    # All of the file is examined, as it may be plain ASCII up to its last line.
    encoding = chardet.detect(
        content,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=limits.FILE_BYTES,
        prefer_superset=True,
    )["encoding"]
    if encoding is None:
        raise InputError("reading.not_text")
    try:
        text = content.decode(encoding)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError("reading.bad_bytes", line=line, encoding=encoding) from error
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    for mark in INVISIBLE:
        text = text.replace(mark, "")
    check_text(text)
    plain = content.isascii() or encoding.lower().startswith("utf")
    return text, [] if plain else [Note("reading.encoding", {"encoding": encoding})]


def check_text(text: str) -> None:
    if MARKUP.match(text):
        raise InputError("reading.markup")
    if JSON.match(text):
        raise InputError("reading.json")
    if control := CONTROL.search(text):
        raise InputError("reading.control", line=text.count("\n", 0, control.start()) + 1)
    if long := LONG_LINE.search(text):
        raise InputError("reading.long_line", line=text.count("\n", 0, long.start()) + 1)
