"""Starting a live class. From then on `teaching.js` talks to the class itself."""

from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from id3.errors import InputError
from id3.room.codes import code_of, fresh_key
from id3.room.lecture import problem_of, showing_of
from id3.stage.growing import Reveal
from pages.grow.console import console
from pages.host.classes import classes_path
from pages.host.markup import script, style
from pages.shared.desk import Desk, attempt
from pages.shared.widgets import button


def class_key(desk: Desk) -> str:
    """The desk's settings are kept by this tab alone, which hands them back after a reload or a restart."""
    key = desk.settings.get("class")
    return key if isinstance(key, str) else ""


def start_button(desk: Desk) -> None:
    button(
        "room.start", lambda: desk.settings.setdefault("class", fresh_key()), key="start_class", icon="groups"
    )


def class_script(desk: Desk, reveal: Reveal) -> Callable[..., None]:
    """What runs the player while a class is on."""
    key, lesson = class_key(desk), desk.lesson
    path = f"{classes_path()}/{code_of(key)}"
    showing = desk.keep(
        "showing",
        (lesson, desk.language, reveal),
        partial(attempt, showing_of, lesson, desk.language, reveal),
    )
    lead: dict[str, Any] = {
        "key": key,
        "path": path,
        "language": desk.language,
        "console": console(path, desk.words),
    }
    if isinstance(showing, InputError):
        lead["refusal"] = showing.text(desk.language)
    else:
        problem = desk.keep("class problem", (lesson,), lambda: problem_of(lesson))
        lead |= {"film": showing.name, "showing": msgspec.to_builtins(showing), "problem": problem}

    def leave(left: object) -> None:
        if left == key:
            desk.settings.pop("class", None)

    def run(name: str, data: dict[str, Any], **listeners: Callable[[Any], object]) -> None:
        script("grow/teaching.js", f"{name}_in_class", data | {"lead": lead}, leave=leave, **listeners)

    style("grow/teaching.css")
    return run
