"""What goes out."""

import io
from xml.etree import ElementTree

import pytest
from PIL import Image
from playwright.sync_api import expect

from id3.explain.words import Words
from id3.export.formats import SOLUTIONS
from tests.browser import markup
from tests.browser.learner import LAPTOP, PHONE, SIDEWAYS
from tests.office.files import body, slides, text
from tests.tables import sample_run


def test_a_lesson_file_and_a_png_go_out(visit):
    teacher = visit()
    teacher.choose("table", "打网球")
    teacher.press("next_step", 2)
    teacher.go("导出")
    picture = Image.open(io.BytesIO(teacher.download("download_png")))
    assert picture.width == 3 * int(ElementTree.fromstring(teacher.download("download_svg")).get("width"))
    assert picture.convert("L").getextrema()[0] < 60
    student = visit("data")
    student.bring(teacher.download("download_lesson"))
    student.go("建树")
    student.is_at_step(3)
    student.sees("Temperature", ".sentence")


def test_a_cell_too_long_for_excel_is_said_before_the_download(visit):
    learner = visit("export", locale="en")
    expect(learner(markup.keyed("download_xlsx"))).to_have_count(1)
    learner.go("Data")
    learner.bring(b"A,y\n" + b"x" * 40_000 + b",yes\nq,no\n")
    learner.go("Export")
    learner.sees("longer than Excel allows")
    expect(learner.widget("download_xlsx")).to_have_count(0)


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_exported_page_steps_offline_and_prints_whole(browser, tmp_path, viewport):
    content = SOLUTIONS["html"].content(sample_run("marry"), Words("zh"))
    assert len(content) < 1_000_000
    (tmp_path / "solution.html").write_bytes(content)
    with browser.new_context(offline=True, viewport=viewport) as context:
        page = context.new_page()
        page.goto((tmp_path / "solution.html").as_uri())
        assert "0.655" not in page.locator(".stage").inner_text()
        for _ in range(3):
            page.keyboard.press("ArrowRight")
        expect(page.locator(".stage .formula.key")).to_contain_text("0.655")
        expect(page.locator(".stage .bars")).to_contain_text("0.655")
        page.click("[name=last_step]")
        page.locator(".stage .node").nth(1).click()
        expect(page.locator("output")).to_have_text("8 / 29")
        assert not page.locator("html").evaluate(SIDEWAYS)
        page.emulate_media(media="print")
        expect(page.locator(".player")).to_be_hidden()
        expect(page.locator(".paper h2:visible")).to_have_count(11)


def exported(tmp_path, name):
    (tmp_path / "solution.html").write_bytes(SOLUTIONS["html"].content(sample_run(name), Words("zh")))
    return (tmp_path / "solution.html").as_uri()


def test_the_exported_page_has_the_cuts_and_the_plane(browser, tmp_path):
    with browser.new_context(offline=True, viewport=LAPTOP) as context:
        page = context.new_page()
        page.goto(exported(tmp_path, "watermelon_plane"))
        page.keyboard.press("PageDown")
        expect(page.locator(".cuts .value")).to_have_text("0.3815")
        page.keyboard.press("End")
        expect(page.locator(".plane .region")).to_have_count(5)
        expect(page.locator(".no-scripts")).to_be_hidden()


def test_without_scripts_the_exported_page_says_how_to_step(browser, tmp_path):
    with browser.new_context(java_script_enabled=False, viewport=PHONE) as context:
        page = context.new_page()
        page.goto(exported(tmp_path, "fish"))
        assert page.locator("body").inner_text().startswith(Words("zh")("stage.no_scripts"))
        assert page.locator(".paper h1").is_visible()


def test_word_and_powerpoint_come_in_the_length_that_is_chosen(visit):
    teacher = visit("export")
    assert len(slides(teacher.download("download_pptx"))) == 30
    teacher.click("每个结点一页")
    teacher.click("填空")
    teacher.reload()
    assert len(slides(teacher.download("download_pptx"))) == 6
    assert "决策树练习" in text(body(teacher.download("download_docx")))
