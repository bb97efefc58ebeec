"""Every student answer here is worked out from the rows by this file alone, without the engine or the tutor."""

import random
from collections import Counter
from math import log

import pandas as pd
import pytest

import id3
from id3.explain.to_text import plain_text
from id3.explain.words import Words
from id3.tutor.coaching import feedback
from id3.tutor.diagnosis import judge, judge_follow_up
from id3.tutor.questions import SPLIT, Question
from id3.tutor.worksheet import Quantity
from tests.tables import sample_run


def entropy(values, base=2, digits=12):
    return sum(round(-n / len(values) * log(n / len(values), base), digits) for n in Counter(values).values())


def by_hand(rows, feature, mistake=None, everything=(), digits=12):
    """Each line that a student would write, keeping so many decimals of each."""
    base = {"ln": 2.718281828459045, "log10": 10}.get(mistake, 2)
    groups = [
        [row["y"] for row in rows if row[feature] == value]
        for value in sorted({row[feature] for row in rows}, key=[row[feature] for row in everything].index)
    ]
    total = len(everything) if mistake == "old_denominator" else len(rows)
    weights = [
        {"averaged": 1 / len(groups), "summed": 1}.get(mistake, len(group) / total) for group in groups
    ]
    before = round(
        entropy([row["y"] for row in (everything if mistake == "old_entropy" else rows)], base), digits
    )
    branches = [round(entropy(group, base), digits) for group in groups]
    after = round(sum(w * h for w, h in zip(weights, branches, strict=True)), digits)
    column = round(entropy([row[feature] for row in rows], base), digits)
    gain = {"stopped_early": after, "sign": after - before, "feature_column": column}.get(
        mistake, before - after
    )
    split = before if mistake == "divided_by_entropy" else column
    lines = {
        "entropy": column if mistake == "feature_column" else before,
        "conditional": after,
        "gain": gain,
        "split": split,
    }
    return lines | {"ratio": gain / split, "branch": branches}


def cases(count):
    """Score steps of seeded random tables, each with its rows."""
    rng = random.Random(2027)
    while count > 0:
        rows = [
            {**{name: rng.choice("pqr"[: 2 + n % 2]) for n, name in enumerate("ABCD")}, "y": rng.choice("ny")}
            for _ in range(rng.randint(8, 20))
        ]
        run = id3.grow(pd.DataFrame(rows))
        steps = [
            step
            for step in run.steps
            if step.kind == "score" and step.candidate.separates and step.node.depth < 2
        ]
        for step in rng.sample(steps, min(len(steps), 2)):
            count -= 1
            here = [
                row for row in rows if all(row[each.feature] == each.value for each in step.node.conditions)
            ]
            yield step, here, rows


MISTAKES = [
    "ln",
    "log10",
    "averaged",
    "summed",
    "stopped_early",
    "sign",
    "feature_column",
    "divided_by_entropy",
    "old_entropy",
    "old_denominator",
]


def test_at_least_95_in_100_mistakes_are_named_or_asked_about():
    outcomes = Counter()
    for step, rows, everything in cases(300):
        feature = step.candidate.feature.name
        for mistake in MISTAKES:
            asked = "ratio" if mistake == "divided_by_entropy" else "gain"
            lines = by_hand(rows, feature, mistake, everything)
            if abs(lines[asked] - by_hand(rows, feature, None, everything)[asked]) <= 0.002:
                outcomes["harmless"] += (
                    1  # The mistake gives the right answer here, so there is nothing to name.
                )
                continue
            question = Question(step, "number", Quantity(asked))
            verdict = judge(question, f"{lines[asked]:.3f}")
            caught = mistake in verdict.mistakes and (
                verdict.outcome == "follow_up" or len(verdict.mistakes) == 1
            )
            outcomes[verdict.outcome if caught else f"missed ({verdict.outcome})"] += 1
            while caught and verdict.follow_up:
                name, branch = verdict.follow_up.quantity
                verdict = judge_follow_up(
                    question, verdict, f"{lines[name][branch] if name == 'branch' else lines[name]:.3f}"
                )
                assert mistake in verdict.mistakes
    wrong = outcomes.total() - outcomes["harmless"]
    print(outcomes, wrong)
    assert wrong >= 1000
    assert (outcomes["named"] + outcomes["follow_up"]) / wrong >= 0.95


