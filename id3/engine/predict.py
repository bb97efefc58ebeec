"""Walking cases down a tree, all of them at once."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from id3.engine.arrays import Array
from id3.engine.column import BLANKS, Column, as_text, fold, is_narrow
from id3.engine.counting import Visits, count_classes
from id3.engine.features import Feature, Form, branch_taken
from id3.engine.measures import TINY, leaders
from id3.engine.table import Table
from id3.engine.tree import NONE, Tree
from id3.errors import InputError


class Arrivals(NamedTuple):
    """The cases at one depth of the tree, and which of them go no further."""

    visits: Visits
    ends: Array


def predict(tree: Tree, cases: pd.DataFrame | Table) -> list[str]:
    return np.array(tree.classes, dtype=object)[predict_codes(tree, table_answers(tree, cases))].tolist()


def predict_codes(tree: Tree, answers: Array) -> Array:
    return leaders(class_shares(tree, answers)).argmax(axis=1)


def class_shares(tree: Tree, answers: Array) -> Array:
    """Case by class: the votes of the nodes where each case ends, weighted by how much of it got there."""
    ended = (visits.where(ends) for visits, ends in walk(tree, answers))
    return tally_votes(tree, Visits(*map(np.concatenate, zip(*ended, strict=True))), answers.shape[1])


def tally_votes(tree: Tree, visits: Visits, cases: int) -> Array:
    classes = np.arange(len(tree.classes))[:, None]
    return count_classes(
        visits.row, cases, classes, len(classes), tree.votes[visits.node].T * visits.weight
    ).T


def walk(tree: Tree, answers: Array) -> Iterator[Arrivals]:
    """A case ends at a leaf, or where its value has no branch. With a gap, it takes every branch."""
    width = max(2, *(len(feature.values) + 1 for feature in tree.features))
    keys = pd.Index(tree.parent * width + tree.branch)
    weight = tree.counts.sum(axis=1)
    share = weight / np.maximum(weight[tree.parent], TINY)
    visits = Visits.at_root(np.arange(answers.shape[1]))
    while True:
        row, node, _ = visits
        feature = tree.feature[node]
        answer = answers[feature, row]
        asked, blank = feature != NONE, np.isnan(answer)
        branch = branch_taken(tree.forms[node], np.where(blank | ~asked, 0, answer), tree.cut[node])
        child = keys.get_indexer(node * width + branch)
        gap, moves = asked & blank, asked & ~blank & (child != NONE)
        yield Arrivals(visits, ~(gap | moves))
        onward = Visits(row, child, visits.weight).where(moves)
        visits = onward.join(visits.where(gap).fan_out(tree.first_child, share)) if gap.any() else onward
        if not len(visits.row):
            return


def table_answers(tree: Tree, cases: pd.DataFrame | Table) -> Array:
    """Feature by case: a number or a value's code; NaN for a gap, and one past the last code for a new value."""
    if not isinstance(cases, pd.DataFrame | Table):
        raise InputError("errors.not_a_table", kind=type(cases).__name__)
    answers = np.full((len(tree.features), len(cases)), np.nan)
    for feature in tree.asked:
        answers[tree.features.index(feature)] = column_answers(feature, cases)
    return answers


def column_answers(feature: Feature, cases: pd.DataFrame | Table) -> Array:
    cells = find_column(feature.name, cases)
    numeric = feature.form is Form.THRESHOLD
    if isinstance(cells, pd.Series) and numeric and cells.dtype.kind in "iuf" and not is_narrow(cells):
        return cells.to_numpy(dtype=float, na_value=np.nan)
    column = Column.of(feature.name, cells) if isinstance(cells, pd.Series) else cells
    if numeric:
        column.check_numbers()
        return column.parsed[column.typed]
    return value_codes(feature.values, column, feature.exact)


def value_codes(values: tuple[str, ...], column: Column, exact: bool) -> Array:
    """Each cell's place among `values`; NaN for a gap, and `len(values)` for a new value."""
    key = str if exact else fold
    known = {key(value): code for code, value in enumerate(values)}
    codes = [np.nan if text in BLANKS else known.get(key(text), len(values)) for text in column.texts]
    return np.array(codes, dtype=float)[column.typed]


def find_column(name: str, cases: pd.DataFrame | Table) -> "Column | pd.Series[str]":
    """The column of this name, or failing that the one that differs only in letter case or width."""
    names = list(cases.names) if isinstance(cases, Table) else [as_text(each) for each in cases.columns]
    found = [p for p, each in enumerate(names) if each == name] or [
        p for p, each in enumerate(names) if fold(each) == fold(name)
    ]
    if not found:
        raise InputError("errors.missing_column", name=name, names=", ".join(names))
    if len(found) > 1:
        raise InputError("errors.repeated_column", name=name)
    return cases.columns[found[0]] if isinstance(cases, Table) else cases.iloc[:, found[0]]
