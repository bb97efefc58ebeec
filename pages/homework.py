"""The Homework page. Rosters and marks stay in this session's memory, and go when it does."""

import streamlit as st

from pages.common.desk import my_desk
from pages.common.homework_marks import mark_homework
from pages.common.homework_papers import set_homework
from pages.common.widgets import tabs, warn

desk = my_desk()

with st.container(horizontal=True, vertical_alignment="center"):
    part = tabs("homework_tab", "homework", ("set", "mark"))
    warn([desk.words("homework.honest")], "note")
(set_homework if part == "set" else mark_homework)(desk)
