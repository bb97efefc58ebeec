"""Tables on one of our own themes, for each topic. They are candidates: `fairness.py` has the last word."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from id3.arrays import Array
from id3.engine.grow import grow_table
from id3.engine.options import Options
from id3.messages import message
from id3.table.column import Column
from id3.table.table import Table
from id3.tutor.generator import DIFFICULTIES, Columns, clear_tables, table_of, theme_columns
from id3.tutor.setting.task import Topic

VALIDATION_ROWS = 7
NOISE = 0.3  # So many of them have the other class than the tree gives.
CUT_ROWS = {"easy": 6, "medium": 8, "hard": 10}
# The theme's measurement: the least, the most, and its decimals.
RANGES = {"marry": (22, 45, 0), "loan": (20, 90, 0), "sport": (5, 36, 0), "melon": (0.2, 0.8, 2)}


def themed_tables(theme: str, difficulty: str, language: str, topic: Topic, seed: int) -> Iterator[Table]:
    level, rng = DIFFICULTIES[difficulty], np.random.default_rng(seed)
    *features, target = theme_columns(theme, language)
    columns = [*features[: level.features], target]
    while True:
        if topic == "cut":
            yield with_measurement(theme, CUT_ROWS[difficulty], language, [features[0], target], rng)
            continue
        for rows, _ in clear_tables(rng, columns, level):
            yield with_validation(rows, columns, rng) if topic == "pruning" else table_of(rows, columns)


def with_validation(rows: Array, columns: Columns, rng: np.random.Generator) -> Table:
    cases = np.column_stack([rng.integers(len(values), size=VALIDATION_ROWS) for _, values in columns])
    tree = grow_table(table_of(rows, columns), Options()).tree
    said = [columns[-1][1].index(each) for each in tree.predict(table_of(cases, columns).to_frame())]
    cases[:, -1] = said ^ (rng.random(VALIDATION_ROWS) < NOISE)
    whole = table_of(np.vstack([rows, cases]), columns)
    return replace(whole, held_out=tuple(range(len(rows), len(whole))))


def with_measurement(
    theme: str, count: int, language: str, columns: Columns, rng: np.random.Generator
) -> Table:
    """The class follows the measurement but for one row, so no cut is perfect. One category competes with it."""
    low, high, decimals = RANGES[theme]
    scale = 10**decimals
    numbers = rng.choice(np.arange(round(low * scale), round(high * scale)), count, replace=False) / scale
    ranks, turn = numbers.argsort().argsort(), rng.integers(2, count - 1)
    labels = (ranks < turn).astype(int)
    labels[rng.choice(np.flatnonzero(~np.isin(ranks, (turn - 1, turn))))] ^= 1
    rest = table_of(np.column_stack([rng.permutation(count) % len(columns[0][1]), labels]), columns)
    cells = pd.Series([f"{number:.{decimals}f}" for number in numbers])
    measured = Column.of(message(f"homework.measure_{theme}", language), cells)
    return Table((measured, *rest.columns), rest.target, {measured.name: "number"})
