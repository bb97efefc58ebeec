"""Lines and grids as platforms hand them back, the teacher's decisions, and the feedback."""

import html
import io
import random
import re
import zipfile

import docx
import openpyxl
import pytest

import id3
from id3.explain.words import Words
from id3.lesson.lesson import Lesson
from id3.samples import sample_lesson
from id3.saving.archive import zipped
from id3.saving.spreadsheet import csv_bytes, xlsx_bytes
from id3.tutor.homework.assignment import assignment_bytes, load_assignment, make_assignment
from id3.tutor.homework.handouts import bundle, headers, key_answers
from id3.tutor.homework.line import check_of, head_of, template, tokens
from id3.tutor.homework.marking.collecting import collect
from id3.tutor.homework.marking.feedback import feedback_files
from id3.tutor.homework.marking.mark_class import Settled, mark_class
from id3.tutor.homework.posted import choices, class_page
from id3.tutor.homework.roster import Student, read_roster
from id3.tutor.setting.brief import Brief
from id3.tutor.setting.task import Item

ZH = Words("zh")
ROSTER = read_roster(
    "序号,学号,姓名,班级\n1,02027001,张三,一班\n2,02027002,李四,二班\n3,02027003,王五,二班".encode()
)
MADE = make_assignment(ROSTER.students(), Brief("loan"), "第 1 次", seed=1).with_others(*ROSTER.others())
FIRST, SECOND, THIRD = MADE.papers


def line(paper, check=True, made=MADE, **changes):
    answers = [changes.get(f"q{n}", text or "-") for n, text in enumerate(key_answers(made, paper), 1)]
    text = f"{head_of(paper)}{';'.join(answers)}#"
    return text + check_of(text.lower()).upper() * check


def scores(content, **settled):
    report = mark_class(
        MADE, content.encode() if isinstance(content, str) else content, settled=Settled(**settled)
    )
    return [result.score if result.has_total else result.status for result in report.results]


ROWS = [["姓名", "学号", "提交时间", f"请提交 {template(FIRST, 11)}"]]
ROWS += [[*each.student[::-1], "2027-01-04 10:00", f"老师好，{line(each)} 谢谢"] for each in MADE.papers]


def word_file(text):
    document, file = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph()
    for start in range(0, len(text), 7):  # Word cuts its text into runs where it likes.
        paragraph.add_run(text[start : start + 7])
    document.save(file)
    return file.getvalue()


def web_page(rows):
    cells = (
        "".join(f"<td>\n<p>{html.escape(cell).replace(';0', ';<wbr>0')}</p></td>" for cell in row)
        for row in rows
    )
    return "<html><table>" + "".join(f"<tr>{each}</tr>" for each in cells)


EXPORTS = {
    "csv": lambda: csv_bytes(ROWS),
    "gbk": lambda: "\r\n".join(map("\t".join, ROWS)).encode("gbk"),
    "utf-16": lambda: "\n".join(map("\t".join, ROWS)).encode("utf-16"),
    "xlsx": lambda: xlsx_bytes(
        {"说明": [["a", "b"], [1, 2]], "一班": ROWS[:2], "二班": [ROWS[0], *ROWS[2:]]}
    ),
    "a web page named xls": lambda: web_page(ROWS).encode("gbk"),
    "one long row": lambda: " ".join(map(line, MADE.papers)),
    "wrapped": lambda: "\n\n".join(re.sub("(.{23})", r"\1\n", line(each)) for each in MADE.papers),
    "typed in full width": lambda: "\n".join(
        line(each, False).replace(";", "； ").replace("#", "＃").replace("ID", "id") + "\n2027"
        for each in MADE.papers
    ),
    "docx": lambda: word_file("".join(map(line, MADE.papers))),
    "zip": lambda: zipped(
        {
            "作业/02027001张三.txt": line(FIRST).encode("gbk"),
            "作业/李四.zip": zipped({"答案.docx": word_file(line(SECOND))}),
            "作业/王五/onlinetext.html": f"<!DOCTYPE html><p>{line(THIRD)}</p>",
            "作业/王五/照片.jpg": b"\xff\xd8",
            "作业/坏的.docx": b"PK",
        }
    ),
}


@pytest.mark.parametrize("export", EXPORTS)
def test_lines_are_found_in_any_export(export):
    assert scores(EXPORTS[export]()) == [10, 10, 10]


def test_no_slip_in_copying_changes_a_mark():
    rng, right = random.Random(1), line(FIRST, q1="0.123")
    for _ in range(300):
        place = rng.randrange(len(right))
        slips = [
            right[:place],
            right[:place] + right[place + 1 :],
            right[:place] + rng.choice("0123456789;#") + right[place + 1 :],
        ]
        marked = scores(f"{rng.choice(slips)}\n{line(THIRD)}")
        assert marked[0] in (9, "damaged", "missing", "other_paper")
        assert marked[1] in ("missing", "other_paper")


