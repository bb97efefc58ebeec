"""A lecturer and some phones, through a live class."""

import io
import re
from urllib.parse import urlsplit

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.hall import Hall
from tests.browser.learner import SIDEWAYS, SMALLEST_TEXT
from tests.browser.test_access import faults
from tests.serving import HALL_HOST, Server

WATCH_KINDS = """() => {
  window.kinds = [];
  const note = () => kinds.push(document.querySelector(".stage").dataset.kind);
  new MutationObserver(note).observe(document.querySelector(".player"), { subtree: true, childList: true });
}"""


@pytest.fixture
def hall(browser):
    with Hall(browser) as made:
        yield made


def test_a_question_a_sleep_and_a_restart(visit, hall):
    with Server() as server:
        lecturer = hall.start(visit(url=server.url))
        right, slipping, sleepy = phones = [hall.phone(host=HALL_HOST) for _ in range(3)]  # Over plain http.
        lecturer.sees("3 人在线", ".strip")
        hall.sleep(sleepy)
        hall.press("PageDown", 6)
        for phone in (right, slipping):
            phone.is_at_step(4)
            phone.sees("想一想", ".sentence")
            assert "0.655" not in phone("body").inner_html()
        hall.ask("信息增益")
        hall.answer(right, "0.1")
        hall.answer(right, "0.655")
        sleepy.is_at_step(1)
        hall.wake(sleepy)
        hall.answer(sleepy, "0.345")
        lecturer.sees("2", ".turnout b")

        slipping("#answer").fill("0.4")
        server.kill()
        lecturer.sees("连不上服务器", ".trouble")
        slipping("#answer").press_sequentially("54\n")
        slipping.sees("正在提交", ".own")
        server.start()
        slipping.sees("已收到", ".own")
        lecturer.sees("3", ".turnout b")
        hall.press("End")
        hall.press("PageDown")
        expect(right("#answer")).to_be_disabled()
        lecturer.reload()
        lecturer.sees("作答结束", ".turnout")
        assert "0.655" not in lecturer(".stage").inner_text() + sleepy(".stage").inner_text()
        hall.sleep(sleepy)
        hall.press("PageDown")
        expect(lecturer(".tally li")).to_have_text(
            [re.compile(each) for each in ("0.655.*1 人", "1 人", "1 人")]
        )
        lecturer.sees("0.454 用了自然对数 ln", ".tally")
        right.sees("答对了", ".own")
        slipping.sees("用了自然对数", ".own")
        hall.press("PageDown", 2)
        hall.wake(sleepy)
        sleepy.sees("上一题：✗ 只算到了条件熵", "#last")
        for each in (lecturer, *phones):
            each.is_at_step(5)

        hall.do("end")
        right.sees("已下课", "header")
        with lecturer.page.expect_download() as started:
            hall.do("download")
        summary = started.value.path().read_text(encoding="utf-8")
        assert all(
            text in summary for text in ("“是否高”的信息增益是多少？", "33.3%", "用了自然对数 ln（1 次）")
        )
        hall.do("finish")
        lecturer.widget("start_class").wait_for()
        lecturer.is_at_step(5)
        assert "Traceback" not in server.output()


def test_the_invitation_has_a_sparse_code_and_says_how_to_let_phones_in(visit, hall):
    lecturer = hall.start(visit(), begin=False)
    (found,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(lecturer(".invitation .qr").screenshot())))
    assert found.text == hall.address
    assert re.fullmatch("/r/[0-9A-Z]{6}", urlsplit(hall.address).path)
    assert lecturer(".qr svg").evaluate("svg => svg.viewBox.baseVal.width") <= 29 + 8
    lecturer.sees("--classroom", ".invitation")
    assert not faults(lecturer)
    hall.press("PageDown")
    expect(lecturer(".invitation")).to_be_hidden()
    lecturer.is_at_step(1)


