"""Kinds of table that have broken other ID3 programs."""

import math
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import id3
from tests.engine.tables import ROOT, book, score_step, typed

CRITERIA = ["gain", "gain_ratio", "gini"]
NUMERIC = {"x": "number"}


def root_choice(run):
    return run.steps[run.steps.of_node(0)[-1]].choice


def is_plus_zero(number):
    return number == 0 and math.copysign(1, number) == 1


def test_an_unseen_value_gets_the_majority_of_the_node_reached():
    assert id3.grow(typed("A,y / p,yes / p,yes / q,no")).tree.predict(typed("A / r")) == ["yes"]
    tree = id3.grow(typed("A,B,y / q,u,no / q,u,no / q,v,no / p,u,yes / p,u,yes / p,v,no")).tree
    assert tree.predict(typed("A,B / p,w / r,u")) == ["yes", "no"]


@pytest.mark.parametrize("criterion", CRITERIA)
def test_every_gain_is_zero(criterion):
    run = id3.grow(typed("K,A,B,y / k,0,0,no / k,0,1,yes / k,1,0,yes / k,1,1,no"), criterion=criterion)
    assert run.tree.to_dict() == {
        "A": {"0": {"B": {"0": "no", "1": "yes"}}, "1": {"B": {"0": "yes", "1": "no"}}}
    }
    assert [node.stop for node in run.tree.nodes() if node.is_leaf] == [id3.Stop.PURE] * 4
    assert root_choice(run).no_gain


@pytest.mark.parametrize("kinds", [None, NUMERIC])
def test_rows_that_contradict(kinds):
    run = id3.grow(typed("x,y / 5,yes / 5,no / 5,yes"), kinds=kinds)
    assert (run.tree.to_dict(), run.tree.root.stop) == ("yes", id3.Stop.INSEPARABLE)
    assert run.table.contradictions == ((0, 1, 2),)


def test_only_the_contradicting_rows_are_pointed_out():
    table = id3.Table.from_frame(typed("A,B,y / p,u,yes / p,v,no / q,u,no / p,u,no / q,u,no / p,v,"))
    assert table.contradictions == ((0, 3),)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_features_tie(criterion):
    choice = root_choice(id3.grow(typed("A,B,y / p,u,yes / q,v,no"), criterion=criterion))
    assert (choice.feature, choice.tied) == ("A", ("A", "B"))


def test_the_hash_seed_decides_nothing():
    script = (
        "import id3; from tests.engine.tables import random_run, typed\n"
        "print(id3.grow(typed('A,B,y / p,u,yes / q,v,no')).tree.root.feature)\n"
        "for run in map(random_run, range(10)): print(run.tree.to_dict(), [s.choice for s in run.steps])"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], cwd=ROOT, env=os.environ | {"PYTHONHASHSEED": seed}, text=True
        )
        for seed in ("1", "2")
    )
    assert first.startswith("A\n")
    assert first == second


def test_classes_tie():
    tree = id3.grow(typed("A,y / p,yes / p,no")).tree
    assert (tree.to_dict(), tree.root.majority, tree.predict(typed("A / p"))) == (
        "yes",
        ("yes", "no"),
        ["yes"],
    )


def test_a_tie_goes_to_the_first_class_of_the_table_not_of_the_node():
    tree = id3.grow(typed("A,y / q,yes / p,no / p,yes")).tree
    assert (tree.to_dict(), tree.predict(typed("A / p"))) == ({"A": {"q": "yes", "p": "yes"}}, ["yes"])


def test_the_class_is_the_first_column():
    scores = id3.grow(typed("y,A / yes,p / no,p / no,q"), target="y").tree.root.scores
    assert scores == pytest.approx({"A": 0.251629}, abs=1e-6)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_one_class(criterion):
    run = id3.grow(typed("A,y / p,yes / q,yes"), criterion=criterion)
    assert (run.tree.to_dict(), run.tree.leaf_count, run.tree.depth) == ("yes", 1, 0)
    assert run.tree.predict(typed("A / p / r / ")) == ["yes"] * 3
    assert [step.kind for step in run.steps] == ["leaf", "summary"]
    assert is_plus_zero(run.steps[0].entropy)


def test_a_gain_is_never_below_zero():
    run = id3.grow(typed("A,y" + " / p,yes" * 2 + " / p,no" * 3 + " / q,yes" * 8 + " / q,no" * 12))
    candidate = score_step(run.tree.root, run, "A").candidate
    for gain in (run.tree.root.scores["A"], candidate.gain, candidate.known_gain):
        assert is_plus_zero(gain)


@pytest.mark.parametrize("average_filter", [True, False])
def test_gain_ratio_of_zero_over_zero(average_filter):
    run = id3.grow(typed("K,A,y / k,p,yes / k,q,no"), criterion="gain_ratio", average_filter=average_filter)
    assert run.tree.root.scores == {"K": 0, "A": 1}
    assert root_choice(run).usable == root_choice(run).shortlist == ("A",)
    assert is_plus_zero(score_step(run.tree.root, run, "K").candidate.split_information)


