"""Files in and out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import streamlit as st

from id3.errors import InputError
from id3.saving.spreadsheet import LONGEST_CELL, fits_workbook
from id3.table.table import Table
from pages.shared.desk import my_desk
from pages.shared.widgets import refuse, warn

Taken = TypeVar("Taken")


@dataclass
class Inbox(Generic[Taken]):
    """What was last handed in at one place. After a refusal the one before is kept, but not shown as current."""

    key: str
    taken: Taken | None = None
    refusal: InputError | None = None

    def through(self, read: Callable[[bytes], Taken]) -> Callable[[bytes], None]:
        def take(content: bytes) -> None:
            try:
                self.taken, self.refusal = read(content), None
            except InputError as refusal:
                self.refusal = refusal.with_traceback(None)

        return take

    def current(self) -> Taken | None:
        """Or, if the last thing was refused, show why, here beside its control."""
        if not self.refusal:
            return self.taken
        refuse(self.refusal)
        if self.taken:
            label = my_desk().words("app.earlier")
            st.button(label, key=f"earlier_{self.key}", on_click=setattr, args=(self, "refusal", None))
        return None


def inbox(key: str) -> Inbox[Any]:
    return st.session_state.setdefault(f"inbox_{key}", Inbox(key))


def upload(key: str, label: str, take: Callable[[bytes], object]) -> None:
    """Hand a file to `take` and forget it, so that a corrected file of the same name can follow."""
    key = f"upload_{key}_{st.session_state.get('imports', 0)}"

    def arrived() -> None:
        if file := st.session_state[key]:
            receive(take, file.getvalue())

    st.file_uploader(label, key=key, on_change=arrived)


def receive(take: Callable[[bytes], object], content: bytes) -> None:
    st.session_state.imports = st.session_state.get("imports", 0) + 1
    my_desk().later(lambda: take(content))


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
        warn([my_desk().words("export.long_cell", limit=LONGEST_CELL)])


def download(key: str, label: str, name: str, make: Callable[[], bytes], primary: bool = False) -> None:
    """The file is made only when the button is pressed."""
    st.download_button(
        label,
        make,
        name,
        key=f"download_{key}",
        on_click="ignore",
        icon=":material/download:",
        type="primary" if primary else "secondary",
    )
