"""How each criterion is spoken of and written out. Its arithmetic is in `engine/criteria.py`."""

from collections.abc import Callable
from dataclasses import dataclass
from types import MappingProxyType

from id3.engine.options import Options
from id3.explain.blocks import Index, Math, Name
from id3.explain.notation import Notation, applied
from id3.explain.words import Words

P: Math = ["p", Index("k")]


@dataclass(frozen=True)
class Impurity:
    name: str  # A message of steps.toml, as are the names in `Wording`.
    symbol: Callable[[Notation], str]
    definition: Math
    term: Callable[[Math], Math]  # One class's term, from its share.
    opening: str  # What stands before the first term.


@dataclass(frozen=True)
class Wording:
    impurity: Impurity
    # What a student works out after the branches' impurities. The last line is the feature's score.
    lines: tuple[str, ...]
    score: str
    merit: str  # What ε is held against.
    cut_score: str  # What a feature's cuts are compared by.
    # The symbol for the branches' weighted impurities, from a set and a feature.
    weighted_sum: Callable[[Notation, Math, Name], Math] = lambda book, *names: book.conditional(*names)
    lowest_wins: bool = False
    scored_with_gaps: str = ""  # A sentence of its own for a feature with gaps.

    @property
    def is_ratio(self) -> bool:
        """A ratio is shown beside its gain, and a feature with one value has none."""
        return "ratio" in self.lines

    def terms(self, words: Words) -> dict[str, str]:
        """The words that fill a sentence's blanks."""
        best = "steps.smallest" if self.lowest_wins else "steps.largest"
        impurity, score = words(f"steps.{self.impurity.name}"), words(f"steps.{self.score}")
        return {"impurity": impurity, "score": score, "best": words(best)}


ENTROPY = Impurity(
    "entropy", lambda book: book.entropy, ["−Σ ", P, " log₂ ", P], lambda p: [p, " log₂ ", p], opening="−"
)
GINI = Impurity("gini_value", lambda _: "Gini", ["1 − Σ ", P, "²"], lambda p: ["(", p, ")²"], opening="1 − ")

WORDINGS = MappingProxyType(
    {
        "gain": Wording(
            ENTROPY,
            lines=("conditional", "gain"),
            score="gain",
            merit="gain",
            cut_score="gain",
            scored_with_gaps="scored_gaps",
        ),
        "gain_ratio": Wording(
            ENTROPY,
            lines=("conditional", "gain", "split", "ratio"),
            score="gain_ratio",
            merit="gain_ratio",
            cut_score="gain",
        ),
        "gini": Wording(
            GINI,
            lines=("index",),
            score="gini",
            merit="gini_fall",
            cut_score="gini",
            weighted_sum=lambda book, *names: applied(book.gini_index, *names),
            lowest_wins=True,
        ),
    }
)


def wording(options: Options) -> Wording:
    return WORDINGS[options.criterion]
