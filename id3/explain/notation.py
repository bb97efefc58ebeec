"""The symbols that each book uses."""

from collections.abc import Callable
from dataclasses import dataclass

from id3.explain.blocks import Index, Math, Name, Over

Symbol = Callable[[Math, Name], Math]  # From a set and a feature or value.


@dataclass(frozen=True)
class Notation:
    rows: str  # The set of rows at this node.
    entropy: str
    subset: Symbol
    conditional: Symbol
    gain: str
    split_information: Symbol
    gain_ratio: Math
    gini_index: Math


def given(rows: Math, feature: Name) -> Math:
    return ["H(", rows, "|", feature, ")"]


def below(rows: Math, value: Name) -> Math:
    return [rows, Index(value)]


def applied(function: Math, *arguments: Math) -> Math:
    return [function, "(", arguments[0], *([", ", argument] for argument in arguments[1:]), ")"]


def summed(entropy: str, rows: Math, v: Index) -> Math:
    """A conditional entropy in a book that has no symbol for it: the sum over the values v."""
    share = Over(["|", rows, v, "|"], ["|", rows, "|"])
    return ["Σ ", share, applied(f" {entropy}", [rows, v])]


NOTATIONS = {
    "plain": Notation(
        rows="D",
        entropy="H",
        subset=lambda rows, value: value,
        conditional=given,
        gain="Gain",
        split_information=lambda rows, feature: applied("SplitInfo", rows, feature),
        gain_ratio="GainRatio",
        gini_index="Gini",
    ),
    "zhou": Notation(
        rows="D",
        entropy="Ent",
        subset=lambda rows, value: [rows, Index(value, raised=True)],
        conditional=lambda rows, _: summed("Ent", rows, Index("v", raised=True)),
        gain="Gain",
        split_information=lambda _, feature: applied("IV", feature),
        gain_ratio="Gain_ratio",
        gini_index="Gini_index",
    ),
    "li": Notation(
        rows="D",
        entropy="H",
        subset=below,
        conditional=given,
        gain="g",
        split_information=lambda rows, feature: applied(below("H", feature), rows),
        gain_ratio=["g", Index("R")],
        gini_index="Gini",
    ),
    "mitchell": Notation(
        rows="S",
        entropy="Entropy",
        subset=below,
        conditional=lambda rows, _: summed("Entropy", rows, Index("v")),
        gain="Gain",
        split_information=lambda rows, feature: applied("SplitInformation", rows, feature),
        gain_ratio="GainRatio",
        gini_index="Gini",
    ),
}