def test_the_teacher_settles_a_changed_line_a_short_one_and_an_unreadable_cell():
    changed, short = line(FIRST, q1="0.123").replace("0.123", "0.124"), line(SECOND, False).replace(";-", "")
    content = "\n".join([changed, short, line(THIRD, False, q1="大概吧")])
    assert scores(content) == ["damaged", "damaged", "unreadable"]
    first, second, third = mark_class(MADE, content.encode()).queries
    readings = {first.key: first.text, second.key: second.text, third.key: "还是看不懂"}
    assert scores(content, readings=readings) == [9, "damaged", "unreadable"]
    readings |= {second.key: line(SECOND).split("#")[3], third.key: key_answers(MADE, THIRD)[0]}
    assert scores(content, readings=readings) == [9, 10, 10]
    assert scores(content, readings=readings | {third.key: "-"})[2] == 9


@pytest.mark.parametrize(
    ("early", "late"),
    [
        ("2027/1/4 9:05:00", "2027/1/4 10:01:00"),
        ("2027年1月9日 23:00", "2027年1月10日 08:00"),
        ("2027年01月5日 星期二 09:00", "2027年01月5日 星期二 10:00"),
        ("2027/1/4 上午11:00:00", "2027/1/4 下午1:00:00"),
        ("01-05 09:00", "01-06 08:00"),
        (
            "2027-01-01 00:00 2027-01-04 09:00 2027-01-09 09:00",
            "2027-01-01 00:00 2027-01-04 10:00 2027-01-08 09:00",
        ),
        ("4 January 2027  11:15 AM", "4 January 2027  1:15 PM"),
    ],
)
def test_of_repeated_submissions_the_latest_is_marked_when_the_teacher_says_so(early, late):
    lines = [[late, line(FIRST)], [early, line(FIRST, q1="0.1")], [early, line(SECOND)], [late, line(SECOND)]]
    grid = [
        ["学号", "时间", *headers(MADE, ZH)],
        *([row[1].split("#")[1], row[0], *row[1].split("#")[3].split(";")] for row in lines),
    ]
    for content in (csv_bytes(lines), csv_bytes(grid)):
        assert scores(content)[:2] == ["repeated", 10]
        assert scores(content, latest=True)[:2] == [10, 10]
    assert (
        scores(csv_bytes(row[1:] for row in lines), latest=True)[0] == 9
    )  # With no times, the last in the file.


def test_a_line_from_a_classmates_paper_earns_nothing_and_costs_the_classmate_nothing():
    rows = [[FIRST.student.number, line(FIRST)], [SECOND.student.number, line(FIRST, q1="0.1")]]
    assert scores(csv_bytes(rows), latest=True) == [10, "other_paper", "missing"]


@pytest.mark.parametrize(
    "title",
    [
        "{m}、Q{n} 结点1 熵",
        "Response {n}",
        "第{n}题",
        "Q{m}_Q{n}",
        "1、填空题—填空{n}",
        "{m}. 请填写第一个结点的结果",
        "问题 {n}",
    ],
)
def test_a_forms_columns_are_matched_to_the_items_in_sight(title):
    titles = [title.format(n=n, m=n + 2) for n in range(1, 12)]
    rows = [
        [7, *each.student[::-1], *(text or "(空)" for text in key_answers(MADE, each))]
        for each in MADE.papers
    ]
    content = csv_bytes([["序号", "1、你的姓名", "2、你的学号", *titles], *rows])
    assert scores(content) == [10, 10, 10]
    assert collect(MADE, content).columns == ["2、你的学号", *titles]
    with pytest.raises(id3.InputError, match="Q1 to Q11"):
        collect(
            MADE,
            csv_bytes([["序号", "1、你的姓名", "2、你的学号", *titles[:-1]], *(row[:-1] for row in rows)]),
        )


def test_moodles_questions_and_right_answers_are_not_taken_for_responses():
    titles = [f"{kind} {n}" for n in range(1, 12) for kind in ("Question", "Response", "Right answer")]
    rows = [
        [each.student.number, *(cell for text in key_answers(MADE, each) for cell in ("?", text or "-", "*"))]
        for each in MADE.papers
    ]
    assert scores(csv_bytes([["ID number", *titles], *rows])) == [10, 10, 10]


def test_a_zip_with_no_line_or_past_its_limits_is_refused():
    for files, why in (
        ({"a.txt": "hello"}, "No line"),
        ({"a.txt": bytes(70 * 2**20)}, "MB"),
        (dict.fromkeys(map(str, range(5001)), ""), "5,000 files"),
    ):
        with pytest.raises(id3.InputError, match=why):
            collect(MADE, zipped(files))


