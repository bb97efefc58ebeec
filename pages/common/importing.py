"""Opening a table or a lesson file, and showing what was guessed on the way."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import streamlit as st

from id3.errors import InputError
from id3.explain.document import Paragraph
from id3.reading.reader import ENCODINGS, Reading, check_table, class_note, encoding_label
from id3.saving.apart import read_apart
from id3.saving.envelope import is_saved
from id3.saving.lesson import Lesson, load_lesson
from pages.common.desk import Desk
from pages.common.patience import Progress, in_sight
from pages.common.widgets import bound, guarded, literal, show, warn

MOST_READINGS = 4


class Told(NamedTuple):
    """What the learner has said of a file. The rest is guessed."""

    sheet: str | None = None
    header: bool | None = None
    target: str | None = None
    encoding: str | None = None
    keep_skipped: bool = False


@dataclass
class Imported:
    """The last file, with the ways in which it has been read, since Undo may go back to any of them."""

    content: bytes
    readings: list[tuple[Told, Reading]] = field(default_factory=list)


def open_content(desk: Desk, content: bytes) -> None:
    if is_saved(content):
        desk.put_new(*load_lesson(content))
    else:
        read_into(desk, Imported(content), Told())


def read_into(desk: Desk, imported: Imported, told: Told) -> None:
    """A refusal comes before anything is changed."""

    def read(progress: Progress) -> Reading:
        return read_apart(
            imported.content, language=desk.language, waiting=lambda: progress(None), **told._asdict()
        )

    try:
        reading = in_sight(read, "app.reading", desk.language)
        check_table(reading)
    except InputError as refusal:
        if refusal.key == "reading.bad_bytes" and not imported.readings:
            st.session_state.undecoded = imported
        raise
    (desk.put if imported.readings else desk.put_new)(Lesson(reading.table))
    imported.readings = [*imported.readings[1 - MOST_READINGS :], (told, reading)]
    st.session_state.update(imported=imported, undecoded=None)


def readings(desk: Desk) -> list[tuple[Told, Reading]]:
    imported: Imported | None = st.session_state.get("imported")
    return [each for each in imported.readings if each[1].table.names == desk.table.names] if imported else []


def reading_guesses(desk: Desk) -> None:
    """Until a cell is edited; after that, reading the file again would lose the edit."""
    words, table = desk.words, desk.table
    if (undecoded := st.session_state.get("undecoded")) and desk.complaint:
        pick_encoding(desk, None, lambda name: read_into(desk, undecoded, Told(encoding=name)))
        return
    if not (found := [each for each in readings(desk) if each[1].table.columns == table.columns]):
        return
    (told, reading), imported = found[-1], st.session_state.imported

    def again(**changes: Any) -> None:
        read_into(desk, imported, told._replace(**changes))

    size = words("data.was_read", rows=len(table), columns=len(table.columns))
    if reading.class_candidates and table.target == reading.table.target:
        warn([size + words("data.which_class")])
        with st.container(key="which_class", horizontal=True, gap="xsmall"):
            for place, name in enumerate(reading.class_candidates):
                st.button(
                    literal(name),
                    key=f"class_{place}",
                    on_click=guarded(lambda name: again(target=name)),
                    args=(name,),
                )
        warn([words("data.meanwhile") + class_note(table).text(desk.language)], "note")
    else:
        show(Paragraph(size + class_note(table).text(desk.language), "good"))
    warn((note.text(desk.language) for note in reading.notes if note.key != "reading.maybe_target"), "note")
    if len(reading.sheets) > 1:
        bound(
            st.pills,
            words("data.sheet"),
            "sheet",
            reading.sheet,
            lambda sheet: read_into(desk, imported, Told(sheet)),
            options=reading.sheets,
            format_func=literal,
            required=True,
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        bound(
            st.toggle,
            words("data.header"),
            "header",
            reading.header,
            lambda on: again(header=on, target=None),
        )
        if reading.skipped or told.keep_skipped:
            label = words("reading.keep_skipped")
            bound(st.toggle, label, "keep_skipped", told.keep_skipped, lambda on: again(keep_skipped=on))
    if reading.encoding and (told.encoding or not reading.encoding.lower().startswith("utf")):
        pick_encoding(desk, reading.encoding, lambda name: again(encoding=name, target=None))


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
