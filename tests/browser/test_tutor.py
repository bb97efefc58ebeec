"""Practice, the checker and homework."""

import io
import zipfile

import openpyxl
from playwright.sync_api import expect

from id3.tutor.homework.assignment import load_assignment
from id3.tutor.homework.handouts import key_answers
from tests.browser.learner import PHONE


def test_practice_on_a_phone_names_mistakes_and_outlasts_a_refresh(visit):
    learner = visit("practice", viewport=PHONE)
    learner.choose("table", "是不是鱼")
    learner.click("继续划分")
    learner.type("answer", "0.673")
    learner.sees("用了自然对数")
    learner.type("answer", "-2/5*log2(2/5")
    learner.sees("看不懂")
    expect(learner.widget("answer").locator("input")).to_have_value("-2/5*log2(2/5")
    for answer in ("-2/5*log2(2/5)-3/5*log2(3/5)", "０．４２"):
        learner.type("answer", answer)
        learner.sees("答对了")
        expect(learner.widget("answer").locator("input")).to_have_value("")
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

    book.active["D2"] = float(book.active["D2"].value) + 0.004
    book.save(near := io.BytesIO())
    teacher.upload("upload_answers", "b.xlsx", near.getvalue())
    teacher.sees("平均得分率 90%")
    teacher.click("评分规则")
    teacher.click("±0.005")
    teacher.sees("平均得分率 95%")
    teacher.upload("upload_answers", "c.csv", b"id,Q1\n007,1")
    expect(teacher('[data-testid="stAlert"]')).to_be_in_viewport()
    expect(teacher.widget("download_marks")).to_have_count(0)
    teacher.press("earlier_answers")
    teacher.sees("平均得分率 95%")


def paste_roster(teacher, text):
    teacher.widget("paste_roster").locator("textarea").fill(text)
    teacher.press("read_roster")


def codes(teacher):
    papers = load_assignment(teacher.download("download_homework")).papers
    return {paper.student.number: paper.code for paper in papers}


def test_tables_once_made_change_only_when_the_teacher_says_so(visit):
    teacher, roster = visit("homework"), "学号,考号,姓名\n007,A1,张三\n008,A2,李四"
    paste_roster(teacher, roster)
    teacher.click("考号", within="roster_number")
    teacher.press("make")
    first = codes(teacher)
    assert list(first) == ["A1", "A2"]

    paste_roster(teacher, "a,b\n1,2,3,4\n5,6")
    expect(teacher('[data-testid="stAlert"]')).to_be_in_viewport()
    expect(teacher('[data-testid="stMain"]')).not_to_contain_text("已读入")
    teacher.sees("仍是按原来的名单")
    teacher.press("earlier_roster")
    teacher.type("homework_title", "第一次作业")
    assert codes(teacher) == first

    paste_roster(teacher, roster + "\n009,A3,王五")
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


def test_text_that_is_no_tree_gets_no_verdict_and_either_language_is_read(visit):
    learner = visit("practice")
    learner.click("检查我的树")
    learner.choose("table", "贷款审批")
    for text, said in (
        ("hello world", "并不表示你的树有错"),
        ("Job = yes: approve\nJob = no\n|  House = yes: approve\n|  House = no: refuse", "✓ 正确"),
    ):
        learner.widget("nested").locator("textarea").fill(text)
        learner.press("check_tree")
        learner.sees(said)
    learner.sees("“Job”即“工作”")
