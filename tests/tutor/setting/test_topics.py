"""Homework on each topic, from our themes and from a teacher's table, against a working by hand."""

import json
from functools import cache

import pandas as pd
import pytest

import id3
from id3.lesson.lesson import Lesson
from id3.samples import sample_lesson
from id3.tutor.homework.assignment import assignment_bytes, load_assignment, make_assignment
from id3.tutor.homework.handouts import key_answers
from id3.tutor.homework.marking.mark_node import Scheme
from id3.tutor.homework.marking.mark_paper import mark_paper
from id3.tutor.homework.roster import Student
from id3.tutor.setting.brief import Brief
from id3.tutor.setting.task import TOPICS, Item, mixed_children
from tests.tutor.setting.solving import solved, two_ways, written

STUDENTS = [Student(str(n)) for n in range(15)]


@cache
def homework(topic, source="loan"):
    own = sample_lesson("watermelon_numeric" if topic == "cut" else "watermelon")
    return make_assignment(
        STUDENTS, Brief(own if source == "own" else source, "medium", "zh", topic, "zhou"), seed=1
    )


def lost(paper, answers, scheme=None):
    marks = mark_paper(paper, answers, scheme or Scheme()).marks
    return {item: mark for item, mark in marks.items() if not mark.earned and mark.outcome != "not_asked"}


@pytest.mark.parametrize("source", ["loan", "own"])
@pytest.mark.parametrize("topic", TOPICS)
def test_a_working_by_hand_and_the_key_earn_every_mark_and_each_wrong_cell_loses_its_own(topic, source):
    made = load_assignment(assignment_bytes(homework(topic, source)))
    assert (made.task, made.notation) == (homework(topic, source).task, "zhou")
    assert len({paper.code for paper in made.papers}) == len(STUDENTS)
    for paper in made.papers:
        answers = written(solved(made.task, paper.table))
        assert not lost(paper, answers)
        assert not lost(paper, dict(zip(made.items, key_answers(made, paper), strict=True)))
        for item in (item for item in answers if answers[item]):
            other = {"verdict": "保留" if answers[item] == "剪枝" else "剪枝", "cut": "-7"}.get(
                item.asks, "0.0789"
            )
            if item.asks == "feature":
                other = next(name for name in paper.table.names if name != answers[item])
            if item.asks != "branch" and not answers[item].startswith(("0.07", "0.08")):
                assert list(lost(paper, answers | {item: other}, Scheme(follow_through=False))) == [item]


@pytest.mark.parametrize("topic", ["gain_ratio", "gini"])
def test_another_criterions_mistakes_are_named_and_its_own_best_figure_is_followed(topic):
    made, named = homework(topic), set()
    for paper in made.papers:
        answers = written(solved(made.task, paper.table))
        by_gain = written(solved(homework("gain").task, paper.table))
        named |= {
            name
            for mark in lost(paper, answers | {each: by_gain[each] for each in made.items[:5]}).values()
            for name in mark.mistakes
        }
        loser = next(name for name in paper.table.names if name != answers[Item(1, "feature")])
        slipped = {
            Item(1, "gain", loser): "0.0001" if topic == "gini" else "0.9991",
            Item(1, "feature"): loser,
        }
        assert [item for item in lost(paper, answers | slipped) if item.node == 1] == [Item(1, "gain", loser)]
    assert ("entropy_for_gini" if topic == "gini" else "gain_for_ratio") in named


def test_a_threshold_may_be_anywhere_between_its_rows_and_a_wrong_one_is_followed():
    made = homework("cut")
    for paper in made.papers:
        name, answers = paper.table.names[0], solved(made.task, paper.table)
        cut, gain = Item(1, "cut", name), Item(1, "gain", name)
        assert not lost(paper, written(answers) | {cut: f"{name} ≤ {answers[cut] - 0.5}"})
        other = next(
            n
            for n, (each, _) in enumerate(two_ways(paper.table.to_frame().to_dict("records"), name))
            if each != answers[cut]
        )
        step = paper.run.steps[1]
        own = {cut: step.cut_at(other).value, gain: f"{step.candidate.cut_scores[other]:.3f}"}
        assert list(lost(paper, written(answers) | own)) == [cut]
        assert lost(paper, written(answers) | {cut: "中间"})[cut].outcome == "unreadable"


def test_in_pruning_a_verdict_follows_the_students_own_accuracies_in_any_spelling():
    made = homework("pruning")
    for paper in made.papers:
        exact = solved(made.task, paper.table)
        for spelling in (
            lambda each: f"{round(7 * each)}/7",
            "{:.1%}".format,
            lambda each: f"{100 * each:.1f}",
        ):
            spelt = {item: spelling(exact[item]) for item in exact if item.asks == "accuracy"}
            assert not lost(paper, written(exact) | spelt)
        accuracy, verdict = Item(2, "accuracy"), Item(2, "verdict")
        slipped = {accuracy: "0.01", verdict: "keep"} if exact[verdict] else {accuracy: "1.0", verdict: "剪"}
        if max(exact[each] for each in exact if each.asks == "accuracy") < 1:
            assert list(lost(paper, written(exact) | slipped)) == [accuracy]
        assert lost(paper, written(exact) | {verdict: "也许"})[verdict].outcome == "unreadable"


def test_of_two_mixed_branches_the_smaller_is_a_wrong_answer():
    made, tried = homework("gain", "own"), 0
    for paper in made.papers:
        for smaller in mixed_children(paper.run.tree.root)[1:]:
            answers, tried = (
                written(solved(made.task, paper.table)) | {Item(2, "branch"): smaller.path[-1]},
                tried + 1,
            )
            assert {item: mark.mistakes for item, mark in lost(paper, answers).items()} == {
                Item(2, "branch"): ()
            }
    assert tried


@pytest.mark.parametrize(
    ("sample", "topic", "why"),
    [
        ("lihang_regression", "gain", "2 to 4 classes"),
        ("buys_counts", "gain", "no column of counts"),
        ("marry", "cut", "no numeric feature"),
        ("iris", "gini", "two categorical features"),
        ("fish", "gain", "at least 6 rows"),
    ],
)
def test_a_table_that_cannot_make_problems_is_refused_with_the_cause(sample, topic, why):
    with pytest.raises(id3.InputError, match=why):
        make_assignment(STUDENTS, Brief(sample_lesson(sample), topic=topic))


def test_a_table_that_runs_dry_says_so():
    table = id3.Table.from_frame(
        pd.DataFrame({"A": list("pppqqq"), "B": list("rsrsrs"), "y": list("aaabbb")})
    )
    with pytest.raises(id3.InputError, match=r"Only \d+ problems"):
        make_assignment([Student(str(n)) for n in range(500)], Brief(Lesson(table)), seed=1)


@pytest.mark.parametrize(
    "change", [{"topic": "cut"}, {"topic": "pruning"}, {"depth": 4}, {"others": ["班级"]}]
)
def test_a_file_whose_parts_do_not_fit_is_refused(change):
    with pytest.raises(id3.InputError):
        load_assignment(json.dumps(json.loads(assignment_bytes(homework("gini"))) | change).encode())
