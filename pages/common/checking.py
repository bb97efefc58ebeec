"""Check my tree."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from id3.errors import InputError
from id3.explain.document import Heading
from id3.explain.drawing import View
from id3.saving.lesson import Lesson
from id3.tutor.checker.check import Check, check_tree
from pages.common.desk import Desk
from pages.common.view import show_tree
from pages.common.widgets import show, table_picker, warn

LONGEST_KEPT = 5_000  # A text up to this long outlasts a refresh.


def check(desk: Desk, bar: DeltaGenerator) -> None:
    words = desk.words
    with bar:
        table_picker(desk)
    pasted = st.session_state.get("pasted_tree", desk.settings.get("pasted_tree"))
    left, right = st.columns([6, 5], gap="medium")
    with left:
        with st.form("check", border=False):
            example = words("check.example")
            text = st.text_area(
                words("check.paste"),
                pasted or "",
                key="nested_recalled" if desk.recalled else "nested",
                placeholder=example,
                height=150,
            )
            if st.form_submit_button(words("check.submit"), key="check_tree", type="primary"):
                pasted = st.session_state.pasted_tree = text
                desk.settings["pasted_tree"] = text if len(text) <= LONGEST_KEPT else None
        if pasted is None:
            return
        try:
            result = desk.keep("check", (desk.lesson, pasted), lambda: checked(desk.lesson, pasted))
        except InputError as refusal:
            warn([words("check.no_verdict", why=refusal.text(words.language))])
            return
        show(*result.explained(words))
    with right:
        show(Heading(words("check.yours"), 3))
        how = View(counts=False) if result.ok else View(result.node, [result.node], counts=False)
        show_tree("checked_tree", result.tree, words, how)


def checked(lesson: Lesson, pasted: str) -> Check:
    options = lesson.options
    return check_tree(
        lesson.table, pasted, criterion=options.criterion, average_filter=options.average_filter
    )
