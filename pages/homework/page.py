"""The Homework page. The teacher's browser keeps the assignment; the marks go with the session."""

import streamlit as st

from pages.homework.marks import mark_homework
from pages.homework.papers import set_homework
from pages.host.markup import style
from pages.shared.desk import my_desk
from pages.shared.widgets import refusals_shown, remark, tabs

desk = my_desk()

style("homework/marks.css")
with st.container(horizontal=True, vertical_alignment="center"):
    part = tabs("homework_tab", "homework", ("set", "mark"))
    remark(desk.words("homework.honest"))
with refusals_shown():
    (set_homework if part == "set" else mark_homework)(desk)
