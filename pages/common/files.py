"""Files in and out."""

from collections.abc import Callable

import streamlit as st

from pages.common.desk import my_desk
from pages.common.widgets import guarded


def upload(key: str, label: str, take: Callable[[bytes], object]) -> None:
    """Hand a file to `take` and forget it, so that a corrected file of the same name can follow."""
    key = f"upload_{key}_{st.session_state.get('imports', 0)}"

    def arrived() -> None:
        if file := st.session_state[key]:
            receive(take, file.getvalue())

    st.file_uploader(label, key=key, on_change=arrived)


def receive(take: Callable[[bytes], object], content: bytes) -> None:
    st.session_state.imports = st.session_state.get("imports", 0) + 1
    with st.spinner(my_desk().words("app.reading")):
        guarded(take)(content)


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
