"""From a rectangle to the names of a table and its rows, with or without the lines that look like no rows."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import compress, filterfalse
from typing import NamedTuple

from id3 import limits
from id3.messages.note import Note
from id3.reading.layout.header import header_copies, invented_names, is_units_row, name_columns
from id3.reading.records import SAMPLE_ROWS, Cells, Row
from id3.reading.rectangle import Rectangle, Skip


class Body(NamedTuple):
    names: Sequence[str]
    rows: Sequence[Cells]
    lines: Sequence[int]
    skipped: tuple[int, ...]  # The lines that could be rows.
    notes: Sequence[Note]


def body_of(rectangle: Rectangle, header: bool, language: str, keep_skipped: bool) -> Body:
    first, start = rectangle.rows[0], 1 if header else 0
    names, naming = name_columns(first, language) if header else (invented_names(len(first), language), [])
    rows, lines = rectangle.rows[start:], rectangle.lines[start:]

    def could_be_row(row: Row) -> bool:
        """Only a caption above the header cannot be one."""
        return not header or row.filled > 1 or row.line > rectangle.lines[0]

    if keep_skipped:
        back = [row for skip in rectangle.skips for row in skip.rows if could_be_row(row)]
        limits.check_size(len(rows) + len(back), len(names))
        kept = [*map(Row, lines, rows), *(fitted(row, rectangle.places) for row in back)]
        kept.sort(key=lambda row: row.line)
        rows, lines = tuple(row.cells for row in kept), tuple(row.line for row in kept)
        skips = [
            Skip(skip.key, gone)
            for skip in rectangle.skips
            if (gone := [*filterfalse(could_be_row, skip.rows)])
        ]
    else:
        repeats = second_headers(first, rows, lines) if header and not rectangle.declared else []
        if gone_lines := {row.line for skip in repeats for row in skip.rows}:
            stays = [line not in gone_lines for line in lines]
            rows, lines = tuple(compress(rows, stays)), tuple(compress(lines, stays))
        skips = [*rectangle.skips, *repeats]
    limits.check_size(len(rows), len(names))
    skipped = tuple(sorted(row.line for skip in skips for row in skip.rows if could_be_row(row)))
    notes = [skip.note(way_back=any(map(could_be_row, skip.rows))) for skip in skips]
    return Body(names, rows, lines, skipped, [*notes, *naming])


def fitted(row: Row, places: Sequence[int]) -> Row:
    """A skipped line as a row of the table, whose columns stood at `places`. A stray cell joins a neighbour.

    >>> fitted(Row(1, ("Total", "", "7", "kg")), [1, 2]).cells
    ('Total', '7 kg')
    """
    cells = [""] * len(places)
    for place, cell in enumerate(row.cells):
        column = min(bisect_left(places, place), len(places) - 1)
        cells[column] = f"{cells[column]} {cell}".strip()
    return Row(row.line, tuple(cells))


def second_headers(header: Cells, rows: Sequence[Cells], lines: Sequence[int]) -> list[Skip]:
    """A row of units, and the copies of the header that joined files have."""
    copies = header_copies(header, rows)
    units = [0] if rows and 0 not in copies and is_units_row(rows[0], rows[1:SAMPLE_ROWS]) else []
    found = {"reading.units": units, "reading.header_again": copies}
    return [
        Skip(key, [Row(lines[place], rows[place]) for place in places])
        for key, places in found.items()
        if places
    ]
