"""Any accepted file as a rectangle of text, before its first row is taken for a header."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

from id3 import limits
from id3.errors import InputError
from id3.reading.forms import orange
from id3.reading.forms.arff import is_arff, read_arff
from id3.reading.forms.found import Found
from id3.reading.forms.latex import is_latex, latex_records
from id3.reading.forms.markdown import is_markdown, read_markdown
from id3.reading.forms.printed import read_printed
from id3.reading.forms.python import is_python, read_python
from id3.reading.note import Note
from id3.reading.rows import Cells, Row, check_ahead, collect, commonest
from id3.reading.separator import SEMICOLONS, TABS, find_splitter
from id3.reading.skipped import Skip
from id3.reading.source import Source, read_bytes
from id3.reading.splitting import BLANKS, TAB_RUNS, WIDE_GAPS, Records, lines_of
from id3.reading.text import decode
from id3.reading.trimming import trim
from id3.reading.workbook import is_workbook, read_sheet
from id3.table.kinds import Kind

OPENING_LINES = 200
OPENING_CHARACTERS = 100_000


@dataclass(frozen=True)
class Grid:
    rows: tuple[Cells, ...]  # At least one; all of one length.
    lines: tuple[int, ...]  # For each row, its line in the file or its row in the sheet, from 1.
    guesses: tuple[Note, ...] = ()
    skips: tuple[Skip, ...] = ()
    places: Sequence[int] = ()  # For each column, its place in a line of the file.
    declared: tuple[Kind | None, ...] = ()  # One for each column, if the first row is known to name them.
    target: int | None = None  # The place of the class column, if the file says so.
    semicolons: bool = False  # The separator of countries where the comma is the decimal mark.
    running_text: bool = False  # It was cut at marks that sentences have too.
    encoding: str | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    other_tables: bool = False  # Another sheet is large enough for a table.

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self.guesses, *(skip.note() for skip in self.skips))


def read_grid(
    source: Source, sheet: str | None = None, language: str = "zh", encoding: str | None = None
) -> Grid:
    """The cells of a file, without its titles, footnotes, empty rows and empty columns."""
    content = read_bytes(source, limits.FILE_BYTES)
    if is_workbook(content):
        found = read_sheet(content, sheet)
        grid = trimmed(found.rows, found.notes)
        return replace(grid, sheets=found.names, sheet=found.name, other_tables=found.other_tables)
    decoded = decode(content, language, encoding)
    grid = grid_of_text(decoded.text, language)
    return replace(grid, guesses=decoded.notes + grid.guesses, encoding=decoded.encoding)


def grid_of_text(text: str, language: str) -> Grid:
    start = text.lstrip("\n")[:OPENING_CHARACTERS]
    opening = "".join(islice(lines_of(start), OPENING_LINES))
    if is_arff(text):
        return grid_of(read_arff(text))
    if is_markdown(opening):
        check_ahead(text, usual_width(read_markdown(opening)[0]))
        records, notes = read_markdown(text)
        return trimmed(collect(records), notes)
    if is_python(start):
        return grid_of(read_python(text, language))
    if is_latex(start):
        return trimmed(collect(latex_records(text)), ())
    splitter = find_splitter(opening)
    check_ahead(text, usual_width(splitter(opening)))
    if read_printed(opening) and (frame := read_printed(text)):
        return grid_of(frame)
    notes = (Note("reading.blanks"),) if splitter in (BLANKS, WIDE_GAPS) else ()
    grid = trimmed(collect(splitter(text)), notes)
    return replace(grid, semicolons=splitter == SEMICOLONS, running_text=splitter not in (TABS, TAB_RUNS))


def usual_width(opening: Records) -> int:
    """How many columns the first lines use."""
    rows: list[list[str]] = []
    with suppress(InputError):  # The opening may stop inside a quote.
        rows.extend(cells for _, cells in opening)
    length = commonest(map(len, rows))
    columns = zip(*(cells for cells in rows if len(cells) == length), strict=True)
    return sum(any(map(str.strip, column)) for column in columns)


def trimmed(rows: list[Row], notes: Sequence[Note]) -> Grid:
    """Rows as people lay them out, with titles and footnotes or with Orange's three header rows."""
    if not rows:
        raise InputError("reading.empty")
    said = orange.declaration(rows)
    rows, places, skips = trim([rows[0], *rows[1 + len(said.rows) :]] if said else rows)
    grid = replace(grid_of(Found(rows, tuple(notes))), skips=tuple(skips), places=places)
    if not said or places[-1] >= len(said.kinds):
        return grid
    return replace(
        grid,
        skips=(Skip("reading.orange", said.rows), *skips),
        declared=tuple(said.kinds[place] for place in places),
        target=places.index(said.target) if said.target in places else None,
    )


def grid_of(found: Found) -> Grid:
    cells, lines = tuple(row.cells for row in found.rows), tuple(row.line for row in found.rows)
    return Grid(cells, lines, found.notes, declared=found.declared, target=found.target)
