"""Walking cases down a tree, many of them at once."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from id3 import limits
from id3.arrays import Array
from id3.engine.effort import ROUND, STRIDE, Effort
from id3.engine.features import Form, branch_taken
from id3.engine.tree import NONE, Tree, feature_bit
from id3.engine.visits import NO_VISITS, Visits


class Arrivals(NamedTuple):
    """Some cases, with all their visits at one depth, and which of those go no further."""

    depth: int
    visits: Visits
    ends: Array


def walk(tree: Tree, answers: Array, effort: Effort, short_cut: bool = False) -> Iterator[Arrivals]:
    """A case ends at a leaf, or where its value has no branch. With a gap, it takes every branch.

    When gaps would make more visits than fit in a batch, half of the cases wait until the others have ended.
    With `short_cut`, a case ends as soon as it has no answer to any question below: taking every branch
    from there on would only add up to that node's own votes.
    """
    width, cases = max(2, *(len(feature.values) + 1 for feature in tree.features)), answers.shape[1]
    keys = pd.Index(tree.parent * width + tree.branch)
    forms = np.maximum(tree.forms, Form.MULTIWAY.value).astype(np.int8)  # A leaf counts as multiway.
    answered = cache(lambda: features_answered(tree, answers))
    # The cases that have arrived at a depth, and those that are about to fan out into it.
    waiting = [(0, Visits.at_root(np.arange(cases)), NO_VISITS)]
    while waiting:
        depth, visits, unknown = waiting.pop()
        if len(unknown.row):
            too_many = len(visits.row) + tree.fan.widths(unknown).sum() > limits.BATCH
            if too_many and (parts := halves(visits, unknown)):
                waiting += ((depth, *part) for part in reversed(parts))
                continue
            visits = visits.join(tree.fan.out(unknown))
        row, node, weight = visits
        feature = tree.feature[node]
        answer = answers.take(feature * cases + row)
        asked, blank = feature != NONE, np.isnan(answer)
        branch = branch_taken(forms[node], np.where(blank | ~asked, 0, answer), tree.cut[node])
        child = keys.get_indexer(node * width + branch)
        gap, moves = asked & blank, asked & ~blank & (child != NONE)
        if short_cut and len(at := gap.nonzero()[0]):
            gap[at] = tree.asked_below[node[at]] & answered()[row[at]]
        ends = ~(gap | moves)
        effort.spend(ROUND + len(row) * STRIDE, done=(weight * ends).sum() / max(cases, 1))
        yield Arrivals(depth, visits, ends)
        if not ends.all():
            onward = Visits(row, child, weight).where(moves)
            waiting.append((depth + 1, onward, visits.where(gap) if gap.any() else NO_VISITS))


def features_answered(tree: Tree, answers: Array) -> Array:
    """For each case, the bits of the features that it has a value for."""
    bits = np.zeros(answers.shape[1], dtype=np.int64)
    for place in map(tree.features.index, tree.asked):
        bits |= ~np.isnan(answers[place]) * feature_bit(place)
    return bits


def halves(known: Visits, unknown: Visits) -> list[tuple[Visits, Visits]]:
    """The earlier cases' visits and the later ones'. One case alone has no halves."""
    rows = np.append(known.row, unknown.row)
    if rows.min() == rows.max():
        return []
    middle = (rows.min() + rows.max()) // 2
    return [
        (known.where(side(known.row, middle)), unknown.where(side(unknown.row, middle)))
        for side in (np.less_equal, np.greater)
    ]
