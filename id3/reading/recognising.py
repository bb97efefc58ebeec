"""Telling from its content what kind of file this is, and handing it to the module that reads that kind."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice

from id3 import limits
from id3.errors import InputError
from id3.messages.note import Note
from id3.reading.forms.arff import is_arff, read_arff
from id3.reading.forms.latex import is_latex, latex_records
from id3.reading.forms.markdown import is_markdown, read_markdown
from id3.reading.forms.printed import read_printed
from id3.reading.forms.python import is_python, read_python
from id3.reading.layout.trimming import trimmed
from id3.reading.records import Records, check_ahead, collect, commonest
from id3.reading.rectangle import Rectangle
from id3.reading.source import Source, is_workbook, read_bytes
from id3.reading.text.decoding import decode
from id3.reading.text.separator import SEMICOLONS, TABS, find_splitter
from id3.reading.text.splitting import BLANKS, TAB_RUNS, WIDE_GAPS, lines_of
from id3.reading.workbook.sheet import read_sheet

OPENING_LINES = 200
OPENING_CHARACTERS = 100_000


def read_rectangle(
    source: Source, sheet: str | None = None, language: str = "zh", encoding: str | None = None
) -> Rectangle:
    """The cells of a file, without its titles, footnotes, empty rows and empty columns."""
    content = read_bytes(source, limits.FILE_BYTES)
    if is_workbook(content):
        return read_sheet(content, sheet)
    text, encoding, notes = decode(content, language, encoding)
    rectangle = read_text(text, language)
    return replace(rectangle, guesses=notes + rectangle.guesses, encoding=encoding)


def read_text(text: str, language: str) -> Rectangle:
    start = text.lstrip("\n")[:OPENING_CHARACTERS]
    opening = "".join(islice(lines_of(start), OPENING_LINES))
    if is_arff(text):
        return read_arff(text)
    if is_markdown(opening):
        check_ahead(text, usual_width(read_markdown(opening)[0]))
        records, notes = read_markdown(text)
        return trimmed(collect(records), notes)
    if is_python(start):
        return read_python(text, language)
    if is_latex(start):
        return trimmed(collect(latex_records(text)))
    splitter = find_splitter(opening)
    check_ahead(text, usual_width(splitter(opening)))
    if read_printed(opening) and (frame := read_printed(text)):
        return frame
    notes = (Note("reading.blanks"),) if splitter in (BLANKS, WIDE_GAPS) else ()
    semicolons, running_text = splitter == SEMICOLONS, splitter not in (TABS, TAB_RUNS)
    return replace(trimmed(collect(splitter(text)), notes), semicolons=semicolons, running_text=running_text)


def usual_width(opening: Records) -> int:
    """How many columns the first lines use."""
    rows: list[list[str]] = []
    with suppress(InputError):  # The opening may stop inside a quote.
        rows.extend(cells for _, cells in opening)
    length = commonest(map(len, rows))
    columns = zip(*(cells for cells in rows if len(cells) == length), strict=True)
    return sum(any(map(str.strip, column)) for column in columns)
