"""Fresh tables that can be solved by hand: the same size and shape of tree, and a clear winner at each node."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np

from id3.engine.column import Column
from id3.engine.grow import grow_table
from id3.engine.options import Options
from id3.engine.run import Run
from id3.engine.table import Table
from id3.messages import message

THEMES = ("marry", "loan", "sport", "melon")
MARGIN = 0.05  # The best gain leads by this much, so rounding cannot change the winner.


@dataclass(frozen=True)
class Difficulty:
    rows: int
    features: int
    depth: int  # One node splits at each depth, so every student answers the same questions.


DIFFICULTIES = {"easy": Difficulty(8, 3, 2), "medium": Difficulty(12, 4, 2), "hard": Difficulty(16, 4, 3)}


def theme_columns(theme: str, language: str) -> list[tuple[str, list[str]]]:
    """Each feature with its values, and last the class."""
    columns = (column.split(":") for column in message(f"homework.columns_{theme}", language).split(";"))
    return [(name, values.split(",")) for name, values in columns]


def theme_glossary(theme: str, written_in: str, read_in: str) -> dict[str, str]:
    one, other = (
        [text for name, values in theme_columns(theme, each) for text in (name, *values)]
        for each in (written_in, read_in)
    )
    return dict(zip(one, other, strict=True))


def fresh_runs(theme: str, difficulty: str, language: str, seed: int) -> Iterator[Run]:
    """An endless supply, no two with the same rows."""
    rng, level = random.Random(seed), DIFFICULTIES[difficulty]
    *features, target = theme_columns(theme, language)
    columns = [*features[: level.features], target]
    sizes = [len(values) for _, values in columns[:-1]]
    cases, seen = list(product(*map(range, sizes))), set()
    while True:
        rows = planted(rng, cases, sizes, level)
        if not rows or frozenset(rows) in seen:
            continue
        table = Table(
            tuple(
                column_of(*column, codes)
                for column, codes in zip(columns, zip(*rows, strict=True), strict=True)
            ),
            target[0],
        )
        if is_fair(run := grow_table(table, Options()), level.depth):
            seen.add(frozenset(rows))
            yield run


def planted(
    rng: random.Random, cases: list[tuple[int, ...]], sizes: list[int], level: Difficulty
) -> list[tuple[int, ...]]:
    """Rows labelled by a random chain of questions, in which one answer leads on and the others decide."""
    rows, left = [], rng.sample(cases, level.rows)
    if any(len({case[place] for case in left}) < size for place, size in enumerate(sizes)):
        return []
    label = rng.randrange(2)
    for depth, place in enumerate(rng.sample(range(len(sizes)), level.depth), 1):
        onward, *deciding = rng.sample(range(sizes[place]), sizes[place])
        labels = {value: (label + n) % 2 for n, value in enumerate(deciding)}
        rows += [(*case, labels[case[place]]) for case in left if case[place] != onward]
        left, label = [case for case in left if case[place] == onward], 1 - label
        if len(left) < (3 if depth < level.depth else 1):
            return []
    rows += [(*case, label) for case in left]
    rng.shuffle(rows)
    return rows if 3 <= sum(row[-1] for row in rows) <= level.rows - 3 else []


def column_of(name: str, values: list[str], codes: tuple[int, ...]) -> Column:
    order = list(dict.fromkeys(codes))
    return Column(
        name, tuple(values[code] for code in order), np.array([order.index(code) for code in codes])
    )


def is_fair(run: Run, depth: int) -> bool:
    gains = np.sort(run.gain, axis=1)
    return len(gains) == run.tree.depth == depth and bool((gains[:, -1] - gains[:, -2] >= MARGIN).all())
