"""Opening a table or a lesson file, and showing what was guessed on the way."""

from dataclasses import dataclass

import streamlit as st

from id3.reading.reader import Reading, check_training
from id3.saving.apart import read_apart
from id3.saving.envelope import is_saved
from id3.saving.lesson import Lesson, load_lesson
from pages.common.desk import OWN, Desk
from pages.common.widgets import bound, literal, warn


@dataclass(frozen=True)
class Imported:
    content: bytes
    reading: Reading


def open_content(desk: Desk, content: bytes) -> None:
    """A refusal comes before anything is replaced."""
    if is_saved(content):
        lesson, step = load_lesson(content)
        desk.put(lesson, OWN, step)
    else:
        open_table(desk, content)


def open_table(desk: Desk, content: bytes, sheet: str | None = None, header: bool | None = None) -> None:
    reading = read_apart(content, sheet, header, desk.language)
    # If only the class column or the sheet is wrong, the table must open so that a click can change it.
    if len(reading.sheets) < 2 and (len(reading.table.columns) < 2 or not len(reading.table)):
        check_training(reading)
    desk.put(Lesson(reading.table), OWN)
    st.session_state.imported = Imported(content, reading)


def reading_guesses(desk: Desk) -> None:
    """Until a cell is edited; after that, reading the file again would lose the edit."""
    imported: Imported | None = st.session_state.get("imported")
    if not imported or imported.reading.table.columns != desk.table.columns:
        return
    content, reading, words = imported.content, imported.reading, desk.words
    warn([words("data.was_read", rows=len(desk.table), columns=len(desk.table.columns))], "good")
    warn((note.text(desk.language) for note in reading.notes), "note")
    if len(reading.sheets) > 1:
        bound(
            st.pills,
            words("data.sheet"),
            "sheet",
            reading.sheet,
            lambda sheet: open_table(desk, content, sheet),
            options=reading.sheets,
            format_func=literal,
            required=True,
        )
    bound(
        st.toggle,
        words("data.header"),
        "header",
        reading.header,
        lambda on: open_table(desk, content, reading.sheet, on),
    )
