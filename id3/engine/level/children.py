"""Dealing the rows at some nodes out to their children."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from id3 import limits
from id3.arrays import Array, renumber, spans, stretches
from id3.engine.features import Form, branch_taken
from id3.engine.level.examples import Examples
from id3.engine.tree import NONE
from id3.engine.visits import NO_VISITS, Fan, Visits
from id3.table.column import MISSING


@dataclass(frozen=True)
class Children:
    """A row with a gap goes to every child, but is copied only when that child's turn comes."""

    parent: Array  # for each child
    branch: Array  # for each child
    known: Visits  # The rows that have a value, each at its child,
    unknown: Visits  # and the others, still at their parents.

    @classmethod
    def of(
        cls, visits: Visits, feature: Array, cut: Array, examples: Examples, empty_branches: bool
    ) -> "Children":
        """`feature` and `cut` say how each node splits."""
        visits = visits.where(feature[visits.node] != NONE)
        asked = feature[visits.node]
        code = examples.codes[asked, visits.row]
        branch = branch_taken(examples.forms[asked], code, cut[visits.node])
        gap, unknown = code == MISSING, NO_VISITS
        if gap.any():
            unknown, visits, branch = visits.where(gap), visits.where(~gap), branch[~gap]

        width = examples.most_branches  # A key is a node and one of its branches, in one number.
        key = visits.node * width + branch
        if empty_branches:
            multiway = ((feature != NONE) & (examples.forms[feature] == Form.MULTIWAY)).nonzero()[0]
            values = np.array([len(each.values) for each in examples.features])[feature[multiway]]
            limits.check_tree(nodes=values.sum())
            key = np.append(key, spans(multiway * width, values))
        children, child = renumber(key, len(feature) * width)
        parent, branch = np.divmod(children, width)
        return cls(parent, branch, Visits(visits.row, child[: len(visits.row)], visits.weight), unknown)

    @cached_property
    def share(self) -> Array:
        """Each child's share of its parent's known rows."""
        weight = np.bincount(self.known.node, self.known.weight, len(self.parent))
        return weight / np.bincount(self.parent, weight)[self.parent]

    @cached_property
    def copies(self) -> Array:
        """How many of the rows with a gap each child gets."""
        gaps = np.bincount(self.unknown.node, minlength=self.parent[-1] + 1)
        return gaps[self.parent] * (self.share > 0)

    @property
    def visit_count(self) -> int:
        return len(self.known.row) + (int(self.copies.sum()) if len(self.unknown.row) else 0)

    def in_batches(self) -> Iterator[tuple[slice, Visits]]:
        """Runs of children, each with as many visits as can be worked on at once."""
        if self.visit_count <= limits.BATCH:
            parts = [slice(0, len(self.parent))]
        else:
            sizes = np.bincount(self.known.node, minlength=len(self.parent)) + self.copies
            parts = stretches(sizes, limits.BATCH)
        return ((part, self.visits(part)) for part in parts)

    def visits(self, part: slice) -> Visits:
        """The visits to a run of children, with those numbered from 0."""
        row, node, weight = known = self.known
        if part.stop - part.start < len(self.parent):
            known = Visits(row, node - part.start, weight).where((part.start <= node) & (node < part.stop))
        if not len(self.unknown.row):
            return known
        fan = Fan.of(self.parent[part], self.share[part], nodes=self.parent[-1] + 1)
        return known.join(fan.out(self.unknown))
