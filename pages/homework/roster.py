"""The roster: handed in, shown as it was read, and corrected with a click."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from id3.errors import InputError
from id3.explain.blocks import Grid, Heading
from id3.explain.words import Words
from id3.tutor.homework.roster import Roster, Student, read_roster
from pages.homework.inbox import Inbox, inbox
from pages.shared.files import file_or_paste
from pages.shared.widgets import bound, literal, pills, reassure, refuse, remark, show

MOST_SHOWN = 6


def ask_roster(words: Words) -> list[Student] | None:
    """The students: None until a roster is handed in, and an empty list while it cannot be used."""
    show(Heading(words("homework.step_roster"), 3))
    box: Inbox[Roster] = inbox("roster")
    file_or_paste(
        "roster", box.through(read_roster), words("homework.roster_file"), words("homework.roster_example")
    )
    if not (roster := box.current()):
        return [] if box.refusal else None
    try:
        students = roster.students()
        reassure(words("homework.roster_read", count=len(students)))
    except InputError as refusal:
        students = []
        refuse(refusal)
    correct(box, roster, words)
    remark(*(note.text(words.language) for note in roster.notes))
    if students:
        rows = students if len(students) <= MOST_SHOWN else [*students[:4], Student("…", "…"), students[-1]]
        show(Grid([words("homework.number"), words("homework.name")], rows))
    return students


def correct(box: Inbox[Roster], roster: Roster, words: Words) -> None:
    def change(**changes: Any) -> None:
        box.taken = replace(roster, **changes)

    def title(places: tuple[int, ...]) -> str:
        cells = " ".join(roster.rows[0][place][:12] for place in places)
        if not places or (roster.header and cells):
            return literal(cells or words("homework.roster_none"))
        return literal(words("homework.roster_column", number=places[0] + 1, cell=cells))

    def pick(key: str, chosen: tuple[int, ...], take: Callable[[tuple[int, ...]], None]) -> None:
        single = [(place,) for place in range(len(roster.rows[0])) if any(row[place] for row in roster.rows)]
        options = list(dict.fromkeys([*single, chosen, ()]))
        # Streamlit knows an option by its wording, so two columns of one name get unseen marks to part them.
        titles = {n: title(places) + "\u2060" * n for n, places in enumerate(options)}
        label = words(f"homework.{key}")
        bound(
            pills, label, f"roster_{key}", options.index(chosen), lambda n: take(options[n]), options=titles
        )

    number = () if roster.number is None else (roster.number,)
    pick("number", number, lambda places: change(number=places[0] if places else None))
    pick("name", roster.names, lambda places: change(names=places))
    bound(st.toggle, words("data.header"), "roster_header", roster.header, lambda on: change(header=on))
