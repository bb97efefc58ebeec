"""The Homework page. The teacher's browser keeps the assignment; the marks go with the session."""

import streamlit as st

from pages.homework.exam import set_exam
from pages.homework.marks import mark_homework
from pages.homework.papers import set_homework
from pages.host.markup import style
from pages.shared.desk import my_desk
from pages.shared.widgets import refusals_shown, remark, tabs

desk = my_desk()
desk.settings.pop("by_link", None)  # Whoever comes here by its address is a teacher after all.

style("homework/marks.css")
with st.container(horizontal=True, vertical_alignment="center"):
    part = tabs("homework_tab", "homework", ("set", "mark", "exam"))
    if part != "exam":
        remark(desk.words("homework.honest"))
with refusals_shown():
    {"set": set_homework, "mark": mark_homework, "exam": set_exam}[part](desk)