def test_no_right_answer_is_rejected():
    wide = str.maketrans("0123456789.", "０１２３４５６７８９．")
    for step, rows, everything in cases(300):
        for digits in (12, 4, 3, 2):
            lines = by_hand(rows, step.candidate.feature.name, None, everything, digits)
            for name in ("entropy", "conditional", "gain", "split", "ratio"):
                value = max(lines[name], 0)
                for text in (
                    f"{value:.3f}".translate(wide),
                    f"{value:.2f}".removeprefix("0"),
                    f" {value:.6f} ",
                ):
                    assert judge(Question(step, "number", Quantity(name)), text).outcome == "right", (
                        name,
                        digits,
                        text,
                    )


def melon_question(path, feature, quantity="gain"):
    step = next(
        s
        for s in sample_run("watermelon").steps
        if s.kind == "score" and (s.node.path, s.candidate.feature.name) == (path, feature)
    )
    return Question(step, "number", Quantity(quantity))


@pytest.mark.parametrize(
    ("path", "feature", "quantity", "answer", "mistake", "line"),
    [
        ((), "纹理", "gain", "0.115", "log10", "= 0.998"),
        ((), "纹理", "gain", "0.502", "averaged", "9/17×0.764"),
        ((), "纹理", "gain", "-0.489", "summed", "9/17×0.764"),
        ((), "纹理", "gain", "0.617", "stopped_early", "0.998 - 0.617 = 0.381"),
        ((), "纹理", "gain", "−0.381", "sign", "0.998 - 0.617 = 0.381"),
        ((), "纹理", "gain", "1.447", "feature_column", "= 0.998"),
        (("清晰",), "根蒂", "gain", "0.691", "old_entropy", "7/9 log2 7/9"),
        (("清晰",), "根蒂", "gain", "0.602", "old_denominator", "3/9×0.918"),
    ],
)
def test_the_usual_wrong_answers_are_named_with_their_line_put_right(
    path, feature, quantity, answer, mistake, line
):
    question = melon_question(path, feature, quantity)
    verdict = judge(question, answer)
    assert (verdict.outcome, verdict.mistakes) == ("named", (mistake,))
    assert line in plain_text(feedback(question, verdict, Words()), Words())


@pytest.mark.parametrize(
    ("quantity", "answer", "asked", "own", "mistake"),
    [
        ("gain", "0.264", "entropy", "0.691", "ln"),
        ("gain", "0.263", "entropy", "0.998", "ratio_for_gain"),
        ("ratio", "0.382", "split", "0.998", "divided_by_entropy"),
    ],
)
def test_colliding_explanations_lead_to_a_question(quantity, answer, asked, own, mistake):
    question = melon_question((), "纹理", quantity)
    verdict = judge(question, answer)
    assert verdict.follow_up.quantity.name == asked
    assert judge_follow_up(question, verdict, own).mistakes == (mistake,)


@pytest.mark.parametrize(
    ("answer", "outcome"),
    [
        *(
            (text, "right")
            for text in ("0.655", ".65", "0,655", "０。６５５", "≈ 0.6549 bit", "65.5%", "0.654", "19/29")
        ),
        ("0.7", "imprecise"),
        ("0.123", "unexplained"),
        ("0.63", "unexplained"),
    ],
)
def test_what_a_teacher_would_accept(answer, outcome):
    assert (
        judge(Question(sample_run("marry").steps[3], "number", Quantity("gain")), answer).outcome == outcome
    )


def test_a_fraction_is_right_where_it_is_the_value():
    run = id3.grow(pd.DataFrame({"A": list("ppqqrr"), "y": list("ynynyy")}))
    assert judge(Question(run.steps[1], "number", Quantity("conditional")), "2/3").outcome == "right"


@pytest.mark.parametrize("text", ["", "abc", "1/0", "0.6.5", "1 2", "1+1", "9" * 200])
def test_an_unreadable_answer_is_refused_not_marked(text):
    with pytest.raises(id3.InputError, match="does not read as a number"):
        judge(Question(sample_run("marry").steps[0], "number"), text)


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


def test_a_slip_that_changes_nothing_here_is_not_blamed():
    assert (
        judge(Question(sample_run("lihang").steps[2], "number", Quantity("gain")), "0.331").outcome
        == "unexplained"
    )
    assert not judge(Question(sample_run("lihang").steps[2], "number", Quantity("gain")), "0.33").mistakes
