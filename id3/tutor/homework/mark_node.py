"""The marks of one node's cells. An error in one cell is not charged again in the cells that are worked from it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from math import inf
from typing import Literal

from id3.engine.grow import grow_table
from id3.engine.options import Options
from id3.engine.run import Run
from id3.engine.steps import Step
from id3.engine.tree import Node
from id3.tutor.diagnosis import judge_feature, suspects_for
from id3.tutor.questions import Question
from id3.tutor.tolerance import TOLERANCE, around, fits, is_close, is_right
from id3.tutor.typed import Typed
from id3.tutor.worksheet import Quantity, slips

Outcome = Literal["right", "carried", "repeated", "close", "wrong", "blank", "unreadable", "not_asked"]
ENTROPY = ""  # A node's numbers are named by their feature, and its entropy by this.


@dataclass(frozen=True)
class Scheme:
    """What the teacher may change about the marking."""

    follow_through: bool = True
    tolerance: float = TOLERANCE


@dataclass(frozen=True)
class Mark:
    """A carried cell follows rightly from an earlier error. A repeated one has a method already charged here."""

    outcome: Outcome
    mistakes: tuple[str, ...] = ()  # Those that would explain a wrong answer.

    @property
    def earned(self) -> bool:
        return self.outcome in ("right", "carried", "repeated")


RIGHT, CARRIED, NOT_ASKED = Mark("right"), Mark("carried"), Mark("not_asked")


@dataclass(frozen=True, eq=False)
class Solution:
    """One node as it should be worked: a node of the key, or one that a student's own choices led to."""

    run: Run
    node: Node

    @cached_property
    def steps(self) -> list[Step]:
        return [self.run.steps[index] for index in self.run.steps.of_node(self.node.index)]

    @cached_property
    def questions(self) -> dict[str, Question]:
        first, *scoring, _, _ = self.steps
        gains = (Question(step, "number", Quantity("gain")) for step in scoring)
        return {ENTROPY: Question(first, "number"), **dict(zip(self.node.scores, gains, strict=True))}

    @property
    def choosing(self) -> Step:
        return self.steps[-2]

    def below(self, feature: str) -> "list[Solution] | None":
        """The branches of a feature that still need splitting, or None if it cannot split this node."""
        assert self.choosing.choice
        if feature not in self.choosing.choice.usable:
            return None
        run, node = self.run, self.node
        if feature != node.feature:
            run = grow_table(run.table, Options(choices={**run.options.choices, node.path: feature}))
            node = run.tree.find(node.path) or node
        return [Solution(run, child) for child in node.children.values() if not child.is_leaf]


def mark_numbers(
    numbers: Mapping[str, Typed], key: Solution, own: Solution, scheme: Scheme
) -> dict[str, Mark]:
    """`own` is the node that the student was working on, which may be the key's."""
    marks = {}
    for name, typed in numbers.items():
        if name in key.questions and is_right(key.questions[name], typed, scheme.tolerance):
            marks[name] = RIGHT
        elif name not in own.questions:
            marks[name] = NOT_ASKED
        elif own is not key and is_right(own.questions[name], typed, scheme.tolerance):
            marks[name] = CARRIED
        else:
            marks[name] = mark_miss(own.questions[name], typed, stray_entropy(numbers, own) if name else None)
    if not scheme.follow_through:
        return marks
    methods = dict.fromkeys(method for mark in marks.values() for method in mark.mistakes)
    ways = [followed_through(marks, numbers, own, method) for method in (*methods, None)]
    return max(ways, key=lambda way: [sum(mark.earned for mark in way.values()), repeats(way)])


def repeats(marks: Mapping[str, Mark]) -> int:
    return sum(mark.outcome == "repeated" for mark in marks.values())


def stray_entropy(numbers: Mapping[str, Typed], own: Solution) -> float | None:
    """The entropy that the student wrote, if it is not this node's."""
    typed = numbers.get(ENTROPY)
    return typed.value if typed and not around(own.questions[ENTROPY].number).holds(typed.value) else None


def mark_miss(question: Question, typed: Typed, entropy: float | None) -> Mark:
    """A gain's mistake may have been made on top of the student's own `entropy`."""
    names = [name for name, _ in suspects_for(question, typed)]
    if entropy is not None:
        unslipped = replace(question.sheet, entropy=entropy)["gain"]
        gains = ((name, replace(sheet, entropy=entropy)["gain"]) for name, sheet in slips(question.step))
        names += [name for name, gain in gains if fits(typed, gain) and not fits(typed, unslipped)]
    return Mark("close" if not names and is_close(question, typed) else "wrong", tuple(dict.fromkeys(names)))


def followed_through(
    marks: dict[str, Mark], numbers: Mapping[str, Typed], own: Solution, method: str | None
) -> dict[str, Mark]:
    """Credit the gains that follow from a wrong entropy, and charge one wrong `method` in its first cell only."""
    entropy = stray_entropy(numbers, own)
    follow = [
        name
        for name, mark in marks.items()
        if name and entropy is not None and mark.outcome in ("wrong", "close")
        if fits(numbers[name], replace(own.questions[name].sheet, entropy=entropy)["gain"])
    ]
    named = {name: mark.mistakes for name, mark in marks.items() if method in mark.mistakes}
    # Two decimals are too few to name a method, but may agree with one that other cells show.
    near = [
        name
        for name, mark in marks.items()
        if mark.outcome == "close"
        for slip, sheet in own.questions[name].slips
        if slip == method and fits(numbers[name], sheet[own.questions[name].quantity])
    ]
    alike = [name for name in marks if name in named or name in near]
    if ENTROPY not in alike:
        alike = [name for name in alike if name not in follow]
    worked = [
        *follow,
        *alike,
        *(name for name, mark in marks.items() if mark.earned),
        *[ENTROPY] * bool(follow),
    ]
    if len({numbers[name].value for name in worked}) < 2:
        return marks  # One number written everywhere is not working, even where some slip would give it.
    first, *others = [*named.values()] or [()]
    shared = tuple(each for each in first if all(each in other for other in others))
    charged = {name: Mark("repeated" if place else "wrong", shared) for place, name in enumerate(alike)}
    return marks | dict.fromkeys(follow, CARRIED) | charged


def mark_feature(
    taken: str, numbers: Mapping[str, Typed], key: Solution, own: Solution, scheme: Scheme
) -> Mark:
    if taken == key.node.feature:
        return RIGHT
    verdict = judge_feature(own.choosing, taken)
    gains = {name: numbers[name].value if name in numbers else inf for name in own.node.scores}
    best_of_own = taken in gains and min(gains.values()) < gains[taken] == max(gains.values()) < inf
    return (
        CARRIED if verdict.ok or (scheme.follow_through and best_of_own) else Mark("wrong", verdict.mistakes)
    )
