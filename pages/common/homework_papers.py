"""Setting homework. Tables that may have been handed out are replaced only when the teacher says so."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import streamlit as st

from id3.explain.document import Heading, Paragraph
from id3.explain.words import Words
from id3.tutor.assignment import Assignment, make_assignment
from id3.tutor.generator import DIFFICULTIES, THEMES
from id3.tutor.handouts import bundle, sheet
from id3.tutor.roster import Student
from pages.common.desk import Desk
from pages.common.files import download
from pages.common.homework_roster import ask_roster
from pages.common.widgets import setting, show, warn


class Wanted(NamedTuple):
    theme: str
    difficulty: str
    language: str


class Batch(NamedTuple):
    wanted: Wanted
    assignment: Assignment


@dataclass
class Batches:
    latest: Batch | None = None
    earlier: Batch | None = None
    confirming: bool = False

    def swap(self) -> None:
        self.latest, self.earlier = self.earlier, self.latest


def set_homework(desk: Desk) -> None:
    words, batches = Words(desk.language), st.session_state.setdefault("batches", Batches())
    left, right = st.columns(2, gap="large")
    with left:
        students = ask_roster(words)
    with right:
        show(Heading(words("homework.step_make"), 3))
        default = words("homework.default_title")
        title = setting(st.text_input, words("homework.title"), "homework_title", "", placeholder=default)
        theme, difficulty = (
            choice(words, "theme", THEMES, "theme_"),
            choice(words, "difficulty", tuple(DIFFICULTIES)),
        )
        show(Paragraph(words("homework.about_difficulty", **vars(DIFFICULTIES[difficulty])), "note"))
        ask_to_make(batches, students, Wanted(theme, difficulty, desk.language), words)
        if batches.latest:
            offer(batches.latest.wanted, replace(batches.latest.assignment, title=title), words)


def choice(words: Words, key: str, names: tuple[str, ...], prefix: str = "") -> str:
    titles = {name: words(f"homework.{prefix}{name}") for name in names}
    label = words(f"homework.{key}")
    return setting(
        st.pills, label, key, names[0], options=names, format_func=titles.get, required=True, wrap=True
    )


def ask_to_make(batches: Batches, students: list[Student], wanted: Wanted, words: Words) -> None:
    def make(wanted: Wanted, keep: Assignment | None = None) -> None:
        bar = st.progress(0.0, words("homework.making"))
        made = make_assignment(
            students,
            *wanted,
            progress=lambda done: bar.progress(done, words("homework.making")),
            keep=keep.papers if keep else (),
        )
        batches.earlier, batches.latest, batches.confirming = batches.latest, Batch(wanted, made), False
        st.rerun()

    def button(name: str, **settings: Any) -> bool:
        return st.button(words(f"homework.{name}"), key=name, disabled=not students, **settings)

    if not (latest := batches.latest):
        if button("make"):
            make(wanted)
        return
    if batches.confirming:
        warn([words("homework.remake_warning")])
        with st.container(horizontal=True):
            sure = button("remake_yes")
            st.button(
                words("homework.remake_no"),
                key="remake_no",
                on_click=setattr,
                args=(batches, "confirming", False),
            )
        if sure:
            make(wanted)
        return
    had = [paper.student for paper in latest.assignment.papers]
    amended = had != students and not {each.number for each in had}.isdisjoint(
        each.number for each in students
    )
    if amended:
        warn([words("homework.about_update")])
    elif latest.wanted != wanted or had != students:
        warn([words("homework.other_settings")])
    with st.container(horizontal=True):
        update = amended and button("update")
        button("remake", on_click=setattr, args=(batches, "confirming", True))
        if batches.earlier:
            st.button(words("homework.put_back"), key="put_back", type="tertiary", on_click=batches.swap)
    if update:
        make(latest.wanted, latest.assignment)


def offer(wanted: Wanted, assignment: Assignment, words: Words) -> None:
    count, first = len(assignment.papers), assignment.papers[0]
    theme, difficulty = words(f"homework.theme_{wanted.theme}"), words(f"homework.{wanted.difficulty}")
    warn([words("homework.made", theme=theme, difficulty=difficulty, count=count, code=first.code)], "good")
    download(
        "homework", words("homework.download", count=count), "homework.zip", lambda: bundle(assignment), True
    )
    show(
        Paragraph(words("homework.about_bundle"), "note"),
        *sheet(assignment, first, Words(assignment.language))[1:],
    )
