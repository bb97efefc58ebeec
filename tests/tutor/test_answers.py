"""The rule for a typed number, both ways, through `id3.check_answer`."""

from collections import Counter

import pandas as pd
import pytest

import id3
from id3.tutor.diagnosis import judge
from id3.tutor.questions import Question
from id3.tutor.typed import read_number
from tests.tables import sample_run
from tests.tutor.by_hand import MISTAKES, cases


def test_just_the_interval_is_right_and_two_decimals_only_where_no_mistake_shares_them():
    counted = Counter()
    for case in cases():
        near = [f"{case.exact + off / 1000:.3f}" for off in (-9, -3, -2, -1, 0, 2, 3, 20)]
        for text in near:
            assert id3.check_answer(case.step, text).ok == case.allows(text), (case, text)
            counted[case.allows(text)] += 1
        mistaken = [case.lines(mistake)[case.asked] for mistake in MISTAKES[case.asked]]
        for text in {
            f"{value:.2f}" for value in (case.exact - 0.01, case.exact, case.exact + 0.01, *mistaken)
        }:
            assert case.allows(text) or not id3.check_answer(case.step, text).ok, (case, text)
            counted[False] += not case.allows(text)
    print(len(cases()), counted)
    assert min(counted.values()) > 5000


def test_no_answer_from_three_decimal_lines_is_rejected():
    wide, count = str.maketrans("0123456789.", "０１２３４５６７８９．"), 0
    for case in cases():
        for lines in (case.lines(), case.lines(digits=4), case.lines(digits=3)):
            for name in {case.asked, *(lines.keys() & {"entropy", "conditional"})}:
                question = Question(case.step, name)
                for text in (f"{lines[name]:.3f}".translate(wide), f" {lines[name]:.6f} "):
                    assert judge(question, text).ok, (case, name, text)
                    count += 1
    print(count)
    assert count > 20_000


def test_two_decimal_working_is_right_or_close_and_never_blamed():
    outcomes = Counter(
        id3.check_answer(case.step, f"{case.lines(digits=2)[case.asked]:.2f}").outcome for case in cases()
    )
    print(outcomes)
    assert outcomes.keys() == {"right", "close"}
    assert outcomes["right"] > outcomes["close"]


def score_step(sample, path, feature):
    steps = (step for step in sample_run(sample).steps if step.kind == "score")
    return next(step for step in steps if (step.node.path, step.candidate.feature.name) == (path, feature))


@pytest.mark.parametrize(
    ("place", "outcomes"),
    [
        (("marry", ("矮",), "是否帅"), {"0.035": "right", "0.010": "log10", "0.024": "ln"}),
        (
            ("play_tennis", (), "Temperature"),
            {
                "0.031": "right",
                "0.028": "right",
                "0.027": "close",
                "0.020": "ln",
                "0.010": "log10",
                "0.05": "",
            },
        ),
        (
            ("marry", (), "是否高"),
            {"0.65": "right", "0.650": "close", "0.66": "close", "0.7": "close", "0.63": ""},
        ),
    ],
)
def test_slips_on_small_gains(place, outcomes):
    for text, outcome in outcomes.items():
        verdict = id3.check_answer(score_step(*place), text)
        assert (outcome or "unexplained") in (verdict.outcome, *verdict.mistakes), text
        assert verdict.ok == (outcome == "right")


def test_a_step_asks_for_its_criterions_own_figure():
    table = sample_run("watermelon").table
    for criterion, node, score in (
        ("gain", 0.998, 0.381),
        ("gain_ratio", 0.998, 0.263),
        ("gini", 0.498, 0.277),
    ):
        steps = id3.grow(table, criterion=criterion).steps
        assert [id3.check_answer(steps[n], value).ok for n in (0, 4) for value in (node, score)] == [
            1,
            0,
            0,
            1,
        ]
    with pytest.raises(id3.InputError, match="no number to check"):
        id3.check_answer(steps[-1], "0.5")


