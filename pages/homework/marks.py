"""Marking homework: the assignment and the filled spreadsheet in, the marks out."""

from functools import partial

import streamlit as st

from id3.explain.blocks import Grid, Paragraph
from id3.explain.words import Words, percent
from id3.tutor.homework.assignment import Assignment, load_assignment
from id3.tutor.homework.mark_class import mark_class
from id3.tutor.homework.mark_node import Scheme
from id3.tutor.homework.report import Report
from id3.tutor.tolerance import TOLERANCE
from pages.homework.inbox import Inbox, inbox
from pages.shared.desk import Desk
from pages.shared.files import download, upload
from pages.shared.panes import show_bars
from pages.shared.widgets import reassure, setting, show, warn

MOST_PROBLEMS = 12
TOLERANCES = (TOLERANCE, 0.005, 0.01, 0.02)


def mark_homework(desk: Desk) -> None:
    words = Words(desk.language)
    assignments: Inbox[Assignment] = inbox("assignment")
    answers: Inbox[bytes] = inbox("answers")

    def take_assignment(content: bytes) -> Assignment:
        assignment = load_assignment(content)
        answers.taken = answers.refusal = None  # They belonged to the assignment before.
        return assignment

    left, right = st.columns(2, gap="large")
    with left:
        upload("assignment", words("homework.assignment_file"), assignments.through(take_assignment))
        if not (assignment := assignments.current()):
            return
        title = assignment.title or words("homework.default_title")
        reassure(words("homework.assignment_read", title=title, count=len(assignment.papers)))

    def marked(content: bytes) -> Report:
        inputs = assignment, content, scheme
        return desk.keep_long("marks", inputs, "homework.marking", partial(mark_class, *inputs))

    def take_answers(content: bytes) -> bytes:
        marked(content)  # A sheet that cannot be marked is refused here.
        return content

    with right:
        upload("answers", words("homework.answers_file"), answers.through(take_answers))
        content, scheme = answers.current(), ask_scheme(words)
    if content:
        results(marked(content), words)


def ask_scheme(words: Words) -> Scheme:
    with st.expander(words("homework.scheme")):
        follow_through = setting(st.toggle, words("homework.follow_through"), "follow_through", True)
        label, titles = words("homework.tolerance"), {number: f"±{number:g}" for number in TOLERANCES}
        tolerance = setting(st.pills, label, "tolerance", TOLERANCE, options=titles, required=True)
    return Scheme(follow_through, tolerance)


def results(report: Report, words: Words) -> None:
    marked = [result for result in report.results if result.has_total]
    mean = percent(sum(result.score / result.out_of for result in marked) / len(marked)) if marked else "—"
    left, right = st.columns([3, 2], gap="large")
    with right:
        make = partial(report.spreadsheet, words)
        download("marks", words("homework.download_marks"), "marks.xlsx", make, primary=True)
        warn(*(note.text(words.language) for note in report.problems[:MOST_PROBLEMS]))
        show(*words.more("homework.more_problems", len(report.problems) - MOST_PROBLEMS))
        if bars := report.commonest(words):
            show_bars("commonest", bars)
    with left, st.container(key="marks"):
        header, *rows = ([str(cell) for cell in row] for row in report.rows(words))
        show(
            Paragraph(words("homework.marked", marked=len(marked), count=len(report.results), mean=mean)),
            *(Paragraph(rule, "note") for rule in report.rules(words)),
            Grid(header, rows),
        )
