"""A teacher's own table, cut down to what can be worked by hand, and other tables made from its rows."""

from collections.abc import Iterator
from itertools import count

import numpy as np
import pandas as pd

from id3.arrays import Array, frozen
from id3.errors import InputError
from id3.table.column import MISSING, Column
from id3.table.table import Table
from id3.tutor.setting.task import Topic

MOST_ROWS, USUAL_ROWS = 20, 16  # Of a longer table, so many are drawn.
MOST_FEATURES, MOST_VALUES, LEAST_ROWS = 6, 4, 6
VALIDATION_SHARE = 0.4
CHANGED = 0.2  # Of a variant's rows, this share is drawn afresh.


def workable(table: Table, topic: Topic) -> Table:
    """The columns that suit the topic, and the rows that have no gap in them."""
    table.check()
    if table.is_regression or table.weight_column or not 1 < len(table.labels.values) <= MOST_VALUES:
        raise InputError("homework.own_classes", most=MOST_VALUES)
    numbers = [each for each in table.features if table.kinds[each.name] == "number"]
    categories = [
        each for each in table.features if each not in numbers and 1 < len(each.values) <= MOST_VALUES
    ]
    if topic == "cut" and not numbers:
        raise InputError("homework.own_no_number")
    if topic != "cut" and len(categories) < 2:
        raise InputError("homework.own_few_categories", most=MOST_VALUES)
    columns = [
        *(numbers[:1] + categories[:2] if topic == "cut" else categories[:MOST_FEATURES]),
        table.labels,
    ]
    rows = np.flatnonzero(np.all([each.codes != MISSING for each in columns], axis=0))
    if topic != "pruning":
        rows = np.setdiff1d(rows, table.held_out)
    if len(rows) < LEAST_ROWS:
        raise InputError("homework.own_few_rows", least=LEAST_ROWS)
    kinds = {each.name: table.kinds.get(each.name, "category") for each in columns}
    held_out = np.flatnonzero(np.isin(rows, table.held_out))
    return taken(Table(tuple(columns), table.target, kinds), [rows] * len(columns), held_out)


def taken(table: Table, rows: list[Array], held_out: Array) -> Table:
    """Each column with the cells of its own list of rows."""
    columns = []
    for column, places in zip(table.columns, rows, strict=True):
        typed, codes = pd.factorize(column.codes[places])
        texts = tuple(column.values[code] for code in codes)
        columns.append(Column(column.name, texts, frozen(typed.astype(np.int32)), column.exact))
    return Table(tuple(columns), table.target, table.chosen_kinds, tuple(held_out.tolist()))


def variants(table: Table, topic: Topic, seed: int) -> Iterator[Table]:
    """Some rows give way to copies of others, and ever more cells change, so that a small table does not run dry."""
    rng, size = np.random.default_rng(seed), len(table) if len(table) <= MOST_ROWS else USUAL_ROWS
    held = round(len(table.held_out) / len(table) * size) or round(VALIDATION_SHARE * size)
    for tried in count():
        rows = np.sort(rng.choice(len(table), size, replace=False))
        rows = np.where(rng.random(size) < CHANGED, rng.integers(len(table), size=size), rows)
        rows = rng.permutation(rows) if topic == "pruning" else rows
        noise = min(0.03 + tried / 10_000, 0.2) * (size == len(table))
        cells = [np.where(rng.random(size) < noise, rng.permutation(rows), rows) for _ in table.columns]
        yield taken(table, cells, np.arange(size - held * (topic == "pruning"), size))
