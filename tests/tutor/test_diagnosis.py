"""Mistakes are named, and naming one gives nothing away."""

from collections import Counter

import pandas as pd
import pytest

import id3
from id3.explain.words import Words
from id3.tutor.diagnosis import judge, judge_follow_up
from id3.tutor.practice.coaching import feedback
from id3.tutor.questions import SPLIT, Question
from id3.writing.to_text import plain_text
from tests.tables import sample_run, table
from tests.tutor.by_hand import MISTAKES, cases


def test_at_least_97_in_100_mistakes_are_named_or_asked_about():
    outcomes = Counter()
    for case in cases():
        question = Question(case.step, case.asked)
        for mistake in MISTAKES[case.asked]:
            lines = case.lines(mistake)
            written = f"{lines[case.asked]:.3f}"
            if case.allows(written):
                outcomes["inside"] += 1  # The mistake changes too little here for anything to be named.
                continue
            verdict = judge(question, written)
            assert not verdict.ok
            assert f"{case.exact:.3f}" not in plain_text(feedback(question, verdict, Words()), Words())
            caught = mistake in verdict.mistakes and (verdict.follow_up or len(verdict.mistakes) == 1)
            outcomes[
                verdict.outcome if caught else "among several" if mistake in verdict.mistakes else "missed"
            ] += 1
            while caught and verdict.follow_up:
                name, branch = verdict.follow_up.topic, verdict.follow_up.branch
                own = lines[name][branch] if name == "branch" else lines[name]
                verdict = judge_follow_up(question, verdict, f"{own:.3f}")
                assert mistake in verdict.mistakes
    wrong = outcomes.total() - outcomes["inside"]
    print(outcomes, wrong)
    assert wrong >= 5000
    assert (outcomes["named"] + outcomes["follow_up"]) / wrong >= 0.97


def melon_question(path, feature, topic="gain"):
    step = next(
        s
        for s in sample_run("watermelon").steps
        if s.kind == "score" and (s.node.path, s.candidate.feature.name) == (path, feature)
    )
    return Question(step, topic)


@pytest.mark.parametrize(
    ("path", "feature", "topic", "answer", "mistake", "line"),
    [
        ((), "纹理", "gain", "0.115", "log10", "9/17 log2 9/17 = ?"),
        ((), "纹理", "gain", "0.502", "averaged", "9/17 × 0.764"),
        ((), "纹理", "gain", "-0.489", "summed", "9/17 × 0.764"),
        ((), "纹理", "gain", "0.617", "stopped_early", "0.998 - 0.617 = ?"),
        ((), "纹理", "gain", "−0.381", "sign", "0.998 - 0.617 = ?"),
        ((), "纹理", "gain", "1.447", "feature_column", "9/17 log2 9/17 = ?"),
        (("清晰",), "根蒂", "gain", "0.691", "old_entropy", "7/9 log2 7/9"),
        (("清晰",), "根蒂", "gain", "0.602", "old_denominator", "3/9 × 0.918"),
    ],
)
def test_the_usual_wrong_answers_are_named_with_the_line_to_work_again(
    path, feature, topic, answer, mistake, line
):
    question = melon_question(path, feature, topic)
    verdict = judge(question, answer)
    assert (verdict.outcome, verdict.mistakes) == ("named", (mistake,))
    assert line in plain_text(feedback(question, verdict, Words()), Words())


@pytest.mark.parametrize(
    ("topic", "answer", "asked", "own", "mistake"),
    [
        ("gain", "0.264", "entropy", "0.691", "ln"),
        ("gain", "0.263", "entropy", "0.998", "ratio_for_gain"),
        ("ratio", "0.382", "split", "0.998", "divided_by_entropy"),
    ],
)
def test_colliding_explanations_lead_to_a_question(topic, answer, asked, own, mistake):
    question = melon_question((), "纹理", topic)
    verdict = judge(question, answer)
    assert verdict.follow_up.topic == asked
    assert judge_follow_up(question, verdict, own).mistakes == (mistake,)


def test_a_fraction_is_right_where_it_is_the_value():
    run = id3.grow(pd.DataFrame({"A": list("ppqqrr"), "y": list("ynynyy")}))
    assert judge(Question(run.steps[1], "conditional"), "2/3").outcome == "right"


def test_wrong_decisions_are_named():
    steps = sample_run("marry").steps
    under_short, pure = steps[11], steps[13]
    assert judge(Question(steps[5], "feature"), "是否帅").mistakes == ("worst_feature",)
    assert judge(Question(under_short, "feature"), "是否高").mistakes == ("reused",)
    assert judge(Question(under_short, "feature"), "是否上进").outcome == "right"
    assert judge(Question(pure, "stop"), SPLIT).mistakes == ("split_pure",)
    assert judge(Question(pure, "stop"), "嫁").mistakes == ("minority",)
    assert judge(Question(steps[7], "stop"), "不嫁").mistakes == ("stopped_mixed",)
    assert judge(Question(steps[7], "counts"), ["6", "6"]).mistakes == ("old_counts",)


def test_the_roots_ranking_is_named_whichever_of_its_tied_leaders_was_taken():
    """B and C tie at the root, behind A. Under A = q, D is the best and B the worst."""
    rows = "q,p,q,p,y / q,p,p,p,y / q,p,q,p,y / q,q,p,q,y / q,p,q,p,n / p,q,p,q,n / q,q,p,p,n / q,p,p,p,n"
    own = table(f"A,B,C,D,class / {rows}")
    step = next(step for step in id3.grow(own).steps if step.kind == "choose" and step.node.path == ("q",))
    assert judge(Question(step, "feature"), "C").mistakes == ("old_ranking",)
    assert id3.check_tree(own, id3.grow(own, choices={("q",): "C"}).tree).cause == "old_gains"


def test_a_wrong_decision_is_named_without_the_right_one():
    steps = sample_run("marry").steps
    for question, wrong, right in (
        (Question(steps[5], "feature"), "是否帅", "是否高"),
        (Question(steps[13], "stop"), SPLIT, "不嫁"),
        (Question(steps[7], "counts"), ["6", "6"], "1"),
    ):
        assert right not in plain_text(feedback(question, judge(question, wrong), Words()), Words())


def test_rows_are_counted_exactly():
    question = Question(sample_run("marry").steps[7], "counts")
    assert [judge(question, ["6", count]).ok for count in ("1", "1.0", "1个", "1.001", "2")] == [True] * 3 + [
        False
    ] * 2


def test_a_slip_that_changes_nothing_here_is_not_blamed():
    question = Question(sample_run("lihang").steps[2], "gain")
    assert [judge(question, answer).mistakes for answer in ("0.331", "0.33")] == [(), ()]
