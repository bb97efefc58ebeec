"""Practice, the checker and homework."""

import io
import zipfile

import openpyxl
from playwright.sync_api import expect

from id3.tutor.assignment import load_assignment
from id3.tutor.handouts import key_answers
from tests.browser.learner import PHONE


def test_practice_on_a_phone_names_mistakes_and_outlasts_a_refresh(visit):
    learner = visit("practice", viewport=PHONE)
    learner.choose("table", "是不是鱼")
    learner.click("继续划分")
    learner.type("answer", "0.673")
    learner.sees("用了自然对数")
    for answer in (".97", "０．４２"):
        learner.type("answer", answer)
        learner.sees("答对了")
    learner.reload()
    learner.sees("“flippers”的信息增益是多少")
    assert "0.171" not in learner('[data-testid="stMain"]').inner_text()
    learner.press("hint", 3)
    learner.click("no surfacing", within="replies")
    expect(learner(".node")).to_have_count(3)
    learner.click("继续划分")
    learner.type("answer", "0.918")
    learner.type("answer", "0.918")
    for reply in ("flippers", "叶结点：yes", "叶结点：no", "叶结点：no"):
        learner.click(reply, within="replies")
    learner.sees("12 道题中，有 10 道")


def test_a_random_table_at_the_hardest_level(visit):
    learner = visit("practice", locale="en")
    learner.press("random")
    learner.choose("level", "Every number")
    counts = [learner(f'.rows [data-mark="{mark}"]').count() for mark in "●▲"]
    assert sum(counts) == 8
    learner.widget("count_0").locator("input").fill(str(counts[0]))
    learner.type("count_1", str(counts[1]))
    learner.sees("✓ Right.")


def test_a_pasted_tree_is_drawn_and_its_fault_named(visit):
    learner = visit("practice")
    learner.click("检查我的树")
    learner.choose("table", "贷款审批")
    learner.widget("nested").locator("textarea").fill(
        "{'工作': {'否': {'信誉': {'否': '拒绝', '是': '批准'}}, '是': '批准'}}"
    )
    learner.press("check_tree")
    learner.sees("它们属于“有房子”")
    expect(learner(".node.current")).to_contain_text("信誉")


def test_homework_is_set_and_marked_in_another_session(visit):
    teacher = visit("homework")
    teacher.widget("paste_roster").locator("textarea").fill("007\t张三\n008\t李四\n009\t王五")
    teacher.press("read_roster")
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
