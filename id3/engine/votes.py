"""Adding up what the nodes of a tree say about the cases that end at them."""

import numpy as np

from id3.engine import limits
from id3.engine.arrays import BLOCK, Array, renumber, slices
from id3.engine.counting import Visits, count_classes
from id3.engine.effort import CELL, Effort
from id3.engine.measures import leaders
from id3.engine.tree import Tree


class Votes:
    def __init__(self, tree: Tree, cases: int, effort: Effort | None = None) -> None:
        self.tree, self.effort = tree, effort or Effort()
        self.shares = np.zeros((len(tree.classes), cases))  # class by case

    def add(self, visits: Visits) -> None:
        """Each visit brings its node's class shares to its case, times its weight."""
        classes, cases = self.shares.shape
        for batch in map(visits.part, slices(len(visits.row), limits.BATCH)):
            if len(batch.row) * classes > BLOCK and self.add_as_product(batch):
                continue
            for row, node, weight in map(batch.part, slices(len(batch.row), BLOCK // classes)):
                cell = row + np.arange(classes)[:, None] * cases
                np.add.at(self.shares.ravel(), cell.ravel(), (self.tree.votes[node].T * weight).ravel())
                self.effort.spend(cell.size * CELL)

    def add_as_product(self, visits: Visits) -> bool:
        """Where gaps take most cases to most nodes, one product of matrices does it many times as fast."""
        classes, cases = self.shares.shape
        (rows, row), (nodes, node) = renumber(visits.row, cases), renumber(visits.node, len(self.tree.parent))
        if len(rows) * len(nodes) > len(row) * classes // 2:
            return False
        weights = count_classes(row, len(rows), node, len(nodes), visits.weight)
        self.shares[:, rows] += self.tree.votes[nodes].T @ weights
        self.effort.spend(weights.size * CELL)
        return True

    def with_more(self, cases: Array, visits: Visits) -> "Votes":
        """The votes that some of the cases, given in order, would have with these visits added."""
        votes = Votes(self.tree, 0, self.effort)
        votes.shares = self.shares.take(cases, axis=1)
        self.effort.spend(votes.shares.size * CELL)
        votes.add(Visits(cases.searchsorted(visits.row), visits.node, visits.weight))
        return votes

    def winners(self) -> Array:
        """Each case's class. Of several that tie, the first."""
        return leaders(self.shares.T).argmax(axis=1)
