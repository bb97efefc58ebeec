"""Work that may take long shows its progress and can be stopped.

Streamlit ends a run only when the script next calls it. So each report of progress is also where the work ends,
if its learner has pressed Stop, or has left.
"""

import time
from collections.abc import Callable
from typing import TypeVar

import streamlit as st

from id3.errors import InputError
from id3.messages import message

Made = TypeVar("Made")
Reporter = Callable[[float | None], object]  # It hears what share of the work is done, if that is known.

QUIET_SECONDS = 0.5  # Work that is done by then shows nothing.
SECONDS_APART = 0.1
HALFWAY_SECONDS = 3  # The bar of work of unknown length still moves, and is half full by then.


class Stopped(InputError):
    def __init__(self) -> None:
        super().__init__("app.stopped")


def in_sight(work: Callable[[Reporter], Made], doing: str, language: str, stop: Callable[[], None]) -> Made:
    """`doing` is the key of the message to show."""
    start = time.monotonic()
    due, box, bar = start + QUIET_SECONDS, None, None

    def progress(done: float | None) -> None:
        nonlocal due, box, bar
        if time.monotonic() < due:
            return
        if bar is None:
            # One run may wait more than once, and each widget needs a key of its own.
            st.session_state.waits = number = st.session_state.get("waits", 0) + 1
            box = st.empty()
            row = box.container(key=f"working_{number}", horizontal=True, vertical_alignment="center")
            bar = row.empty()
            row.button(message("app.stop", language), f"stop_{number}", icon=":material/stop:", on_click=stop)
        seconds = time.monotonic() - start
        share = seconds / (seconds + HALFWAY_SECONDS) if done is None else min(max(done, 0.0), 1.0)
        bar.progress(share, message(doing, language))
        due = time.monotonic() + SECONDS_APART

    try:
        return work(progress)
    finally:
        if box is not None:
            box.empty()
