import io
import json
import random
import zipfile
from math import log

import openpyxl
import pytest

import id3
from id3.explain.words import Words
from id3.saving.spreadsheet import csv_bytes
from id3.tutor.generator import DIFFICULTIES, THEMES
from id3.tutor.homework.assignment import assignment_bytes, load_assignment, make_assignment
from id3.tutor.homework.handouts import bundle, headers, key_answers
from id3.tutor.homework.marking.mark_class import mark_class
from id3.tutor.homework.marking.mark_node import Scheme
from id3.tutor.homework.roster import Student
from id3.tutor.setting.brief import Brief
from id3.tutor.setting.task import Item
from tests.tutor.by_hand import MISTAKES, cases_of, worked

EN = Words()
STUDENTS = [Student(f"{n:04}", f"Student {n}") for n in range(1, 31)]
HARD = make_assignment(STUDENTS, Brief("sport", "hard", "en"), seed=1)


@pytest.mark.parametrize(("theme", "difficulty"), list(zip(THEMES, [*DIFFICULTIES, "easy"], strict=True)))
def test_tables_differ_but_are_equally_hard(theme, difficulty):
    level, papers = (
        DIFFICULTIES[difficulty],
        make_assignment(STUDENTS, Brief(theme, difficulty, "zh"), seed=2).papers,
    )
    frames = [paper.table.to_frame() for paper in papers]
    assert len({tuple(sorted(frame.itertuples(index=False))) for frame in frames}) == len(STUDENTS)
    for frame in frames:
        tree = id3.grow(frame).tree
        splits = [sorted(node.scores.values()) for node in tree.nodes() if not node.is_leaf]
        assert (frame.shape, tree.depth, len(splits)) == (
            (level.rows, level.features + 1),
            level.depth,
            level.depth,
        )
        assert all(gains[-1] - gains[-2] >= 0.05 for gains in splits)


def test_the_download_is_filled_in_and_marked_from_its_own_files():
    archive = zipfile.ZipFile(io.BytesIO(bundle(HARD)))
    sheets, keys = (archive.read(name).decode() for name in ("sheets.html", "keys.html"))
    assert sheets.count('class="paper"') == keys.count("<svg") == len(STUDENTS)
    assert "0." not in sheets.split("</style>")[1]
    book = openpyxl.load_workbook(io.BytesIO(archive.read("answers.xlsx")))
    for row, paper in enumerate(HARD.papers, 2):
        for column, text in enumerate(worked(HARD, paper).values(), 4):
            book.active.cell(row, column, float(text) if text[:1].isdigit() else text)
    book.save(filled := io.BytesIO())
    marked = mark_class(load_assignment(archive.read("assignment.json")), filled.getvalue())
    assert marked.problems == []
    exported = list(openpyxl.load_workbook(io.BytesIO(marked.spreadsheet(EN)))["Marks"].values)
    assert [row[:4] for row in exported[1:]] == [(*student, 17, 17) for student in STUDENTS]


def test_the_key_is_what_working_by_hand_gives():
    def read(answers):
        return [float(text) if text.lstrip("-")[:1].isdigit() else text for text in answers]

    for paper in HARD.papers:
        assert read(key_answers(HARD, paper)) == pytest.approx(read(worked(HARD, paper).values()), abs=0.002)


def test_what_cannot_be_marked_is_listed_and_has_no_score():
    def line(n, number=None, code=None, **changes):
        paper = HARD.papers[n]
        answers = [changes.get(f"q{q}", text) for q, text in enumerate(key_answers(HARD, paper), 1)]
        return [number or paper.student.number, code or paper.code, *answers]

    lines = [
        line(0, "1"),
        line(1),
        line(1, q1="0.1"),
        line(2, q1="2027-02-03"),
        line(3, "9999"),
        line(4, code="P00000"),
        line(5, q1="0.693"),
    ]
    book = mark_class(HARD, csv_bytes([["Student number", "Paper", *headers(HARD, EN)], *lines]))
    assert [(row[0], row[2]) for row in book.rows(EN)[1:7]] == [
        ("0001", 17),
        ("0002", ""),
        ("0003", ""),
        ("0004", ""),
        ("0005", ""),
        ("0006", 16),
    ]
    assert [note.key.split(".")[1] for note in book.problems[:5]] == [
        "unknown",
        "repeated",
        "unreadable",
        "missing",
        "other_paper",
    ]
    assert book.rows(EN)[6][4].startswith("Q1 Node 1 entropy: ")


