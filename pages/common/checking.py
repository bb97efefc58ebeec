"""Check my tree."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from id3.explain.document import Heading
from id3.explain.drawing import View
from id3.tutor.check import check_tree
from pages.common.desk import Desk
from pages.common.view import show_tree
from pages.common.widgets import show, table_picker


def check(desk: Desk, bar: DeltaGenerator) -> None:
    words, criterion = desk.words, desk.lesson.options.criterion
    with bar:
        table_picker(desk)
    left, right = st.columns([6, 5], gap="medium")
    with left:
        with st.form("check", border=False):
            text = st.text_area(
                words("check.paste"),
                st.session_state.get("pasted_tree", ""),
                key="nested",
                placeholder=words("check.example"),
                height=150,
            )
            if st.form_submit_button(words("check.submit"), key="check_tree", type="primary"):
                st.session_state.pasted_tree = text
        if (pasted := st.session_state.get("pasted_tree")) is None:
            return
        result = desk.keep(
            "check",
            (desk.table, criterion, pasted),
            lambda: check_tree(desk.table, pasted, criterion=criterion),
        )
        show(*result.explained(words))
    with right:
        show(Heading(words("check.yours"), 3))
        how = View(counts=False) if result.ok else View(result.node, [result.node], counts=False)
        show_tree("checked_tree", result.tree, words, how)
