import io
import json
import zipfile
from math import log

import openpyxl
import pytest

import id3
from id3.explain.words import Words
from id3.saving.spreadsheet import csv_bytes
from id3.tutor.assignment import Item, assignment_bytes, load_assignment, make_assignment
from id3.tutor.generator import DIFFICULTIES, THEMES
from id3.tutor.gradebook import mark_class
from id3.tutor.handouts import bundle, headers, key_answers
from id3.tutor.marking import Marker
from id3.tutor.roster import Student, read_roster

EN = Words()
STUDENTS = [Student(f"{n:04}", f"Student {n}") for n in range(1, 31)]
HARD = make_assignment(STUDENTS, "sport", "hard", "en", seed=1)


@pytest.mark.parametrize(
    ("text", "students"),
    [
        ("007,张三\n012,李四", [("007", "张三"), ("012", "李四")]),
        ("点名册\n序号,姓名,班级,学号\n1,张三,1班,007\n2,李四,1班,012", [("007", "张三"), ("012", "李四")]),
        ("1 20270001 张三\n2 20270002 李四", [("20270001", "张三"), ("20270002", "李四")]),
        ("Li Ming\nLi Hua", [("Li Ming", ""), ("Li Hua", "")]),
        ("ID,学号,姓名\n1,007,张三\n2,012,李四", [("007", "张三"), ("012", "李四")]),
        (
            "001 Ann Lee\n002 Bob de Vries\n003 Cy",
            [("001", "Ann Lee"), ("002", "Bob de Vries"), ("003", "Cy")],
        ),
        ("张三、李四", [("张三", ""), ("李四", "")]),
        ("010,生10\n011,生11", [("010", "生10"), ("011", "生11")]),
        ("007", [("007", "")]),
    ],
)
def test_rosters_as_people_keep_them(text, students):
    assert read_roster(text.encode()) == students


def test_a_repeated_number_is_refused_with_its_lines():
    with pytest.raises(id3.InputError, match="lines 1, 3"):
        read_roster(b"01,A\n02,B\n01,C")


@pytest.mark.parametrize(("theme", "difficulty"), list(zip(THEMES, [*DIFFICULTIES, "easy"], strict=True)))
def test_tables_differ_but_are_equally_hard(theme, difficulty):
    level, papers = (
        DIFFICULTIES[difficulty],
        make_assignment(STUDENTS, theme, difficulty, "zh", seed=2).papers,
    )
    frames = [paper.table.to_frame() for paper in papers]
    assert len({frozenset(frame.itertuples(index=False)) for frame in frames}) == len(STUDENTS)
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
        for column, text in enumerate(key_answers(HARD, paper), 4):
            book.active.cell(row, column, float(text) if text[:1].isdigit() else text)
    book.save(filled := io.BytesIO())
    marked = mark_class(load_assignment(archive.read("assignment.json")), filled.getvalue())
    assert marked.problems == []
    exported = list(openpyxl.load_workbook(io.BytesIO(marked.spreadsheet(EN)))["Marks"].values)
    assert [row[:4] for row in exported[1:]] == [(*student, 17, 17) for student in STUDENTS]


def lost(paper, answers):
    marks = Marker(paper, answers).mark_all()
    return [
        (item, mark.mistakes)
        for item, mark in marks.items()
        if mark.outcome in ("wrong", "blank", "unreadable")
    ]


def key_of(paper):
    return dict(zip(HARD.items, key_answers(HARD, paper), strict=True))


@pytest.mark.parametrize("paper", HARD.papers[:12], ids=lambda paper: paper.code)
def test_one_slip_costs_once(paper):
    key = key_of(paper)
    numbers = {item: float(text) for item, text in key.items() if text[:1].isdigit()}
    with_ln = key | {item: f"{value * log(2):.3f}" for item, value in numbers.items()}
    assert lost(paper, with_ln) == [(Item(1, "entropy"), ("ln",))]

    wrong_entropy = key | {item: f"{value + 0.111:.3f}" for item, value in numbers.items() if item.node == 1}
    assert [item for item, _ in lost(paper, wrong_entropy)] == [Item(1, "entropy")]

    # One gain comes out far too large, and the student carries on rightly from the feature that it favours.
    favoured = min(paper.run.tree.root.scores, key=paper.run.tree.root.scores.get)
    run = id3.grow(paper.table, choices={(): favoured})
    own, node = dict.fromkeys(key, ""), run.tree.root
    for number in (1, 2, 3):
        if node:
            own[Item(number, "entropy")], own[Item(number, "feature")] = (
                f"{run.impurity[node.index]:.3f}",
                node.feature,
            )
            own |= {Item(number, "gain", name): f"{gain:.3f}" for name, gain in node.scores.items()}
            own |= {Item(number, "branch"): node.path[-1]} if number > 1 else {}
            node = next((child for child in reversed(node.children.values()) if not child.is_leaf), None)
    own[Item(1, "gain", favoured)] = "1.9"
    assert [item for item, _ in lost(paper, own)] == [Item(1, "gain", favoured)]


def test_unrelated_errors_each_cost():
    paper = HARD.papers[0]
    answers = key_of(paper) | {Item(1, "entropy"): "1.77", Item(2, "entropy"): "1.55", Item(3, "feature"): ""}
    assert len(lost(paper, answers)) == 3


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
    easy = make_assignment(STUDENTS[:2], "loan", "easy", "en", seed=1)
    with pytest.raises(id3.InputError, match="Q1 to Q11"):
        mark_class(
            easy, csv_bytes([["id", *headers(HARD, EN)], ["0001", *key_answers(HARD, HARD.papers[0])]])
        )
    with pytest.raises(id3.InputError, match="newer"):
        load_assignment(json.dumps(json.loads(assignment_bytes(easy)) | {"version": 2}).encode())


@pytest.mark.parametrize("filler", ["", "0", "1"])
def test_no_work_earns_no_follow_through(filler):
    for paper in HARD.papers:
        names = paper.table.names
        answers = {
            item: {"feature": names[item.node - 1], "branch": ""}.get(item.asks, filler)
            for item in HARD.items
        }
        marks = Marker(paper, answers).mark_all()
        assert [
            item for item, mark in marks.items() if mark.outcome == "carried" and item.asks != "feature"
        ] == []


def test_the_whole_download_serves_as_the_assignment_file():
    assert assignment_bytes(load_assignment(bundle(HARD))) == assignment_bytes(HARD)
    with pytest.raises(id3.InputError, match="no assignment file"):
        load_assignment(b"PK, and then nothing")
