"""Links, and many learners."""

import io
from urllib.parse import urlsplit

import psutil
import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from id3.command.network import local_addresses
from tests.browser.learner import PHONE
from tests.serving import Server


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
