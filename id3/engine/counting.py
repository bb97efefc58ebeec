"""Counting classes for every node of a level at once. All else in the grower works on these counts."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from id3.engine.arrays import Array, renumber, spans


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

    def join(self, other: "Visits") -> "Visits":
        return Visits(*map(np.concatenate, zip(self, other, strict=True)))

    def fan_out(self, first_child: Array, share: Array) -> "Visits":
        """Send each row down every branch of its node, with the branch's share of its weight."""
        first = first_child[self.node]
        branches = first_child[self.node + 1] - first
        child = spans(first, branches)
        copies = Visits(self.row.repeat(branches), child, self.weight.repeat(branches) * share[child])
        return copies.where(copies.weight > 0)


def count_classes(group: Array, groups: int, label: Array, classes: int, weight: Array) -> Array:
    """The weight of each class (down) in each group (across)."""
    cell = group + label * groups
    weights = np.broadcast_to(weight, cell.shape).ravel()
    return np.bincount(cell.ravel(), weights, classes * groups).reshape(classes, groups)


@dataclass(frozen=True)
class Tally:
    """Class counts for each value that each feature has at each node, leaving out the gaps.

    A *pair* is one feature at one node. Each pair's values lie side by side, in the order of their codes.
    """

    counts: Array  # class by value
    code: Array  # for each value
    pair: Array  # for each value, the pair that it belongs to
    start: Array  # for each pair, its first value
    feature: Array  # for each pair
    node: Array  # for each pair
    known: Array  # class by pair: the rows that have a value


def tally(codes: Array, label: Array, classes: int, visits: Visits, nodes: int) -> Tally:
    """Count a block of features. `codes` is feature by visit, and `label` is each visit's class."""
    width = int(codes.max()) + 2  # The first slot of a pair takes its gaps.
    slot = codes + (visits.node * width + 1)
    slot += np.arange(len(codes))[:, None] * (nodes * width)
    slots, place = renumber(slot.ravel(), len(codes) * nodes * width)
    counts = count_classes(place.reshape(slot.shape), len(slots), label, classes, visits.weight)

    owner, code = np.divmod(slots, width)
    if not code.all():
        filled = code.nonzero()[0]
        owner, code, counts = owner[filled], code[filled], counts.take(filled, axis=1)
    opens = np.ones(len(owner), dtype=bool)
    opens[1:] = owner[1:] != owner[:-1]
    start = opens.nonzero()[0]
    feature, node = np.divmod(owner[start], nodes)
    return Tally(
        counts, code - 1, opens.cumsum() - 1, start, feature, node, np.add.reduceat(counts, start, axis=1)
    )
