"""The main paths in WebKit, which is Safari's engine, and in Firefox."""

import os

import pytest
from selenium.webdriver import Keys

from id3.explain.words import Words
from id3.export.standalone import solution_page
from tests.browser import markup, others
from tests.browser.hall import Hall
from tests.tables import sample_run

NEXT = '.player:not(.waiting) [name="next_step"]'


@pytest.fixture(params=others.PROGRAMS)
def visitor(request, tmp_path, monkeypatch):
    if absent := others.missing(request.param):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"Not installed: {', '.join(absent)}.")
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("no_proxy", "127.0.0.1,localhost")
    with getattr(others, request.param)(tmp_path) as driver:
        yield others.Visitor(driver)


def test_the_lesson_steps_and_outlives_a_reload(visitor, server):
    visitor.driver.get(server.url)
    visitor.click(NEXT)
    visitor.sees("1.000", ".sentence")
    visitor.keys(Keys.ARROW_RIGHT)
    visitor.sees("3 /", ".player output")
    visitor.driver.refresh()
    visitor.sees("3 /", ".player output")


def test_a_table_is_uploaded_edited_and_downloaded(visitor, server, tmp_path):
    table = tmp_path / "天气.csv"
    table.write_text("温度,出门\n10,否\n20,是\n30,是\n", encoding="gbk")
    visitor.driver.get(server.url + "data")
    visitor.click(f"{markup.keyed_from('import_')} button")
    visitor.sees("", f"{markup.keyed_from('upload_table')} input[type=file]", hidden=True).send_keys(
        str(table)
    )
    visitor.sees("≤ 15")
    visitor.type_cell(1, 1, "14")
    visitor.sees("≤ 17")
    visitor.click(f'{markup.PAGE_LINK}[href$="export"]')
    visitor.click(f"{markup.keyed('download_svg')} button")
    visitor.until(
        lambda: any("≤ 17" in saved.read_text("utf-8") for saved in tmp_path.rglob("*.svg")), "the file"
    )


def test_the_handout_steps_and_quizzes_with_no_server(visitor, tmp_path):
    handout = tmp_path / "handout.html"
    handout.write_text(solution_page(sample_run("marry"), Words("zh")), encoding="utf-8")
    visitor.driver.get(handout.as_uri())
    visitor.click(NEXT)
    visitor.sees("2 /", "output")
    visitor.click("#test")
    visitor.click('[data-answer="0"]')
    visitor.click(NEXT)
    visitor.answer("0.693")
    visitor.sees("自然对数", ".response")
    visitor.answer("1")
    visitor.sees("答对", ".response")


def test_a_phone_follows_a_class_and_gets_its_verdict(visitor, visit, browser):
    with Hall(browser) as hall:
        lecturer = hall.start(visit())
        visitor.driver.get(hall.address)
        lecturer('[name="step"]').fill("4")
        visitor.sees("4 /", "output")
        hall.ask("信息增益")
        visitor.answer("0.454")
        lecturer.sees("1", ".turnout b")
        hall.press("PageDown", 2)
        visitor.sees("自然对数", ".own")
