"""Could ID3 have grown this nested dict? Unlike `check_tree`, this takes every name as it stands."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Number
from typing import Any, NamedTuple

from id3 import textbook
from id3.errors import InputError
from id3.lab.testing.cases import NEAR, Case, gains, is_pure, leaders
from id3.textbook import Rows

Nested = str | dict[str, dict[str, Any]]
DEEPEST, WIDEST = 12, 30  # No tree of our tables is. One that holds itself would be endless.
LARGEST_EPSILON = 0.1  # A program may have a threshold on the gain, as 李航's has.


class Fault(NamedTuple):
    kind: str
    path: tuple[tuple[str, str], ...] = ()  # Each feature with its value, down to the first wrong node.
    given: str = ""  # That node's feature or class.


def as_nested(tree: object, depth: int = 0) -> Nested:
    """With every name as text. What is no nested dict at all gets no verdict."""
    if not isinstance(tree, Mapping):
        if depth or tree is None or isinstance(tree, str | Number):
            return str(tree)[:60]
    elif not tree or depth > DEEPEST:
        return "…" if tree else "{}"
    elif (
        len(tree) == 1
        and isinstance(branches := next(iter(tree.values())), Mapping)
        and len(branches) <= WIDEST
    ):
        below = {str(value)[:60]: as_nested(child, depth + 1) for value, child in branches.items()}
        return {str(next(iter(tree)))[:60]: below} if below else "{}"
    elif depth:
        return repr(tree)[:60]
    raise InputError("lab.not_nested", found=repr(tree)[:80])


def majority(rows: Rows) -> list[str]:
    counts = Counter(row[-1] for row in rows)
    return [label for label, count in counts.items() if count == max(counts.values())]


@dataclass
class Judge:
    """It remembers the gains at which a program stopped, and those at which it went on."""

    epsilon: float = LARGEST_EPSILON
    stops: list[float] = field(default_factory=list)
    splits: list[float] = field(default_factory=list)

    def fault(self, tree: Nested, case: Case) -> Fault | None:
        """The first, depth first."""
        rows, names = case
        if isinstance(tree, str):
            return self.leaf_fault(tree, rows)
        ((name, branches),) = tree.items()
        if is_pure(rows):
            return Fault("split_pure", (), name)
        if kind := misnaming(name, set(branches), case):
            return Fault(kind, (), name)
        feature, scores = names.index(name), gains(rows)
        if feature not in leaders(scores):
            return Fault("not_best", (), name)
        self.splits.append(max(scores))
        subsets = textbook.split(rows, feature)
        if subsets.keys() - branches.keys():
            return Fault("lost_branch", (), name)
        for value, child in branches.items():
            if value in subsets:
                below = self.fault(child, Case(subsets[value], names[:feature] + names[feature + 1 :]))
            else:
                below = None if child in majority(rows) else Fault("empty_label", (), str(child)[:60])
            if below:
                return below._replace(path=((name, value), *below.path))
        return None

    def leaf_fault(self, label: str, rows: Rows) -> Fault | None:
        if label in ("None", "{}"):
            return Fault("nothing", (), label)
        if not is_pure(rows) and textbook.best_feature(rows) is not None:
            if (gain := max(gains(rows))) > max(self.epsilon, NEAR):
                return Fault("stopped_early", (), label)
            self.stops.append(gain)
        return None if label in majority(rows) else Fault("wrong_label", (), label)

    @property
    def has_threshold(self) -> bool:
        """Whether one number explains every stop at a gain above 0."""
        return max(self.stops, default=0) <= NEAR or max(self.stops) < min(self.splits, default=1) + NEAR


def misnaming(name: str, values: set[str], case: Case) -> str:
    """Whether a node's branches belong to the feature that it names."""
    columns = [{row[place] for row in case.rows} for place in range(len(case.names) + 1)]
    if name in case.names and values & columns[case.names.index(name)]:
        return ""
    if values <= columns[-1]:
        return "on_class"
    return "shifted" if name not in case.names or any(values & each for each in columns) else "lost_branch"
