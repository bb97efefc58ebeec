"""From a rectangle to the names of a table and its rows, with or without the lines that look like no rows."""

from collections.abc import Sequence
from itertools import compress, filterfalse
from typing import NamedTuple

from id3 import limits
from id3.messages.note import Note
from id3.reading.layout.header import header_copies, invented_names, is_units_row, name_columns
from id3.reading.layout.skipped import Skip, fitted
from id3.reading.records import SAMPLE_ROWS, Cells, Row
from id3.reading.rectangle import Rectangle


class Body(NamedTuple):
    names: Sequence[str]
    rows: Sequence[Cells]
    lines: Sequence[int]
    skipped: tuple[int, ...]  # The lines that could be rows.
    notes: Sequence[Note]


def body_of(rectangle: Rectangle, header: bool, language: str, keep_skipped: bool) -> Body:
    names, naming = (
        name_columns(rectangle.rows[0], language)
        if header
        else (invented_names(len(rectangle.rows[0]), language), [])
    )
    rows, lines = rectangle.rows[header:], rectangle.lines[header:]

    def could_be_row(row: Row) -> bool:
        return (
            not header or row.filled > 1 or row.line > rectangle.lines[0]
        )  # A caption above the header cannot.

    if keep_skipped:
        back = [row for skip in rectangle.skips for row in skip.rows if could_be_row(row)]
        limits.check_size(len(rows) + len(back), len(names))
        kept = sorted(
            [*map(Row, lines, rows), *(fitted(row, rectangle.places) for row in back)],
            key=lambda row: row.line,
        )
        rows, lines = tuple(row.cells for row in kept), tuple(row.line for row in kept)
        skips = [
            Skip(skip.key, gone)
            for skip in rectangle.skips
            if (gone := [*filterfalse(could_be_row, skip.rows)])
        ]
    else:
        repeats = second_headers(rectangle.rows[0], rows, lines) if header and not rectangle.declared else []
        if gone_lines := {row.line for skip in repeats for row in skip.rows}:
            stays = [line not in gone_lines for line in lines]
            rows, lines = tuple(compress(rows, stays)), tuple(compress(lines, stays))
        skips = [*rectangle.skips, *repeats]
    limits.check_size(len(rows), len(names))
    skipped = tuple(sorted(row.line for skip in skips for row in skip.rows if could_be_row(row)))
    notes = [skip.note(way_back=any(map(could_be_row, skip.rows))) for skip in skips]
    return Body(names, rows, lines, skipped, [*notes, *naming])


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