@pytest.mark.parametrize(
    ("criterion", "scores"), [("gain", [0] * 4), ("gain_ratio", [0, 0, 0, 0.073]), ("gini", [0.5] * 4)]
)
def test_a_feature_that_separates_nothing_or_next_to_nothing(criterion, scores):
    """One row in 5,000 set apart gains 0.0002 bits, and its split information is 0.00275."""
    frame = pd.DataFrame(
        {"same": "p", "gaps": None, "x": 5, "rare": ["u"] + ["v"] * 4999, "y": ["a", "b"] * 2500}
    )
    run = id3.grow(frame, criterion=criterion, kinds={"x": "number", "gaps": "category", "same": "category"})
    for step, score in zip(run.steps[1:5], scores, strict=True):
        assert id3.check_answer(step, f"{score:.3f}").ok
        assert not id3.check_answer(step, f"{score + 0.1:.3f}").ok


@pytest.mark.parametrize(
    "text",
    [
        *(
            "0.998",
            ".9975",
            "0,998",
            "０。９９８",
            "99.8%",
            "9.98e-1",
            "≈ 0.9975 bit",
            "0.998。",
            "0.998左右",
        ),
        *(
            "约0.998",
            "约等于 0.998",
            "答：0.998",
            "熵为0.998比特",
            "about 0.998",
            "Ent(D)=0.998",
            "H(D1) ≈ 0.998",
        ),
        "Gain(D,密度<=0.381) = 1.5 − 0.502 = 0.998",
        "-8/17*log2(8/17)-9/17*log2(9/17)",
        "−(8/17 log₂ 8/17 + 9/17 log₂ 9/17)",
        "Ent(D)＝－［（8/17）×log2（8/17）＋（9/17）×log2（9/17）］",
        "-8/17log28/17-9/17log29/17",
        "-8/17*LOG(8/17,2)-9/17*math.log(9/17, 2)",
        "-(8/17·ln(8/17)+9/17·ln(9/17))/ln2",
        "-(8/17*lg(8/17)+9/17*log10(9/17))/lg 2",
        "(8/17*log(17/8)+9/17*log(17/9))/log2",
        "-8/17*log_2(8/17)-9/17*log_{2}(9/17)-0/17*log2(0/17)",
        "0·998",
        "1.5——0.502",
        "-(8/17*log(2)(8/17)+9/17*log2^(9/17))",
        "1-(1/20)^2",
        "1-0.05²",
    ],
)
def test_numbers_and_arithmetic_as_students_write_them(text):
    assert id3.check_answer(sample_run("watermelon").steps[0], text).ok
    assert not id3.check_answer(sample_run("play_tennis").steps[0], text).ok


def test_wrong_arithmetic_is_named_like_a_wrong_number():
    verdict = id3.check_answer(sample_run("watermelon").steps[0], "-8/17*ln(8/17)-9/17*ln(9/17)")
    assert str(verdict).startswith("✗ Used ln.")


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "abc",
            "1/0",
            "0.6.5",
            "1 2",
            "1+",
            "(1",
            "log2(-1)",
            "(-1)^0.5",
            "9^9^9^9",
            "nan",
            "inf",
            "H(D)=",
        ),
        *(
            "不是0.998",
            ">=0.998",
            "大于等于0.998",
            "0.9或0.998",
            "0.997（0.998）",
            "H=0.5, Gain=0.998",
            "0.99~0.998",
        ),
        *(
            "2027-02-03",
            "2027/2/3",
            "2月3日",
            "__import__('os')",
            "(" * 200 + "1" + ")" * 200,
            "-" * 400 + "1",
            "9" * 600,
        ),
    ],
    ids=lambda text: text[:20],
)
def test_an_unreadable_answer_is_refused_not_marked(text):
    with pytest.raises(id3.InputError, match="does not read as a number"):
        read_number(text)
