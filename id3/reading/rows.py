"""Rows as a file gives them: numbered, perhaps of unequal length, and within the limits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from sys import intern
from typing import NamedTuple

from id3.engine import limits
from id3.errors import InputError

Cells = tuple[str, ...]

MARGIN = 30  # Room for titles, a header and footnotes. The exact limits apply once these are gone.
SHEET_COLUMNS = 16_384  # A spreadsheet may pad each line with empty cells up to its own width.


class Row(NamedTuple):
    line: int  # Counted from 1, as an editor or a spreadsheet shows it.
    cells: Cells

    @property
    def filled(self) -> int:
        return len(self.cells) - self.cells.count("")


def collect(records: Iterable[tuple[int, Sequence[str]]]) -> list[Row]:
    """Keep the rows that hold something, and stop as soon as they are past a limit."""
    rows: list[Row] = []
    size = 0
    for line, cells in records:
        if len(cells) > SHEET_COLUMNS:
            raise InputError("errors.too_many_columns", limit=limits.COLUMNS)
        if not any(cells):
            continue
        # A table repeats a few values many times; interning stores each of them once.
        row = Row(line, tuple(map(intern, map(str.strip, cells))))
        if filled := row.filled:
            rows.append(row)
            size += filled
            if len(rows) > MARGIN:
                limits.check_size(len(rows) - MARGIN, filled)
            if size > limits.CELLS + MARGIN * limits.COLUMNS:
                raise InputError("errors.too_many_cells", limit=limits.CELLS)
    return rows


def commonest(widths: Iterable[int]) -> int:
    """The usual width. Of two that are as common, the wider: titles and footnotes are narrow."""
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width), default=0)
