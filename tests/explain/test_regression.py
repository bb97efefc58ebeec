"""Regression trees, counts and the error rate, through every step's words, pictures and exports."""

import json
import random
import re

import pandas as pd
import pytest

import id3
from id3.engine.cross_validation import cross_validate, cross_validate_path
from id3.engine.options import Options
from id3.engine.prediction.evaluate import Evaluation, trace
from id3.explain.folds import folds_report
from id3.explain.prediction import case_of, report, story
from id3.explain.solution import solution
from id3.explain.words import Words
from id3.explain.working import working
from id3.export.formats import SOLUTIONS, TREES
from id3.samples import sample_lesson
from id3.stage.growing import Growing
from id3.stage.pruning import Pruning
from id3.stage.weakest_link import WeakestLink
from id3.writing.to_text import plain_text
from tests.engine.tables import random_regression, random_rows
from tests.tables import SYNTAX, sample_run

ZH, EN = Words("zh"), Words("en")


def text(blocks):
    return re.sub(" +", " ", plain_text(blocks, EN))


def test_the_stumps_working_is_the_books():
    run = sample_run("lihang_stump")
    assert "c = (5.56 + 5.7 + 5.91 + 6.4 + … + 9.05) ÷ 10 = 7.307" in text(working(run.steps[0], EN))
    scored = text(working(run.steps[1], EN))
    assert "m(s) 15.723 12.083 8.366 5.775 3.911 1.930 8.010 11.735 15.739" in scored
    assert "c₂ 7.501 7.726" in scored
    assert "SSE(D, x) = 1.858 + 0.0719 = 1.930" in scored


def test_the_error_rates_working():
    scored = text(working(sample_run("tan_exercise").steps[1], EN))
    assert "Error(D[T]) = 1 - max(3/4, 1/4) = 0.250" in scored
    assert "Error(D, a1) = 4/9 × 0.250 + 5/9 × 0.200 = 0.222" in scored


def test_counts_show_in_the_working_and_beside_the_examples():
    run = sample_run("buys_counts")
    assert "384/1024 log2 384/1024" in text(working(run.steps[0], EN))
    panes = Growing(run, ZH).frame(run.steps[0]).panes
    assert "×132" in panes["picture"]
    assert "<th>计数</th>" in panes["rows"]
    assert "these 14 rows stand for 1024 examples" in text(solution(run, EN))


def test_the_step_function_gains_a_level_with_each_split():
    run = sample_run("lihang_regression")
    growing = Growing(run, EN)
    levels = [
        growing.frame(step).panes["picture"].count('class="mean')
        for step in run.steps
        if step.kind in ("node", "summary")
    ]
    assert levels == list(range(1, 11))
    asking = growing.frame(run.steps[1], veiled=True).panes
    assert not any(answer in "".join(asking.values()) for answer in ("3.359", "8.176", 'class="tried"'))


def test_the_weakest_link_is_told_with_every_g():
    path = id3.pruning_path(sample_run("lihang_regression"))
    film = WeakestLink(path, cross_validate_path(path, 5, 1), 5, EN).film()
    assert film.length == 12
    assert film.frames(1)[0].panes["tree"].count("g = ") == 9
    assert re.findall(r"g = ([\d.]+)", film.frames(8)[0].panes["tree"]) == ["12.956", "1.638"]
    told = text(solution(id3.prune(path.run, method="loss", alpha=0.3), EN))
    assert "α[8] = min g(t) = (2.301 - 0.663)/(2 - 1) = 1.638" in told
    assert "With α = 0.3, T₅ has the least loss." in told


def test_a_lead_is_called_clear_only_if_it_holds_in_every_fold():
    table = sample_lesson("iris").table
    full, stump, again = (cross_validate(table, Options(max_depth=depth), 5, 1) for depth in (None, 1, 2))
    assert "“b” does better in every fold" in text(folds_report((stump, full), "ab", EN))
    assert "leads in only" in text(folds_report((again, full), "ab", EN))
    assert "equally well" in text(folds_report((full, full), "ab", EN))


def everything_said(run, words):
    cases = run.table
    films = [Growing(run, words, "by_line").film()]
    path = id3.pruning_path(run)
    films.append(WeakestLink(path, path.results(cases), None, words).film())
    said = [json.dumps(film.reel(range(film.length)), ensure_ascii=False) for film in films]
    for method in ("pre", "post", "loss"):
        said.append(plain_text(solution(id3.prune(run, cases, method, alpha=1), words), words))
    evaluation = Evaluation.of(run.tree, cases)
    for row in range(min(len(cases), 4)):
        way = trace(run.tree, evaluation.answers[:, row])
        said.append(
            plain_text([*story(way, case_of(evaluation, row), words), *report(evaluation, words)], words)
        )
    return "".join(said)


@pytest.mark.parametrize("seed", range(30))
def test_nothing_said_of_a_regression_speaks_of_classes(seed):
    run, words = random_regression(seed), (ZH, EN)[seed % 2]
    said = re.sub(r"<[^>]*>", " ", everything_said(run, words))
    assert not re.findall(r"类别|多数|熵|准确率|\bclass|majority|entropy|accuracy|\bnan\b|\bNone\b", said)


@pytest.mark.parametrize("seed", range(20))
def test_counts_and_the_error_rate_can_be_told_at_every_step(seed):
    rng = random.Random(seed)
    rows, kinds = random_rows(rng)
    frame = pd.DataFrame(rows).assign(
        count=[rng.choice([0, 1, 3, 0.25]) * [1, 1e-20][seed % 2] for _ in rows[1:]] + [1e-3]
    )
    run = id3.grow(frame, "y", kinds=kinds, criterion=["error", "gain_ratio"][seed % 3 == 0])
    assert not re.findall(r"\bnan\b|\binf\b", everything_said(run, ZH))


@pytest.mark.parametrize("seed", range(25))
def test_every_export_is_made_and_the_program_and_the_saved_tree_predict_alike(seed):
    run = id3.prune(random_regression(seed), method="loss", alpha=seed % 2)
    made = {name: export.content(run, ZH) for name, export in {**SOLUTIONS, **TREES}.items() if name != "png"}
    cases, program = run.table.to_frame(), {}
    exec(made["py"], program)
    expected = run.tree.predict(cases)
    assert [program["predict"](case) for case in cases.to_dict("records")] == pytest.approx(expected)
    loaded = id3.load(made["json"])
    assert (loaded, loaded.predict(cases), loaded.weighted_by) == (
        run.tree,
        pytest.approx(expected),
        run.tree.weighted_by,
    )


@pytest.mark.parametrize("name", SYNTAX)
def test_a_users_text_stays_text(name):
    frame = pd.DataFrame(
        {name: [name, "b", "b", name], f"{name}n": [1, 2, 3, 4], f"{name}w": 2, f"{name}y": [1.5, 2, 3, 9]}
    )
    table = id3.Table.from_frame(frame, kinds={f"{name}w": "weight"})
    run = id3.grow(id3.Table(table.columns, table.target, table.chosen_kinds, held_out=(1,)), pruning="post")
    for film in (Growing(id3.grow(table), EN).film(), Pruning(run, EN).film()):
        assert "<b>n" not in (html := "".join(film.reel(range(film.length), charts=False)["pieces"]))
        assert not re.search("R&D|<30|<b>[wy<]", html)
