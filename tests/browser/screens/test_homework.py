"""Setting and marking."""

import io
import zipfile

import openpyxl
from playwright.sync_api import expect

from id3.tutor.homework.assignment import load_assignment
from id3.tutor.homework.handouts import key_answers
from tests.browser import markup


def test_homework_is_set_and_marked_in_another_session(visit):
    teacher = visit("homework")
    teacher.paste_roster("007\t张三\n008\t李四\n009\t王五")
    teacher.press("make")
    archive = zipfile.ZipFile(io.BytesIO(teacher.download("download_homework")))
    assignment = load_assignment(archive.read("作业文件.json"))
    book = openpyxl.load_workbook(io.BytesIO(archive.read("答题表.xlsx")))
    for row, paper in enumerate(assignment.papers[:2], 2):
        for column, text in enumerate(key_answers(assignment, paper), 4):
            book.active.cell(row, column, text)
    book.active["D3"] = "-" + book.active["D3"].value
    book.save(filled := io.BytesIO())

    teacher = visit("homework")
    teacher.click("批改作业")
    teacher.upload("upload_assignment", "a.json", archive.read("作业文件.json"))
    teacher.upload("upload_answers", "b.xlsx", filled.getvalue())
    teacher.sees("Q1 结点1 熵：正负号反了")
    teacher.sees("009 王五 没有作答")
    expect(teacher(".js-plotly-plot .ytick")).to_have_text("正负号反了")
    marks = openpyxl.load_workbook(io.BytesIO(teacher.download("download_marks")))["成绩"]
    assert [row[:3] for row in list(marks.values)[1:]] == [
        ("007", "张三", 10),
        ("008", "李四", 9),
        ("009", "王五", None),
    ]

    book.active["D2"] = float(book.active["D2"].value) + 0.004
    book.save(near := io.BytesIO())
    teacher.upload("upload_answers", "b.xlsx", near.getvalue())
    teacher.sees("平均得分率 90%")
    teacher.click("评分规则")
    teacher.click("±0.005")
    teacher.sees("平均得分率 95%")
    teacher.upload("upload_answers", "c.csv", b"id,Q1\n007,1")
    expect(teacher(markup.ALERT)).to_be_in_viewport()
    expect(teacher.widget("download_marks")).to_have_count(0)
    teacher.press("earlier_answers")
    teacher.sees("平均得分率 95%")


def codes(teacher):
    papers = load_assignment(teacher.download("download_homework")).papers
    return {paper.student.number: paper.code for paper in papers}


def test_tables_once_made_change_only_when_the_teacher_says_so(visit):
    teacher, roster = visit("homework"), "学号,考号,姓名\n007,A1,张三\n008,A2,李四"
    teacher.paste_roster(roster)
    teacher.click("考号", within="roster_number")
    teacher.press("make")
    first = codes(teacher)
    assert list(first) == ["A1", "A2"]

    teacher.paste_roster("a,b\n1,2,3,4\n5,6")
    expect(teacher(markup.ALERT)).to_be_in_viewport()
    expect(teacher(markup.MAIN)).not_to_contain_text("已读入")
    teacher.sees("仍是按原来的名单")
    teacher.press("earlier_roster")
    teacher.type("homework_title", "第一次作业")
    assert codes(teacher) == first

    teacher.paste_roster(roster + "\n009,A3,王五")
    teacher.click("考号", within="roster_number")
    teacher.press("update")
    three = codes(teacher)
    assert first.items() < three.items()
    teacher.press("remake")
    teacher.press("remake_no")
    assert codes(teacher) == three
    teacher.press("remake")
    teacher.press("remake_yes")
    assert codes(teacher) != three
    teacher.press("put_back")
    assert codes(teacher) == three
