"""Bytes as text, and a clear refusal of what is not a table in text."""

import re

from id3 import limits
from id3.errors import InputError
from id3.messages.note import Note
from id3.reading.text.encoding import guess_encoding, usual_name

MOST_LINES = 1_100_000  # A spreadsheet may save all of its million rows, nearly all empty.
PICKLE = re.compile(rb"\x80[\x02-\x05].*\.\Z", re.DOTALL)
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f\ud800-\udfff]")
MARKUP = re.compile(r"\s*<(?:!doctype|\?xml|html|meta|table[ >])|\s*\{\\rtf", re.IGNORECASE)
JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:')
LONG_LINE = re.compile(r"^.{1000000}", re.MULTILINE)
INVISIBLE = "\ufeff\u200b\x1a"  # Left behind by joining files, by web pages and by DOS.


def decode(content: bytes, language: str, told: str | None) -> tuple[str, str | None, tuple[Note, ...]]:
    """The text with line feeds for its line ends, its encoding unless it is plain ASCII, and a note of a guess."""
    if PICKLE.match(content):
        raise InputError("reading.pickle")
    if max(content.count(b"\n"), content.count(b"\r")) > MOST_LINES:
        raise InputError("errors.too_many_rows", limit=limits.ROWS)
    name = guess_encoding(content, language) if told is None else told
    encoding = usual_name(name)
    try:
        text = content.decode(encoding)
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise InputError("reading.bad_bytes", line=line, encoding=name) from error
    plain = content.isascii() and len(text) == len(content)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    for mark in INVISIBLE:
        text = text.replace(mark, "")
    check_text(text)
    sure = plain or told or encoding.startswith("utf")
    notes = () if sure else (Note("reading.encoding", {"encoding": name}),)
    return text, None if plain else encoding, notes


def check_text(text: str) -> None:
    if MARKUP.match(text):
        raise InputError("reading.markup")
    if JSON.match(text):
        raise InputError("reading.json")
    if control := CONTROL.search(text):
        raise InputError("reading.control", line=line_at(text, control.start()))
    if long := LONG_LINE.search(text):
        raise InputError("reading.long_line", line=line_at(text, long.start()))


def line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1
