"""What a student is asked at each step of a run."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from id3.engine.measures import TIE
from id3.engine.steps import Step
from id3.tutor.worksheet import Quantity, Slip, Worksheet, slips

LEVELS = ("feature", "decisions", "scores", "everything")
SCORE_LINES = {"gain": ("gain",), "gain_ratio": ("gain", "split", "ratio"), "gini": ("index",)}
ENTROPY = Quantity("entropy")
MOST_BRANCHES = 8
SPLIT = ""  # The answer "do not stop". No class is blank.


@dataclass(frozen=True)
class Question:
    step: Step
    kind: Literal["counts", "stop", "number", "feature"]
    quantity: Quantity = ENTROPY

    @property
    def topic(self) -> str:
        return self.quantity.name if self.kind == "number" else self.kind

    @cached_property
    def sheet(self) -> Worksheet:
        return Worksheet.of(self.step)

    @cached_property
    def number(self) -> float:
        """The right answer, if it is a number."""
        return self.sheet[self.quantity]

    @cached_property
    def slips(self) -> list[Slip]:
        """The known mistakes that would change that number."""
        return [slip for slip in slips(self.step) if abs(slip[1][self.quantity] - self.number) > TIE]

    @property
    def options(self) -> tuple[str, ...]:
        """What there is to pick from. Used features are on offer too, since reusing one is a mistake to catch."""
        tree = self.step.run.tree
        if self.kind == "feature":
            return tuple(feature.name for feature in tree.features)
        return (SPLIT, *tree.classes) if self.kind == "stop" else ()


def questions(step: Step, level: str) -> list[Question]:
    depth, node = LEVELS.index(level), step.node
    if step.kind == "choose":
        return [Question(step, "feature")]
    if step.kind == "node" or (step.kind == "leaf" and not step.scored):
        counts = [Question(step, "counts")] if level == "everything" and node.weight > 0 else []
        entropy = [Question(step, "number")] if depth >= 2 and not node.is_leaf else []
        return counts + ([Question(step, "stop")] if depth >= 1 else []) + entropy
    if step.kind != "score" or depth < 2 or not step.candidate or not step.candidate.separates:
        return []
    lines = score_lines(step)
    asked = [*intermediates(step), *lines] if level == "everything" else lines[-1:]
    return [Question(step, "number", quantity) for quantity in asked]


def score_lines(step: Step) -> list[Quantity]:
    """The last of them is the figure that the criterion compares."""
    return [Quantity(name) for name in SCORE_LINES[step.run.options.criterion]]


def intermediates(step: Step) -> list[Quantity]:
    """The lines before a feature's score. A Gini index is itself the weighted sum."""
    branches = min(len(step.candidate.branch_codes), MOST_BRANCHES) if step.candidate else 0
    conditional = [Quantity("conditional")] if step.run.options.criterion != "gini" else []
    return [*(Quantity("branch", n) for n in range(branches)), *conditional]
