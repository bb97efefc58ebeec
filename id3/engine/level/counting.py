"""Counting classes for many nodes at once. All else in the grower works on these counts."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from id3.arrays import Array, divide, frozen, groups_of, renumber, spans
from id3.table.column import MISSING

SPARSE = 6  # With more counts than this for each cell counted, skipping the zeros pays.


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
        """Send each row down every branch of its node, with the branch's share of its weight."""
        widths = self.widths(visits)
        branch = spans(self.first[visits.node], widths)
        weight = visits.weight.repeat(widths) * self.share[branch]
        copies = Visits(visits.row.repeat(widths), self.child[branch], weight)
        return (
            copies if weight.all() else copies.where(weight > 0)
        )  # A share of a share can round to nothing.


def count_classes(group: Array, groups: int, label: Array, classes: int, weight: Array) -> Array:
    """The weight of each class (down) in each group (across)."""
    cell = group + label * groups
    return np.bincount(cell.ravel(), for_each(cell, weight), classes * groups).reshape(classes, groups)


def for_each(cell: Array, weight: Array) -> Array:
    """The visits' weights, once for each feature's line of cells."""
    return weight.ravel() if weight.size == cell.size else weight[None].repeat(len(cell), axis=0).ravel()


@dataclass(frozen=True)
class Tally:
    """Class counts for each value that each feature has at each node, leaving out the gaps.

    A *pair* is one feature at one node. Each pair's values lie side by side, in the order of their codes.
    """

    code: Array  # for each value
    pair: Array  # for each value, the pair that it belongs to
    start: Array  # for each pair, its first value
    feature: Array  # for each pair
    node: Array  # for each pair
    classes: int
    # What there is to count: each cell of the table that is at these nodes.
    value: Array
    label: Array
    weight: Array

    @cached_property
    def counts(self) -> Array:
        """Class by value."""
        return count_classes(self.value, len(self.code), self.label, self.classes, self.weight)

    @property
    def is_sparse(self) -> bool:
        """Whether `counts` would be large, and nearly all zeros."""
        return self.classes * len(self.code) > SPARSE * (self.value.size + 1000)

    def filled_counts(self) -> tuple[Array, Array]:
        """The places in `counts`, read line by line, that are not zero, and what they hold."""
        cell = self.value + self.label * len(self.code)
        filled, place = renumber(cell.ravel(), self.classes * len(self.code))
        return filled, np.bincount(place, for_each(cell, self.weight), len(filled))


def tally(codes: Array, label: Array, classes: int, visits: Visits, nodes: int) -> Tally:
    """Count a block of features. `codes` is feature by visit, and `label` is each visit's class."""
    features, width = len(codes), max(int(codes.max()) + 1, 1)
    feature, node, weight = np.arange(features)[:, None], visits.node, visits.weight
    known = codes != MISSING
    gaps = codes.size - np.count_nonzero(known)
    if many_gaps := 4 * gaps > codes.size:
        feature, visit = divide(cells := np.flatnonzero(known), len(label))
        codes, node, label, weight = codes.take(cells), node[visit], label[visit], weight[visit]
    slot = codes + node * width
    slot += feature * (nodes * width)
    if gaps and not many_gaps:  # Quicker than taking a few gaps out: count them, as nothing, with some value.
        slot[~known], weight = slot.flat[known.argmax()], weight * known
    slots, value = renumber(slot.ravel(), features * nodes * width)

    owner, code = divide(slots, width)
    start, pair = groups_of(owner)
    feature, node = np.divmod(owner[start], nodes)
    return Tally(code, pair, start, feature, node, classes, value.reshape(slot.shape), label, weight)
