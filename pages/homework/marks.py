"""Marking homework: the assignment and the answers in, the marks and the feedback out."""

from dataclasses import replace
from functools import partial

import streamlit as st

from id3.explain.blocks import Grid, Paragraph
from id3.explain.words import Words, percent
from id3.tutor.homework.assignment import Assignment, load_assignment
from id3.tutor.homework.handouts import headers, named
from id3.tutor.homework.marking.collecting import Collected, collect
from id3.tutor.homework.marking.feedback import feedback_files
from id3.tutor.homework.marking.mark_class import mark_class
from id3.tutor.homework.marking.mark_node import Scheme
from id3.tutor.homework.marking.report import Report
from id3.tutor.tolerance import TOLERANCE
from pages.homework.inbox import Inbox, inbox
from pages.homework.papers import kept_assignment
from pages.homework.settling import ask_to_settle, settled
from pages.shared.desk import Desk
from pages.shared.files import download, upload
from pages.shared.panes import show_bars
from pages.shared.widgets import reassure, remark, row, setting, show, warn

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
        uploaded = assignments.current()
        if not (assignment := uploaded or (None if assignments.refusal else kept_assignment(desk))):
            return
        reassure(words("homework.assignment_read", title=assignment.name, count=len(assignment.papers)))
        if not uploaded:
            remark(words("homework.assignment_here"))

    def collected(content: bytes) -> Collected:
        return desk.keep("collected", (assignment, content), partial(collect, assignment, content))

    def take_answers(content: bytes) -> bytes:
        collected(content)  # A file that cannot be marked is refused here.
        return content

    with right:
        upload("answers", words("homework.answers_file"), answers.through(take_answers))
        content, scheme = answers.current(), ask_scheme(words)
    if content:
        words = replace(words, notation=assignment.notation)
        inputs = assignment, collected(content), scheme, settled(desk)
        report = desk.keep_long("marks", inputs, "homework.marking", partial(mark_class, *inputs))
        results(desk, report, collected(content), words)


def ask_scheme(words: Words) -> Scheme:
    with st.expander(words("homework.scheme")):
        follow_through = setting(st.toggle, words("homework.follow_through"), "follow_through", True)
        label, titles = words("homework.tolerance"), {number: f"±{number:g}" for number in TOLERANCES}
        tolerance = setting(st.pills, label, "tolerance", TOLERANCE, options=titles, required=True)
    return Scheme(follow_through, tolerance)


def results(desk: Desk, report: Report, collected: Collected, words: Words) -> None:
    marked = [result for result in report.results if result.has_total]
    mean = percent(sum(result.score / result.out_of for result in marked) / len(marked)) if marked else "—"
    left, right = st.columns([3, 2], gap="large")
    with right:
        with row():
            name, make = named(report.assignment, "marks", ".xlsx"), partial(report.spreadsheet, words)
            download("marks", words("homework.download_marks"), name, make, primary=True)
            if marked:
                name, make = named(report.assignment, "feedback", ".zip"), partial(feedback_files, report)
                download("feedback", words("homework.download_feedback"), name, make)
        show_mapping(report.assignment, collected, words)
        ask_to_settle(desk, report, words)
        problems = sorted(report.problems, key=lambda note: note.key == "homework.missing")
        warn(*(note.text(words.language) for note in problems[:MOST_PROBLEMS]))
        show(*words.more("homework.more_problems", len(problems) - MOST_PROBLEMS))
        if bars := report.commonest(words):
            show_bars("commonest", bars)
    with left, st.container(key="marks"):
        header, *rows = ([str(cell) for cell in row] for row in report.rows(words))
        show(
            Paragraph(words("homework.marked", marked=len(marked), count=len(report.results), mean=mean)),
            *(Paragraph(rule, "note") for rule in report.rules(words)),
            Grid(header, rows),
        )


def show_mapping(assignment: Assignment, collected: Collected, words: Words) -> None:
    """It is in sight unless the headers are our own."""
    if not collected.columns:
        return
    ours = [words("homework.number"), *headers(assignment, words)]
    rows = [[item, title[:60]] for item, title in zip(ours, collected.columns, strict=True)]
    with st.expander(words("homework.mapping"), expanded=list(collected.columns[1:]) != ours[1:]):
        show(Grid([words("homework.mapping_item"), words("homework.mapping_column")], rows))
