"""From class counts to gains: each feature's best split at each node."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from id3.engine.arrays import Array
from id3.engine.counting import Tally
from id3.engine.features import Form
from id3.engine.measures import TIE, information

Impurity = Callable[[Array], Array]


class Splits(NamedTuple):
    """One entry for each pair of a tally, except where noted."""

    before: Array  # The impurity of the known rows.
    after: Array  # Their branches' impurities, weighted by size: the conditional entropy.
    gain: Array
    split_information: Array
    separates: Array  # Whether the feature has two values here.
    best: Array  # The tally's value at which a two-way split cuts.
    first_side: Array  # Class by value: the first branch, were the cut made at this value.
    after_each: Array  # For each value, `after` were the cut made there.


def find_splits(tally: Tally, form: Form, impurity: Impurity, node_weight: Array) -> Splits:
    pair, start = tally.pair, tally.start
    known, whole = tally.known.sum(axis=0), node_weight[tally.node]
    last = np.append(start[1:], len(pair)) - 1
    first_side = running_counts(tally) if form is Form.THRESHOLD else tally.counts
    size = first_side.sum(axis=0)
    after_each = size * impurity(first_side)

    if form is Form.MULTIWAY:
        best = start
        after = np.add.reduceat(after_each, start) / known
        split_information = np.add.reduceat(information(size / whole[pair]), start)
    else:
        other_side = np.maximum(tally.known.take(pair, axis=1) - first_side, 0)
        after_each = (after_each + other_side.sum(axis=0) * impurity(other_side)) / known[pair]
        if form is Form.THRESHOLD:
            after_each[last[last > start]] = np.inf  # Nothing lies above the highest value.
        best = first_lowest(after_each, tally)
        after = after_each[best]
        split_information = information(size[best] / whole) + information((known - size[best]) / whole)

    # C4.5: only the known rows earn gain, and the others count as one more branch.
    known_share = np.minimum(known / whole, 1)
    split_information += information(1 - known_share)
    before, separates = impurity(tally.known), last > start
    gain = known_share * np.maximum(before - after, 0) * separates
    return Splits(before, after, gain, split_information, separates, best, first_side, after_each)


def running_counts(tally: Tally) -> Array:
    """For each value, the class counts of its pair's rows at or below it."""
    start = tally.start
    # Going back to zero at each pair keeps one pair's rounding from swamping a lighter one's counts.
    steps = tally.counts.copy()
    steps[:, start[1:]] -= tally.known[:, :-1]
    running = steps.cumsum(axis=1)
    drift = running.take(start, axis=1) - tally.counts.take(start, axis=1)
    return np.maximum(running - drift.take(tally.pair, axis=1), 0)


def first_lowest(scores: Array, tally: Tally) -> Array:
    """For each pair, the first of its values that ties for the lowest score."""
    lowest = (scores <= np.minimum.reduceat(scores, tally.start)[tally.pair] + TIE).nonzero()[0]
    return lowest[lowest.searchsorted(tally.start)]
