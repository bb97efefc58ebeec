"""Opening a table or a lesson file, and showing what was guessed on the way."""

from dataclasses import dataclass

import streamlit as st

from id3.reading.reader import Reading, check_training
from id3.saving.apart import read_apart
from id3.saving.envelope import is_saved
from id3.saving.lesson import Lesson, load_lesson
from pages.common.desk import Desk
from pages.common.widgets import bound, literal, warn


@dataclass(frozen=True)
class Imported:
    content: bytes
    reading: Reading


def open_content(desk: Desk, content: bytes) -> None:
    """A refusal comes before anything is replaced."""
    if is_saved(content):
        desk.put_new(*load_lesson(content))
    else:
        desk.put_new(read_lesson(desk, content))


def read_lesson(desk: Desk, content: bytes, sheet: str | None = None, header: bool | None = None) -> Lesson:
    reading = read_apart(content, sheet, header, desk.language)
    # If only the class column or the sheet is wrong, the table must open so that a click can change it.
    if len(reading.sheets) < 2 and (len(reading.table.columns) < 2 or not len(reading.table)):
        check_training(reading)
    st.session_state.imported = Imported(content, reading)
    return Lesson(reading.table)


def reading_guesses(desk: Desk) -> None:
    """Until a cell is edited; after that, reading the file again would lose the edit."""
    imported: Imported | None = st.session_state.get("imported")
    if not imported or imported.reading.table.columns != desk.table.columns:
        return
    content, reading, words = imported.content, imported.reading, desk.words
    warn(
        [
            words(
                "data.was_read",
                target=desk.table.target,
                rows=len(desk.table),
                columns=len(desk.table.columns),
            )
        ],
        "good",
    )
    warn((note.text(desk.language) for note in reading.notes), "note")
    if len(reading.sheets) > 1:
        bound(
            st.pills,
            words("data.sheet"),
            "sheet",
            reading.sheet,
            lambda sheet: desk.put(read_lesson(desk, content, sheet)),
            options=reading.sheets,
            format_func=literal,
            required=True,
        )
    bound(
        st.toggle,
        words("data.header"),
        "header",
        reading.header,
        lambda on: desk.put(read_lesson(desk, content, reading.sheet, on)),
    )


def was_imported(desk: Desk) -> bool:
    imported: Imported | None = st.session_state.get("imported")
    return imported is not None and imported.reading.table.names == desk.table.names
