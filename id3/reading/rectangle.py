"""What every kind of file becomes: a rectangle of text, before its first row is taken for a header."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from id3.messages.note import Note, excerpt, listed
from id3.reading.records import Cells, Row
from id3.table.kinds import Kind


class Skip(NamedTuple):
    """Lines that were left out of a table."""

    key: str  # The message that says why.
    rows: Sequence[Row]

    def note(self, way_back: bool = False) -> Note:
        lines = [row.line for row in self.rows]
        details = {"count": len(lines), "lines": listed(lines), "text": excerpt(self.rows[0].cells)}
        return Note(self.key, details, "reading.way_back" if way_back else None)


@dataclass(frozen=True)
class Rectangle:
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

    @classmethod
    def of(cls, rows: Sequence[Row], **known: Any) -> "Rectangle":
        return cls(tuple(row.cells for row in rows), tuple(row.line for row in rows), **known)

    @property
    def notes(self) -> tuple[Note, ...]:
        return (*self.guesses, *(skip.note() for skip in self.skips))
