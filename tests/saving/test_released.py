"""Files as each released format version wrote them. Never make these again: add files for a new version."""

from pathlib import Path

import id3
from id3.engine.grow import grow_table
from id3.saving.lesson import load_lesson
from id3.saving.link import open_link
from id3.tutor.homework.assignment import load_assignment
from id3.tutor.homework.marking.mark_class import mark_class

FOLDER = Path(__file__).with_name("released")


def test_tree_1():
    branches = {
        "清晰": {"密度": {"<= 0.3815": "否", "> 0.3815": "是"}},
        "稍糊": {"触感": {"硬滑": "否", "软粘": "是"}},
    }
    assert id3.load(FOLDER / "tree-1.json").to_dict() == {"纹理": {**branches, "模糊": "否"}}


def test_lesson_1():
    lesson, step = load_lesson(FOLDER / "lesson-1.json")
    run = grow_table(lesson.table, lesson.options)
    assert (run.tree.root.feature, run.tree.leaf_count, run.steps[step].kind, lesson.notation) == (
        "脐部",
        7,
        "choose",
        "zhou",
    )


def test_link_1():
    lesson, step = open_link((FOLDER / "link-1.txt").read_text().strip().partition("?lesson=")[2])
    assert round(grow_table(lesson.table, lesson.options).steps[step].candidate.gain, 3) == 0.655


def test_assignment_1():
    (result,) = mark_class(load_assignment(FOLDER / "assignment-1.json"), FOLDER / "answers-1.csv").results
    assert (result.paper.student.number, result.score, result.out_of) == ("007", 10, 10)


def test_lesson_2_and_tree_3():
    lesson, _ = load_lesson(FOLDER / "lesson-2.json")
    for tree in (grow_table(lesson.table, lesson.options).tree, id3.load(FOLDER / "tree-3.json")):
        assert (tree.to_dict(), tree.root.weight) == ({"x": {"<= 2.5": 4.5625, "> 2.5": 9.0}}, 8)


def test_assignment_2_and_its_line():
    (result,) = mark_class(load_assignment(FOLDER / "assignment-2.json"), FOLDER / "line-2.txt").results
    assert (result.paper.others, result.score, result.out_of) == (("一班",), 5, 5)
