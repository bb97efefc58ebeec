"""Opening a table or a lesson file, and showing what was guessed on the way."""

import hashlib
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec
import streamlit as st

from id3.errors import InputError
from id3.explain.blocks import Paragraph
from id3.lesson.lesson import Lesson, Validation
from id3.messages.note import Note
from id3.reading.apart import read_apart
from id3.reading.columns.target import class_note
from id3.reading.reader import Reading, check_table
from id3.reading.text.encoding import ENCODINGS, encoding_label
from id3.saving.envelope import is_saved
from id3.saving.lesson import load_lesson
from id3.table.table import Table
from pages.shared.desk import Desk
from pages.shared.widgets import bound, literal, show, warn

MOST_READINGS = 8
MOST_FILED = 2**20  # A larger file is not filed beside its table, so its guesses go with the session.


class Told(msgspec.Struct, frozen=True):
    """What the learner has said of a file. The rest is guessed."""

    sheet: str | None = None
    header: bool | None = None
    target: str | None = None
    encoding: str | None = None
    keep_skipped: bool = False


class Guesses(msgspec.Struct):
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
    known = {name: getattr(reading, name) for name in Guesses.__struct_fields__ if hasattr(reading, name)}
    known["skipped"] = reading.skipped[:1]  # Whether there are any is enough.
    guesses = Guesses(told, digest(reading.table), reading.table.names, reading.table.target, **known)
    settings = desk.shelf.entries[desk.entry.attached("source")].settings
    settings["readings"] = [
        *settings.get("readings", [])[1 - MOST_READINGS :],
        msgspec.to_builtins(guesses, enc_hook=str),
    ]


def readings(desk: Desk) -> list[Guesses]:
    source = desk.shelf.entries.get(desk.entry.attached("source"))
    found = msgspec.convert(source.settings["readings"], list[Guesses]) if source else []
    return [each for each in found if each.names == desk.table.names]


def reading_guesses(desk: Desk) -> None:
    """Until a cell is edited; after that, reading the file again would lose the edit."""
    words, table, source = desk.words, desk.table, desk.entry.attached("source")
    if (undecoded := st.session_state.get("undecoded")) and desk.complaint:
        pick_encoding(
            desk, None, lambda name: desk.later(lambda: open_content(desk, undecoded, Told(encoding=name)))
        )
        return
    found = [
        each for each in readings(desk) if each.cells == desk.keep("digest", (table,), lambda: digest(table))
    ]
    if not found:
        return
    guesses, told = found[-1], found[-1].told

    def again(**changes: Any) -> None:
        desk.later(lambda: read_again(desk, source, msgspec.structs.replace(told, **changes)))

    size, about_class = words("data.was_read", rows=len(table), columns=len(table.columns)), class_note(table)
    if guesses.class_candidates and table.target == guesses.target:
        warn([size + words("data.which_class")])
        with st.container(key="which_class", horizontal=True, gap="xsmall"):
            for place, name in enumerate(guesses.class_candidates):
                st.button(literal(name), key=f"class_{place}", on_click=again, kwargs={"target": name})
        warn([words("data.meanwhile") + about_class.text(desk.language)], "note")
    else:
        show(Paragraph(size + about_class.text(desk.language), "good"))
    warn((note.text(desk.language) for note in guesses.notes if note.key != "reading.maybe_target"), "note")
    if len(guesses.sheets) > 1:
        bound(
            st.pills,
            words("data.sheet"),
            "sheet",
            guesses.sheet,
            lambda sheet: again(sheet=sheet, header=None, target=None),
            options=guesses.sheets,
            format_func=literal,
            required=True,
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        bound(
            st.toggle,
            words("data.header"),
            "header",
            guesses.header,
            lambda on: again(header=on, target=None),
        )
        if guesses.skipped or told.keep_skipped:
            label = words("reading.keep_skipped")
            bound(st.toggle, label, "keep_skipped", told.keep_skipped, lambda on: again(keep_skipped=on))
    if guesses.encoding and (told.encoding or not guesses.encoding.lower().startswith("utf")):
        pick_encoding(desk, guesses.encoding, lambda name: again(encoding=name, target=None))


def pick_encoding(desk: Desk, encoding: str | None, change: Callable[[str], object]) -> None:
    labels = {encoding_label(name, desk.language): name for name in (*ENCODINGS, *filter(None, [encoding]))}
    bound(
        st.selectbox,
        desk.words("data.encoding"),
        "encoding",
        encoding and encoding_label(encoding, desk.language),
        lambda label: change(labels[label]),
        options=list(labels),
        placeholder="",
        filter_mode=None,
        width=280,
    )