def test_the_file_for_the_class_has_no_key_and_no_name_even_where_the_roster_has_only_names():
    by_name = make_assignment([Student("张三"), Student("Li Si")], Brief("loan"), seed=1)
    for made in (MADE, by_name):
        page = class_page(made)
        assert not re.search("张三|Li Si|lisi|一班", page)
        numbers = {text for each in made.papers for text in key_answers(made, each) if text[:2] == "0."}
        assert not [text for text in numbers if text in page]
    content = "\n".join(line(each, made=by_name) for each in by_name.papers).encode()
    assert [result.score for result in mark_class(by_name, content).results] == [10, 10]


def test_the_marks_keep_the_rosters_columns_and_each_file_is_one_students_own():
    entropy = f"{float(key_answers(MADE, SECOND)[0]) * 0.6931:.3f}"
    content = f"{line(FIRST)}\n{line(SECOND, False, q1=entropy, q2='-', q3='<b>为0.9')}".encode()
    report = mark_class(load_assignment(assignment_bytes(MADE)), content)
    rows = list(openpyxl.load_workbook(io.BytesIO(report.spreadsheet(ZH)))["成绩"].values)
    assert [row[-1] for row in rows] == ["班级", "一班", "二班", "二班"]
    assert [row[-2] for row in rows[:2]] == ["评语", "全部正确。"]
    assert re.fullmatch("Q1：用了自然对数 ln。.* Q2：未作答。 Q3：.*", rows[2][-2])
    feedback, given = (zipfile.ZipFile(io.BytesIO(each)) for each in (feedback_files(report), bundle(MADE)))
    assert feedback.namelist() == ["02027001.html", "02027002.html"]
    for page in (feedback.read("02027002.html").decode(), given.read("每人一份/02027002.html").decode()):
        assert "李四" in page
        assert not re.search(f"张三|王五|02027001|{FIRST.code}|<b>为", page)
    assert (
        f"<td>{entropy}</td><td>{key_answers(MADE, SECOND)[0]}</td><td>✗ 答案不对：用了自然对数 ln"
        in feedback.read("02027002.html").decode()
    )


def test_a_grid_is_matched_by_name_rather_than_by_its_row_numbers():
    made = make_assignment([Student("1", "张三"), Student("2", "李四")], Brief("loan"), seed=1)
    rows = [[n, each.student.name, *key_answers(made, each)] for n, each in enumerate(made.papers[::-1], 1)]
    report = mark_class(made, csv_bytes([["序号", "1、姓名", *headers(made, ZH)], *rows]))
    assert [result.score for result in report.results] == [10, 10]


@pytest.mark.parametrize("who", ["李四", "2027002", "02027002"])
def test_a_row_says_whose_it_is_by_a_name_or_a_number_even_above_a_line_break(who):
    rows = [[FIRST.student.name, line(FIRST)], [who, f"老师好\n{line(FIRST, q1='0.1')}"]]
    assert scores(csv_bytes(rows), latest=True) == [10, "other_paper", "missing"]


def test_what_stands_beside_every_line_is_nobodys():
    in_a_folder = zipped({f"作业_02027002/{n}.txt": line(each) for n, each in enumerate(MADE.papers)})
    paragraphs = "".join(f"<p>{each.student.number}</p><p>{line(each)}</p>" for each in MADE.papers)
    one_row = ",".join(f'"{each.student.number}","{line(each)}"' for each in MADE.papers)
    for content in (in_a_folder, f"<html><table><tr><td>课程</td></tr></table>{paragraphs}", one_row):
        assert scores(content) == [10, 10, 10]


def test_a_line_pasted_into_a_grid_leaves_the_other_rows_their_marks():
    rows = [[each.student.number, *key_answers(MADE, each)] for each in MADE.papers]
    rows[1][1:] = [line(SECOND), *[""] * 10]
    assert scores(csv_bytes([["学号", *headers(MADE, ZH)], *rows])) == [10, 10, 10]


@pytest.mark.parametrize(
    "values", [("<=30", "31..40", ">=5k"), ("*", "**", "-"), ("C", "C#", "8:00"), ("a b", "ab", "a,b")]
)
def test_any_value_can_be_picked_on_the_form(values):
    frame = sample_lesson("play_tennis").table.to_frame()
    frame["Outlook"] = frame["Outlook"].map(dict(zip(frame["Outlook"].unique(), values, strict=True)))
    made = make_assignment(
        [Student(str(n)) for n in range(20)], Brief(Lesson(id3.Table.from_frame(frame))), seed=1
    )
    place = made.items.index(Item(2, "branch"))
    offered = {choice: token for token, choice in tokens(choices(made, made.items[place])).items()}
    picked = [
        offered[f"{each.run.tree.root.feature} = {key_answers(made, each)[place]}"] for each in made.papers
    ]
    lines = (
        line(each, made=made, **{f"q{place + 1}": token})
        for each, token in zip(made.papers, picked, strict=True)
    )
    assert {result.score for result in mark_class(made, "\n".join(lines).encode()).results} == {12}
