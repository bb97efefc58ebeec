"""A regression as points, with a level line for each mean. The sticks from one to the other are the errors."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

import numpy as np

from id3.arrays import Array
from id3.draw.rows import MOST_GROUPS, by_branch
from id3.draw.tree import View
from id3.engine.features import Form
from id3.engine.steps import Step
from id3.engine.tree import Node
from id3.explain.words import Words
from id3.stage.pictures.plot import Axis, evenly, plot
from id3.table.column import MISSING
from id3.widths import shortened

MOST_LEVELS = 200
MOST_STICKS = 60
MOST_VALUES = 6  # So many means have their number written beside them.


class Level(NamedTuple):
    """A mean, and how far it reaches, in shares of the plot's width."""

    left: float
    right: float
    mean: float
    in_hand: bool = True


def fit(step: Step, words: Words, view: View, veiled: bool) -> str:
    """With one numeric feature, the whole step function so far. Otherwise, the node's rows by the feature in hand."""
    run, candidate = step.run, None if veiled else step.candidate
    tried = candidate is not None and candidate.separates
    if [feature.form for feature in run.tree.features] == [Form.THRESHOLD]:
        return along(step, 0, run.table.training_rows, view, tried, veiled)
    if not len(step.visits.row) or step.kind == "summary":
        return ""
    if candidate and tried and candidate.feature.form is Form.THRESHOLD and step.place is not None:
        return along(step, step.place, step.visits.row, None, tried, veiled)
    return in_groups(step, words, tried, veiled)


def along(step: Step, place: int, rows: Array, view: View | None, tried: bool, veiled: bool) -> str:
    run = step.run
    rows = rows[run.examples.codes[place, rows] != MISSING]
    if not len(rows):
        return ""
    values = run.table.features[place].numbers[rows]
    x = Axis(shortened(run.tree.features[place].name), float(values.min()), float(values.max()))
    levels, marks = list[Level](), ""
    for node, left, right in stretches(run.tree.root, view, x) if view else [(step.node, 0.0, 1.0)]:
        here = step.kind == "summary" or step.node.index == node.index
        if step.node.index == node.index and step.kind != "summary" and view:
            marks += f'<rect class="region in-hand" x="{left:.1%}" width="{right - left:.1%}" height="100%"/>'
        if here and tried and step.candidate:
            at, (low, high) = x.share(step.candidate.cut), step.candidate.branch_means
            levels += [Level(left, at, low), Level(at, right, high)]
            marks += f'<line class="tried" x1="{at:.1%}" x2="{at:.1%}" y2="100%"/>'
        elif not (here and veiled and step.kind != "score"):
            levels.append(Level(left, right, node.mean or 0, here))
    shown = evenly(len(rows))
    return drawn(step, x, rows[shown], np.array([x.share(value) for value in values[shown]]), levels, marks)


def stretches(root: Node, view: View, x: Axis) -> Iterator[tuple[Node, float, float]]:
    """The ends of the tree so far, from left to right, each with its part of the axis. The node in hand is one."""
    waiting = [(root, 0.0, 1.0)]
    above = set() if view.focus is None else {node.index for node in Node(root.tree, view.focus).lineage()}
    while waiting:
        node, left, right = waiting.pop()
        wide = right - left > 1 / MOST_LEVELS or node.index in above
        if node.threshold is not None and view.has_opened(node) and node.index != view.focus and wide:
            at, (low, high) = x.share(node.threshold), node.children.values()
            waiting += [(high, at, right), (low, left, at)]
        else:
            yield node, left, right


def in_groups(step: Step, words: Words, tried: bool, veiled: bool) -> str:
    """The rows side by side, branch by branch."""
    groups = [("", step.visits.row, None if veiled and step.kind != "score" else step.node.mean)]
    if tried and step.candidate:
        means = [*step.candidate.branch_means[:MOST_GROUPS].tolist(), None, None]
        found = zip(by_branch(step, words), means, strict=False)
        groups = [(group.name, group.rows, mean) for group, mean in found if len(group.rows)]
    total, left = sum(len(rows) + 1 for _, rows, _ in groups), 0.0
    levels, marks, shown, places = list[Level](), "", list[Array](), list[Array]()
    for name, rows, mean in groups:
        right = left + (len(rows) + 1) / total
        shown.append(rows[evenly(len(rows))[:: len(groups) if total > MOST_LEVELS else 1]])
        places.append(np.linspace(left, right, len(shown[-1]) + 2)[1:-1])
        levels += [] if mean is None else [Level(left, right, mean)]
        marks += f'<line class="edge" x1="{right:.1%}" x2="{right:.1%}" y2="100%"/>'
        if len(groups) <= MOST_VALUES:
            marks += f'<text x="{(left + right) / 2:.1%}" y="100%" dy="1.2em">{escape(name)}</text>'
        left = right
    title = shortened(step.candidate.feature.name) if tried and step.candidate else words("measured.each_row")
    x = Axis(title, 0, 1, numbered=False)
    return drawn(step, x, np.concatenate(shown), np.concatenate(places), levels, marks)


def drawn(step: Step, x: Axis, rows: Array, places: Array, levels: list[Level], marks: str) -> str:
    tree, targets = step.run.tree, step.run.examples.labels[rows]
    heights = [*targets.tolist(), *(level.mean for level in levels)]
    y = Axis(shortened(tree.target), min(heights), max(heights), upwards=True)
    here = np.isin(rows, step.visits.row)
    lit = [level for level in levels if level.in_hand]
    for place, target in zip(places[here], targets[here], strict=True) if here.sum() <= MOST_STICKS else ():
        for level in (level for level in lit if level.left < place <= level.right):
            ends = f'x1="{place:.1%}" x2="{place:.1%}" y1="{y.at(target)}" y2="{y.at(level.mean)}"'
            marks += f'<line class="stick" {ends}/>'
    for level, after in zip(levels, [*levels[1:], None], strict=False):
        kind, at, right = "mean in-hand" if level.in_hand else "mean", y.at(level.mean), f"{level.right:.1%}"
        marks += f'<line class="{kind}" x1="{level.left:.1%}" x2="{right}" y1="{at}" y2="{at}"/>'
        if after and x.numbered and after.left == level.right:
            marks += f'<line class="riser" x1="{right}" x2="{right}" y1="{at}" y2="{y.at(after.mean)}"/>'
    for place, target, is_here in zip(places, targets, here, strict=True):
        marks += f'<circle class="{"row" if is_here else "row other"}" cx="{place:.1%}" cy="{y.at(target)}" r="5"/>'
    for level in lit if len(lit) <= MOST_VALUES else ():
        above = "-.5em" if y.share(level.mean) > 0.15 else "1.3em"
        place = f'x="{level.left:.1%}" y="{y.at(level.mean)}" dx="4" dy="{above}" text-anchor="start"'
        marks += f'<text class="value" {place}>{tree.written(level.mean)}</text>'
    return plot("fit", x, y, marks)
