"""A class on a real server, through the addresses that a tab and a phone use."""

import asyncio
import functools
import json
import re
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pandas as pd
import pytest

import id3
from id3.lesson.lesson import Lesson
from id3.room import bounds
from id3.room.lecture import showing_of
from id3.samples import sample_lesson
from id3.saving.lesson import fingerprint, load_lesson
from id3.saving.link import open_link
from tests.room.client import Lecturer, Phone, request
from tests.serving import Server, play

HEIGHT, CHOOSE = 3, 5  # Steps of the first sample. The gain of Height is 0.655.


def live(test):
    return functools.wraps(test)(lambda *given, **named: play(test(*given, **named)))


async def a_class(port, phones=1, **settings):
    lecturer = Lecturer(port, **settings)
    await lecturer.lead()
    return lecturer, *await asyncio.gather(*(lecturer.phone().join() for _ in range(phones)))


async def ask(lecturer, phones, answers, **question):
    await lecturer.ask("open", **question)
    for phone, text in zip(phones, answers, strict=False):
        await phone.sees(phase="open")
        assert await phone.answer(text) == {}


def lines(told):
    items = re.findall("<li.*?</li>", told["frame"]["panes"]["reply"])
    return [" ".join(re.sub("<.*?>", " ", each).split()) for each in items]


@live
async def test_wrong_numbers_are_grouped_by_their_mistake_and_each_phone_gets_its_own_verdict(port):
    lecturer, *phones = await a_class(port, 8)
    await ask(lecturer, phones, ["0.655", "1 - 0.345", "0.454", ".4540", "0.45", "0.345", "0.9"], step=HEIGHT)
    assert "<b>7</b>of 8 answered" in (await lecturer.ask("closed"))["frame"]["panes"]["reply"]
    assert lines(await lecturer.ask("revealed")) == [
        "✓ 0.655 2",
        "✗ 0.454 Used ln 3",
        "✗ 0.345 Stopped at H(D|A) 1",
        "✗ Other errors 1",
    ]
    for phone, said in zip(
        phones, ["Right", "Right", *["Used ln"] * 3, "Stopped at", "Not right"], strict=False
    ):
        assert said in await phone.verdict()
    await phones[-1].sees(phase="revealed")
    assert phones[-1].latest["own"]["verdict"] is None


@live
async def test_nothing_of_a_result_reaches_a_phone_before_it_is_revealed(port):
    lecturer, phone, other = await a_class(port, 2)
    phone.log = []
    await lecturer.lead(step=HEIGHT)
    await ask(lecturer, [phone, other], ["0.1", "0.987"])
    await lecturer.ask("closed")
    await phone.sees(phase="closed")
    assert [(await phone.look_back(step)).status for step in (2, 3, 4, 28, 29)] == [200, 400, 400, 400, 400]
    assert (await request(port, f"{lecturer.path}/copy/3")).status == 404
    heard = "".join(phone.log) + (await phone.look_back(2)).body.decode()
    assert not re.search(f"0.655|0.345|0.987|{lecturer.key}|{other.name}|data-go", heard)
    await lecturer.ask("revealed")
    await phone.verdict()
    assert "0.655" in "".join(phone.log)


@live
async def test_a_phone_has_one_answer_which_it_can_change_until_the_question_closes(port):
    lecturer, phone = await a_class(port)
    await ask(lecturer, [phone] * 3, "012", step=CHOOSE)
    await lecturer.ask("closed")
    assert (await phone.answer("0"))["refused"] == "too_late"
    await ask(lecturer, [phone], "1")
    assert lines(await lecturer.ask("revealed")) == ["✓ Height 0", "✗ Temper Grow it 1"]
    assert (await phone.answer("2"))["refused"] == "too_late"
    earlier = phone.latest["news"]["poll"]
    assert "<b>0</b>" in (await lecturer.ask("open", round=1))["frame"]["panes"]["reply"]
    assert (await phone.answer("2", earlier))["refused"] == "too_late"


@live
async def test_a_withdrawn_question_keeps_its_answers_and_a_change_of_language_does_too(port):
    lecturer, phone = await a_class(port)
    await ask(lecturer, [phone], ["2"], step=CHOOSE)
    await lecturer.lead(asking=None)
    lecturer.showing = showing_of(sample_lesson("marry", "zh"), "zh", "ask_first")
    assert lines(await lecturer.ask("revealed")) == ["✓ 是否高 1 人"]


@pytest.mark.parametrize(
    ("step", "text", "refused"),
    [(HEIGHT, "<b>hi</b>", "unreadable"), (HEIGHT, "1" * 201, "too_long"), (HEIGHT, "1" * 5000, "too_long")]
    + [(CHOOSE, text, "unreadable") for text in ("4", "-1", "Height", "", "²")],
)
@live
async def test_an_answer_that_cannot_be_read_is_refused_and_the_one_before_it_stands(
    port, step, text, refused
):
    lecturer, phone = await a_class(port)
    await ask(lecturer, [phone], ["2" if step == CHOOSE else "0.655"], step=step)
    assert (await phone.answer(text))["refused"] == refused
    await lecturer.ask("revealed")
    assert "Right" in await phone.verdict()


@live
async def test_typed_text_is_never_projected(port):
    lecturer, *phones = await a_class(port, 7)
    answers = ["<i>rude</i> = 0.1234"] * 3 + ["13800138000"] * 3 + ["rude = 0.777"]
    await ask(lecturer, phones, answers, step=HEIGHT)
    told = await lecturer.ask("revealed")
    assert lines(told) == ["✓ 0.655 0", "✗ Other errors 4", "✗ 0.123 Cause unknown: worth asking 3"]
    ended = await lecturer.lead(asking=None, ended=True)
    assert not re.search("rude|1234|13800|777", json.dumps([told["frame"], ended["summary"], ended["file"]]))