def test_a_student_looks_back_returns_and_opens_their_own_copy(visit, hall):
    lecturer, phone = hall.start(visit(locale="en-US")), hall.phone()
    lecturer.choose("table", "Play tennis")
    lecturer.click("Ask first")
    hall.press("PageDown", 3)
    phone.is_at_step(4)
    for _ in range(2):
        phone('[name="previous_step"]').click()
    phone.sees("0.247", ".working")
    hall.press("PageDown")
    phone('[name="next_step"]').click()
    phone.is_at_step(3)
    with phone.page.context.expect_page() as opened:
        phone("#own_copy").click()
    expect(opened.value.locator(".player output")).to_have_text("3 / 25")
    phone.page.get_by_text("Back to the lecture").click()
    phone.is_at_step(5)
    phone.page.keyboard.press("ArrowRight")
    phone.page.reload()
    phone.is_at_step(5)
    phone('[name="first_step"]').click()
    hall.press("PageDown")
    hall.press("q")
    phone.sees("Which feature", ".sentence")  # A question calls everyone back.
    assert not faults(phone) + faults(lecturer)
    assert not phone("html").evaluate(SIDEWAYS)
    assert phone("body").evaluate(SMALLEST_TEXT) >= 13.95


def test_growing_the_classs_choice_shows_its_cost_on_every_screen(visit, hall):
    lecturer, phone = hall.start(visit()), hall.phone()
    lecturer('[name="step"]').fill("6")
    hall.ask("选哪个特征")
    phone.page.get_by_role("button", name="是否帅").click()
    lecturer.sees("1", ".turnout b")
    lecturer.press("language")
    phone.sees("Your answer: Looks", ".own")
    lecturer('[data-do="close_poll"]').dblclick()
    lecturer.sees("closed", ".turnout")
    hall.do("reveal")
    phone.sees("Chose the worst score", ".own")
    lecturer.page.get_by_role("button", name="Grow it").click()
    for screen in (lecturer, phone):
        expect(screen(".working .grid").last.locator("td:nth-child(2)")).to_have_text(["6", "8"])


def test_the_class_goes_on_through_other_pages_and_a_duplicate_tab_cannot_lead_it(visit, hall):
    lecturer, phone = hall.start(visit()), hall.phone()
    hall.press("PageDown", 2)
    with lecturer.page.context.expect_page() as opened:
        lecturer.page.evaluate("void open(location.href)")  # It gets a copy of the tab's storage.
    expect(opened.value.get_by_text("开始上课")).to_be_visible()
    opened.value.keyboard.press("End")
    opened.value.close()
    lecturer.go("数据")
    lecturer.choose("table", "贷款审批")
    phone.sees("是否帅", ".rows")  # Only Grow is shown to the class.
    lecturer.go("建树")
    phone.sees("有房子", ".rows")
    phone.sees("想一想", ".sentence")
    lecturer.press("project")
    hall.ask("熵")
    hall.answer(phone, "<b>x</b>", taken=False)
    phone.sees("看不懂“<b>x</b>”", ".own")
    hall.do("withdraw")
    phone.sees("想一想", ".sentence")


def test_a_wrong_code_leads_to_the_right_one(visit, hall):
    hall.start(visit())
    phone = hall.phone(address=hall.address[:-6] + "nosuch", joins=False)
    phone.sees("没有这个课堂", "#notice")
    phone("#code").fill(hall.address[-6:].lower())
    phone("#code").press("Enter")
    phone.is_at_step(1)


def test_two_tabs_of_one_phone_agree_and_no_press_skips_a_tally_while_the_server_is_away(visit, hall):
    with Server() as server:
        lecturer, phone = hall.start(visit(url=server.url)), hall.phone()
        (tab := phone.page.context.new_page()).goto(hall.address)
        lecturer.click("先问后答")
        lecturer('[name="step"]').fill("6")
        hall.ask("选哪个特征")
        for page, name in ((phone.page, "是否高"), (tab, "是否帅"), (phone.page, "是否高")):
            page.get_by_role("button", name=name).click()
            for each in (phone.page, tab):
                expect(each.locator(".receipt")).to_contain_text(f"{name}\n已收到")
        lecturer.page.evaluate(WATCH_KINDS)
        lecturer.press("language")
        assert set(lecturer.page.evaluate("kinds")) == {"question"}
        server.kill()
        hall.press("PageDown", 5)
        server.start()
        lecturer.sees("1 of 1 got it right", ".stage")
        phone.sees("Right", ".own")
