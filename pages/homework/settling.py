"""What only the teacher can decide while marking. The tab keeps it, so it holds for the next upload too."""

import zlib

import streamlit as st

from id3.explain.blocks import Heading
from id3.explain.words import Words
from id3.tutor.homework.marking.mark_class import Settled
from id3.tutor.homework.marking.report import Query, Report, reading_text
from pages.shared.desk import Desk
from pages.shared.widgets import button, literal, remark, row, setting, show

MOST_QUERIES = 5  # At a time. The next come up as these are settled.


def readings(desk: Desk) -> dict[str, str]:
    return desk.settings.setdefault("readings", {})


def settled(desk: Desk) -> Settled:
    return Settled(desk.settings.get("take_latest") is True, dict(readings(desk)))


def ask_to_settle(desk: Desk, report: Report, words: Words) -> None:
    repeats = any(
        note.key in ("homework.repeated", "homework.took_latest", "homework.took_last")
        for note in report.problems
    )
    if repeats or report.queries:
        show(Heading(words("homework.settle"), 3))
    if repeats:
        setting(st.toggle, words("homework.take_latest"), "take_latest", False)
    for query in report.queries[:MOST_QUERIES]:
        ask(desk, query, len(report.assignment.items), words)
    if report.readings:
        with st.expander(words("homework.settled", count=len(report.readings))):
            for query, text in report.readings:
                remark(reading_text(query, text, words))
                undo = readings(desk).pop
                button(
                    "homework.unsettle",
                    undo,
                    query.key,
                    None,
                    key=f"unsettle_{name_of(query)}",
                    type="tertiary",
                )


def name_of(query: Query) -> str:
    return f"{query.paper.code}_{query.item or 0}_{zlib.crc32((query.paper.student.number + query.text).encode())}"


def ask(desk: Desk, query: Query, items: int, words: Words) -> None:
    box, student = f"reading_{name_of(query)}", query.paper.student.label

    def settle() -> None:
        if text := st.session_state[box].strip():
            readings(desk)[query.key] = text

    label, given = words("homework.settle_line", student=student, wanted=items), query.text
    if query.item:
        label, given = (
            words("homework.settle_cell", student=student, item=f"Q{query.item}", text=query.text[:30]),
            "",
        )
    with st.form(f"form_{box}", border=False), row(vertical_alignment="bottom"):
        st.text_input(literal(label), readings(desk).get(query.key, given), key=box, autocomplete="off")
        st.form_submit_button(words("homework.settle_do"), key=f"settle_{name_of(query)}", on_click=settle)
