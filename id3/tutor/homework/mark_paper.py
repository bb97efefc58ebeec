"""Marking one student's paper. After a wrong feature, it follows the student into their own tree.

Each node's cells are marked against the key, and against every other node that the student can be shown to have
worked on. The best total stands. Wiping a cell can only take such readings away, so it never gains a mark.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from id3.errors import InputError
from id3.table.column import fold
from id3.table.table import Table
from id3.tutor.homework.assignment import Item, Paper
from id3.tutor.homework.mark_node import (
    CARRIED,
    ENTROPY,
    NOT_ASKED,
    RIGHT,
    Mark,
    Scheme,
    Solution,
    mark_feature,
    mark_numbers,
)
from id3.tutor.tolerance import is_right
from id3.tutor.typed import BEFORE_NAME, Typed, is_blank, read_name, read_number

BLANK, UNREADABLE = Mark("blank"), Mark("unreadable")


class Doubt(NamedTuple):
    """Something that the rules cannot settle. Its cells earn only what equals the key."""

    node: int
    why: Literal["ended", "which_node"]


class Marked(NamedTuple):
    marks: dict[Item, Mark]
    doubts: tuple[Doubt, ...] = ()

    @property
    def total(self) -> int:
        return sum(mark.earned for mark in self.marks.values())


@dataclass
class Cells:
    """What a student wrote for one node."""

    numbers: dict[str, Typed] = field(default_factory=dict)
    branch: str = ""
    feature: str = ""
    unread: dict[Item, Mark] = field(default_factory=dict)


def mark_paper(paper: Paper, answers: Mapping[Item, str], scheme: Scheme) -> Marked:
    keys = [Solution(paper.run, node) for node in paper.run.tree.nodes() if not node.is_leaf]
    cells = [read_cells(paper, answers, number) for number in range(1, len(keys) + 1)]
    marks, doubts = Marker(keys, cells, scheme).best_from(keys[0])
    # Of the mistakes that fit an answer, name those that explain most of the others.
    explains = Counter(name for mark in marks.values() for name in mark.mistakes)

    def likeliest(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in names if explains[name] == max(map(explains.__getitem__, names)))

    return Marked(
        {item: replace(marks[item], mistakes=likeliest(marks[item].mistakes)) for item in answers}, doubts
    )


def read_cells(paper: Paper, answers: Mapping[Item, str], number: int) -> Cells:
    cells, table = Cells(), paper.table
    for item, text in answers.items():
        if item.node != number:
            continue
        try:
            if item.asks == "branch":
                cells.branch = read_name(text, values_meant(text, table))
            elif item.asks == "feature":
                cells.feature = read_name(text, [column.name for column in table.features])
            else:
                cells.numbers[item.feature] = read_number(text)
        except InputError:
            cells.unread[item] = BLANK if is_blank(text) else UNREADABLE
    return cells


def values_meant(text: str, table: Table) -> list[str]:
    """In "Wind = weak" only the values of Wind can be meant."""
    *_, named, _ = "", *re.split(BEFORE_NAME, fold(text))
    columns = [column for column in table.features if named.strip().endswith(fold(column.name))]
    return [value for column in columns or table.features for value in column.values]


@dataclass
class Marker:
    keys: list[Solution]  # These two have an entry for each depth.
    cells: list[Cells]
    scheme: Scheme

    def best_from(self, own: Solution, taken_above: str = "") -> Marked:
        """The marks of this node and those below, if the student was working on `own`."""
        depth = own.node.depth
        marks, taken = self.mark_node(own, taken_above), self.cells[depth].feature
        if depth + 1 == len(self.keys):
            return Marked(marks)
        ways = {below: self.best_from(below, taken) for below in self.readings(own)}
        below = max(ways, key=lambda each: ways[each].total)
        doubts = self.doubts(own, ways[below]) if below in self.keys and self.scheme.follow_through else ()
        return Marked(marks | ways[below].marks, doubts or ways[below].doubts)

    def readings(self, own: Solution) -> Iterator[Solution]:
        """The nodes that the next cells may be about: the branch that they name, one that they solve, the key's."""
        key, cells = self.keys[own.node.depth + 1], self.cells[own.node.depth + 1]
        taken = self.cells[own.node.depth].feature
        for column in own.run.table.features if self.scheme.follow_through else ():
            named = cells.branch in column.values
            for below in (own.below(column.name) or []) if named or column.name == taken else ():
                if below.node.path != key.node.path and (
                    below.node.path[-1] == cells.branch
                    or (column.name == taken and self.solves(cells, below))
                ):
                    yield below
        yield key

    def solves(self, cells: Cells, node: Solution) -> bool:
        numbers = [(question, cells.numbers.get(name)) for name, question in node.questions.items()]
        return len({typed for _, typed in numbers}) > 1 and all(
            typed and is_right(question, typed, self.scheme.tolerance) for question, typed in numbers
        )

    def doubts(self, own: Solution, rest: Marked) -> tuple[Doubt, ...]:
        """The next node was marked against the key. Did that cost a student who had left the key's tree?"""
        number, taken = own.node.depth + 2, self.cells[own.node.depth].feature
        lost = [
            mark
            for item, mark in rest.marks.items()
            if item.node == number and not mark.earned and mark != NOT_ASKED
        ]
        below, next_cells = own.below(taken), self.cells[number - 1]
        on_key = own in self.keys and (below is None or taken == own.node.feature)
        if on_key or not lost or next_cells.branch == self.keys[number - 1].node.path[-1]:
            return ()
        if below == []:
            return (Doubt(number, "ended"),)
        return (Doubt(number, "which_node"),) if next_cells.numbers else ()

    def mark_node(self, own: Solution, taken_above: str) -> dict[Item, Mark]:
        depth = own.node.depth
        key, cells, number = self.keys[depth], self.cells[depth], depth + 1
        marks = dict(cells.unread)
        for name, mark in mark_numbers(cells.numbers, key, own, self.scheme).items():
            marks[Item(number, "entropy" if name == ENTROPY else "gain", name)] = mark
        if cells.feature:
            marks[Item(number, "feature")] = mark_feature(cells.feature, cells.numbers, key, own, self.scheme)
        if cells.branch:
            marks[Item(number, "branch")] = mark_branch(cells.branch, taken_above, key, own)
        return marks | unasked_gains(marks, key, own)


def mark_branch(value: str, taken_above: str, key: Solution, own: Solution) -> Mark:
    if value == key.node.path[-1]:
        return RIGHT
    reached = own.node.conditions[-1]
    if (reached.feature, reached.value) == (taken_above, value):
        return CARRIED
    pure = key.node.parent and taken_above == key.node.parent.feature and value in key.node.parent.children
    return Mark("wrong", ("split_pure",) if pure else ())


def unasked_gains(marks: Mapping[Item, Mark], key: Solution, own: Solution) -> dict[Item, Mark]:
    """A feature used higher up has no gain to give, so every paper is out of the same total.

    The key and the student may have used different features. Of those, the cells that earn are the ones that count.
    """
    gains = [item for item in marks if item.asks == "gain"]
    gains.sort(
        key=lambda item: (
            item.feature in key.questions and item.feature in own.questions,
            marks[item].earned,
            marks[item] == RIGHT or item.feature in own.questions,
            marks[item] == RIGHT,
        )
    )
    return dict.fromkeys(gains[: own.node.depth], NOT_ASKED)
