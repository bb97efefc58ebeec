"""Any accepted file as a rectangle of text, before its first row is taken for a header."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from id3.engine import limits
from id3.engine.kinds import Kind
from id3.errors import InputError
from id3.reading.arff import is_arff, read_arff
from id3.reading.markdown import is_markdown, markdown_records
from id3.reading.note import Note
from id3.reading.rows import Cells, Row, check_ahead, collect, commonest
from id3.reading.separator import SEMICOLONS, find_splitter
from id3.reading.source import Source, read_bytes
from id3.reading.splitting import BLANKS, WIDE_GAPS, Splitter, lines_of
from id3.reading.text import decode
from id3.reading.trimming import trim
from id3.reading.workbook import is_workbook, read_sheet

OPENING_LINES = 200
OPENING_CHARACTERS = 100_000


@dataclass(frozen=True)
class Grid:
    rows: tuple[Cells, ...]  # At least one; all of one length; none empty.
    lines: tuple[int, ...]  # For each row, its line in the file or its row in the sheet, from 1.
    notes: tuple[Note, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    declared: tuple[Kind | None, ...] = ()  # For each column, if the file declares its columns (ARFF).
    semicolons: bool = False  # The separator of countries where the comma is the decimal mark.


def read_grid(source: Source, sheet: str | None = None) -> Grid:
    """The cells of a file, without its titles, footnotes, empty rows and empty columns."""
    content = read_bytes(source, limits.FILE_BYTES)
    if is_workbook(content):
        found = read_sheet(content, sheet)
        return replace(trimmed(found.rows, found.notes), sheets=found.names, sheet=found.name)
    text, notes = decode(content)
    if is_arff(text):
        rows, declared = read_arff(text)
        return replace(grid_of(rows, notes), declared=tuple(declared))
    opening = "".join(islice(lines_of(text.lstrip("\n")[:OPENING_CHARACTERS]), OPENING_LINES))
    splitter = markdown_records if is_markdown(opening) else find_splitter(opening)
    if splitter in (BLANKS, WIDE_GAPS):
        notes.append(Note("reading.blanks"))
    check_ahead(text, usual_width(splitter, opening))
    return replace(trimmed(collect(splitter(text)), notes), semicolons=splitter == SEMICOLONS)


def usual_width(splitter: Splitter, opening: str) -> int:
    """How many columns the first lines use."""
    rows: list[list[str]] = []
    with suppress(InputError):  # The opening may stop inside a quote.
        rows.extend(cells for _, cells in splitter(opening))
    length = commonest(map(len, rows))
    columns = zip(*(cells for cells in rows if len(cells) == length), strict=True)
    return sum(any(map(str.strip, column)) for column in columns)


def trimmed(rows: list[Row], notes: list[Note]) -> Grid:
    if not rows:
        raise InputError("reading.empty")
    rows, skipped = trim(rows)
    return grid_of(rows, notes + skipped)


def grid_of(rows: list[Row], notes: list[Note]) -> Grid:
    return Grid(tuple(row.cells for row in rows), tuple(row.line for row in rows), tuple(notes))
