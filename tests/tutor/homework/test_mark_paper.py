"""Marks against a marking by hand. The answers come from `by_hand`, not from the key."""

import random

import pytest

from id3.tutor.homework.assignment import make_assignment
from id3.tutor.homework.handouts import key_answers
from id3.tutor.homework.marking.mark_node import Scheme
from id3.tutor.homework.marking.mark_paper import mark_paper
from id3.tutor.homework.roster import Student
from id3.tutor.setting.brief import Brief
from id3.tutor.setting.task import Item
from tests.tutor.by_hand import worked

STUDENTS = [Student(str(n)) for n in range(12)]
EASY, MEDIUM, HARD = (
    make_assignment(STUDENTS, Brief("sport", level, "en"), seed=1) for level in ("easy", "medium", "hard")
)
USUAL, KEY_ONLY = Scheme(), Scheme(follow_through=False)
EARNING = ("right", "carried", "repeated")


def total(paper, answers, scheme=USUAL):
    return mark_paper(paper, answers, scheme).total


def lost(paper, answers, scheme=USUAL):
    marks = mark_paper(paper, answers, scheme).marks
    return {item: mark for item, mark in marks.items() if mark.outcome not in (*EARNING, "not_asked")}


def ranked(paper):
    scores = paper.run.tree.root.scores
    return sorted(scores, key=scores.get, reverse=True)


def right_features(paper):
    return [node.feature for node in paper.run.tree.nodes() if not node.is_leaf]


def from_node_3(answers, text):
    return {item: text if item.node == 3 else answer for item, answer in answers.items()}


@pytest.mark.parametrize(("assignment", "full"), [(EASY, 10), (MEDIUM, 12), (HARD, 17)])
def test_the_key_and_a_right_working_earn_full_marks(assignment, full):
    for paper in assignment.papers:
        key = dict(zip(assignment.items, key_answers(assignment, paper), strict=True))
        for answers in (key, worked(assignment, paper)):
            assert [total(paper, answers, scheme) for scheme in (USUAL, KEY_ONLY)] == [full, full]


@pytest.mark.parametrize("filler", ["", "——", "no idea", "7.777"])
def test_stopping_early_earns_the_same_nothing_after_a_wrong_root(filler):
    for paper in HARD.papers:
        assert total(paper, from_node_3(worked(HARD, paper), filler)) == 12
        assert total(paper, from_node_3(worked(HARD, paper, ranked(paper)[1:2]), filler)) == 11


def test_a_cell_that_equals_the_key_is_right_whatever_came_before():
    for paper in MEDIUM.papers:
        for other in ranked(paper)[1:]:
            answers = worked(MEDIUM, paper) | {Item(1, "feature"): other}
            assert list(lost(paper, answers)) == [Item(1, "feature")]
            marked = mark_paper(paper, answers, USUAL)
            assert ([mark.outcome for mark in marked.marks.values()].count("right"), marked.doubts) == (
                11,
                (),
            )


@pytest.mark.parametrize("mistake", ["averaged", "summed", "ln", "log10"])
def test_a_wrong_method_is_charged_at_each_node_and_is_no_follow_through(mistake):
    for paper in HARD.papers:
        answers = worked(HARD, paper, right_features(paper), mistake)
        charged = lost(paper, answers)
        assert [item.node for item in charged] == [1, 2, 3]
        assert {mark.mistakes for mark in charged.values()} == {(mistake,)}
        outcomes = [mark.outcome for mark in mark_paper(paper, answers, USUAL).marks.values()]
        assert "carried" not in outcomes
        assert total(paper, answers, KEY_ONLY) == outcomes.count("right")


@pytest.mark.parametrize("last_branch", [False, True])
def test_one_slip_costs_once(last_branch):
    followed = 0
    for paper in HARD.papers:
        right = worked(HARD, paper)
        numbers = [item for item in right if item.node == 1 and item.asks != "feature"]
        wrong_entropy = right | {item: f"{float(right[item]) + 0.111:.3f}" for item in numbers}
        assert list(lost(paper, wrong_entropy)) == [Item(1, "entropy")]
        assert list(lost(paper, wrong_entropy, KEY_ONLY)) == numbers

        # One gain comes out far too large, and the student carries on rightly from the feature that it favours.
        favoured = Item(1, "gain", ranked(paper)[-1])
        own = worked(HARD, paper, [favoured.feature], last_branch=last_branch) | {favoured: "1.9"}
        assert [item for item in lost(paper, own) if own[item]] == [favoured]
        assert Item(1, "feature") in lost(paper, own, KEY_ONLY)
        followed += total(paper, own) == 16
    assert followed >= 3


