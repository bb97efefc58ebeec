"""Files in and out."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from id3.saving.spreadsheet import LONGEST_CELL, fits_workbook
from id3.table.table import Table
from pages.shared.desk import my_desk
from pages.shared.widgets import warn


def uploads() -> int:
    """How many files have come in. A widget with this number in its key starts afresh after each."""
    return st.session_state.get("uploads", 0)


def upload(key: str, label: str, take: Callable[[bytes], object]) -> None:
    """Hand a file to `take` and forget it, so that a corrected file of the same name can follow."""
    key = f"upload_{key}_{uploads()}"

    def arrived() -> None:
        if file := st.session_state[key]:
            receive(take, file.getvalue())

    st.file_uploader(label, key=key, on_change=arrived)


def receive(take: Callable[[bytes], object], content: bytes) -> None:
    st.session_state.uploads = uploads() + 1
    my_desk().later(take, content)


def file_or_paste(key: str, take: Callable[[bytes], object], label: str = "", example: str = "") -> None:
    desk = my_desk()
    words, box = desk.words, f"paste_{key}"

    def pasted() -> None:
        kept = st.session_state.setdefault("pasted", {})
        kept[key] = st.session_state[box]  # A refused text stays in its box, to be corrected.
        receive(take, kept[key].encode(errors="replace"))

    upload(key, label or words("data.file"), take)
    with st.form(f"form_{key}", border=False):
        text = st.session_state.get("pasted", {}).get(key, "")
        st.text_area(words("data.paste"), text, key=box, placeholder=example or words("data.paste_example"))
        st.form_submit_button(words("data.read_pasted"), key=f"read_{key}", on_click=pasted)


def download_workbook(key: str, label: str, name: str, table: Table, make: Callable[[], bytes]) -> None:
    """A download cannot be refused once it is pressed, so a cell too long for Excel is looked for first."""
    if my_desk().keep("fits workbook", (table,), lambda: fits_workbook(table.columns)):
        download(key, label, name, make)
    else:
        warn(my_desk().words("export.long_cell", limit=LONGEST_CELL))


def download(key: str, label: str, name: str, make: Callable[[], bytes], primary: bool = False) -> None:
    """The file is made only when the button is pressed."""
    kind: Any = "primary" if primary else "secondary"
    st.download_button(
        label, make, name, key=f"download_{key}", on_click="ignore", icon=":material/download:", type=kind
    )
