"""Why a case got its class, and how well a tree does on cases whose class is known."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from id3.arrays import Array
from id3.engine.effort import Effort, Progress
from id3.engine.features import Form
from id3.engine.prediction.predict import find_column, table_answers, value_codes, votes_for
from id3.engine.prediction.votes import Votes
from id3.engine.prediction.walk import walk
from id3.engine.tree import Node, Tree
from id3.table.column import MISSING, Column, fold
from id3.table.table import Table


@dataclass(frozen=True)
class Trace:
    """One case's way through a tree."""

    visited: tuple[Node, ...]  # Level by level.
    # Where it ends, with the share of the case that ends there. Only a gap makes several ends.
    ends: tuple[tuple[Node, float], ...]
    shares: dict[str, float]
    majority: tuple[str, ...]

    @property
    def label(self) -> str:
        return self.majority[0]


def trace(tree: Tree, answers: Array) -> Trace:
    """`answers` is one case: a column of `table_answers`."""
    visited, ends = [], []
    votes = Votes(tree, 1)
    for _, visits, ended in walk(tree, answers[:, None], Effort()):
        votes.add(visits.where(ended))
        for index, weight, stops in zip(visits.node.tolist(), visits.weight.tolist(), ended, strict=True):
            visited.append(Node(tree, index))
            ends += [(visited[-1], weight)] if stops else []
    shares = dict(zip(tree.classes, votes.shares[0].tolist(), strict=True))
    return Trace(tuple(visited), tuple(ends), shares, tree.leading_classes(votes.shares[0]))


def true_classes(tree: Tree, column: Column) -> tuple[tuple[str, ...], Array]:
    """The tree's classes followed by any new ones, and each row's place among them, or MISSING."""
    exact = len(set(map(fold, tree.classes))) < len(tree.classes)
    codes = value_codes(tree.classes, column, exact)
    new = codes == len(tree.classes)
    places, strangers = pd.factorize(column.codes[new])
    codes[new] += places
    classes = tree.classes + tuple(column.values[code] for code in strangers)
    return classes, np.nan_to_num(codes, nan=MISSING).astype(np.intp)


class Unseen(NamedTuple):
    rows: int
    values: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Evaluation:
    tree: Tree
    cases: Table
    answers: Array
    predicted: Array  # for each case, a place in `classes`
    classes: tuple[str, ...]
    truth: Array  # likewise, or MISSING

    @classmethod
    def of(cls, tree: Tree, cases: Table, progress: Progress | None = None) -> "Evaluation":
        effort = Effort(progress)
        answers = table_answers(tree, cases, effort)
        return cls.judging(tree, cases, answers, votes_for(tree, answers, effort).winners())

    @classmethod
    def judging(cls, tree: Tree, cases: Table, answers: Array, predicted: Array) -> "Evaluation":
        """The true classes, if any, are in the column named like the tree's class."""
        named = [column for column in cases.columns if column.name == tree.target]
        named += [column for column in cases.columns if fold(column.name) == fold(tree.target)]
        classes, truth = (
            true_classes(tree, named[0]) if named else (tree.classes, np.full(len(cases), MISSING))
        )
        return cls(tree, cases, answers, predicted, classes, truth)

    @cached_property
    def asked(self) -> dict[str, Column]:
        """The cases' columns that the tree asks about, under the tree's names for them."""
        columns = {feature.name: find_column(feature.name, self.cases) for feature in self.tree.asked}
        return {name: column for name, column in columns.items() if isinstance(column, Column)}

    @cached_property
    def unseen(self) -> dict[str, Unseen]:
        """For each feature that the tree asks about, the cases' values that no training row had."""
        found = {}
        for feature, answers in zip(self.tree.features, self.answers, strict=True):
            if feature.name in self.asked and feature.form is not Form.THRESHOLD:
                column = self.asked[feature.name]
                if len(rows := np.flatnonzero(np.isin(answers, [*feature.untrained, len(feature.values)]))):
                    values = tuple(column.values[code] for code in pd.unique(column.codes[rows]))
                    found[feature.name] = Unseen(len(rows), values)
        return found

    @cached_property
    def judged(self) -> Array:
        return np.flatnonzero(self.truth != MISSING)

    @cached_property
    def wrong(self) -> Array:
        return self.judged[self.truth[self.judged] != self.predicted[self.judged]]

    @property
    def right(self) -> int:
        return len(self.judged) - len(self.wrong)

    @property
    def confusion(self) -> Array:
        """True class by predicted class."""
        shape = len(self.classes), len(self.tree.classes)
        cell = self.truth[self.judged] * shape[1] + self.predicted[self.judged]
        return np.bincount(cell, minlength=shape[0] * shape[1]).reshape(shape)
