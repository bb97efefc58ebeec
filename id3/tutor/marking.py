"""Marking one student's answers, with follow-through: one slip costs once."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from math import inf
from typing import Literal

from id3.engine.grow import grow_table
from id3.engine.options import Options, Path
from id3.engine.run import Run
from id3.engine.steps import Step
from id3.engine.tree import Node
from id3.errors import InputError
from id3.tutor.assignment import Item, Paper
from id3.tutor.diagnosis import fits, is_right, judge_feature, suspects_for
from id3.tutor.inspection import match
from id3.tutor.questions import Question
from id3.tutor.typed import Typed, read_number
from id3.tutor.worksheet import Quantity, Worksheet, slips

Outcome = Literal["right", "carried", "wrong", "blank", "unreadable", "not_asked"]
NOTHING = frozenset({"", "-", "—", "–", "/", "\\", "n/a", "无"})


@dataclass
class Mark:
    outcome: Outcome
    mistakes: tuple[str, ...] = ()  # Those that would explain a wrong answer.


@dataclass
class Marker:
    """Follows the student's own tree: after a wrong feature, the next node is the one that they reached."""

    paper: Paper
    answers: Mapping[Item, str]
    marks: dict[Item, Mark] = field(default_factory=dict)
    choices: dict[Path, str] = field(default_factory=dict)

    def mark_all(self) -> dict[Item, Mark]:
        run = self.paper.run
        node: Node | None = run.tree.root
        for number in sorted({item.node for item in self.answers}):
            if number > 1 and node:
                node = self.mark_branch(Item(number, "branch"), node)
            if node is None:
                self.mark_beyond_their_tree(number)
                continue
            taken = self.mark_node(number, run, node)
            self.choices[node.path] = taken
            if taken != node.feature:
                run = grow_table(self.paper.table, Options(choices=self.choices))
                node = run.tree.find(node.path)
        charge_once(self.marks)
        return {item: self.marks[item] for item in self.answers}

    def mark_beyond_their_tree(self, number: int) -> None:
        """Their own tree was finished sooner. That earns these marks only if they really worked it out."""
        above = [mark for item, mark in self.marks.items() if item.node < number]
        unexplained = sum(mark.outcome == "wrong" and not mark.mistakes for mark in above)
        worked = unexplained <= 1 and all(mark.outcome != "blank" for mark in above)
        for item in self.answers:
            if item.node == number:
                used = item.feature in self.choices.values()
                self.marks.setdefault(item, Mark("not_asked" if used else "carried" if worked else "blank"))

    def pick(self, item: Item, among: list[str]) -> str | None:
        """A typed name, alone or as in "Wind = weak". If there is none, the item is marked here."""
        text = self.answers[item].strip("“”\"' ")
        place = match(text.replace("＝", "=").rpartition("=")[2].strip(), among)
        if place is None:
            self.marks[item] = Mark("blank" if text.lower() in NOTHING else "unreadable")
        return None if place is None else among[place]

    def number(self, item: Item) -> Typed | None:
        try:
            return read_number(self.answers[item])
        except InputError:
            self.marks[item] = Mark("blank" if self.answers[item].lower() in NOTHING else "unreadable")
            return None

    def mark_branch(self, item: Item, above: Node) -> Node | None:
        mixed = {label: child for label, child in above.children.items() if not child.is_leaf}
        if not mixed:
            return None
        values = [value for column in self.paper.table.features for value in column.values]
        if (value := self.pick(item, values)) is not None:
            pure = value in above.children
            self.marks[item] = Mark("right") if value in mixed else Mark("wrong", ("split_pure",) * pure)
        return mixed.get(value or "") or next(iter(mixed.values()))

    def mark_node(self, number: int, run: Run, node: Node) -> str:
        """Mark a node's entropy, gains and feature. Return the feature to carry on with."""
        first, *scoring, choosing, _ = (run.steps[index] for index in run.steps.of_node(node.index))
        entropy = self.mark_number(Item(number, "entropy"), Question(first, "number"), None)
        gains = self.mark_gains(number, scoring, entropy)
        return self.mark_feature(Item(number, "feature"), choosing, gains)

    def mark_gains(self, number: int, scoring: list[Step], entropy: Typed | None) -> dict[str, float]:
        """Return the student's own gains."""
        steps = {step.candidate.feature.name: step for step in scoring if step.candidate}
        gains = {}
        for column in self.paper.table.features:
            item = Item(number, "gain", column.name)
            if column.name not in steps:
                self.marks[item] = Mark("not_asked")
            elif typed := self.mark_number(
                item, Question(steps[column.name], "number", Quantity("gain")), entropy
            ):
                gains[column.name] = typed.value
        if entropy and set(gains.values()) == {entropy.value}:
            # One number written everywhere is not working, even where some slip would give it.
            for item in (Item(number, "entropy"), *(Item(number, "gain", name) for name in gains)):
                if self.marks[item].outcome != "right":
                    self.marks[item] = Mark("wrong")
        return gains

    def mark_feature(self, item: Item, choosing: Step, gains: Mapping[str, float]) -> str:
        choice = choosing.choice
        assert choice and choice.feature
        if (taken := self.pick(item, [column.name for column in self.paper.table.features])) is None:
            return choice.feature
        verdict = judge_feature(choosing, taken)
        others = [gains.get(name, inf) for name in choice.gains if name != taken]
        if verdict.outcome == "right":
            self.marks[item] = Mark("right")
        elif gains.get(taken, -inf) > max(others):  # It is the clear best of all their own gains.
            self.marks[item] = Mark("carried")
        else:
            self.marks[item] = Mark("wrong", verdict.mistakes)
        return taken if taken in choice.usable else choice.feature

    def mark_number(self, item: Item, question: Question, own_entropy: Typed | None) -> Typed | None:
        if (typed := self.number(item)) is None:
            return None
        if is_right(question, typed):
            self.marks[item] = Mark("right")
            return typed
        suspects = [name for name, _ in suspects_for(question, typed)]
        if own_entropy and self.marks[Item(item.node, "entropy")].outcome == "wrong":
            # Their own wrong entropy, with the rest of the working right, or with one more slip.
            if fits(
                replace(Worksheet.of(question.step), entropy=own_entropy.value), question.quantity, typed
            ):
                self.marks[item] = Mark("carried")
                return typed
            carried = (
                (name, replace(sheet, entropy=own_entropy.value)) for name, sheet in slips(question.step)
            )
            suspects += [name for name, sheet in carried if fits(sheet, question.quantity, typed)]
        self.marks[item] = Mark("wrong", tuple(dict.fromkeys(suspects)))
        return typed


def charge_once(marks: Mapping[Item, Mark]) -> None:
    """Of the mistakes that fit an answer, keep those that explain most of the others. Repeating one costs nothing."""
    wrong = [mark for mark in marks.values() if mark.outcome == "wrong"]
    explains, charged = Counter(name for mark in wrong for name in mark.mistakes), set[str]()
    for mark in wrong:
        most = max((explains[name] for name in mark.mistakes), default=0)
        if charged.intersection(mark.mistakes):
            mark.outcome = "carried"
        mark.mistakes = tuple(name for name in mark.mistakes if explains[name] == most)
        charged.update(mark.mistakes)
