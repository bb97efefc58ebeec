"""Marking one node's cells. An error in one cell is not charged again in the cells that are worked from it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from id3.engine.grow import grow_table
from id3.engine.run import Run
from id3.engine.steps import Step
from id3.engine.tree import Node
from id3.explain.criteria import wording
from id3.tutor.diagnosis import judge_feature, suspects_for
from id3.tutor.mistakes import slips
from id3.tutor.questions import TOPICS, Question
from id3.tutor.setting.task import Item, mixed_children
from id3.tutor.tolerance import TOLERANCE, fits, is_close, is_right, within
from id3.tutor.typed import Typed, is_blank
from id3.tutor.worksheet import Worksheet


@dataclass(frozen=True)
class Scheme:
    """What the teacher may change about the marking."""

    follow_through: bool = True
    tolerance: float = TOLERANCE


@dataclass(frozen=True)
class Mark:
    """A carried cell follows rightly from an earlier error. A repeated one has a method already charged here."""

    outcome: Literal["right", "carried", "repeated", "close", "wrong", "blank", "unreadable", "not_asked"]
    mistakes: tuple[str, ...] = ()  # Those that would explain a wrong answer.

    @property
    def earned(self) -> bool:
        return self.outcome in ("right", "carried", "repeated")


Marks = dict[Item, Mark]
RIGHT, CARRIED, NOT_ASKED = Mark("right"), Mark("carried"), Mark("not_asked")


def unread(text: str) -> Mark:
    return Mark("blank" if is_blank(text) else "unreadable")


@dataclass(frozen=True, eq=False)
class Solution:
    """One node as it should be worked: a node of the key, or one that a student's own choices led to."""

    run: Run
    node: Node

    @cached_property
    def number(self) -> int:
        return self.node.depth + 1

    @cached_property
    def steps(self) -> list[Step]:
        return self.run.steps.at_node(self.node.index)

    @cached_property
    def questions(self) -> dict[Item, Question]:
        questions = {Item(self.number, "entropy"): Question(self.steps[0], "entropy")}
        score = next(topic for topic in TOPICS if topic == wording(self.run.options).lines[-1])
        for name, step in zip(self.node.scores, self.steps[1:], strict=False):
            questions[Item(self.number, "gain", name)] = Question(step, score)
        return questions

    @property
    def choosing(self) -> Step:
        return next(step for step in self.steps if step.kind == "choose")

    def accepts(self, item: Item, typed: Typed, scheme: Scheme) -> bool:
        return item in self.questions and is_right(self.questions[item], typed, scheme.tolerance)

    def below(self, feature: str) -> "list[Solution] | None":
        """The branches of a feature that still need splitting, or None if it cannot split this node."""
        assert self.choosing.choice
        if feature not in self.choosing.choice.usable:
            return None
        run, node = self.run, self.node
        if feature != node.feature:
            run = grow_table(
                run.table, replace(run.options, choices={**run.options.choices, node.path: feature})
            )
            node = run.tree.find(node.path) or node
        return [Solution(run, child) for child in node.children.values() if not child.is_leaf]


@dataclass
class Cells:
    """What a student wrote for one node of the key."""

    key: Solution
    numbers: dict[Item, Typed] = field(default_factory=dict)
    branch: str = ""
    feature: str = ""
    unread: Marks = field(default_factory=dict)


