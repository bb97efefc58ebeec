"""A sign is = where the printed numbers give the printed result, and ≈ where they do not."""

import re
from dataclasses import replace
from html import unescape

import pytest

import id3
from id3.draw.to_html import html
from id3.engine.grow import grow_table
from id3.engine.prediction.result import Result
from id3.explain.blocks import Formula
from id3.explain.notation import NOTATIONS
from id3.explain.pruning import loss_working, pruning_section
from id3.explain.results import result_line
from id3.explain.sentences import sentence
from id3.explain.words import Words
from id3.explain.working import working
from id3.samples import sample_lesson, samples
from id3.tutor.practice.coaching import answer, hints
from id3.tutor.questions import Question, questions
from id3.writing.to_markdown import markdown
from id3.writing.to_text import plain_text
from tests.explain.calculator import claims, gives
from tests.tables import random_run, sample_run, table

EN, ZH = Words("en"), Words("zh")
CRITERIA = ("gain", "gain_ratio", "gini", "error")


def grown(name, **options):
    lesson = sample_lesson(name)
    return grow_table(lesson.table, replace(lesson.options, **options))


def check(blocks):
    """Hold each formula against the calculator, and give back each sign with the line that it stands in."""
    seen = []
    for formula in (each for each in blocks if isinstance(each, Formula)):
        line = plain_text([formula], EN)
        for sign, adds_up in claims(line):
            if not (adds_up is None and line.startswith("average")):  # Its gains are in the grid above.
                assert sign == ("≈" if adds_up is False else "="), line
            seen += [(sign, line)] if adds_up is not None else []
        shown = unescape(re.sub("<[^>]+>", "", html([formula], EN)))
        written = markdown([formula], EN).replace(r"\approx", "≈")
        assert re.findall("[=≈]", line) == re.findall("[=≈]", shown) == re.findall("[=≈]", written)
    return seen


def check_sentence(step):
    said, figures = sentence(step, EN), r"\d\.\d{3}"
    if (
        step.kind != "score"
        or not step.candidate.separates
        or step.run.options.criterion not in ("gain", "gain_ratio")
    ):
        assert "roughly" not in said
        return
    numbers = re.findall(figures, said.rpartition(": ")[2])
    if step.run.options.criterion == "gain_ratio":
        work = f"{numbers[0]}/{numbers[1]}"
    else:
        rho = re.search(r"ρ = (\S+)", plain_text(working(step, EN), EN))
        work = f"{rho[1] if rho else 1} × ({numbers[0]} - {numbers[1]})"
    assert ("roughly" in said) == ("约" in sentence(step, ZH)) == (not gives(work, numbers[2])), said


def check_run(run, words=EN):
    seen = []
    for step in run.steps:
        seen += check(working(step, words))
        check_sentence(step)
    return seen


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("name", samples())
def test_every_line_of_every_sample(name, criterion):
    assert check_run(grown(name, criterion=criterion), Words("en", sample_lesson(name).notation))


def test_every_kind_of_line_in_random_tables_has_either_sign():
    seen = [each for seed in range(200) for each in check_run(random_run(seed))]
    kinds = [
        r"H\(D̃?(\[.*\])?\)",
        r"H\(D̃?\|",
        r"Gain\(",
        r"Gain\(.*×",
        "SplitInfo",
        "GainRatio",
        r"Gini\(D̃?[\[)]",
    ]
    for kind in [*kinds, r"Gini\(D, \w\) = \S+ ×", r"Gini\(D, \w\) = \S+ -", "Σ", "ρ", r"r\[", "average"]:
        assert {sign for sign, line in seen if re.match(kind, line)} == {"=", "≈"}, kind


@pytest.mark.parametrize("notation", NOTATIONS)
def test_the_books_own_example(notation):
    step, words = sample_run("watermelon").steps[1], Words("zh", notation)
    assert "0.998 - 0.889 ≈ 0.108" in plain_text(working(step, words), words)
    assert "减少的约 0.108" in sentence(step, words)


def test_the_loss_in_pruning():
    alphas = (0, 0.5, 2, 0.0004, 0.0123, 0.33333, 1 / 3, 0.00027)
    runs = [grown(name, pruning="loss", alpha=alpha) for name in ("noisy", "lenses") for alpha in alphas]
    assert {sign for run in runs for sign, _ in check(loss_working(run, EN))} == {"=", "≈"}


def test_an_accuracy_that_is_kept_below_100_percent():
    assert {sign for sign, _ in check(pruning_section(grown("watermelon_split", pruning="post"), EN))} == {
        "="
    }
    assert [sign for sign, _ in check([result_line("right", Result(9999, 10000, is_error=False))])] == ["≈"]
    assert markdown([result_line("right", Result(3, 7, is_error=False))], EN).endswith(
        "42.9\\%\n$$\n"
    )  # A bare % starts a comment.


@pytest.mark.parametrize("criterion", CRITERIA)
def test_the_tutors_working(criterion):
    steps = grown("watermelon_missing", criterion=criterion).steps
    asked = [question for step in steps for question in questions(step, "everything")]
    assert {sign for question in asked for sign, _ in check(answer(question, EN))} == {"=", "≈"}


def test_a_result_that_is_still_to_be_found_follows_an_equals_sign():
    question = Question(sample_run("watermelon").steps[1], "gain")
    assert plain_text(hints(question, 2, EN), EN).endswith("0.998 - 0.889 = ?\n")


def test_a_divisor_that_is_printed_as_zero():
    rows = " / ".join(["A,y", "q,yes", *["p,yes", "p,no"] * 20000])
    seen = check(working(id3.grow(table(rows), criterion="gain_ratio").steps[1], EN))
    assert "0.000/0.000 ≈" in seen[-1][1]
