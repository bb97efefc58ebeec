"""ID3 as the books write it. Start reading here: the engine grows the same tree, faster and with a record.

A row is a list of values with its class last, and `names` has a name for each feature.

>>> fish = [[1, 1, "yes"], [1, 1, "yes"], [1, 0, "no"], [0, 1, "no"], [0, 1, "no"]]
>>> round(entropy(fish), 3), round(gain(fish, 0), 3), round(gain(fish, 1), 3)
(0.971, 0.42, 0.171)
>>> create_tree(fish, ["no surfacing", "flippers"])
{'no surfacing': {1: {'flippers': {1: 'yes', 0: 'no'}}, 0: 'no'}}
"""

from collections import Counter
from math import log2
from typing import Any

Rows = list[list[Any]]


def entropy(rows: Rows) -> float:
    """How mixed the classes are: Ent(D) = −Σ p log₂ p."""
    shares = [count / len(rows) for count in Counter(row[-1] for row in rows).values()]
    return sum(-p * log2(p) for p in shares)


def split(rows: Rows, feature: int) -> dict[Any, Rows]:
    """The rows that have each value of a feature, without that feature's column."""
    subsets: dict[Any, Rows] = {}
    for row in rows:
        subsets.setdefault(row[feature], []).append(row[:feature] + row[feature + 1 :])
    return subsets


def gain(rows: Rows, feature: int) -> float:
    """How much entropy a split takes away: Gain(D, a) = Ent(D) − Σ |Dᵛ|/|D| Ent(Dᵛ)."""
    subsets = split(rows, feature).values()
    conditional_entropy = sum(len(subset) / len(rows) * entropy(subset) for subset in subsets)
    return entropy(rows) - conditional_entropy


def best_feature(rows: Rows) -> int | None:
    """The feature with the largest gain, and the leftmost in a tie. None if no feature separates the rows."""
    best = None
    for feature in range(len(rows[0]) - 1):
        separates = len(split(rows, feature)) > 1
        # Equal gains can differ in their last digits, so a feature must win by more than that.
        if separates and (best is None or gain(rows, feature) > gain(rows, best) + 1e-9):
            best = feature
    return best


def create_tree(rows: Rows, names: list[str], classes: list[Any] | None = None) -> Any:
    """A leaf is a class. Any other node is {feature: {value: subtree}}."""
    labels = [row[-1] for row in rows]
    classes = classes or list(dict.fromkeys(labels))  # In the whole table's order, which settles a tied vote.
    if len(set(labels)) == 1:
        return labels[0]
    best = best_feature(rows)
    if best is None:
        return max(classes, key=labels.count)  # The majority class.
    other_names = names[:best] + names[best + 1 :]
    branches = {
        value: create_tree(subset, other_names, classes) for value, subset in split(rows, best).items()
    }
    return {names[best]: branches}
