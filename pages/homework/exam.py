"""Setting an exam. A seed that the tab keeps makes it the same pair at every download."""

import secrets

import streamlit as st

from id3.draw.to_html import html
from id3.explain.blocks import Heading, Paragraph
from id3.explain.words import Words
from id3.saving.archive import file_name
from id3.tutor.setting.exam import exam_files, make_exam
from id3.tutor.setting.sheet import problem
from pages.homework.choices import ask_wanted
from pages.shared.desk import Desk
from pages.shared.files import download
from pages.shared.panes import show_pane
from pages.shared.widgets import button, refusals_shown, row, setting, show


def set_exam(desk: Desk) -> None:
    def draw() -> None:
        desk.settings["exam_seed"] = secrets.randbits(48)

    words = Words(desk.language)
    if not isinstance(desk.settings.get("exam_seed"), int):
        draw()
    left, right = st.columns([2, 3], gap="large")
    with left:
        default = words("exam.default_title")
        title = (
            setting(st.text_input, words("exam.title"), "exam_title", "", placeholder=default).strip()
            or default
        )
        brief, seed = ask_wanted(desk).brief(desk.lesson), abs(desk.settings["exam_seed"])
    with right, refusals_shown():
        exam = desk.keep_long("exam", (brief, seed), "exam.making", lambda _: make_exam(brief, seed))
        with row():
            download(
                "exam",
                words("exam.download"),
                file_name(title, ".zip"),
                lambda: exam_files(exam, title),
                True,
            )
            button("exam.another", draw, icon="casino")
        show(Paragraph(words("exam.about"), "note"))
        for letter, run in exam.papers.items():
            blocks = [Heading(words("exam.preview", letter=letter), 3), *problem(run, exam.task, exam.words)]
            show_pane(f"paper_{letter}", html(blocks, exam.words))
