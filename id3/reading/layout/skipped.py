"""Lines that were left out of a table, and the way to bring them back."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from id3.messages.note import Note, excerpt, listed
from id3.reading.records import Row


class Skip(NamedTuple):
    key: str  # The message that says why.
    rows: Sequence[Row]

    def note(self, way_back: bool = False) -> Note:
        lines = [row.line for row in self.rows]
        details = {"count": len(lines), "lines": listed(lines), "text": excerpt(self.rows[0].cells)}
        return Note(self.key, details, "reading.way_back" if way_back else None)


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
