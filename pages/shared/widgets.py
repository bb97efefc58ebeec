"""Streamlit's widgets and messages, tamed: the desk owns every value, and users' text stays text."""

import re
from collections.abc import Callable, Iterable
from typing import Any

import streamlit as st

from id3.draw.to_html import html
from id3.errors import InputError
from id3.explain.blocks import Block, Paragraph
from id3.samples import samples
from pages.host.markup import twin_key
from pages.shared.desk import Desk, my_desk
from pages.shared.patience import Stopped
from pages.shared.shelf import Entry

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
    desk = my_desk()
    if not isinstance(error, Stopped):
        st.error(literal(error.text(desk.language)))
        return
    st.info(error.text(desk.language))
    st.button(desk.words("app.go_on"), key="go_on", icon=":material/play_arrow:", on_click=desk.stopped.clear)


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
    """A widget that shows `value` and reports a change. Nothing is trusted to its own state.

    A widget in a closed menu is not told of a new value, and the browser later sends the old one as if it had just
    been chosen. So whenever the value or the options change by any other hand, the widget is replaced by a new one.
    """
    desk = my_desk()
    slot, wording = desk.slot, list(map(settings.get("format_func", str), settings.get("options", ())))
    shown, name = desk.widgets.get(key, (None, ""))
    if shown != (label, wording) or name not in st.session_state or not same(st.session_state[name], value):
        name = twin_key(f"{key}_{desk.language}")
    desk.widgets[key], st.session_state[name] = ((label, wording), name), value

    def changed() -> None:
        if desk.slot == slot:  # Or another table was opened in the same instant.
            change(st.session_state[name])

    widget(label, key=name, on_change=guarded(changed), **settings)
    return value


def same(one: Any, other: Any) -> bool:
    return set(one) == set(other) if isinstance(one, list) and isinstance(other, list) else one == other


def setting(
    widget: Callable[..., Any],
    label: str,
    key: str,
    default: Any,
    about: Entry | None = None,
    **settings: Any,
) -> Any:
    """A widget whose value lives in the desk's settings, or in those of the table or file that it is `about`.

    A value that no longer fits gives way to the default.
    """
    kept = about.settings if about else my_desk().settings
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
    slots = desk.shelf.tables()
    titles = {
        slot: desk.title(desk.shelf.entries.get(slot) or Entry(slot, "", sample=slot)) for slot in slots
    }
    bound(
        st.selectbox,
        desk.words("app.table"),
        "table",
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
