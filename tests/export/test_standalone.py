"""What the stand-alone page holds. The browser's tests step through it."""

import json
import re

import pandas as pd
import pytest

import id3
from id3.draw.parts import TALLEST, WIDEST, figures, parts
from id3.explain.words import Words
from id3.export import standalone
from id3.export.quiz import in_turn
from id3.samples import samples
from id3.tutor.practice.progress import Practice
from tests.tables import deep_run, sample_run, syntax_run


def film_in(run):
    page = standalone.playing(run, Words())
    return json.loads(re.search('id="film">(.*?)</script>', page, re.DOTALL)[1])


def notices(film):
    reel = film["reel"]
    working = {
        step: "".join(reel["pieces"][n] for n in frame["panes"]["working"])
        for step, (frame,) in reel["steps"].items()
    }
    return [int(step) for step, text in working.items() if "are left out" in text]


def test_every_sample_fits_whole():
    assert max(len(sample_run(name).steps) for name in samples()) <= standalone.MOST_STEPS
    film = film_in(sample_run("noisy"))
    assert (film["length"], len(film["reel"]["steps"]), notices(film)) == (479, 479, [])


@pytest.mark.parametrize(("most", "length", "told"), [(10, 11, [9, 10]), (27, 28, [26, 27]), (28, 29, [])])
def test_a_run_that_is_cut_says_so(monkeypatch, most, length, told):
    monkeypatch.setattr(standalone, "MOST_STEPS", most)
    film = film_in(sample_run("marry"))
    assert (film["length"], notices(film)) == (length, told)
    assert film["reel"]["steps"][str(length - 1)][0]["kind"] == "summary"


@pytest.mark.parametrize("text", ["</script><b>", "<!--<script>"])
def test_a_cell_cannot_end_the_film(text):
    assert film_in(syntax_run(text))["length"] == 7


def wide_run():
    return id3.grow(
        pd.DataFrame({"A": [f"value {n // 2}" for n in range(120)], "y": ["a", "a", "b", "b"] * 30})
    )


@pytest.mark.parametrize("make", [lambda: sample_run("noisy"), lambda: deep_run(100), wide_run])
def test_a_large_tree_prints_whole_in_parts_that_can_be_read(make):
    tree = make().tree
    below = [each.index for part in parts(tree, Words()) for each in part[1:]]
    assert sorted([0, *below]) == sorted(tree.order.tolist())
    sizes = re.findall(r'<svg [^>]*width="(\d+)" height="(\d+)"', figures(tree, Words()))
    assert len(sizes) > 1
    assert all(int(width) <= WIDEST and int(height) <= TALLEST + 30 for width, height in sizes)


def test_a_small_tree_is_one_picture_and_a_huge_one_says_what_is_left_out():
    assert figures(sample_run("watermelon_missing").tree, Words()).count("<svg") == 1
    assert re.search(r"The other \d+ nodes are not drawn", figures(deep_run().tree, Words()))


@pytest.mark.parametrize("name", sorted(samples().keys() - {"noisy"}))
def test_a_books_table_with_its_quiz_is_under_a_megabyte(name):
    run = sample_run(name)
    page = standalone.solution_page(run, Words("zh"))
    assert len(page.encode()) < 1_000_000
    own, *fresh = json.loads(re.search('id="quiz">(.*?)</script>', page, re.DOTALL)[1])["tables"]
    practice = Practice(run.table, run.options, "scores")
    assert (len(own["steps"]) - 1, len(fresh)) == (len(list(in_turn(practice))), 3)
