"""The pieces that explanations are made of. They hold plain text; each writer escapes it for its own medium."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from id3.engine.tree import Tree


@dataclass(frozen=True)
class Name:
    """Words inside a formula, such as a user's value. A bare string there is our own mathematics."""

    text: str


@dataclass(frozen=True)
class Over:
    """A fraction. One that counts rows says which, in the tokens of `counted.py`."""

    top: "Math"
    bottom: "Math"
    part: str = ""
    whole: str = ""


@dataclass(frozen=True)
class Index:
    """A subscript, or a superscript."""

    math: "Math"
    raised: bool = False


@dataclass(frozen=True)
class Sum:
    """Σ, with the letter that it runs over."""

    index: str


@dataclass(frozen=True)
class Stage:
    """One side of a formula. Each term begins with its sign, and a line may break before any of them."""

    terms: Sequence["Math"]
    rough: bool = False  # Its printed numbers give another last digit than the next side has.


Math = str | Name | Over | Index | Sum | Stage | Sequence["Math"]


@dataclass(frozen=True)
class Formula:
    """left = each of the stages = result."""

    left: Math
    stages: Sequence[Math]
    result: str = ""
    key: bool = False  # The figure that the step is about.

    @property
    def sides(self) -> list[tuple[str, Math]]:
        """Each side after the left one, with the sign before it. A result still to be found follows =."""
        sides = [self.left, *self.stages, *([self.result] if self.result else [])]
        return [
            ("≈" if isinstance(before, Stage) and before.rough and side != "?" else "=", side)
            for before, side in pairwise(sides)
        ]


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: str = ""  # "note", "good", "bad", "warning", or "space" for room to write in


@dataclass(frozen=True)
class Grid:
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    lit: Sequence[int] = ()
    folded: str = ""  # On screen, tuck the grid away under this title.
    picks: Sequence[int] = ()  # On screen, what a click on each row reports.


@dataclass(frozen=True)
class Items:
    items: Sequence[str]


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Picture:
    tree: Tree


Block = Formula | Heading | Paragraph | Grid | Items | Code | Picture