class NodeMarker:
    def __init__(self, cells: Cells, own: Solution, scheme: Scheme) -> None:
        """`own` is the node that the student was working on, which may be the key's."""
        self.cells, self.key, self.own, self.scheme = cells, cells.key, own, scheme
        self.entropy = Item(own.number, "entropy")

    def marks(self, taken_above: str) -> Marks:
        marks = {item: self.mark_number(item, typed) for item, typed in self.cells.numbers.items()}
        if self.scheme.follow_through:
            methods = dict.fromkeys(method for mark in marks.values() for method in mark.mistakes)
            marks = max((self.followed_through(marks, method) for method in (*methods, None)), key=worth)
        marks = self.cells.unread | marks
        if self.cells.feature:
            marks[Item(self.own.number, "feature")] = self.mark_feature(self.cells.feature)
        if self.cells.branch:
            marks[Item(self.own.number, "branch")] = self.mark_branch(self.cells.branch, taken_above)
        return marks | self.unasked_gains(marks)

    def mark_number(self, item: Item, typed: Typed) -> Mark:
        if self.key.accepts(item, typed, self.scheme):
            return RIGHT
        if self.own.accepts(item, typed, self.scheme):
            return CARRIED
        if not (question := self.own.questions.get(item)):
            return NOT_ASKED
        names = [name for name, _ in suspects_for(question, typed)]
        if self.has_own_entropy and not self.follows(item, question.sheet):  # A slip may lie on top of it.
            names += [name for name, sheet in slips(question.step) if self.follows(item, sheet)]
        return Mark(
            "close" if not names and is_close(question, typed) else "wrong", tuple(dict.fromkeys(names))
        )

    @cached_property
    def has_own_entropy(self) -> bool:
        """Whether the student wrote an entropy that is not this node's."""
        typed = self.cells.numbers.get(self.entropy)
        return typed is not None and not within(typed.value, self.own.steps[0].entropy)

    def follows(self, item: Item, sheet: Worksheet) -> bool:
        """Whether a cell holds the gain that this working gives from the student's own entropy."""
        if item == self.entropy or not self.has_own_entropy:
            return False
        numbers = self.cells.numbers
        return fits(
            numbers[item], self.own.questions[item].on(replace(sheet, entropy=numbers[self.entropy].value))
        )

    def shows(self, method: str | None, item: Item, mark: Mark) -> bool:
        """Two decimals are too few to name a wrong method, but may agree with one that other cells show."""
        if mark.outcome != "close":
            return method in mark.mistakes
        question, typed = self.own.questions[item], self.cells.numbers[item]
        return any(name == method and fits(typed, question.on(sheet)) for name, sheet in question.slips)

    def followed_through(self, marks: Marks, method: str | None) -> Marks:
        """Credit the gains that follow from a wrong entropy, and charge one wrong `method` in its first cell only."""
        missed = [item for item in marks if marks[item].outcome in ("wrong", "close")]
        carried = [item for item in missed if self.follows(item, self.own.questions[item].sheet)]
        alike = [item for item in missed if self.shows(method, item, marks[item])]
        if self.entropy not in alike:
            alike = [item for item in alike if item not in carried]
        earned = [item for item in marks if marks[item].earned]
        worked = earned + alike + ([self.entropy, *carried] if carried else [])
        if len({self.cells.numbers[item].value for item in worked}) < 2:
            return marks  # One number written everywhere is not working, even where some slip would give it.
        shared = shared_mistakes(marks, method)
        charged = {item: Mark("repeated" if place else "wrong", shared) for place, item in enumerate(alike)}
        return marks | dict.fromkeys(carried, CARRIED) | charged

    def mark_feature(self, taken: str) -> Mark:
        if taken == self.key.node.feature:
            return RIGHT
        verdict = judge_feature(self.own.choosing, taken)
        if verdict.ok or (self.scheme.follow_through and self.leads_own_gains(taken)):
            return CARRIED
        return Mark("wrong", verdict.mistakes)

    def leads_own_gains(self, feature: str) -> bool:
        """The student must have written every gain, and not the same number for all."""
        asked = self.own.node.scores
        sign = -1 if wording(self.own.run.options).lowest_wins else 1
        gains = {
            item.feature: sign * typed.value
            for item, typed in self.cells.numbers.items()
            if item.feature in asked
        }
        if len(gains) != len(asked):
            return False
        return gains.get(feature) == max(gains.values()) > min(gains.values())

    def mark_branch(self, value: str, taken_above: str) -> Mark:
        if value == self.key.node.path[-1]:
            return RIGHT
        reached, above = self.own.node.conditions[-1], self.key.node.parent
        on_key = above is not None and taken_above == above.feature
        if (reached.feature, reached.value) == (taken_above, value) and not (on_key and self.is_beside_key):
            return CARRIED
        mixed = [child.path[-1] for child in mixed_children(above)] if above else []
        pure = above and on_key and value in above.children and value not in mixed
        return Mark("wrong", ("split_pure",) if pure else ())

    @property
    def is_beside_key(self) -> bool:
        """Whether the student took a smaller branch of the key's own node above."""
        return self.own.node.conditions[:-1] == self.key.node.conditions[:-1]

    def unasked_gains(self, marks: Marks) -> Marks:
        """A feature used higher up has no gain to give, so every paper is out of the same total.

        The key and the student may have used different features. Of those, the cells that earn are the ones that count.
        """

        def claim(item: Item) -> tuple[bool, ...]:
            right, own = marks[item] == RIGHT, item in self.own.questions
            return own and item in self.key.questions, marks[item].earned, right or own, right

        gains = sorted((item for item in marks if item.asks == "gain"), key=claim)
        return dict.fromkeys(gains[: self.own.node.depth], NOT_ASKED)


def shared_mistakes(marks: Marks, method: str | None) -> tuple[str, ...]:
    """A method, with any others that explain all the same cells."""
    named = [mark.mistakes for mark in marks.values() if method in mark.mistakes]
    return tuple(name for name in named[0] if all(name in each for each in named)) if named else ()


def worth(marks: Marks) -> tuple[int, int]:
    """Of two markings with the same total, the one that explains more cells by one method is the better."""
    return sum(mark.earned for mark in marks.values()), sum(
        mark.outcome == "repeated" for mark in marks.values()
    )
