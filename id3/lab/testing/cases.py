"""The tables that a program is tried on, sorted by what each can expose."""

import random
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from id3 import textbook
from id3.textbook import Rows

NEAR = 1e-3  # Gains this close are tied, since a program may round them.
SEEDED = 160
CLASSES = {"+": "yes", "-": "no", "~": "maybe"}
# Each word is a row: a digit for each feature's value, and then the class.
BUILT = (
    # One feature settles it, in each place among the columns.
    "1+ 2-",
    "11+ 12+ 21- 22-",
    "11+ 21+ 12- 22-",
    "111+ 112- 121+ 222- 211+",
    "111+ 211+ 122- 221- 112+",
    "11+ 21- 31~ 32~",
    # Two levels and three, with only one branch that splits.
    "11- 11- 12- 12- 21- 22+ 22+ 12-",
    "11- 11- 21- 21- 12- 22+ 22+ 21-",
    # The gain prefers one feature, and branches without their weights the other.
    "11+ 11- 21+ 22+",
    # Two branches that both split.
    "11+ 11+ 12- 21- 21- 21- 22+",
    # The features run out. The majority is neither the first class, nor the last, nor first in the alphabet.
    "1- 1+ 1+ 1+ 1- 2-",
    "1+ 1- 1- 1- 1+ 2+",
    "1~ 1+ 1- 1+ 1~ 1+ 1- 2-",
    # No feature gains anything: XOR, and rows that differ only in their class.
    "11- 12+ 21+ 22-",
    "11- 11+ 11+",
    "11+ 11- 11- 21+",
    "1+",
)


class Case(NamedTuple):
    rows: Rows
    names: list[str]


class Shape(IntEnum):
    """What growing a table's tree takes. The first shape that a program fails points to its bug."""

    STUMP = 0  # One split.
    CHAIN = 1  # More, but never in two branches of one node.
    FORK = 2
    EXHAUSTED = 3  # The features run out while the classes are mixed.
    NO_GAIN = 4  # Somewhere features are left, but none gains.
    TIED = 5  # Which tree it is depends on a tie.


def is_pure(rows: Rows) -> bool:
    return len({row[-1] for row in rows}) == 1


def gains(rows: Rows) -> list[float]:
    return [textbook.gain(rows, feature) for feature in range(len(rows[0]) - 1)]


def leaders(scores: list[float]) -> list[int]:
    return [place for place, score in enumerate(scores) if score >= max(scores) - NEAR]


def shape_of(rows: Rows) -> Shape:
    if is_pure(rows):
        return Shape.STUMP
    if not (scores := gains(rows)):
        return Shape.EXHAUSTED
    if max(scores) <= NEAR:
        return Shape.NO_GAIN
    best, *tied = leaders(scores)
    if not (mixed := [each for each in textbook.split(rows, best).values() if not is_pure(each)]):
        return Shape.TIED if tied and max(scores) < textbook.entropy(rows) else Shape.STUMP
    if tied:
        return Shape.TIED
    return max(Shape.FORK if mixed[1:] else Shape.CHAIN, *map(shape_of, mixed))


def spelt_out(text: str) -> Case:
    """Each value names its feature, so one that turns up under another feature is known at once.

    >>> spelt_out("12+ 21-")
    Case(rows=[['a1', 'b2', 'yes'], ['a2', 'b1', 'no']], names=['A', 'B'])
    """
    names = list("ABCEFG"[: len(text.split()[0]) - 1])  # D is the set of rows in every formula.
    rows = [
        [name.lower() + digit for name, digit in zip(names, word, strict=False)] + [CLASSES[word[-1]]]
        for word in text.split()
    ]
    return Case(rows, names)


def seeded(rng: random.Random) -> Iterator[Case]:
    """Most are small, and most have no two rows that contradict each other."""
    for turn in range(SEEDED):
        sizes = [
            rng.choice([2, 2, 3, 3, 4]) for _ in range(rng.choice([2, 3, 3, 4, 5] if turn % 4 else [2, 3]))
        ]
        classes, known = "+-~"[: 2 + (turn % 5 == 0)], dict[str, str]()
        words = [
            "".join(str(rng.randint(1, size)) for size in sizes)
            for _ in range(rng.randint(*(5, 8) if turn % 3 else (9, 20)))
        ]
        marks = (
            known.setdefault(word, rng.choice(classes)) if turn % 4 else rng.choice(classes) for word in words
        )
        yield spelt_out(" ".join(map(str.__add__, words, marks)))


@cache
def cases() -> dict[Shape, list[Case]]:
    """The same every time, so that a verdict can be repeated. Within a shape, the smallest come first."""
    found: dict[Shape, list[Case]] = {shape: [] for shape in Shape}
    for case in sorted([*map(spelt_out, BUILT), *seeded(random.Random(3))], key=lambda each: len(each.rows)):
        found[shape_of(case.rows)].append(case)
    return found
