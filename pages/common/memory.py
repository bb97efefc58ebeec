"""The learner's work lives in their own browser, so it outlasts a refresh and even a restart of the server."""

from typing import Any, Literal

import msgspec

from id3.engine import limits
from id3.errors import InputError
from id3.samples import sample_lesson, samples
from id3.saving.lesson import Lesson, lesson_bytes, load_lesson
from id3.saving.packing import pack, unpack
from pages.common.desk import SLOTS, Desk
from pages.common.view import script


class Place(msgspec.Struct):
    token: str = ""
    slot: str = ""
    step: int = 0
    language: Literal["zh", "en"] | None = None
    settings: dict[str, Any] = {}


class Kept(msgspec.Struct):
    place: Place
    shelf: dict[str, str]


def place(desk: Desk) -> dict[str, Any]:
    """The small part, which changes at every step."""
    return msgspec.structs.asdict(Place(desk.token, desk.slot, desk.step, desk.language, desk.settings))  # type: ignore[arg-type]


def remember(desk: Desk) -> None:
    changed = {
        slot: lesson
        for slot, lesson in desk.shelf.items()
        if slot not in samples() or lesson is not sample_lesson(slot)
    }
    shelf = {slot: packed(desk, slot, lesson) for slot, lesson in changed.items()}
    data = {"token": desk.token, "recalled": desk.recalled, "shelf": shelf}
    script("memory", "memory", data, recall=lambda kept: recall(desk, kept))


def packed(desk: Desk, slot: str, lesson: Lesson) -> str:
    return desk.keep(f"packed {slot}", (lesson,), lambda: pack(lesson_bytes(lesson)))


def recall(desk: Desk, sent: object) -> None:
    """Take back what the browser kept. A lesson that this session has already opened stays on top."""
    if desk.recalled:
        return
    desk.recalled, fresh = True, not desk.shelf
    try:
        kept = msgspec.convert(sent, Kept)
    except msgspec.ValidationError:
        return
    for slot, text in kept.shelf.items():
        if slot in (*SLOTS, *samples()):
            try:
                lesson = load_lesson(unpack(text, limits.SAVED_BYTES))[0]
            except InputError as refusal:
                desk.complaint = refusal
                continue
            if slot in desk.shelf:
                desk.history.insert(0, (slot, lesson))
            desk.shelf.setdefault(slot, lesson)
    desk.language, desk.settings = kept.place.language or desk.language, kept.place.settings
    if fresh and kept.place.slot in (*desk.shelf, *samples()):
        desk.slot, desk.step = kept.place.slot, max(kept.place.step, 0)
