"""The limits on classes and phones, made small, and the clock moved on."""

import secrets
import time

import pytest

from id3.errors import InputError
from id3.room import bounds
from id3.room.codes import code_of, fresh_key
from id3.room.lead import Asking, Lead
from id3.room.lecture import showing_of
from id3.room.poll import Answer
from id3.room.rooms import Rooms
from id3.samples import sample_lesson
from tests.serving import play

SHOWING = showing_of(sample_lesson("marry"), "en", "at_once")


@pytest.fixture
def wait(monkeypatch):
    def move_on(seconds):
        now = time.monotonic
        monkeypatch.setattr(time, "monotonic", lambda: now() + seconds)

    return move_on


async def opened(rooms, **state):
    key = fresh_key()
    room = rooms.led_with(key, code_of(key))
    await room.lead(Lead(key, SHOWING.name, 0, showing=SHOWING, **state))
    return room


async def joined(room, phone=None):
    phone = phone or secrets.token_hex(16)
    stream = room.audience.listen(room.audience.admit(phone), lambda: room.events_for(phone))
    await anext(stream)
    return stream


def test_a_full_server_refuses_a_class_until_one_is_deserted(monkeypatch, wait):
    async def test():
        rooms = Rooms()
        attended, _ = await opened(rooms), await opened(rooms)
        listening = await joined(attended)
        with pytest.raises(InputError, match="2 classes already"):
            await opened(rooms)
        wait(bounds.UNLED + 1)
        latest = await opened(rooms)
        assert list(rooms.values()) == [attended, latest]
        await listening.aclose()

    monkeypatch.setattr(bounds, "ROOMS", 2)
    play(test())


def test_a_full_class_refuses_a_phone_until_one_leaves_and_its_answers_stay_bounded(monkeypatch):
    async def test():
        rooms = Rooms()
        room = await opened(rooms, asking=Asking(0, "stop", "open"))
        streams = [await joined(room, phone) for phone in "ab"]
        for phone in "ab":
            room.answer(Answer(phone, room.scene.poll_name, "0"))
        for refused in (lambda: room.audience.admit("c"), rooms.check_streams):
            with pytest.raises(InputError, match="more than 2 devices"):
                refused()
        await streams[0].aclose()
        streams.append(await joined(room, "c"))
        with pytest.raises(InputError, match="more than 2 devices"):
            room.answer(Answer("c", room.scene.poll_name, "0"))

    monkeypatch.setattr(bounds, "PHONES", 2)
    monkeypatch.setattr(bounds, "STREAMS", 2)
    play(test())


def test_a_phone_counts_once_and_its_oldest_streams_are_hung_up():
    async def test():
        room = await opened(Rooms())
        streams = [await joined(room, "a") for _ in range(bounds.STREAMS_A_PHONE + 1)]
        assert await anext(streams[0], "over") == "over"
        assert (room.audience.present, len(room.audience.streams)) == (1, bounds.STREAMS_A_PHONE)

    play(test())


def test_without_its_lecturer_a_class_sends_its_phones_to_look_again_and_then_ends(wait):
    async def test():
        rooms = Rooms()
        room = await opened(rooms)
        stream = await joined(room)
        rooms.sweep()
        assert all(each.is_open for each in room.audience.streams)
        wait(bounds.UNLED + 1)
        rooms.sweep()
        assert await anext(stream, "over") == "over"
        assert rooms
        wait(bounds.IDLE)
        rooms.sweep()
        assert not rooms

    play(test())


def test_the_questions_are_bounded():
    with pytest.raises(InputError, match="200 questions"):
        play(opened(Rooms(), asking=Asking(bounds.QUESTIONS, "", "open")))
