"""Links, the projector, phones, the stand-alone page, and many learners."""

import io
from urllib.parse import urlsplit

import psutil
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from id3.command.network import local_addresses
from id3.explain.words import Words
from id3.export.formats import SOLUTIONS
from tests.browser.learner import LAPTOP, PHONE
from tests.serving import Server
from tests.tables import sample_run

SMALLEST_TEXT = """root => {
  let smallest = Infinity;
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const element = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || !element.checkVisibility() || element.closest('title')) continue;
    const scale = element.getScreenCTM?.().a ?? 1;
    smallest = Math.min(smallest, parseFloat(getComputedStyle(element).fontSize) * scale);
  }
  return smallest;
}"""
SIDEWAYS = """() => [document.documentElement, document.querySelector('[data-testid="stMain"]')]
  .some(box => box && box.scrollWidth > box.clientWidth)"""


def test_a_scanned_code_opens_the_same_step_on_another_copy(visit):
    teacher = visit("data")
    teacher.pick_cell(3, 5, "不嫁")
    teacher.go("建树")
    entries = teacher.page.evaluate("history.length")
    teacher.press("next_step", 5)
    teacher("tr[data-pick]").filter(has_text="是否帅").click()
    teacher.sees("这里指定了")
    assert teacher.page.evaluate("history.length") == entries
    teacher.press("share")
    teacher.sees("--classroom", '[role="dialog"]')
    link = zxingcpp.read_barcode(Image.open(io.BytesIO(teacher(".qr").screenshot()))).text
    assert link == teacher("textarea.link").input_value()

    with Server() as other:
        student = visit(f"?{urlsplit(link).query}", url=other.url, viewport=PHONE)
        student.is_at_step(6)
        assert student(".stage .sentence").inner_text() == teacher(".stage .sentence").inner_text()
        student.press("next_step")
        student.reload()
        student.is_at_step(7)
    visit(f"?{urlsplit(link).query[:-30]}").sees("链接不完整")


def test_classroom_mode_offers_an_address_that_a_phone_can_reach(visit):
    if not local_addresses():
        pytest.skip("This computer is on no network.")
    with Server("--classroom") as server:
        teacher = visit(url=server.url)
        teacher.press("share")
        address = f"http://{local_addresses()[0]}:{server.port}/"
        assert teacher("textarea.link").input_value().startswith(address + "?lesson=")
        assert address in server.output()
        connections = psutil.Process(server.process.pid).net_connections()
        assert [each.laddr.ip for each in connections if each.status == "LISTEN"] == ["0.0.0.0"]
        assert {each.raddr.ip for each in connections if each.raddr} == {"127.0.0.1"}


def test_learners_see_only_their_own_table_even_across_a_restart(visit):
    with Server() as server:
        one, other = visit("data", url=server.url), visit("data", url=server.url)
        one.click("输入新值")
        one.type_cell(1, 3, "只有我知道")
        one.sees("只有我知道")
        other.pick_cell(3, 5, "不嫁")
        for learner in (other, visit("data", url=server.url)):
            assert "只有我知道" not in learner.page.content()
        server.kill()
        server.start()
        other.reload()
        one.reload()
        one.sees("只有我知道")
        expect(other(".node")).to_have_count(4)
        assert "只有我知道" not in other.page.content()


@pytest.mark.parametrize(("width", "height", "least"), [(1366, 768, 19), (1920, 1080, 26)])
def test_the_projector_asks_first_in_large_type(visit, width, height, least):
    teacher = visit(viewport={"width": width, "height": height})
    teacher.press("next_step", 2)
    teacher.press("project")
    teacher.click("先问后答")
    expect(teacher('[data-testid="stHeader"]')).to_be_hidden()
    teacher.page.keyboard.press("PageDown")
    teacher.sees("想一想：按“是否高”划分")
    assert "0.655" not in teacher(".stage").inner_html()
    teacher.page.keyboard.press("ArrowRight")
    teacher.sees("0.655", ".formula.key")
    assert teacher(".stage").evaluate(SMALLEST_TEXT) >= least
    for pane in ('[data-testid="stMain"]', ".working", ".table-pane", ".canvas"):
        assert teacher(pane).evaluate("e => e.scrollHeight <= e.clientHeight + 1"), pane
    teacher.page.keyboard.press("Escape")
    expect(teacher('[data-testid="stHeader"]')).to_be_visible()


def test_on_a_phone_the_controls_stay_in_reach(visit):
    student = visit(viewport=PHONE, has_touch=True)
    student.press("next_step", 3)
    for scrolled in (0, 900):
        student('[data-testid="stMain"]').evaluate(f"main => main.scrollTo(0, {scrolled})")
        for button in student(".st-key-controls button").all():
            box = button.bounding_box()
            assert min(box["height"], box["width"]) >= 40
            assert box["y"] + box["height"] <= PHONE["height"]
    assert student(".stage").evaluate(SMALLEST_TEXT) >= 13.95


@pytest.mark.parametrize(
    "path", ["", "data", "concepts", "predict", "prune", "practice", "homework", "export"]
)
def test_no_page_scrolls_sideways_on_a_phone(visit, path):
    student = visit(path, locale="en", viewport=PHONE)
    tabs = student('[class*="_tab_en"] button')
    for n in range(tabs.count() or 1):
        if n:
            tabs.nth(n).click()
            student.settle()
        assert not student.page.evaluate(SIDEWAYS), n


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
        assert not page.evaluate(SIDEWAYS)
        page.emulate_media(media="print")
        expect(page.locator(".stepper")).to_be_hidden()
        expect(page.locator(".paper h2:visible")).to_have_count(11)


def test_on_the_projector_a_long_working_and_its_column_are_in_sight(visit):
    teacher = visit()
    teacher.choose("table", "西瓜 连续值（图 4.8）")
    teacher.press("next_step", 8)
    teacher.press("project")
    assert teacher(".working").evaluate("e => e.scrollHeight <= e.clientHeight + 1")
    column, pinned = (teacher(selector).bounding_box() for selector in ("th.in-hand", ".rows th:last-child"))
    assert column["x"] + column["width"] <= pinned["x"] + 1
