"""Setting homework. Tables that may have been handed out are replaced only when the teacher says so."""

from dataclasses import replace

import streamlit as st

from id3.draw.to_html import html
from id3.explain.blocks import Heading
from id3.explain.words import Words
from id3.lesson.lesson import Lesson
from id3.tutor.homework.assignment import (
    Assignment,
    assignment_bytes,
    load_assignment,
    make_assignment,
)
from id3.tutor.homework.handouts import bundle, named, sheet
from id3.tutor.homework.posted import class_page
from id3.tutor.homework.roster import Student
from pages.homework.choices import OWN, Wanted, ask_wanted
from pages.homework.inbox import inbox
from pages.homework.roster import ask_roster
from pages.shared.desk import Desk
from pages.shared.files import download
from pages.shared.panes import show_pane
from pages.shared.recent import take_up
from pages.shared.widgets import bound, button, reassure, refusals_shown, remark, show, warn


def kept_assignment(desk: Desk) -> Assignment | None:
    """The last that was made in this browser."""
    if not (content := desk.shelf.file("assignment")):
        return None
    made, title = (
        desk.keep("assignment", (content,), lambda: load_assignment(content)),
        desk.shelf.entries["assignment"].title,
    )
    return desk.keep("titled", (made, title), lambda: replace(made, title=title))


def set_homework(desk: Desk) -> None:
    words, made = Words(desk.language), kept_assignment(desk)
    entry = desk.shelf.entries.get("assignment")
    left, right = st.columns(2, gap="large")
    with left:
        students = ask_roster(words)
    with right:
        show(Heading(words("homework.step_make"), 3))

        def retitle(title: str) -> None:
            desk.settings["homework_title"] = title
            if entry:
                entry.title = title

        title = entry.title if entry else desk.settings.get("homework_title", "")
        default = words("homework.default_title")
        bound(st.text_input, words("homework.title"), "homework_title", title, retitle, placeholder=default)
        settled = Wanted(*entry.settings["wanted"]) if entry else None
        wanted = ask_wanted(desk, settled)
        with refusals_shown():
            if made and settled:
                ask_to_change(desk, made, students, settled, wanted)
            elif button("homework.make", disabled=not students):
                make(desk, students or [], wanted, title)
        if made and settled:
            offer(settled, made, words)


def make(
    desk: Desk, students: list[Student], wanted: Wanted, title: str, earlier: Assignment | None = None
) -> None:
    """The homework before it stays in the browser, since its sheets may have been handed out."""
    # The teacher's own table may have changed since, so a late student's is made from a classmate's.
    brief = wanted.brief(Lesson(earlier.papers[0].table) if earlier else desk.lesson)
    made = desk.wait_for(
        "homework.making",
        lambda progress: make_assignment(students, brief, title, progress=progress, earlier=earlier),
    )
    if roster := inbox("roster").taken:
        made = made.with_others(*roster.others())
    elif before := kept_assignment(desk):
        made = made.with_others(before.others, [paper.others for paper in before.papers])
    desk.shelf.put_away("assignment")
    entry = desk.shelf.put_file("assignment", content := assignment_bytes(made), title)
    entry.settings.update(wanted=list(wanted), code=made.papers[0].code)
    desk.keep("assignment", (content,), lambda: made)
    inbox("assignment").taken = inbox("assignment").refusal = None  # Marking now starts from this one.
    st.session_state.confirming = False
    st.rerun()


def ask_to_change(
    desk: Desk, made: Assignment, roster: list[Student] | None, settled: Wanted, wanted: Wanted
) -> None:
    """`roster` is None if none has been handed in since a refresh, and empty if the last was refused."""
    words, had = Words(desk.language), [paper.student for paper in made.papers]
    students = had if roster is None else roster

    def confirm(confirming: bool) -> None:
        st.session_state.confirming = confirming

    if st.session_state.get("confirming") and students:
        warn(words("homework.remake_warning"))
        with st.container(horizontal=True):
            sure = button("homework.remake_yes")
            button("homework.remake_no", confirm, False)
        if sure:
            make(desk, students, wanted, made.title)
        return
    numbers = {student.number for student in had}
    amended = had != students and any(student.number in numbers for student in students)
    if amended:
        staying = {student.number for student in students}
        gone = [student.label for student in had if student.number not in staying]
        warn(
            words("homework.about_update"),
            *[words("homework.to_drop", count=len(gone), names=words.listed(gone))] * bool(gone),
        )
    elif settled != wanted or had != students:
        warn(words("homework.other_settings"))
    with st.container(horizontal=True):
        update = amended and button("homework.update")
        button("homework.remake", confirm, True, disabled=not students)
        if earlier := next((entry for entry in desk.shelf.recent if entry.slot == "assignment"), None):
            button("homework.put_back", take_up, desk, earlier, type="tertiary")
    if update:
        make(desk, students, settled, made.title, made)


def offer(wanted: Wanted, assignment: Assignment, words: Words) -> None:
    count, first = len(assignment.papers), assignment.papers[0]
    about = [words(f"homework.topic_{wanted.topic}"), words(f"homework.theme_{wanted.theme}")]
    about += [words(f"homework.{wanted.difficulty}")] * (wanted.theme != OWN)
    reassure(words("homework.made", about=" · ".join(about), count=count, code=first.code))
    label, name = words("homework.download_class"), named(assignment, "class", ".html")
    download("class", label, name, lambda: class_page(assignment).encode(), primary=True)
    remark(words("homework.about_class"))
    download(
        "homework",
        words("homework.download"),
        named(assignment, "bundle", ".zip"),
        lambda: bundle(assignment),
    )
    remark(words("homework.about_bundle"))
    show_pane("first_sheet", html(sheet(assignment, first)[1:-2], assignment.words))