def test_another_assignments_spreadsheet_and_a_newer_file_are_refused():
    easy = make_assignment(STUDENTS[:2], Brief("loan", "easy", "en"), seed=1)
    with pytest.raises(id3.InputError, match="Q1 to Q11"):
        mark_class(
            easy, csv_bytes([["id", *headers(HARD, EN)], ["0001", *key_answers(HARD, HARD.papers[0])]])
        )
    with pytest.raises(id3.InputError, match="newer"):
        load_assignment(json.dumps(json.loads(assignment_bytes(easy)) | {"version": 3}).encode())


def line_of(paper, **changes):
    answers = [changes.get(f"q{q}", text) for q, text in enumerate(key_answers(HARD, paper), 1)]
    return [paper.student.number, *answers]


def test_the_export_says_how_each_cell_was_marked_and_by_what_rules():
    first, second = HARD.papers[:2]
    in_ln = {f"q{q}": f"{float(text) * log(2):.3f}" for q, text in enumerate(key_answers(HARD, first)[:5], 1)}
    near = f"{float(key_answers(HARD, second)[0]) + 0.003:.3f}"
    sheet = csv_bytes([["学号", *headers(HARD, EN)], line_of(first, **in_ln), line_of(second, q1=near)])
    book = openpyxl.load_workbook(io.BytesIO(mark_class(HARD, sheet).spreadsheet(EN)))
    assert [row[2:4] for row in list(book["By question"].values)[1:3]] == [
        ("wrong: Used ln", "wrong method, already charged at this node: Used ln"),
        ("close, with too few decimals", "right"),
    ]
    assert "within 0.002" in book["Rules"]["A2"].value
    totals = [
        [result.score for result in mark_class(HARD, sheet, scheme).results[:2]]
        for scheme in (Scheme(), Scheme(follow_through=False), Scheme(tolerance=0.005))
    ]
    assert totals == [[16, 16], [12, 16], [16, 17]]


def test_students_are_found_by_their_numbers_not_by_a_row_count_or_a_phone():
    lines = [[n, f"1390000{n}123", *line_of(paper)] for n, paper in enumerate(HARD.papers[::-1], 1)]
    book = mark_class(HARD, csv_bytes([["序号", "联系电话", "学生学号", *headers(HARD, EN)], *lines]))
    assert {result.score for result in book.results} == {17}


def test_a_student_whose_own_tree_ends_early_is_listed_with_a_total():
    paper, taken, answers = next(
        (paper, name, answers)
        for paper in HARD.papers
        for name in paper.table.names[:-1]
        for second in paper.table.names[:-1]
        if name != second and (answers := worked(HARD, paper, taking=[name, second]))[Item(2, "feature")]
        if not answers[Item(3, "entropy")]
    )
    book = mark_class(
        HARD, csv_bytes([["id", *headers(HARD, EN)], [paper.student.number, *answers.values()]])
    )
    (row,) = (row for row in book.rows(EN) if row[0] == paper.student.number)
    assert (row[2] <= 11, row[3], row[5]) == (True, 17, "marked; please look"), taken
    assert "the tree ends before node 3" in "".join(note.text("en") for note in book.problems)


def test_a_late_student_changes_nobody_elses_table():
    more = make_assignment([Student("9"), *STUDENTS[1:]], Brief("sport", "hard", "en"), seed=1, earlier=HARD)
    assert [paper.code for paper in more.papers[1:]] == [paper.code for paper in HARD.papers[1:]]
    assert len({tuple(key_answers(more, paper)) for paper in more.papers}) == len(STUDENTS)


def test_the_largest_class_gets_a_thousand_easy_keys():
    easy = make_assignment([Student(str(n)) for n in range(1000)], Brief("marry", "easy", "zh"), seed=3)
    assert len({tuple(key_answers(easy, paper)) for paper in easy.papers}) == 1000


@pytest.mark.parametrize("difficulty", DIFFICULTIES)
def test_no_known_mistake_passes_on_any_paper(difficulty):
    for paper in make_assignment(STUDENTS, Brief("melon", difficulty, "en"), seed=4).papers:
        cases = list(cases_of(paper.table, 99, random.Random(0), criterion="gain"))
        assert len(cases) == {"easy": 7, "medium": 9, "hard": 12}[difficulty]
        for case in cases:
            changed = {name: case.lines(name)[case.asked] for name in MISTAKES[case.asked]}
            changed = {name: value for name, value in changed.items() if abs(value - case.exact) > 1e-9}
            assert {"ln", "log10", "sign"} <= changed.keys()
            assert not any(case.allows(f"{value:.3f}") for value in changed.values())


def test_the_whole_download_serves_as_the_assignment_file():
    assert assignment_bytes(load_assignment(bundle(HARD))) == assignment_bytes(HARD)
    with pytest.raises(id3.InputError, match="no assignment file"):
        load_assignment(b"PK, and then nothing")
