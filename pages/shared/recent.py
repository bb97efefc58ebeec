"""The work that this browser keeps from other tabs and earlier visits: offered, taken up, or forgotten."""

import streamlit as st

from pages.shared.desk import Desk
from pages.shared.shelf import Entry
from pages.shared.widgets import button, literal, row, warn

MOST_NAMED = 3


def listed(desk: Desk) -> list[Entry]:
    """The file that a table was imported from comes and goes with it."""
    return [entry for entry in desk.shelf.recent if entry.kind != "source"]


def offer_recent(desk: Desk) -> None:
    """Only offered, and never opened unasked: the next person at this computer may be someone else."""
    recent, words = listed(desk), desk.words
    if not recent or not desk.settings.get("offering") or desk.projecting:
        return
    titles = words("steps.comma").join(desk.title(entry) for entry in recent[:MOST_NAMED])
    titles = words("steps.and_more", items=titles) if len(recent) > MOST_NAMED else titles
    with row(key="offer", vertical_alignment="center"):
        st.markdown(literal(words("app.offer", titles=titles)), width="content")
        button("app.take_up", take_up_all, desk, type="primary")
        with st.popover(words("app.forget"), key="ask_forget"):
            warn(words("app.forget_warning"))
            button("app.forget_yes", forget_recent, desk, key="forget")
        button("app.not_now", desk.settings.pop, "offering", None, type="tertiary")


def take_up(desk: Desk, entry: Entry) -> None:
    if any(entry is other for other in desk.shelf.recent):  # After a double click, it has gone.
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
