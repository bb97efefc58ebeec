"""Streamlit's widgets and messages, tamed: the desk owns every value, and users' text stays text."""

import re
import zlib
from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from id3.errors import InputError
from id3.explain.document import Block, Paragraph
from id3.explain.to_html import html
from id3.samples import samples
from pages.common.desk import SLOTS, Desk, my_desk

STEP_BUTTONS = {
    "first_step": ("first_page", None),
    "previous_step": ("chevron_left", "Left"),
    "next_step": ("chevron_right", "Right"),
    "next_node": ("keyboard_double_arrow_right", None),
    "last_step": ("last_page", None),
}


def literal(text: str) -> str:
    """Text for a label, which Streamlit reads as Markdown. The word joiner stops :emoji:, links and arrows."""
    return re.sub(r"[!-/:-@\[-`{-~]", "\u2060\\\\\\g<0>\u2060", " ".join(text.split()))


def show(*blocks: Block) -> None:
    if blocks:
        st.html(f'<div class="id3">{html(blocks, my_desk().words)}</div>')


def warn(texts: Iterable[str], tone: str = "warning") -> None:
    show(*(Paragraph(text, tone) for text in texts))


def refuse(error: InputError) -> None:
    st.error(literal(error.text(my_desk().language)))


def guarded(action: Callable[..., object]) -> Callable[..., None]:
    """A callback whose refusal becomes a message and changes nothing."""

    def attempt(*arguments: object) -> None:
        try:
            action(*arguments)
        except InputError as refusal:
            my_desk().complaint = refusal.with_traceback(None)

    return attempt


def bound(
    widget: Callable[..., Any],
    label: str,
    key: str,
    value: Any,
    change: Callable[[Any], object],
    /,
    **settings: Any,
) -> Any:
    """A widget that shows `value` and reports a change.

    Streamlit forgets a widget's state when its page is left, so nothing is trusted to it. The language is
    part of the key because the browser knows an option only by its wording.
    """
    key = f"{key}_{my_desk().language}"
    st.session_state[key] = value
    widget(label, key=key, on_change=guarded(lambda: change(st.session_state[key])), **settings)
    return value


def setting(widget: Callable[..., Any], label: str, key: str, default: Any, **settings: Any) -> Any:
    """A widget whose value lives in the desk's settings. One that no longer fits gives way to the default."""
    kept = my_desk().settings
    value = kept.get(key, default)
    if "options" in settings:
        fits = value in settings["options"]
    else:
        fits = type(value) is type(default) and settings.get("min_value", value) <= value <= settings.get(
            "max_value", value
        )
    return bound(
        widget, label, key, value if fits else default, lambda new: kept.update({key: new}), **settings
    )


def tabs(key: str, area: str, names: tuple[str, ...]) -> str:
    """Like `st.tabs`, but only the open tab is worked out, and it stays open."""
    words = my_desk().words
    return setting(
        st.segmented_control,
        words("app.section"),
        key,
        names[0],
        options=names,
        format_func=lambda name: words(f"{area}.tab_{name}"),
        required=True,
        label_visibility="collapsed",
        wrap=True,
    )


def step_button(key: str, press: Callable[[], None]) -> None:
    icon, shortcut = STEP_BUTTONS[key]
    st.button(
        my_desk().words(f"app.{key}"),
        key=key,
        icon=f":material/{icon}:",
        shortcut=shortcut,
        type="primary" if key == "next_step" else "secondary",
        on_click=press,
    )


def projector_switch(desk: Desk, key: str, shortcut: str | None = None) -> None:
    on = bool(desk.settings.get("projecting"))
    st.button(
        desk.words("app.stop_projecting" if on else "app.project"),
        key=key,
        type="tertiary",
        icon=":material/cancel_presentation:" if on else ":material/present_to_all:",
        shortcut=shortcut,
        on_click=desk.settings.update,
        args=({"projecting": not on},),
    )


def table_picker(desk: Desk) -> None:
    slots = [*(slot for slot in SLOTS if slot in desk.shelf), *samples()]
    titles = {slot: desk.title(slot) for slot in slots}
    # A title changes when its table is edited, and the browser must then forget the old one.
    key = f"table_{zlib.crc32(titles[desk.slot].encode()) if desk.slot in desk.shelf else 0}"
    bound(
        st.selectbox,
        desk.words("app.table"),
        key,
        desk.slot,
        desk.open,
        options=slots,
        format_func=titles.get,
        label_visibility="collapsed",
        filter_mode=None,
        width=230,
    )


def about(desk: Desk) -> str:
    """What the sample teaches, and whose it is."""
    if not (sample := samples().get(desk.lesson.sample or "")):
        return ""
    return desk.words("app.about", teaches=sample.teaches[desk.language], credit=sample.credit[desk.language])
