import msgspec
import pytest

import id3
from id3.explain.words import Words
from id3.tutor.practice.coaching import asking, hints
from id3.tutor.practice.progress import Practice, Progress
from id3.tutor.questions import LEVELS, SPLIT, Question
from id3.writing.to_text import plain_text
from tests.tables import random_run, sample_run, table
from tests.tutor.by_hand import Learner

EN = Words()


def marry(level):
    run = sample_run("marry")
    return Practice(run.table, run.options, level)


@pytest.mark.parametrize("seed", range(24))
@pytest.mark.parametrize("level", LEVELS)
def test_any_table_can_be_finished_at_any_level(seed, level):
    run = random_run(seed)
    practice = Practice(run.table, run.options, level)
    learner = Learner(run.table, run.options)
    while question := practice.question:
        assert asking(question, EN)
        assert len(hints(question, 2, EN)) == 2
        assert practice.submit(learner.answer(question)).outcome == "right"
        assert practice.response(EN)
    assert "Nothing." in plain_text(practice.summary(EN), EN)


@pytest.mark.parametrize(
    ("criterion", "level", "topics"),
    [
        ("gain", "feature", "feature"),
        ("gain", "decisions", "stop feature stop stop"),
        ("gain", "scores", "stop entropy gain feature stop stop"),
        ("gain_ratio", "scores", "stop entropy ratio feature stop stop"),
        ("gini", "everything", "counts stop entropy branch branch index feature counts stop counts stop"),
        (
            "gain_ratio",
            "everything",
            "counts stop entropy branch branch conditional gain split ratio feature counts stop counts stop",
        ),
    ],
)
def test_what_each_level_asks(criterion, level, topics):
    run = id3.grow(table("A,y / p,yes / q,no / q,no"), criterion=criterion)
    practice = Practice(run.table, run.options, level)
    while practice.question:
        practice.hint()
    assert [topic for topic, _ in practice.progress.results] == topics.split()


@pytest.mark.parametrize(("criterion", "idea"), [("gain", "−p log₂ p"), ("gini", "sum of their squares")])
@pytest.mark.parametrize(("step", "topic"), [(0, "entropy"), (1, "branch")])
def test_a_hint_speaks_of_the_criterions_own_impurity(criterion, idea, step, topic):
    steps = id3.grow(sample_run("marry").table, criterion=criterion).steps
    (hint,) = hints(Question(steps[step], topic), 1, EN)
    assert idea in hint.text


def test_the_tree_carries_on_from_the_tied_feature_that_was_taken_even_after_a_break():
    practice = marry("feature")
    practice.submit("是否高")
    practice.submit("是否上进")
    kept = msgspec.json.decode(msgspec.json.encode(practice.progress), type=Progress)
    resumed = Practice(practice.table, practice.run.options, "feature", kept)
    assert resumed.question.step.node.path == ("矮", "上进")


def test_a_near_miss_costs_nothing_and_a_mistake_does():
    for first, outcome, unaided in (("0.997", "close", True), ("0.693", "named", False)):
        practice = marry("scores")
        practice.submit(SPLIT)
        assert practice.submit(first).outcome == outcome
        assert "1.000" not in plain_text(practice.response(EN), EN)
        assert practice.submit("-6/12*log2(6/12)*2").ok
        assert practice.progress.results[-1] == ("entropy", unaided)


def test_hints_come_in_stages_and_the_summary_says_what_to_revise():
    practice = marry("scores")
    practice.submit(SPLIT)
    assert practice.submit("0.693").mistakes == ("ln",)
    practice.hint()
    practice.hint()
    assert plain_text(hints(practice.question, 2, EN), EN).endswith("6/12 log2 6/12 = ?\n")
    practice.hint()
    assert "= 1.000" in plain_text(practice.response(EN), EN)
    learner = Learner(practice.table, practice.run.options)
    while question := practice.question:
        assert practice.submit(learner.answer(question)).ok
    summary = plain_text(practice.summary(EN), EN)
    assert "27 of 28 right" in summary
    assert "1. Used ln." in summary