@live
async def test_only_its_own_key_leads_a_class_and_two_classes_never_mix(port):
    one, first = await a_class(port)
    two, second = await a_class(port, lesson=sample_lesson("loan"))
    await ask(one, [first], ["0.655"], step=HEIGHT)
    await two.lead(step=7)
    assert (await second.sees(step=7))["poll"] == ""
    assert (await Phone(port, two.path).join(first.latest["news"]["seal"])).latest["refusal"][
        "refused"
    ] == "no_class"
    first.path = two.path
    assert (await first.answer("0.1"))["refused"] == "not_joined"
    two.path = one.path
    assert (await two.lead(step=9)).keys() == {"refused", "why"}
    assert (await one.phone().join()).latest["news"]["step"] == HEIGHT


@live
async def test_after_a_restart_the_tab_brings_back_the_class_with_all_its_answers():
    with Server("--base-path=id3") as server:
        lecturer, phone = await a_class(server.port, base="/id3/")
        await ask(lecturer, [phone], ["0.454"], step=HEIGHT)
        await lecturer.ask("revealed")
        await ask(lecturer, [phone], ["2"], step=CHOOSE, round=1)
        await lecturer.ask("closed", round=1)
        seal = phone.latest["news"]["seal"]
        phone.leave()
        server.kill()
        server.start()
        assert (await phone.join(seal)).latest["refusal"]["refused"] == "no_class"
        assert lines(await lecturer.ask("revealed", round=1)) == ["✓ Height 1"]
        assert "Right" in await (await phone.join(seal)).verdict()
        summary = (await lecturer.lead(asking=None, ended=True))["file"]
        assert re.findall(r"<td>(\d+%)", summary) == ["0%", "100%"]
        assert "Used ln. Entropy uses" in summary
        assert (
            (await request(server.port, f"{lecturer.path}/copy/4"))
            .headers["location"]
            .startswith("/id3/?lesson=")
        )


@live
async def test_many_answers_at_once_are_each_counted_once(port):
    lecturer, *phones = await a_class(port, 100)
    await ask(lecturer, phones, ["0"] * 100, step=CHOOSE)
    await asyncio.gather(*(phone.answer("2") for phone in phones * 2))
    assert lines(await lecturer.ask("revealed")) == ["✓ Height 100"]


@live
async def test_a_phone_that_sends_too_fast_is_told_so_and_holds_up_no_other(port):
    lecturer, phone, other = await a_class(port, 2)
    await ask(lecturer, [phone, other], "00", step=CHOOSE)
    replies = await asyncio.gather(*(phone.answer("1") for _ in range(200)))
    assert {reply.get("refused") for reply in replies} == {None, "too_fast"}
    assert await other.answer("2") == {}


@live
async def test_a_students_own_copy_is_the_lesson_at_their_step(port):
    lesson = replace(sample_lesson("loan"), options=id3.Options(criterion="gini"))
    lecturer, _ = await a_class(port, lesson=lesson)
    await lecturer.lead(step=4)
    for wanted, step in ((2, 2), (9, 4)):
        link = (await request(port, f"{lecturer.path}/copy/{wanted}")).headers["location"]
        copy, at = open_link(parse_qs(urlsplit(link).query)["lesson"][0])
        assert (fingerprint(copy), at) == (fingerprint(lesson), step)
    large = Lesson(id3.Table.from_frame(pd.DataFrame({"n": range(3000), "y": ["a"] * 1000 + ["b"] * 2000})))
    lecturer, _ = await a_class(port, lesson=large)
    assert fingerprint(load_lesson((await request(port, f"{lecturer.path}/copy/0")).body)[0]) == fingerprint(
        large
    )


@live
async def test_the_address_is_forgiving_and_a_first_visit_is_light(port):
    lecturer, phone = await a_class(port)
    for typed in (
        f"{lecturer.path[:6].lower()}-{lecturer.path[6:].lower()}",  # A code of digits alone has no lower case.
        f"{lecturer.path}/",
        f"/r/?code={lecturer.path[3:6].lower()}+{lecturer.path[6:]}",
    ):
        assert (await request(port, typed)).headers["location"] == lecturer.path
    page = await request(port, lecturer.path, gzip=False)
    plain = await lecturer.phone().join(gzip=False)
    assert plain.latest["news"] == phone.latest["news"]
    assert len(page.body) + plain.received < 150_000
    assert not re.search(rb"<(script|img)[^>]* src=|<link[^>]* href=.(?!data:)", page.body)
    assert [(await request(port, path)).status for path in ("/r/", "/r/NOSUCH", "/r")] == [200, 404, 307]
    assert "输入投影上的课堂码" in (await request(port, "/r/", language="zh-CN")).body.decode()


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b'{"key": 1}', b"\xff", b'{"x":' + b"[" * 1500])
@pytest.mark.parametrize("route", ["lead", "answer"])
@live
async def test_a_broken_message_gets_a_refusal(port, route, body):
    assert (await request(port, f"/r/ABCDEF/{route}", body)).json["refused"] == "unreadable"


@live
async def test_a_table_past_the_limit_is_refused():
    wide = id3.Table.from_frame(pd.DataFrame("a", index=range(bounds.CELLS // 100 + 1), columns=range(100)))
    with pytest.raises(id3.InputError, match="too large for phones"):
        showing_of(Lesson(wide), "en", "at_once")
