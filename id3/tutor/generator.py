"""Fresh tables that can be solved by hand: the same size and shape of tree, and a clear winner at each node."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import pandas as pd

from id3.arrays import Array
from id3.engine.criteria import PLAIN_GAIN_RATIO
from id3.engine.grow import grow_table
from id3.engine.level.examples import Examples
from id3.engine.measures import TIE, entropy
from id3.engine.options import Options
from id3.engine.run import Run
from id3.engine.visits import Visits
from id3.messages import message
from id3.table.column import Column
from id3.table.table import Table
from id3.tutor.questions import questions
from id3.tutor.tolerance import TOLERANCE

Columns = list[tuple[str, list[str]]]  # Each feature with its values, and last the class.

THEMES = ("marry", "loan", "sport", "melon")
MARGIN = 0.05  # The best gain leads by this much, so rounding cannot change the winner.
LEAST_GAIN = 0.01  # A smaller gain is much the same in any base of logarithm.
CLEARANCE = TOLERANCE + 0.001  # A mistake must land this far off, to stay wrong once it is rounded.
BATCH = 2000


@dataclass(frozen=True)
class Difficulty:
    rows: int
    features: int
    depth: int  # One node splits at each depth, so every student answers the same questions.
    copies: int = 1  # How often one row may occur.


# Eight different rows of three features have fewer than 200 keys between them.
DIFFICULTIES = {
    "easy": Difficulty(8, 3, 2, copies=3),
    "medium": Difficulty(12, 4, 2),
    "hard": Difficulty(16, 4, 3),
}


def theme_columns(theme: str, language: str) -> Columns:
    columns = (column.split(":") for column in message(f"homework.columns_{theme}", language).split(";"))
    return [(name, values.split(",")) for name, values in columns]


def fresh_runs(
    theme: str, difficulty: str, language: str, seed: int, taken: Sequence[Run] = ()
) -> Iterator[Run]:
    """Fair tables whose keys differ from each other's, and from those of the runs already `taken`."""
    level, rng = DIFFICULTIES[difficulty], np.random.default_rng(seed)
    *features, target = theme_columns(theme, language)
    columns = [*features[: level.features], target]
    keys = {key_numbers(run.impurity[run.tree.scored], run.gain) for run in taken}
    while True:
        for rows, numbers in clear_tables(rng, columns, level):
            if numbers not in keys:
                keys.add(numbers)
                if shows_mistakes(run := grow_table(table_of(rows, columns), Options())):
                    yield run


def key_numbers(entropies: Array, gains: Array) -> tuple[float, ...]:
    """The numbers of a key, which tell it from another. The gains also settle the features chosen."""
    return tuple(np.append(entropies, gains).round(3).tolist())


def clear_tables(
    rng: np.random.Generator, columns: Columns, level: Difficulty
) -> Iterator[tuple[Array, tuple[float, ...]]]:
    """Those of a batch of planted tables in which each node's winner leads well and no gain is next to nothing.

    Few are, so all their nodes are scored in one go, as if they were one level of a tree.
    """
    sizes = np.array([len(values) for _, values in columns[:-1]])
    tables, chains, reaches = planted(rng, sizes, level)
    stacked = table_of(tables.reshape(-1, len(columns)), columns)
    table, depth, row = reaches.nonzero()
    visits = Visits(table * level.rows + row, table * level.depth + depth, np.ones(len(row)))
    scores = Examples.of(stacked, binary=False).score(visits, reaches.sum(axis=2).ravel(), PLAIN_GAIN_RATIO)
    gains, ratios = (each.reshape(BATCH, level.depth, -1) for each in (scores.gain, scores.merit))

    won = chains[:, :, None] == np.arange(level.features)  # table by node by feature
    used = won.cumsum(axis=1) > won
    lead = gains[won].reshape(chains.shape) - np.where(won, 0, gains).max(axis=2)
    like_ratio = (abs(ratios - gains) > TIE) & (abs(ratios - gains) < CLEARANCE)  # The commonest near miss.
    telling = used | (gains >= LEAST_GAIN) & ~like_ratio
    clear = (lead >= MARGIN).all(axis=1) & telling.all(axis=(1, 2))

    features, labels = tables[:, :, :-1, None], tables[:, None, :, -1]
    values_seen = (features == np.arange(sizes.max())).any(axis=1).sum(axis=2)
    every_value = (values_seen == sizes).all(axis=1)
    counts = np.array([(reaches & (labels == label)).sum(axis=2) for label in (0, 1)])
    two_of_each = counts[:, :, 0].min(axis=0) > 1  # Each class has two rows or more at the root.
    for n in np.flatnonzero(clear & every_value & two_of_each):
        yield tables[n], key_numbers(entropy(counts[:, n]), gains[n])


def planted(rng: np.random.Generator, sizes: Array, level: Difficulty) -> tuple[Array, Array, Array]:
    """Random rows, labelled by a random chain of questions in which one answer leads on and the others decide.

    For each table: its rows with the class last, its chain of features, and which rows reach each node.
    """

    def drawn(among: int, count: int) -> Array:
        return rng.random((BATCH, among)).argsort(axis=1)[:, :count]

    cases = np.array(list(product(*map(range, sizes))) * level.copies)
    rows, chains = cases[drawn(len(cases), level.rows)], drawn(level.features, level.depth)
    labels, reaches = np.zeros_like(rows[:, :, 0]), []
    here = np.ones((BATCH, level.rows), dtype=bool)
    for feature in chains.T:
        reaches.append(here)
        answers = rows[np.arange(BATCH), :, feature]
        class_of_answer = rng.integers(2, size=(BATCH, sizes.max()))
        labels = np.where(here, np.take_along_axis(class_of_answer, answers, axis=1), labels)
        here = here & (answers == rng.integers(sizes[feature])[:, None])
    return np.dstack([rows, labels]), chains, np.stack(reaches, axis=1)


def table_of(rows: Array, columns: Columns) -> Table:
    made = []
    for (name, values), codes in zip(columns, rows.T, strict=True):
        typed, order = pd.factorize(codes)
        made.append(Column(name, tuple(values[code] for code in order), typed))
    return Table(tuple(made), made[-1].name)


def shows_mistakes(run: Run) -> bool:
    """No known mistake changes a number by so little that it passes, and at each node the weights matter."""
    weighted = set()
    asked = (question for step in run.steps for question in questions(step, "scores") if question.is_number)
    for question in asked:
        for name, sheet in question.slips:
            if abs(question.on(sheet) - question.number) < CLEARANCE:
                return False
            if name == "averaged":
                weighted.add(question.step.node.index)
    return len(weighted) == len(run.gain)
