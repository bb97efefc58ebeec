"""What a notation gives: a rectangle of cells, and whatever it says about them."""

from collections.abc import Sequence
from dataclasses import dataclass

from id3.reading.note import Note
from id3.reading.rows import Row
from id3.table.kinds import Kind


@dataclass(frozen=True)
class Found:
    rows: Sequence[Row]
    notes: tuple[Note, ...] = ()
    declared: tuple[Kind | None, ...] = ()  # One for each column, if the first row is known to name them.
    target: int | None = None  # The place of the class column, if the file says so.
