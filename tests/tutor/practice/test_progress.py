import msgspec
import pytest

from id3.explain.words import Words
from id3.export.to_text import plain_text
from id3.tutor.practice.coaching import asking, hints
from id3.tutor.practice.progress import Practice, Progress
from id3.tutor.questions import LEVELS, SPLIT
from tests.tables import random_run, sample_run

EN = Words()


def right_answer(question):
    node = question.step.node
    if question.topic == "counts":
        return [f"{count:.3f}" for count in node.counts.values()]
    if question.topic == "stop":
        return node.majority[-1] if node.is_leaf else SPLIT
    return question.step.choice.tied[-1] if question.topic == "feature" else f"{question.number:.3f}"


def marry(level):
    run = sample_run("marry")
    return Practice(run.table, run.options, level)


@pytest.mark.parametrize("seed", range(24))
def test_any_table_can_be_finished_at_any_level(seed):
    run = random_run(seed)
    practice = Practice(run.table, run.options, LEVELS[seed % 4])
    while question := practice.question:
        assert asking(question, EN)
        assert len(hints(question, 2, EN)) == 2
        assert practice.submit(right_answer(question)).outcome == "right"
        assert practice.response(EN)
    assert "Nothing." in plain_text(practice.summary(EN), EN)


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
    while question := practice.question:
        practice.submit(right_answer(question))
    summary = plain_text(practice.summary(EN), EN)
    assert "27 of 28 right" in summary
    assert "1. Used ln." in summary
