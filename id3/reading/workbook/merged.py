"""A merged cell stands for every cell that it covers, but a workbook holds it only in the first."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from id3.reading.records import Records, Row, collect


class Merged(NamedTuple):
    top: int  # A line, counted from 1.
    bottom: int
    left: int  # A place in the line.
    right: int


def fill_merged(sheet: Records, blocks: Sequence[Merged]) -> tuple[list[Row], list[int]]:
    """The rows, and the first line of each block that was filled in."""
    covering: dict[int, list[Merged]] = defaultdict(list)
    rows = collect(fill_down(sheet, blocks, covering))
    filled = {block.top for each in covering.values() for block in each if block.top < block.bottom}

    @cache
    def values(place: int) -> set[str]:
        return {row.cells[place] for row in unspread} - {""}

    unspread = tuple(rows)
    for number, row in enumerate(unspread):
        for block in covering.get(row.line, ()):
            cells, cell = list(rows[number].cells), row.cells[block.left]
            for place in range(block.left + 1, min(block.right + 1, len(cells))):
                # An empty column is only layout. So is a heading or a "Total" that is merged along one row.
                if values(place) and (block.top < block.bottom or cell in values(place)):
                    cells[place] = cell
                    filled.add(block.top)
            rows[number] = Row(row.line, tuple(cells))
    return rows, sorted(filled)


def fill_down(sheet: Records, blocks: Sequence[Merged], covering: dict[int, list[Merged]]) -> Records:
    """Fill each block's first column, and note in `covering` the blocks of each line."""
    starting: dict[int, list[Merged]] = defaultdict(list)
    for block in blocks:
        starting[block.top].append(block)
    running: dict[int, tuple[Merged, str]] = {}
    for line, cells in sheet:
        running = {left: (block, cell) for left, (block, cell) in running.items() if line <= block.bottom}
        for left, (_, cell) in running.items():
            cells[left] = cell
        for block in starting.get(line, ()):
            caption = block.left < block.right and cells.count("") == len(cells) - 1
            if 0 <= block.left < len(cells) and cells[block.left] and not caption:
                running[block.left] = block, cells[block.left]
        if running:
            covering[line] = [block for block, _ in running.values()]
        yield line, cells
