"""Opening a table or a lesson file, and noting what was guessed on the way."""

import hashlib
from dataclasses import replace
from typing import Any

import msgspec
import streamlit as st

from id3.errors import InputError
from id3.lesson.lesson import Lesson, Validation
from id3.messages.note import Note
from id3.reading.apart import read_apart
from id3.reading.reader import Reading, check_table
from id3.saving.envelope import is_saved
from id3.saving.lesson import load_lesson
from id3.table.table import Table
from pages.shared.desk import Desk

MOST_READINGS = 8
MOST_FILED = 2**20  # A larger file is not filed beside its table, so its guesses go with the session.


class Told(msgspec.Struct, frozen=True):
    """What the learner has said of a file. The rest is guessed."""

    sheet: str | None = None
    header: bool | None = None
    target: str | None = None
    encoding: str | None = None
    keep_skipped: bool = False


class Import(msgspec.Struct):
    """One reading of a file, without its table. Each is kept, since Undo may go back to any."""

    told: Told
    cells: str  # A digest of the table.
    names: tuple[str, ...]
    target: str
    notes: tuple[Note, ...]
    sheets: tuple[str, ...]
    sheet: str | None
    header: bool
    encoding: str | None
    skipped: tuple[int, ...]
    class_candidates: tuple[str, ...]


def digest(table: Table) -> str:
    hashed = hashlib.sha256()
    for column in table.columns:
        hashed.update("\0".join((column.name, *column.texts)).encode() + column.typed.tobytes())
    return hashed.hexdigest()[:16]


def open_content(desk: Desk, content: bytes, told: Told | None = None) -> None:
    """A refusal comes before anything is changed."""
    if is_saved(content):
        desk.put_new(*load_lesson(content))
        return
    st.session_state.undecoded = None
    try:
        reading = read(desk, content, told := told or Told())
    except InputError as refusal:
        st.session_state.undecoded = content if refusal.key == "reading.bad_bytes" else None
        raise
    desk.put_new(Lesson(reading.table))
    desk.shelf.put_file(desk.entry.attached("source"), content, filed=len(content) <= MOST_FILED)
    note_guesses(desk, told, reading)


def read(desk: Desk, content: bytes, told: Told) -> Reading:
    options: dict[str, Any] = {**msgspec.structs.asdict(told), "language": desk.language}
    reading = desk.wait_for(
        "app.reading", lambda progress: read_apart(content, waiting=lambda: progress(None), **options)
    )
    check_table(reading)
    return reading


def read_again(desk: Desk, source: str, told: Told) -> None:
    """The options stay, and so does what was said of the columns when they last had these names."""
    if source != desk.entry.attached("source") or not (content := desk.shelf.file(source)):
        return
    reading = read(desk, content, told)
    table = reading.table
    if alike := [lesson.table for lesson in desk.history if lesson.table.names == table.names]:
        table = replace(table, target=told.target or alike[-1].target, chosen_kinds=alike[-1].chosen_kinds)
    options = replace(desk.lesson.options, choices={}, pruning="none")
    desk.put(replace(desk.lesson, table=table, options=options, validation=Validation()))
    note_guesses(desk, told, reading)


def note_guesses(desk: Desk, told: Told, reading: Reading) -> None:
    known = {name: getattr(reading, name) for name in Import.__struct_fields__ if hasattr(reading, name)}
    known["skipped"] = reading.skipped[:1]  # Whether there are any is enough.
    noted = Import(told, digest(reading.table), reading.table.names, reading.table.target, **known)
    settings = desk.shelf.entries[desk.entry.attached("source")].settings
    earlier = settings.get("readings", [])
    settings["readings"] = [*earlier, msgspec.to_builtins(noted, enc_hook=str)][-MOST_READINGS:]


def readings(desk: Desk) -> list[Import]:
    source = desk.shelf.entries.get(desk.entry.attached("source"))
    found = msgspec.convert(source.settings["readings"], list[Import]) if source else []
    return [each for each in found if each.names == desk.table.names]