@pytest.mark.parametrize("direction", [1, -1])
def test_the_lowest_cut_wins_a_tie_in_any_row_order(direction):
    run = id3.grow(typed("x,y / 1,no / 2,no / 2,yes / 3,yes")[::direction], kinds=NUMERIC)
    assert score_step(run.tree.root, run, "x").candidate.cut_scores == pytest.approx([0.311278] * 2, abs=1e-6)
    assert run.tree.root.threshold == 1.5


@pytest.mark.parametrize(
    ("low", "high", "cut"),
    [
        ("0.000001", "0.000003", "0.000002"),
        ("0.1", "0.2", "0.15"),
        ("-0.1", "0.1", "0"),
        ("-0.1", "0.3", "0.1"),
    ],
)
def test_printing_a_cut(low, high, cut):
    tree = id3.grow(typed(f"x,y / {low},no / {high},yes")).tree
    assert tree.to_dict() == {"x": {f"<= {cut}": "no", f"> {cut}": "yes"}}
    assert tree.predict(typed(f"x / {cut}")) == ["no"]


@pytest.mark.parametrize(
    ("low", "high"),
    [
        (1.0000000000000002, 1.0000000000000004),
        (1.0, 1.0000000000000002),
        (-1.0000000000000002, -1.0),
        (0.0, 5e-324),
        (-5e-324, 0.0),
        (1.7e308, sys.float_info.max),
        (-sys.float_info.max, sys.float_info.max),
        (1e16, 1e16 + 2),
    ],
)
def test_neighbouring_and_extreme_floats_part_at_the_printed_cut(low, high):
    frame = pd.DataFrame({"x": [low, high], "y": ["no", "yes"]})
    tree = id3.grow(frame, kinds=NUMERIC).tree
    below, above = tree.root.children.values()
    assert (below.weight, above.weight) == (1, 1)
    assert low <= float(below.condition.value) == tree.root.threshold < high
    assert tree.predict(frame) == tree.predict(frame.astype(str)) == ["no", "yes"]


def test_using_a_number_twice():
    tree = id3.grow(typed("x,y / 1,no / 2,yes / 3,no"), kinds=NUMERIC).tree
    assert tree.to_dict() == {"x": {"<= 1.5": "no", "> 1.5": {"x": {"<= 2.5": "yes", "> 2.5": "no"}}}}


@pytest.mark.parametrize("gap", ["", "?", " "])
def test_a_missing_value(gap):
    root = id3.grow(typed(f"A,y / p,yes / p,yes / q,no / {gap},no")).tree.root
    assert root.scores == pytest.approx({"A": 0.688722}, abs=1e-6)
    assert {label: child.weight for label, child in root.children.items()} == pytest.approx(
        {"p": 8 / 3, "q": 4 / 3}
    )


def test_a_tree_deeper_than_the_recursion_limit():
    frame = pd.DataFrame({"x": np.arange(1, 1201), "y": ["no", "yes"] * 600})
    run = id3.grow(frame)
    assert (run.tree.depth, run.tree.leaf_count) == (1199, 1200)
    assert run.tree.predict(frame) == frame["y"].tolist()
    assert run.tree.predict(pd.DataFrame({"x": [np.nan]})) == ["no"]
    last = run.steps[-2]
    assert (last.kind, last.rows, len(last.node.path)) == ("leaf", (1199,), 1199)
    assert run.tree.find(last.node.path).index == last.node.index
    nested = run.tree.to_dict()
    for label in last.node.path:
        nested = nested["x"][label]
    assert nested == "yes"


def test_syntax_in_values_and_headers_is_kept_as_typed():
    texts = ['6"', "C:\\", "a\\Nb", "<30", "R&D", "&lt;", "9:00", "$$$", "50%_#", "![x](y)", "<b>", "=1+1"]
    for header in texts:
        tree = id3.grow(pd.DataFrame({header: texts, "y": texts})).tree
        assert tree.to_dict() == {header: {text: text for text in texts}}


def test_many_classes():
    frame = pd.DataFrame({"A": list("abcdefghijk"), "y": [f"class {n}" for n in range(11)]})
    tree = id3.grow(frame).tree
    assert [node.label for node in tree.nodes() if node.is_leaf] == frame["y"].tolist() == tree.predict(frame)


def test_words_that_look_missing_or_typed_are_values():
    words = ["None", "NA", "TRUE", "01", "1", "nan"]
    frame = pd.DataFrame({"A": words, "y": words})
    tree = id3.grow(frame).tree
    assert tree.to_dict() == {"A": {word: word for word in words}}
    assert tree.predict(frame) == words


def test_the_callers_data_is_unchanged():
    frame, kinds, choices = book("watermelon_2a"), {"触感": "aside"}, {(): "脐部"}
    first, second = (id3.grow(frame, kinds=kinds, choices=choices).tree for _ in range(2))
    first.predict(frame)
    assert first == second != id3.grow(frame).tree
    pd.testing.assert_frame_equal(frame, book("watermelon_2a"))
    assert (kinds, choices) == ({"触感": "aside"}, {(): "脐部"})


def test_one_table_grows_many_trees():
    table = id3.Table.from_frame(book("watermelon_3"))
    first = id3.grow(table).tree
    assert id3.grow(table, target="触感", kinds={"密度": "aside"}, binary=True).tree.target == "触感"
    assert id3.grow(table).tree == first
    pd.testing.assert_frame_equal(table.to_frame(), book("watermelon_3"))
