"""The pieces that explanations are made of. They hold plain text; each writer escapes it for its own medium."""

from collections.abc import Sequence
from dataclasses import dataclass

from id3.engine.tree import Tree


@dataclass(frozen=True)
class Name:
    """Words inside a formula, such as a user's value. A bare string there is our own mathematics."""

    text: str


@dataclass(frozen=True)
class Over:
    """A fraction."""

    top: "Math"
    bottom: "Math"


@dataclass(frozen=True)
class Index:
    """A subscript, or a superscript."""

    math: "Math"
    raised: bool = False


Math = str | Name | Over | Index | Sequence["Math"]


@dataclass(frozen=True)
class Formula:
    """left = each of the stages = result."""

    left: Math
    stages: Sequence[Math]
    result: str = ""
    key: bool = False  # The figure that the step is about.

    @property
    def sides(self) -> list[Math]:
        return [self.left, *self.stages, *([self.result] if self.result else [])]


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: str
    tone: str = ""  # "note", "good", "bad" or "warning"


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


def joined(parts: Sequence[Math], between: str) -> list[Math]:
    return [piece for part in parts for piece in (between, part)][1:]