def test_without_its_branch_a_node_is_known_by_its_numbers_or_listed():
    for paper in MEDIUM.papers:
        own = worked(MEDIUM, paper, ranked(paper)[-1:]) | {Item(2, "branch"): ""}
        if len({text for item, text in own.items() if item.node == 2 and text[:1].isdigit()}) > 1:
            assert list(lost(paper, own)) == [Item(1, "feature"), Item(2, "branch")]
        assert mark_paper(paper, own | {Item(2, "entropy"): "0.123"}, USUAL).doubts == ((2, "which_node"),)


def test_a_method_in_two_decimals_is_still_charged_once_a_node():
    for paper in EASY.papers:
        answers = worked(EASY, paper, right_features(paper), "ln")
        short = {item: f"{float(text):.2f}" if text[:1].isdigit() else text for item, text in answers.items()}
        assert total(paper, short) == 8


def test_a_branch_may_be_written_with_its_own_feature_only():
    paper, branch = MEDIUM.papers[0], Item(2, "branch")
    right, (root, other, *_) = worked(MEDIUM, paper), ranked(paper)
    outcomes = [
        mark_paper(paper, right | {branch: f"{start}{right[branch]}"}, USUAL).marks[branch].outcome
        for start in (f"{root}为", f"{root} = ", f"{other}=")
    ]
    assert outcomes == ["right", "right", "unreadable"]


def test_unrelated_errors_each_cost():
    paper = HARD.papers[0]
    changes = {
        Item(1, "entropy"): "1.77",
        Item(2, "entropy"): "1.55",
        Item(3, "feature"): "",
        Item(2, "branch"): "?!",
    }
    assert [mark.outcome for mark in lost(paper, worked(HARD, paper) | changes).values()] == [
        "wrong",
        "unreadable",
        "wrong",
        "blank",
    ]


@pytest.mark.parametrize("filler", ["", "0", "1", "0.5"])
def test_no_work_earns_no_follow_through(filler):
    for paper in HARD.papers:
        names = paper.table.names
        answers = {
            item: {"feature": names[item.node - 1], "branch": ""}.get(item.asks, filler)
            for item in HARD.items
        }
        assert not {mark.outcome for mark in mark_paper(paper, answers, USUAL).marks.values()} & {
            "carried",
            "repeated",
        }


def some_answers(assignment, paper, rng):
    """Any mixture of a right working, other features, a wrong method, and stray cells."""

    def one():
        taking = rng.sample(paper.table.names[:-1], rng.choice([0, 1, 1, 2]))
        mistake = rng.choice([None, None, "averaged", "ln", "summed"])
        return worked(assignment, paper, taking, mistake, rng.random() < 0.5)

    answers, other = one(), one()
    for item in rng.sample(assignment.items, rng.choice([0, 0, 1, 3, 8])):
        answers[item] = rng.choice([other[item], "", spoilt(paper, item, rng)])
    return answers


def spoilt(paper, item, rng):
    values = [value for column in paper.table.features for value in column.values]
    words = {"feature": paper.table.names[:-1], "branch": values}.get(item.asks)
    return rng.choice(words) if words else f"{rng.uniform(-1, 2):.3f}"


@pytest.mark.parametrize("seed", range(18))
def test_blanking_or_spoiling_a_cell_never_raises_a_total(seed):
    rng = random.Random(seed)
    assignment, full = [(EASY, 10), (MEDIUM, 12), (HARD, 17)][seed % 3]
    paper, scheme = rng.choice(assignment.papers), KEY_ONLY if seed % 5 == 4 else USUAL
    answers = some_answers(assignment, paper, rng)
    marked = mark_paper(paper, answers, scheme)
    assert sum(mark.outcome != "not_asked" for mark in marked.marks.values()) == full
    assert total(paper, answers, KEY_ONLY) <= marked.total <= total(paper, answers, Scheme(tolerance=0.01))
    for item, mark in marked.marks.items():
        for text in ("", "nonsense", *[spoilt(paper, item, rng)] * (mark.outcome in EARNING)):
            assert total(paper, answers | {item: text}, scheme) <= marked.total, (item, text)
