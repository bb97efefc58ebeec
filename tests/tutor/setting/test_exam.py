import io
import re
import zipfile
from math import log2

import pytest

from id3.explain.blocks import Grid
from id3.samples import same_cells, sample_lesson
from id3.tutor.setting.brief import Brief
from id3.tutor.setting.exam import exam_files, key, logarithms, make_exam, points, question_paper
from id3.tutor.setting.fairness import effort
from id3.tutor.setting.sheet import worked
from id3.tutor.setting.task import TOPICS
from id3.writing.to_text import plain_text
from tests.office.files import body, faults, text

OWN = {"cut": "watermelon_numeric", "pruning": "watermelon_split"}


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize("topic", TOPICS)
def test_two_papers_are_as_hard_as_each_other_and_have_the_logarithms_that_their_keys_use(topic, own):
    source = sample_lesson(OWN.get(topic, "watermelon")) if own else "sport"
    exam = make_exam(Brief(source, "medium", "zh", topic, "zhou"), seed=3)
    (one, other), task, words = exam.papers.values(), exam.task, exam.words
    assert (one.table.names, len(one.table)) == (other.table.names, len(other.table))
    assert sum(points(exam, one).values()) == sum(points(exam, other).values())
    assert abs(effort(one, task) - effort(other, task)) <= 1
    assert task.key(one, words) != task.key(other, words)
    for letter, run in exam.papers.items():
        grids = [each for each in logarithms(run, task, words) if isinstance(each, Grid)]
        given = {
            int(n): float(log)
            for each in grids
            for n, log in zip(each.header[1:], each.rows[0][1:], strict=True)
        }
        used = {
            int(n)
            for pair in re.findall(r"log2 (\d+)/(\d+)", plain_text(worked(run, task, words), words))
            for n in pair
        }
        assert {n for n in used if log2(n) % 1} <= given.keys()
        assert all(abs(log - log2(n)) < 6e-5 for n, log in given.items())
        assert bool(given) == (topic not in ("gini", "pruning"))
        asked = plain_text(question_paper(exam, letter, "T"), words).replace(
            plain_text(grids, words).strip(), ""
        )
        assert topic == "cut" or not re.search(r"\b0\.\d{3}\b|%", asked)


def test_paper_a_is_the_teachers_table_with_the_books_answers_in_the_books_notation(tmp_path):
    exam = make_exam(Brief(lesson := sample_lesson("watermelon"), notation="zhou"), seed=1)
    assert same_cells(exam.papers["A"].table, lesson.table)
    said = plain_text(key(exam, "A", "期中"), exam.words)
    assert all(
        each in said
        for each in ("Ent(D)", "0.381", "0.264 用了自然对数 ln", "“根蒂”、“脐部”和“触感”并列", "共 31 分")
    )
    archive = zipfile.ZipFile(io.BytesIO(exam_files(exam, "期中/一")))
    assert archive.namelist() == [f"期中_一（{n} 卷）{part}.docx" for n in "AB" for part in ("", "参考答案")]
    paper, answers = (archive.read(name) for name in archive.namelist()[:2])
    assert "0.381" in text(body(answers))
    assert "0.381" not in text(body(paper))
    assert faults(paper, tmp_path / "a.docx") == []


def test_the_books_pruning_is_paper_a():
    exam = make_exam(Brief(sample_lesson("watermelon_split"), topic="pruning"), seed=1)
    answers = list(exam.task.key(exam.papers["A"], exam.words).values())
    assert answers[:3] == ["3/7 = 42.9%", "4/7 = 57.1%", "剪枝"]
    assert "5/7 = 71.4%" in answers
