"""Every question of every sample, as the phones get it."""

import json
import re
from collections import Counter
from dataclasses import replace

import pytest

import id3
from id3.lesson.lesson import Lesson
from id3.room.console import console
from id3.room.lead import Asking
from id3.room.lecture import Lecture, showing_of
from id3.room.scene import Scene
from id3.samples import sample_lesson, samples
from tests.engine.tables import random_run
from tests.tables import syntax_run


def lecture_of(lesson, language="en"):
    return Lecture(showing_of(lesson, language, "ask_first"))


def scenes(lecture, most=40):
    for step in range(min(lecture.film.length, most)):
        for question in lecture.questions_from(step):
            if question.step.index == step:
                yield Scene(lecture, step, 0, Asking(0, question.topic, "open"), False)


def revealed(scene, answers):
    return replace(scene, asking=Asking(0, scene.question.topic, "revealed"), answers=Counter(answers))


def check_every_question(lecture):
    for scene in scenes(lecture):
        question = scene.question
        assert console(scene, [], 0, 0)["frame"]
        answers = [str(n) for n in range(len(question.options))]
        if question.is_number:
            answers = [
                f"{question.unit * number:.12f}" for number in (question.number, *question.wrong_numbers)
            ]
        shown = revealed(scene, answers)
        assert shown.tally.answered == len(answers)
        assert shown.tally.right >= 1
        assert all(map(shown.verdict_html, answers))
        assert "tally" in shown.news()["frame"]["panes"]["reply"]
        assert "tally" not in json.dumps(scene.news())


@pytest.mark.parametrize("name", samples())
def test_each_question_of_a_sample_can_be_asked_and_revealed(name):
    check_every_question(lecture_of(sample_lesson(name), "zh"))


@pytest.mark.parametrize("seed", range(25))
def test_so_can_those_of_any_table_with_any_options(seed):
    run = random_run(seed)
    check_every_question(lecture_of(Lesson(run.table, run.options)))


@pytest.mark.parametrize("name", ["watermelon", "watermelon_numeric", "lihang_regression"])
def test_a_question_does_not_show_its_number(name):
    """Unless an earlier line came to the same."""
    lecture, asked = lecture_of(sample_lesson(name)), 0
    for scene in scenes(lecture):
        question = scene.question
        if question.step.kind == "score":
            number, asked = question.written(question.line_of(question.sheet)), asked + 1
            text = re.sub("<.*?>", " ", "".join(scene.news()["frame"]["panes"].values()))
            assert number not in text or number == question.written(question.sheet.entropy)
    assert asked > 5


def test_before_a_class_a_leaf_opens_just_as_a_node_does():
    lecture = lecture_of(sample_lesson("marry"))
    leaf, node = (
        next(step for step in lecture.run.steps[1:] if step.kind == kind) for kind in ("leaf", "node")
    )

    def signs(step):
        scene = Scene(lecture, step.index, 0, None, False)
        frame = scene.news()["frame"]
        lit = re.findall('aria-current="step">(.*?)<', frame["panes"]["code"] + frame["panes"]["source"])
        return (
            frame["kind"],
            {pane for pane, text in frame["panes"].items() if text},
            lit,
            console(scene, [], 0, 0),
        )

    assert signs(leaf) == signs(node)
    assert lecture.frame(leaf.index, -1).kind == "leaf"


def test_a_split_offers_the_next_question_and_the_end_none():
    lecture = lecture_of(sample_lesson("marry"))
    split, end = (Scene(lecture, step, -1, None, False) for step in (6, 28))
    assert console(split, [], 0, 0)["offers"][0]["label"] == "Ask next step: stop or split"
    assert replace(split, asking=Asking(0, "", "open")).step_in_view == 7
    assert "frame" not in console(replace(end, asking=Asking(0, "", "open")), [], 0, 0)


def test_splitting_past_a_limit_is_named_as_that():
    lecture = lecture_of(replace(sample_lesson("marry"), options=id3.Options(max_depth=0)))
    (group,) = (each for each in revealed(next(scenes(lecture)), "0").tally.groups if each.count)
    assert group.why == "Split past a limit"


def test_a_tables_text_stays_text():
    for scene in scenes(lecture_of(Lesson(syntax_run('"><img src=x>').table))):
        shown = revealed(scene, "0")
        ended = console(replace(scene, ended=True), [shown.tally], 0, 0)
        assert "<img" not in json.dumps([scene.news(), shown.news(), shown.verdict_html("0"), ended])


def test_a_question_shows_all_that_its_answer_rests_on():
    def shown(topic, **options):
        lecture = lecture_of(replace(sample_lesson("marry"), options=id3.Options(**options)))
        return [each.posed.panes["working"] for each in scenes(lecture) if each.question.topic == topic]

    assert (
        "是否高 0.655, 是否上进 0.093. Their average is 0.268" in shown("feature", criterion="gain_ratio")[0]
    )
    assert "The depth limit is 1, and this node’s depth is 1" in shown("stop", max_depth=1)[1]
    assert shown("stop", min_gain=0.3) == []
