"""The home page: step through ID3."""

import streamlit as st

from id3.errors import InputError
from pages.grow.options import options_menu
from pages.grow.player import play
from pages.host.markup import style
from pages.shared.desk import my_desk
from pages.shared.widgets import projector_switch, refuse, row, setting, table_picker

desk = my_desk()

style("grow/player.css")
if desk.projecting and not isinstance(desk.run, InputError):
    style("grow/projector.css")
    with st.container(key="projector_bar", horizontal=True, vertical_alignment="center", width="content"):
        setting(st.toggle, desk.words("app.ask_first"), "ask_first", False)
        projector_switch(desk, "leave_stage", "Esc")
else:
    with row(key="lesson_bar", vertical_alignment="center"):
        table_picker(desk)
        options_menu(desk)

with st.container(key="player"):
    if isinstance(run := desk.run, InputError):
        refuse(run)
        st.page_link("pages/data/page.py", label=desk.words("app.to_data"), icon=":material/edit:")
    else:
        play(desk)
