"""The tutor on regression trees and the error rate: right answers pass, and wrong ones are named."""

import pytest

import id3
from id3.engine.options import Options
from id3.explain.words import Words
from id3.tutor.diagnosis import judge
from id3.tutor.practice.coaching import asking, hints, line
from id3.tutor.practice.progress import Practice
from id3.tutor.questions import LEAF, LEVELS, SPLIT, Question
from id3.writing.to_text import plain_text
from tests.engine.tables import book, random_regression, typed
from tests.tables import sample_run


@pytest.mark.parametrize("scale", [1, 1e-6, 1e6])
@pytest.mark.parametrize(
    ("step", "topic", "answer", "verdict"),
    [
        (0, "mean", 6.618, "right"),
        (0, "mean", 66.18, "sum_for_mean"),
        (0, "mean", 6.425, "median_for_mean"),
        (0, "mean", 6.7, "unexplained"),
        (0, "entropy", 27.632, "right"),
        (0, "entropy", 2.763, "mean_for_sum"),
        (0, "entropy", 465.612, "no_mean"),
        (0, "entropy", 28.5, "unexplained"),
        (1, "branch", 1.058, "right"),
        (1, "branch", 13.195, "old_mean"),
        (1, "index", 3.359, "right"),
        (1, "index", 24.274, "gave_fall"),
        (1, "index", 1.679, "weighted_errors"),
        (1, "index", 0, "unexplained"),
    ],
)
def test_exercise_5_2_in_any_unit(scale, step, topic, answer, verdict):
    frame = book("lihang_regression").astype(float)
    run = id3.grow(frame.assign(y=frame.y * scale))
    found = judge(Question(run.steps[step], topic), f"{answer * scale ** (1 if topic == 'mean' else 2):.9e}")
    assert (found.mistakes or (found.outcome,)) == (verdict,)


def test_a_small_error_in_a_table_of_large_ones_is_judged_as_closely():
    run = id3.grow(
        typed("x,y / 50,100.5 / 60,104.5 / 70,109 / 80,115 / 120,300 / 130,306 / 200,520 / 220,530")
    )
    small = run.steps[run.steps.of_node(1)[0]]
    for question in (Question(small, "entropy"), Question(run.steps[1], "branch")):
        assert [judge(question, answer).ok for answer in ("116.25", "116.3", "116", "100", "0")] == [
            True,
            True,
            False,
            False,
            False,
        ]


def test_check_answer():
    regression, error = sample_run("lihang_regression"), sample_run("tan_exercise")
    assert id3.check_answer(regression.steps[1], "1.058 + 2.301").ok
    assert id3.check_answer(regression.steps[0], "15.58").mistakes == ("unsquared",)
    assert id3.check_answer(regression.steps[0], "27.7").outcome == "close"
    assert id3.check_answer(error.steps[1], "2/9").ok
    assert id3.check_answer(error.steps[0], "5/9").mistakes == ("accuracy_for_error",)
    assert id3.check_answer(error.steps[1], "0.344").mistakes == ("other_for_error",)


@pytest.mark.parametrize("seed", range(24))
def test_a_whole_tree_can_be_practised_with_the_printed_figures(seed):
    run, words = (
        random_regression(seed) if seed else sample_run("tan_exercise"),
        Words(("zh", "en")[seed % 2]),
    )
    practice = Practice(run.table, Options(run.options.criterion), LEVELS[-1 - seed % 3])
    while question := practice.question:
        node = question.step.node
        assert asking(question, words) and plain_text(hints(question, 2, words), words)
        stop = LEAF if node.tree.is_regression else node.label
        if question.is_number:
            right = line(question, words).result
            wrong = str(float(right) + 1000)
        elif question.topic == "stop":
            right, wrong = (stop, SPLIT) if node.is_leaf else (SPLIT, stop)
        elif question.topic == "counts":
            right, wrong = [str(n) for n in node.counts.values()], ["99", "99"]
        else:
            right, wrong = node.feature, "nothing"
        assert not practice.submit(wrong).ok
        assert practice.response(words)
        practice.verdict = None
        assert practice.submit(right).ok, (question, right)
    assert practice.summary(words)


def test_a_regression_tree_gets_no_verdict_from_the_checker():
    frame = book("lihang_stump")
    with pytest.raises(id3.InputError, match="only classification"):
        id3.check_tree(frame, id3.grow(frame).tree.to_dict())


def test_the_checker_counts_the_rows():
    frame = book("buys_counts").assign(计数=[500, *[1] * 5, 500, *[1] * 7])
    counted, uncounted = id3.grow(frame).tree, id3.grow(frame.drop(columns="计数")).tree
    assert id3.check_tree(frame, counted.to_dict()).ok
    assert not id3.check_tree(
        frame.assign(计数=[1, 500, 1, 1, 1, 1, 1, 1, 500, 1, 1, 1, 1, 1]), uncounted.to_dict()
    ).ok
