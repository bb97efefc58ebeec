"""Rows as a file gives them: numbered, perhaps of unequal length, and within the limits."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from sys import intern
from typing import NamedTuple

from id3 import limits
from id3.errors import InputError
from id3.messages.note import excerpt

Cells = tuple[str, ...]
Records = Iterator[tuple[int, list[str]]]  # Each line's number, and its cells as they were cut.

SAMPLE_ROWS = 500  # Enough to guess from.
SHEET_COLUMNS = 16_384  # A spreadsheet may pad each line with empty cells up to its own width.
FILLED_LINE = re.compile(r"^(?![#%@])[^\w\n]*+\w.*+", re.MULTILINE)
OPEN_QUOTE = re.compile(r'^(?:[^"\n]*+"[^"\n]*+")*+[^"\n]*+"', re.MULTILINE)  # The row goes on below.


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
            limits.check_size(len(rows) - 1, 0)
            if size > limits.CELLS + limits.COLUMNS:
                raise InputError("errors.too_many_cells", limit=limits.CELLS)
    return rows


def check_ahead(text: str, width: int) -> None:
    """Refuse a text that is plainly past a limit by counting its lines, which is quicker than cutting them."""
    most_lines = min(limits.ROWS, limits.CELLS // max(width, 1))
    if text.count("\n") > most_lines and not OPEN_QUOTE.search(text):
        limits.check_size(sum(1 for _ in FILLED_LINE.finditer(text)) - 1, width)


def check_even(rows: Sequence[Row]) -> None:
    width = commonest(len(row.cells) for row in rows)
    for row in rows:
        if len(row.cells) != width:
            raise ragged(row, width)


def ragged(row: Row, width: int) -> InputError:
    return InputError(
        "reading.ragged", line=row.line, count=len(row.cells), expected=width, text=excerpt(row.cells)
    )


def counts_up(cells: Sequence[str]) -> bool:
    """Whether these are row numbers, from 0 or from 1."""
    return any(all(cell == str(number) for number, cell in enumerate(cells, start)) for start in (0, 1))


def commonest(widths: Iterable[int]) -> int:
    """The usual width. Of two that are as common, the wider: titles and footnotes are narrow."""
    counts = Counter(widths)
    return max(counts, key=lambda width: (counts[width], width), default=0)
