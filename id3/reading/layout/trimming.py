"""From a file's rows to a rectangle: titles, footnotes and empty columns go; a ragged line is refused."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress, filterfalse, pairwise

from id3 import limits
from id3.errors import InputError
from id3.messages.note import Note
from id3.reading.forms import orange
from id3.reading.layout.header import NUMERAL, evidence
from id3.reading.records import SAMPLE_ROWS, Cells, Row, commonest, counts_up, ragged
from id3.reading.rectangle import Rectangle, Skip
from id3.table.column import fold

MARGIN = 30  # Titles and footnotes are looked for in this many rows.
CLEAR_HEADER = math.log(8)
FOOTNOTE = re.compile(
    r"# |\* ?\w|```|(notes?|source|注|註|备注|備註|说明|說明|(数据|资料|資料)?(来源|來源)|制表人?)\s*:"
    r"|[(\[]?\d+ (rows?|records?)|共\s*\d+"
)
TOTAL = re.compile(r"((grand )?totals?|sum|合计|总计|合計|總計):?")


def trimmed(rows: list[Row], notes: Sequence[Note] = ()) -> Rectangle:
    """Rows as people lay them out, with titles and footnotes or with Orange's three header rows."""
    if not rows:
        raise InputError("reading.empty")
    said = orange.declaration(rows)
    rows, skips = without_margins([rows[0], *rows[1 + len(said.rows) :]] if said else rows)
    rows, places = drop_empty_columns(square(rows))
    rectangle = Rectangle.of(rows, guesses=tuple(notes), skips=tuple(skips), places=places)
    if not said or places[-1] >= len(said.kinds):
        return rectangle
    return replace(
        rectangle,
        skips=(Skip("reading.orange", said.rows), *skips),
        declared=tuple(said.kinds[place] for place in places),
        target=places.index(said.target) if said.target in places else None,
    )


def without_margins(rows: list[Row]) -> tuple[list[Row], list[Skip]]:
    """The table's own rows, and the titles, comments and footnotes that were left out."""
    if all(row.filled < 2 for row in rows[1:]):
        return rows, []  # In a list, nothing tells a title from a row.
    start = count_titles(rows)
    end = len(rows) - count_footnotes(rows[start:])
    first, *rest = rows[start:end]
    comments = [row for row in rest if is_comment(row)]
    skipped = {"reading.titles": rows[:start], "reading.footnotes": comments + rows[end:]}
    return [first, *filterfalse(is_comment, rest)], [Skip(key, gone) for key, gone in skipped.items() if gone]


def reach(row: Row) -> int:
    """How many cells a row has, up to its last filled one."""
    count = len(row.cells)
    while not row.cells[count - 1]:
        count -= 1
    return count


def is_comment(row: Row) -> bool:
    return row.cells[0].startswith("#") and len(row.cells) == 1


def count_titles(rows: list[Row]) -> int:
    """How many of the first rows stand above the table."""
    sample = rows[:SAMPLE_ROWS]
    width = commonest(reach(row) for row in sample if row.filled > 1)
    length = commonest(len(row.cells) for row in sample if row.filled > 1)
    full = commonest(row.filled for row in sample if row.filled > 1)
    count = 0
    for place, (row, following) in enumerate(pairwise(rows[:MARGIN])):
        below = [other.cells for other in sample[place + 1 :]]
        misfit = len(row.cells) != length and reach(row) != width
        sparse = row.filled * 2 <= full
        apart = following.line > row.line + 1 and row.filled < full
        if not (misfit or sparse or apart or row.cells[0].startswith("# ")):
            break
        if row.filled > 1 and has_row_names(row, sample[place + 1 :]):
            return place
        if row.filled == 1 and count == place and is_caption(row, below, full):
            count = place + 1
        elif following.filled * 2 > full and evidence(following.cells, below[1:]) > CLEAR_HEADER:
            # A row of several cells could be a damaged header, unless a clear one follows it.
            count = place + 1
    return count


def is_caption(row: Row, below: Sequence[Cells], full: int) -> bool:
    """A lone cell that is neither a value of its column nor the only name in a header."""
    place = reach(row) - 1
    if any(cells[place : place + 1] == row.cells[place : place + 1] for cells in below):
        return False
    if len(row.cells) == 1 or sum(map(bool, below[0])) == 1:
        return True
    return evidence(below[0], below[1:]) > 0 or (full > 2 and not any(row.cells[1:]))


def count_footnotes(rows: list[Row]) -> int:
    """How many of the last rows are totals or remarks under the table."""
    firsts = Counter(row.cells[0] for row in rows)
    count = 0
    for place in range(len(rows) - 1, max(len(rows) - MARGIN, 1), -1):
        row = rows[place]
        if row.cells[0] and firsts[row.cells[0]] > 1:
            break
        if is_footnote(row, above=rows[place - 1], length=len(rows[0].cells)):
            count = len(rows) - place
        elif row.filled > 1:
            break
    return count


def is_footnote(row: Row, above: Row, length: int) -> bool:
    """Only its wording, or an empty line above it, tells a footnote from a half-typed row."""
    first, *rest = (fold(cell) for cell in row.cells if cell)
    if TOTAL.fullmatch(first) and all(map(NUMERAL.fullmatch, rest)):
        return True
    if FOOTNOTE.match(first):
        return not rest or len(row.cells) != length
    return not rest and row.line > above.line + 1


def square(rows: list[Row]) -> list[Row]:
    """Give all rows one length. Only empty cells at the end of a line may be added or dropped."""
    first, *rest = rows
    if has_row_names(first, rest):
        first = Row(first.line, ("", *first.cells))
    width = max(reach(first), min(len(first.cells), max(map(reach, rest), default=0)))
    rows = [first, *rest]
    for place, row in enumerate(rows):
        if len(row.cells) == width:
            continue
        if any(row.cells[width:]) or len(row.cells) < width:
            raise blame(rows, row, width)
        rows[place] = Row(row.line, row.cells[:width])
    return rows


def has_row_names(first: Row, rest: list[Row]) -> bool:
    """R and pandas print a row number at the start of each line, and no name above it."""
    numbers = [row.cells[0] for row in rest[:SAMPLE_ROWS] if len(row.cells) == len(first.cells) + 1]
    whole = len(numbers) == len(rest[:SAMPLE_ROWS])
    return len(rest) > 1 and whole and counts_up(numbers) and any(row.cells[-1] for row in rest)


def blame(rows: list[Row], row: Row, width: int) -> InputError:
    """Blame the first row instead, if it is the one that differs from all the others."""
    usual = commonest(len(other.cells) for other in rows[1:])
    if len(rows) > 2 and all(len(other.cells) == usual for other in rows[1:]):
        row, width = rows[0], usual
    return ragged(row, width)


def drop_empty_columns(rows: list[Row]) -> tuple[list[Row], list[int]]:
    width = len(rows[0].cells)
    used = [any(row.cells[place] for row in rows) for place in range(width)]
    limits.check_size(len(rows) - 1, sum(used))
    rows = rows if all(used) else [Row(row.line, tuple(compress(row.cells, used))) for row in rows]
    return rows, list(compress(range(width), used))
