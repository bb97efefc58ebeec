"""What a student is asked at each step of a run."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, get_args

from id3.engine.measures import TIE
from id3.engine.steps import Step
from id3.explain.criteria import wording
from id3.explain.words import figure, measure
from id3.tutor.measured import unit_for
from id3.tutor.mistakes import Slip, coarse_sheets, right_sheet, slips
from id3.tutor.typed import EXACT, Typed
from id3.tutor.worksheet import Worksheet

LEVELS = ("feature", "decisions", "scores", "everything")
# In the order of asking. Those from "mean" to "index" are the lines of a worksheet.
Topic = Literal[
    "counts", "stop", "mean", "entropy", "branch", "conditional", "gain", "split", "ratio", "index", "feature"
]
TOPICS: tuple[Topic, ...] = get_args(Topic)
MOST_BRANCHES = 8
SPLIT = ""  # The answer to "stop" is a class or this. No class can be blank, so the two never clash.
LEAF = "leaf"  # A regression tree has no classes to stop with.


@dataclass(frozen=True)
class Question:
    step: Step
    topic: Topic
    branch: int = 0  # Which one, if the topic is "branch".

    @property
    def is_number(self) -> bool:
        return self.topic not in ("counts", "stop", "feature")

    def on(self, sheet: Worksheet) -> float:
        """The answer that a working gives, in the question's `unit`."""
        return self.line_of(sheet) / self.unit

    def line_of(self, sheet: Worksheet) -> float:
        return sheet.branches[self.branch] if self.topic == "branch" else getattr(sheet, self.topic)

    @cached_property
    def unit(self) -> float:
        if not self.step.run.tree.is_regression:
            return 1
        return unit_for(self.step, self.line_of(self.sheet), self.topic == "mean")

    def in_unit(self, typed: Typed) -> Typed:
        """In a regression, a number that prints as the answer does is the answer."""
        if not self.step.run.tree.is_regression:
            return typed
        if self.prints_as_answer(typed.value):
            return Typed(self.number, EXACT)
        return typed if self.unit == 1 else Typed(typed.value / self.unit, EXACT)

    def prints_as_answer(self, number: float) -> bool:
        return self.written(number) == self.written(self.line_of(self.sheet))

    def written(self, number: float) -> str:
        """A number in the table's own unit, as this question's answer is printed."""
        if not (tree := self.step.run.tree).is_regression:
            return figure(number)
        return tree.written(number) if self.topic == "mean" else measure(number)

    @cached_property
    def sheet(self) -> Worksheet:
        return right_sheet(self.step)

    @cached_property
    def number(self) -> float:
        """The right answer, if it is a number."""
        return self.on(self.sheet)

    @cached_property
    def slips(self) -> list[Slip]:
        """The known mistakes that would change that number."""
        return [(name, sheet) for name, sheet in slips(self.step) if abs(self.on(sheet) - self.number) > TIE]

    @cached_property
    def wrong_numbers(self) -> list[float]:
        """What each of the slips comes to."""
        return [self.on(sheet) for _, sheet in self.slips]

    @cached_property
    def coarse_numbers(self) -> list[float]:
        """What keeping only two decimals may come to."""
        return [round(self.number, 2), *map(self.on, coarse_sheets(self.step))]

    @property
    def options(self) -> tuple[str, ...]:
        """What there is to pick from. Used features are on offer too, since reusing one is a mistake to catch."""
        tree = self.step.run.tree
        if self.topic == "feature":
            return tuple(feature.name for feature in tree.features)
        return (SPLIT, *(tree.classes or [LEAF])) if self.topic == "stop" else ()


def questions(step: Step, level: str) -> list[Question]:
    with_numbers, measured = level in ("scores", "everything"), step.run.tree.is_regression
    if step.kind == "score" and with_numbers and step.candidate and step.candidate.separates:
        return working(step) if level == "everything" else working(step)[-1:]
    if step.kind == "node" or (step.kind == "leaf" and not step.scored):
        asked: dict[Topic, bool] = {
            "counts": level == "everything" and step.node.weight > 0 and not measured,
            "stop": level != "feature",
            "mean": measured and with_numbers and len(step.visits.row) > 1,
            "entropy": with_numbers and not step.node.is_leaf,
        }
        return [Question(step, topic) for topic in asked if asked[topic]]
    return [Question(step, "feature")] if step.kind == "choose" else []


def working(step: Step) -> list[Question]:
    """A feature's lines, from its branches' impurities to the score that the criterion compares."""
    count = min(len(step.candidate.branch_codes), MOST_BRANCHES) if step.candidate else 0
    branches = [Question(step, "branch", branch) for branch in range(count)]
    return branches + [Question(step, topic) for topic in TOPICS if topic in wording(step.run.options).lines]
