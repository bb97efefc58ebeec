"""Marking one student's paper. After a wrong feature, it follows the student into their own tree.

Each node's cells are marked against the key, and against every other node that the student can be shown to have
worked on. The best total stands. Wiping a cell can only take such readings away, so it never gains a mark.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from id3.errors import InputError
from id3.table.column import fold
from id3.table.table import Table
from id3.tutor.homework.assignment import Item, Paper
from id3.tutor.homework.mark_node import NOT_ASKED, Cells, Mark, Marks, NodeMarker, Scheme, Solution
from id3.tutor.typed import BEFORE_NAME, is_blank, read_name, read_number


class Doubt(NamedTuple):
    """Something that the rules cannot settle. Its cells earn only what equals the key."""

    node: int
    why: Literal["ended", "which_node"]


class Marked(NamedTuple):
    marks: Marks
    doubts: tuple[Doubt, ...] = ()

    @property
    def total(self) -> int:
        return sum(mark.earned for mark in self.marks.values())


def mark_paper(paper: Paper, answers: Mapping[Item, str], scheme: Scheme) -> Marked:
    keys = [Solution(paper.run, node) for node in paper.chain]
    cells = [read_cells(paper.table, answers, key.number) for key in keys]
    marks, doubts = PaperMarker(keys, cells, scheme).best_from(keys[0])
    # Of the mistakes that fit an answer, name those that explain most of the others.
    explains = Counter(name for mark in marks.values() for name in mark.mistakes)

    def likeliest(mark: Mark) -> Mark:
        most = max((explains[name] for name in mark.mistakes), default=0)
        return Mark(mark.outcome, tuple(name for name in mark.mistakes if explains[name] == most))

    return Marked({item: likeliest(marks[item]) for item in answers}, doubts)


def read_cells(table: Table, answers: Mapping[Item, str], number: int) -> Cells:
    cells = Cells()
    for item, text in answers.items():
        if item.node != number:
            continue
        try:
            if item.asks == "branch":
                cells.branch = read_name(text, values_meant(text, table))
            elif item.asks == "feature":
                cells.feature = read_name(text, [column.name for column in table.features])
            else:
                cells.numbers[item] = read_number(text)
        except InputError:
            cells.unread[item] = Mark("blank" if is_blank(text) else "unreadable")
    return cells


def values_meant(text: str, table: Table) -> list[str]:
    """In "Wind = weak" only the values of Wind can be meant."""
    parts = re.split(BEFORE_NAME, fold(text))
    named = parts[-2].strip() if len(parts) > 1 else ""
    columns = [column for column in table.features if named.endswith(fold(column.name))]
    return [value for column in columns or table.features for value in column.values]


@dataclass
class PaperMarker:
    keys: list[Solution]  # These two have an entry for each depth.
    cells: list[Cells]
    scheme: Scheme

    def best_from(self, own: Solution, taken_above: str = "") -> Marked:
        """The marks of this node and those below, if the student was working on `own`."""
        depth = own.node.depth
        marks = NodeMarker(self.cells[depth], self.keys[depth], own, self.scheme).marks(taken_above)
        if depth + 1 == len(self.keys):
            return Marked(marks)
        ways = {below: self.best_from(below, self.cells[depth].feature) for below in self.readings(own)}
        below = max(ways, key=lambda each: ways[each].total)
        doubts = self.doubts(own, ways[below]) if below in self.keys and self.scheme.follow_through else ()
        return Marked(marks | ways[below].marks, doubts or ways[below].doubts)

    def readings(self, own: Solution) -> Iterator[Solution]:
        """The nodes that the next cells may be about: the branch that they name, one that they solve, the key's."""
        depth = own.node.depth
        taken, key, cells = self.cells[depth].feature, self.keys[depth + 1], self.cells[depth + 1]
        for column in own.run.table.features if self.scheme.follow_through else ():
            if column.name != taken and cells.branch not in column.values:
                continue
            for below in own.below(column.name) or []:
                shown = below.node.path[-1] == cells.branch or (
                    column.name == taken and self.solves(cells, below)
                )
                if shown and below.node.path != key.node.path:
                    yield below
        yield key

    def solves(self, cells: Cells, node: Solution) -> bool:
        numbers = {item: cells.numbers.get(item) for item in node.questions}
        right = all(typed and node.accepts(item, typed, self.scheme) for item, typed in numbers.items())
        return right and len(set(numbers.values())) > 1

    def doubts(self, own: Solution, rest: Marked) -> tuple[Doubt, ...]:
        """The next node was marked against the key. Did that cost a student who had left the key's tree?"""
        depth = own.node.depth
        taken, key, cells = self.cells[depth].feature, self.keys[depth + 1], self.cells[depth + 1]
        marks = [mark for item, mark in rest.marks.items() if item.node == key.number]
        below = own.below(taken)
        on_key = own in self.keys and (below is None or taken == own.node.feature)
        if (
            on_key
            or cells.branch == key.node.path[-1]
            or all(mark.earned or mark == NOT_ASKED for mark in marks)
        ):
            return ()
        if below == []:
            return (Doubt(key.number, "ended"),)
        return (Doubt(key.number, "which_node"),) if cells.numbers else ()
