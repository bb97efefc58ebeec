"""Breaking formulas and sharing out a table's width. Not every reader of these files wraps an equation."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil

from id3.explain.blocks import Formula, Grid, Index, Math, Name, Over, Stage, Sum
from id3.explain.words import has_chinese
from id3.widths import shortened, text_width

INDENT = Name("\u2003")  # It also gives a line that opens with a sign something to its left.
LONGEST_NAME = 50
PADDING = 1.1  # Of a table's cell, in ems.


def ems(part: Math) -> float:
    """About how wide it is set."""
    match part:
        case str(text):
            return sum(
                1.2 if char in "=≈+−×÷" else 0.25 if char in ".,()|" else 0.54 * (char != " ")
                for char in text
            )
        case Name(text):
            return text_width(shortened(text, LONGEST_NAME)) if text.strip() else 1
        case Over(top, bottom):
            return max(ems(top), ems(bottom)) + 0.4
        case Index(inner):
            return 0.7 * ems(inner)
        case Sum():
            return 1.6
        case Stage(terms):
            return ems(terms)
    return sum(map(ems, part))


def height(part: Math) -> float:
    """In ems."""
    if isinstance(part, Sum | Over):
        return 2.7 if isinstance(part, Sum) else 2.45
    return max(map(height, part), default=0) if isinstance(part, list | tuple) else 1.4


def lines_of(formula: Formula, room: float) -> list[list[Math]]:
    """A side starts a new line unless all of it fits, and one that is too long for any line breaks before a sign."""
    lines: list[list[Math]] = [[formula.left]]
    for sign, side in formula.sides:
        first, *rest = side.terms if isinstance(side, Stage) and side.terms else [side]
        terms: list[Math] = [[f" {sign} ", first], *([" ", term] for term in rest)]
        if ems([*lines[-1], *terms]) > room >= ems([INDENT, *terms]):
            lines.append([INDENT])
        for term in terms:
            if ems([*lines[-1], term]) > room and lines[-1] != [INDENT]:
                lines.append([INDENT])
            lines[-1].append(term)
    return lines


def set_width(text: str) -> float:
    """Beside Chinese, these programs widen blanks and leave a gap wherever the script changes."""
    changes = sum(one.isascii() != other.isascii() for one, other in pairwise(text))
    return text_width(text) + (0.2 * text.count(" ") + 0.3 * changes) * has_chinese(text)


def wrapped(text: str, room: float) -> int:
    """How many lines a text takes. Each line but the last loses a little to the word that did not fit."""
    width = set_width(text)
    return 1 if width <= room + 1e-6 else ceil(width / max(room - 2, 1))


def natural_widths(grid: Grid) -> list[float]:
    columns = zip(grid.header, *grid.rows, strict=True)
    return [max(map(set_width, cells)) + PADDING for cells in columns]


def shared_out(widths: Sequence[float], room: float) -> list[float]:
    """Where there is too little room, the widest columns give way.

    >>> shared_out([2, 4, 20], 16)
    [2, 4, 10.0]
    """
    left = room
    for count, width in zip(range(len(widths), 0, -1), sorted(widths), strict=True):
        if width * count > left:
            return [min(each, left / count) for each in widths]
        left -= width
    return list(widths)
