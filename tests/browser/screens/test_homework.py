"""Setting and marking."""

import io
import re
import zipfile

import openpyxl
from playwright.sync_api import expect

from id3.saving.spreadsheet import csv_bytes
from id3.tutor.homework.assignment import load_assignment
from id3.tutor.homework.handouts import key_answers
from tests.browser import markup
from tests.browser.learner import PHONE, SIDEWAYS, Learner
from tests.browser.test_access import faults
from tests.office.files import body, text
from tests.tutor.by_hand import worked


def test_homework_is_set_and_marked_in_another_session(visit):
    teacher = visit("homework")
    teacher.paste_roster("007\t张三\n008\t李四\n009\t王五")
    teacher.press("make")
    archive = zipfile.ZipFile(io.BytesIO(teacher.download("download_homework")))
    assignment = load_assignment(archive.read("作业文件.json"))
    book = openpyxl.load_workbook(io.BytesIO(archive.read("答题表.xlsx")))
    for row, paper in enumerate(assignment.papers[:2], 2):
        for column, answer in enumerate(key_answers(assignment, paper), 4):
            book.active.cell(row, column, answer)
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


def test_three_students_go_from_the_posted_file_to_their_feedback(visit, browser, tmp_path):
    teacher = visit("homework")
    teacher.paste_roster("学号,姓名,班级\n02027001,张三,一班\n02027002,李四,一班\n02027003,王五,二班")
    teacher.type("homework_title", "第一次作业")
    teacher.press("make")
    assignment = load_assignment(teacher.download("download_homework"))
    with teacher.page.expect_download() as started:
        teacher.widget("download_class").locator("button").click()
    assert started.value.suggested_filename == "第一次作业.html"
    started.value.save_as(posted := tmp_path / "posted.html")

    def opened(path, **settings):
        page = browser.new_context(offline=True, viewport=PHONE, **settings).new_page()
        page.goto(path.as_uri())
        return Learner(page)

    def on_the_form(paper, typed, mistake=None):
        student = opened(posted)
        for number in ("02027009", typed):
            student("#finder input").fill(number)
            student("#finder button").click()
            expect(student("#lost")).to_be_visible(visible=number != typed)
        expect(student("details:visible")).to_have_count(1)
        student.sees(paper.code, "details:visible")
        student("#answers input").first.fill("不会")
        expect(student("#copy")).to_be_disabled()
        for field, answer in zip(
            student("#answers :is(input, select)").all(),
            worked(assignment, paper, mistake=mistake).values(),
            strict=True,
        ):
            if field.locator("option").count():
                field.select_option(
                    label=field.locator("option").filter(has_text=re.compile(f"(^|= ){answer}$")).inner_text()
                )
            else:
                field.fill(answer.replace(".", "。"))
        student.page.reload()
        student("#copy").click()
        student.sees("已复制", "#state")
        assert not student("html").evaluate(SIDEWAYS)
        assert not faults(student)
        return student("#line").input_value()

    first, second, third = assignment.papers
    lines = [
        on_the_form(first, "2027001", "ln"),
        on_the_form(first, "02027001"),
        on_the_form(second, " ０２０２７００２", "ln"),
    ]
    by_hand = opened(posted, java_script_enabled=False)
    by_hand.page.get_by_text("02027003 ·").click()
    answers = [each or "-" for each in worked(assignment, third).values()]
    typed = re.sub(
        r"Q(\d+)", lambda found: answers[int(found[1]) - 1], by_hand("details[open] pre").inner_text()
    )
    lines.append(typed.replace(f"#{answers[0]};", "#一;"))

    teacher.click("批改作业")
    teacher.upload(
        "upload_answers",
        "export.csv",
        csv_bytes([["时间", "内容"], *([f"2027-01-0{n} 10:00", each] for n, each in enumerate(lines, 4))]),
    )
    teacher.sees("已批改 1 人")
    teacher.click("重复提交的，按最后一次批改")
    box = teacher.page.get_by_label(re.compile("王五"))
    box.fill(answers[0])
    box.press("Enter")
    teacher.sees("已批改 3 人")
    marks = openpyxl.load_workbook(io.BytesIO(teacher.download("download_marks")))["成绩"]
    assert [(row[2], row[-1]) for row in list(marks.values)[1:]] == [(10, "一班"), (8, "一班"), (10, "二班")]
    zipfile.ZipFile(io.BytesIO(teacher.download("download_feedback"))).extractall(tmp_path)
    for paper, said in zip(
        assignment.papers, ("10 / 10", "用了自然对数 ln。熵的对数以 2 为底", "10 / 10"), strict=True
    ):
        student = opened(tmp_path / f"{paper.student.number}.html")
        student.sees(said, "body")
        assert not student("html").evaluate(SIDEWAYS)


def test_an_exam_stays_the_same_until_another_is_asked_for(visit):
    def papers():
        archive = zipfile.ZipFile(io.BytesIO(teacher.download("download_exam")))
        return [text(body(archive.read(name))) for name in archive.namelist()]

    teacher = visit("homework")
    teacher.click("出试卷")
    teacher.click("连续值")
    teacher.click("我的表")
    teacher.sees("这张表没有连续特征")
    teacher.click("基尼指数")
    first = papers()
    assert "是否上进" in first[0]
    teacher.reload()
    assert papers() == first
    teacher.press("another")
    assert [one == other for one, other in zip(papers(), first, strict=True)] == [True, True, False, False]


def test_a_student_who_comes_by_a_link_has_no_teachers_page_in_the_menu(visit):
    teacher = visit()
    teacher.press("share")
    student = visit(url=teacher("textarea.link").input_value())
    for _ in range(2):
        assert "作业" not in student(markup.PAGE_LINK).all_inner_texts()
        student.go("练习")
        student.reload()
    assert "作业" in teacher(markup.PAGE_LINK).all_inner_texts()
