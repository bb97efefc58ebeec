"""Marking one student's paper. After a wrong feature, it follows the student into their own tree.

Each node's cells are marked against the key, and against every other node that the student can be shown to have
worked on. The best total stands. Wiping a cell can only take such readings away, so it never gains a mark.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from id3.errors import InputError
from id3.table.column import fold
from id3.table.table import Table
from id3.tutor.homework.assignment import Paper
from id3.tutor.homework.marking.mark_cut import mark_cut
from id3.tutor.homework.marking.mark_node import (
    NOT_ASKED,
    Cells,
    Mark,
    Marks,
    NodeMarker,
    Scheme,
    Solution,
    unread,
)
from id3.tutor.homework.marking.mark_pruning import mark_pruning
from id3.tutor.setting.task import Item, chain
from id3.tutor.typed import BEFORE_NAME, read_name, read_number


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
    if paper.run.options.pruning != "none":
        return Marked(mark_pruning(paper.run, answers, scheme))
    cells = [read_cells(Solution(paper.run, node), answers) for node in chain(paper.run.tree.root)]
    marks, doubts = best_from(cells[0].key, cells, scheme)
    for item in answers:
        if item.asks == "cut":
            marks |= mark_cut(paper.run, item, answers, marks, scheme)
    # Of the mistakes that fit an answer, name those that explain most of the others.
    explains = Counter(name for mark in marks.values() for name in mark.mistakes)

    def likeliest(mark: Mark) -> Mark:
        most = max((explains[name] for name in mark.mistakes), default=0)
        return Mark(mark.outcome, tuple(name for name in mark.mistakes if explains[name] == most))

    return Marked({item: likeliest(marks[item]) for item in answers}, doubts)


def read_cells(key: Solution, answers: Mapping[Item, str]) -> Cells:
    cells, table = Cells(key), key.run.table
    for item, text in answers.items():
        if item.node != key.number or item.asks == "cut":
            continue
        try:
            if item.asks == "branch":
                cells.branch = read_branch(text, table)
            elif item.asks == "feature":
                cells.feature = read_name(text, [column.name for column in table.features])
            else:
                cells.numbers[item] = read_number(text)
        except InputError:
            cells.unread[item] = unread(text)
    return cells


def read_branch(text: str, table: Table) -> str:
    """A value may itself hold a sign, as "age = <=30" does, so the form's own way of writing it is tried first."""
    pairs = ((f"{column.name} = {value}", value) for column in table.features for value in column.values)
    return dict(pairs).get(text.strip()) or read_name(text, values_meant(text, table))


def values_meant(text: str, table: Table) -> list[str]:
    """In "Wind = weak" only the values of Wind can be meant."""
    parts = re.split(BEFORE_NAME, fold(text))
    named = parts[-2].strip() if len(parts) > 1 else ""
    columns = [column for column in table.features if named.endswith(fold(column.name))]
    return [value for column in columns or table.features for value in column.values]


def best_from(own: Solution, cells: list[Cells], scheme: Scheme, taken_above: str = "") -> Marked:
    """The marks of these cells, if the student was working on `own` in the first of them."""
    here, *later = cells
    marks = NodeMarker(here, own, scheme).marks(taken_above)
    if not later:
        return Marked(marks)
    key = later[0].key
    nodes = own_nodes(own, here.feature, later[0], scheme) if scheme.follow_through else ()
    ways = {node: best_from(node, later, scheme, here.feature) for node in (*nodes, key)}
    best = max(ways, key=lambda node: ways[node].total)
    below, doubts = ways[best]
    if scheme.follow_through and best is key and lost_marks(below, key.number):
        doubts = doubts_after(own, here, later[0]) or doubts
    return Marked(marks | below, doubts)


def own_nodes(above: Solution, taken: str, cells: Cells, scheme: Scheme) -> Iterator[Solution]:
    """The nodes off the key that these cells may be about: a branch that they name, or one that they solve."""
    for column in above.run.table.features:
        if column.name != taken and cells.branch not in column.values:
            continue
        for below in above.below(column.name) or []:
            path = below.node.path
            shown = path[-1] == cells.branch or (column.name == taken and solves(cells, below, scheme))
            if shown and path != cells.key.node.path:
                yield below


def solves(cells: Cells, node: Solution, scheme: Scheme) -> bool:
    numbers = {item: cells.numbers.get(item) for item in node.questions}
    right = all(typed and node.accepts(item, typed, scheme) for item, typed in numbers.items())
    return right and len(set(numbers.values())) > 1


def lost_marks(marks: Marks, node: int) -> bool:
    return any(item.node == node and not mark.earned and mark != NOT_ASKED for item, mark in marks.items())


def doubts_after(own: Solution, here: Cells, after: Cells) -> tuple[Doubt, ...]:
    """The next node lost marks against the key. Had the student left the key's tree?"""
    below = own.below(here.feature)
    on_key = own is here.key and (below is None or here.feature == own.node.feature)
    if on_key or after.branch == after.key.node.path[-1]:
        return ()
    if below == []:
        return (Doubt(after.key.number, "ended"),)
    return (Doubt(after.key.number, "which_node"),) if after.numbers else ()
