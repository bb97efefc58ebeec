"""The work that this browser keeps from other tabs and earlier visits: offered, taken up, or forgotten."""

import streamlit as st

from pages.shared.desk import FIRST_SAMPLE, Desk
from pages.shared.shelf import Entry, Shelf
from pages.shared.widgets import literal, warn

MOST_NAMED = 3
MOST_LISTED = 30


def listed(desk: Desk) -> list[Entry]:
    """The file that a table was imported from comes and goes with it."""
    return [entry for entry in desk.shelf.recent if entry.kind != "source"]


def offer_recent(desk: Desk) -> None:
    """Only offered, and never opened unasked: the next person at this computer may be someone else."""
    recent, words = listed(desk), desk.words
    if not recent or not desk.settings.get("offering") or desk.settings.get("projecting"):
        return
    titles = words("steps.comma").join(desk.title(entry) for entry in recent[:MOST_NAMED])
    titles = words("steps.and_more", items=titles) if len(recent) > MOST_NAMED else titles
    with st.container(key="offer", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.markdown(literal(words("app.offer", titles=titles)), width="content")
        st.button(words("app.take_up"), key="take_up", type="primary", on_click=take_up_all, args=(desk,))
        with st.popover(words("app.forget"), key="ask_forget"):
            warn([words("app.forget_warning")])
            st.button(words("app.forget_yes"), key="forget", on_click=forget_recent, args=(desk,))
        st.button(
            words("app.not_now"),
            key="not_now",
            type="tertiary",
            on_click=desk.settings.pop,
            args=("offering", None),
        )


def take_up(desk: Desk, entry: Entry) -> None:
    if any(entry is other for other in desk.shelf.recent):  # Or this is a second click.
        slot = desk.shelf.take_up(entry)
        desk.slot = slot if entry.is_table else desk.slot


def take_up_all(desk: Desk) -> None:
    """Every table, ending on the latest, and the latest file of each kind that is not here already."""
    latest = {entry.slot: entry for entry in reversed(desk.shelf.recent)}
    for entry in desk.shelf.recent[::-1]:
        if entry.is_table or (entry is latest[entry.slot] and entry.slot not in desk.shelf.entries):
            take_up(desk, entry)
    desk.settings.pop("offering", None)


def forget_recent(desk: Desk) -> None:
    desk.shelf.recent, desk.forgotten = [], desk.forgotten + 1


def forget_everything(desk: Desk) -> None:
    desk.shelf, desk.slot, desk.settings, desk.derived = Shelf(), FIRST_SAMPLE, {}, {}
    desk.forgotten, desk.wiped = desk.forgotten + 1, True
    for key in set(st.session_state) - {"desk"}:  # Such as a roster.
        del st.session_state[key]


def saved_work(desk: Desk) -> None:
    words, recent = desk.words, listed(desk)
    warn([words("app.about_saved")], "note")
    for entry in recent[:MOST_LISTED]:
        label = literal(words("app.take_up_one", title=desk.title(entry)))
        st.button(
            label, key=f"recent_{entry.key}", icon=":material/history:", on_click=take_up, args=(desk, entry)
        )
    with st.expander(words("app.forget_all")):
        warn([words("app.forget_all_warning")])
        st.button(words("app.forget_yes"), key="forget_all", on_click=forget_everything, args=(desk,))
