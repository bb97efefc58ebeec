"""The home page: step through ID3."""

import streamlit as st

from id3.errors import InputError
from pages.common.desk import my_desk
from pages.common.options import options_menu
from pages.common.player import play
from pages.common.widgets import refuse, table_picker

desk = my_desk()

with st.container(key="lesson_bar", horizontal=True, vertical_alignment="center", gap="xsmall"):
    table_picker(desk)
    options_menu(desk)

with st.container(key="player"):
    if isinstance(run := desk.run, InputError):
        refuse(run)
        st.page_link("pages/data.py", label=desk.words("app.to_data"), icon=":material/edit:")
    else:
        play(desk)
