"""Rows at nodes. Growing, predicting and pruning all move these down a tree."""

from typing import NamedTuple

import numpy as np

from id3.arrays import Array, frozen, spans


class Visits(NamedTuple):
    """Which rows are at which nodes, and with what weight. A row with a gap can be at several."""

    row: Array
    node: Array
    weight: Array

    @classmethod
    def at_root(cls, rows: Array) -> "Visits":
        return cls(rows, np.zeros(len(rows), dtype=np.intp), np.ones(len(rows)))

    def where(self, keep: Array) -> "Visits":
        kept = keep.nonzero()[0]
        return Visits(self.row[kept], self.node[kept], self.weight[kept])

    def at(self, some: Array, nodes: int) -> "Visits":
        """The visits to some of the nodes, with those nodes numbered afresh.

        >>> Visits(np.array([7, 8, 9]), np.array([0, 1, 2]), np.ones(3)).at(np.array([0, 2]), nodes=3)
        Visits(row=array([7, 9]), node=array([0, 1]), weight=array([1., 1.]))
        """
        place = np.full(nodes, -1)
        place[some] = np.arange(len(some))
        node = place[self.node]
        return Visits(self.row, node, self.weight).where(node >= 0)

    def part(self, part: slice) -> "Visits":
        return Visits(self.row[part], self.node[part], self.weight[part])

    def join(self, *others: "Visits") -> "Visits":
        return Visits(*map(np.concatenate, zip(self, *others, strict=True)))


NO_VISITS = Visits(*map(frozen, Visits.at_root(np.arange(0))))


class Fan(NamedTuple):
    """The branches that a row with a gap goes down: all but the empty ones."""

    first: Array  # for each node, its first branch
    child: Array  # for each branch
    share: Array  # for each branch

    @classmethod
    def of(cls, parent: Array, share: Array, nodes: int) -> "Fan":
        child = share.nonzero()[0]
        return cls(parent[child].searchsorted(np.arange(nodes + 1)), child, share[child])

    def widths(self, visits: Visits) -> Array:
        return self.first[visits.node + 1] - self.first[visits.node]

    def out(self, visits: Visits) -> Visits:
        """Send each row down every branch of its node, with the branch's share of its weight.

        >>> fan = Fan.of(parent=np.array([0, 0]), share=np.array([0.75, 0.25]), nodes=1)
        >>> fan.out(Visits.at_root(np.array([7])))
        Visits(row=array([7, 7]), node=array([0, 1]), weight=array([0.75, 0.25]))
        """
        widths = self.widths(visits)
        branch = spans(self.first[visits.node], widths)
        weight = visits.weight.repeat(widths) * self.share[branch]
        copies = Visits(visits.row.repeat(widths), self.child[branch], weight)
        # A share of a share can round to nothing.
        return copies if weight.all() else copies.where(weight > 0)
