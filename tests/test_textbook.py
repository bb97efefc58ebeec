"""The ID3 that students read must be the one that the app shows."""

import copy
import random

import pandas as pd
import pytest

import id3
from id3 import textbook
from tests.engine.tables import book


def agree(frame):
    rows, names = frame.to_numpy().tolist(), list(frame.columns[:-1])
    before = copy.deepcopy((rows, names))
    run = id3.grow(frame, kinds=dict.fromkeys(names, "category"))
    assert textbook.create_tree(rows, names) == run.tree.to_dict()
    assert textbook.entropy(rows) == pytest.approx(run.steps[0].entropy)
    for name, gain in run.tree.root.scores.items():
        assert textbook.gain(rows, names.index(name)) == pytest.approx(gain, abs=1e-12)
    assert (rows, names) == before


@pytest.mark.parametrize(
    "name", ["marry", "loan", "fish", "lenses", "play_tennis", "watermelon_2", "restaurant"]
)
def test_the_books_tables(name):
    agree(book(name))


@pytest.mark.parametrize("seed", range(300))
def test_seeded_tables_full_of_ties_and_contradictions(seed):
    rng = random.Random(seed)
    rows = rng.randint(1, 40)
    columns = [*"ABCDE"[: rng.randint(1, 5)], "y"]
    agree(
        pd.DataFrame({name: rng.choices("pqrs"[: rng.choice([1, 2, 2, 3, 4])], k=rows) for name in columns})
    )


def test_it_splits_although_every_gain_is_zero():
    xor = [[a, b, a ^ b] for a in (0, 1) for b in (0, 1)]
    assert textbook.create_tree(xor, ["a", "b"]) == {"a": {0: {"b": {0: 0, 1: 1}}, 1: {"b": {0: 1, 1: 0}}}}
