"""Taking notes while the tree grows, and binding them into a run."""

from typing import NamedTuple

import numpy as np

from id3.engine import limits
from id3.engine.arrays import Array, frozen
from id3.engine.counting import Visits
from id3.engine.examples import Examples, Scores
from id3.engine.features import Form
from id3.engine.options import Options
from id3.engine.run import Run
from id3.engine.tree import NONE, Tree


class Level(NamedTuple):
    """The nodes at one depth, numbered from 0, and the rows that reach them."""

    parent: Array
    branch: Array
    visits: Visits


class Nodes(NamedTuple):
    """A level's part of the arrays of `Tree`."""

    parent: Array
    branch: Array
    counts: Array
    feature: Array
    cut: Array
    stop: Array


class Record:
    def __init__(self, examples: Examples, options: Options) -> None:
        self.examples, self.options = examples, options
        self.nodes: list[Nodes] = []
        self.visits: list[Visits] = []
        self.scores: list[tuple[Array, ...]] = []
        self.first_above = self.first = self.visit_count = 0

    @property
    def depth(self) -> int:
        return len(self.nodes)

    def add(
        self, level: Level, counts: Array, stop: Array, scored: Array, scores: Scores, chosen: Array
    ) -> Nodes:
        """Note one level, numbering its nodes after those of the levels above."""
        feature, cut = np.full(len(stop), NONE), np.zeros(len(stop))
        feature[scored] = chosen
        two_way = ((chosen != NONE) & (self.examples.forms[chosen] != Form.MULTIWAY)).nonzero()[0]
        if len(two_way):
            at = two_way, chosen[two_way]
            cuts = map(self.examples.cut, at[1].tolist(), scores.cut[at].tolist(), scores.above[at].tolist())
            cut[scored[two_way]] = list(cuts)
        self.nodes.append(Nodes(level.parent + self.first_above, level.branch, counts.T, feature, cut, stop))
        self.scores.append((scored + self.first, scores.gain, scores.merit, scores.separates))
        row, node, weight = level.visits
        visits = row.astype(np.int32), (node + self.first).astype(np.int32), weight
        self.visits.append(Visits(*map(frozen, visits)))

        self.first_above, self.first = self.first, self.first + len(stop)
        self.visit_count += len(row)
        limits.check_tree(self.first, self.visit_count)
        return self.nodes[-1]

    def finish(self) -> Run:
        examples, rule = self.examples, self.options.rule
        nodes = Nodes(*map(np.concatenate, zip(*self.nodes, strict=True)))
        scored, gain, merit, separates = (
            frozen(np.concatenate(part)) for part in zip(*self.scores, strict=True)
        )
        impurity = frozen(rule.impurity(nodes.counts.T))
        scores = rule.score(impurity[scored, None], merit)
        tree = Tree(examples.table.target, examples.classes, examples.features, *nodes, scores, scored)
        return Run(examples, self.options, tree, impurity, gain, merit, separates, tuple(self.visits))
