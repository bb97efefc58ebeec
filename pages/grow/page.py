"""The home page: step through ID3."""

from functools import partial
from html import escape

import streamlit as st

from id3.engine.run import Run
from id3.errors import InputError
from id3.samples import samples
from id3.stage.choosing import costs_of_choices
from id3.stage.growing import Growing, Reveal
from pages.grow.choosing import take_feature
from pages.grow.options import options_menu
from pages.grow.teaching import class_key, class_script, start_button
from pages.host.markup import style
from pages.shared.desk import my_desk
from pages.shared.screening import PLAIN, screening_for, show_film
from pages.shared.widgets import projector_switch, refusals_shown, refuse, row, setting, table_picker

desk = my_desk()
words, in_class = desk.words, bool(class_key(desk))


def asks_first() -> bool:
    """Before a class it starts switched on, or each result would reach the phones ahead of its question."""
    key = "class_asks_first" if in_class else "ask_first"
    return setting(st.toggle, words("app.ask_first"), key, in_class)


def projector_bar() -> Reveal:
    with st.container(key="projector_bar", horizontal=True, vertical_alignment="center", width="content"):
        ask_first = asks_first()
        by_line = setting(st.toggle, words("stage.by_line"), "by_line", False)
        if not in_class:
            start_button(desk)
        projector_switch(desk, "leave_stage", "Esc")
    if by_line:
        return "by_line"
    return "ask_first" if ask_first else "at_once"


def lesson_bar() -> Reveal:
    with row(key="lesson_bar", vertical_alignment="center"):
        table_picker(desk)
        ask_first = in_class and asks_first()
        if not in_class:
            start_button(desk)
        options_menu(desk)
    return "ask_first" if ask_first else "at_once"


def about() -> str:
    """What this page is, and what the sample teaches. Its credit is behind a small link."""
    welcome = f'<p class="welcome">{escape(words("stage.welcome"))}</p>'
    if not (sample := samples().get(desk.lesson.sample or "")):
        return welcome
    credit = (
        f"<summary>{escape(words('picker.source'))}</summary><p>{escape(sample.credit[desk.language])}</p>"
    )
    return f'<div class="about">{escape(sample.teaches[desk.language])}<details>{credit}</details></div>{welcome}'


def play(run: Run, reveal: Reveal) -> None:
    costs = desk.keep_long("costs", (run, words), "app.growing", partial(costs_of_choices, run, words))
    growing = Growing(run, words, reveal, costs, pickable=True, in_class=in_class)
    screening = screening_for(desk, lambda: growing.film(about()), (reveal, in_class))
    run_by = class_script(desk, reveal) if in_class else PLAIN
    show_film(desk, screening, "step", lambda step, place: take_feature(desk, run.steps[step], place), run_by)


style("grow/bar.css")
if desk.projecting and not isinstance(desk.run, InputError):
    style("grow/projector.css")
    reveal = projector_bar()
else:
    reveal = lesson_bar()

with st.container(key="theatre"):
    if isinstance(run := desk.run, InputError):
        refuse(run)
        st.page_link("pages/data/page.py", label=words("app.to_data"), icon=":material/edit:")
    else:
        with refusals_shown():
            play(run, reveal)
