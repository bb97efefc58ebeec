"""The Homework page. Rosters and marks stay in this session's memory, and go when it does."""

import streamlit as st

from id3.explain.document import Grid, Heading, Paragraph
from id3.explain.words import Words, percent
from id3.tutor.assignment import Assignment, load_assignment, make_assignment
from id3.tutor.generator import DIFFICULTIES, THEMES
from id3.tutor.gradebook import Gradebook, mark_class
from id3.tutor.handouts import bundle, sheet
from id3.tutor.roster import Student, read_roster
from pages.common.desk import my_desk
from pages.common.files import download, file_or_paste, upload
from pages.common.view import show_bars
from pages.common.widgets import setting, show, tabs, warn

MOST_PROBLEMS = 12

desk = my_desk()
words, kept = Words(desk.language), st.session_state


def choice(key: str, names: tuple[str, ...], prefix: str = "") -> str:
    titles = {name: words(f"homework.{prefix}{name}") for name in names}
    return setting(
        st.pills,
        words(f"homework.{key}"),
        key,
        names[0],
        options=names,
        format_func=titles.get,
        required=True,
        wrap=True,
    )


def set_homework() -> None:
    left, right = st.columns(2, gap="large")
    with left:
        show(Heading(words("homework.step_roster"), 3))
        file_or_paste(
            "roster",
            lambda content: kept.update(roster=read_roster(content)),
            words("homework.roster_file"),
            words("homework.roster_example"),
        )
        roster: list[Student] = kept.get("roster", [])
        if roster:
            rows = roster if len(roster) <= 6 else [*roster[:4], Student("…", "…"), roster[-1]]
            show(
                Paragraph(words("homework.roster_read", count=len(roster)), "good"),
                Grid([words("homework.number"), words("homework.name")], rows),
            )
    with right:
        show(Heading(words("homework.step_make"), 3))
        title = setting(
            st.text_input,
            words("homework.title"),
            "homework_title",
            "",
            placeholder=words("homework.default_title"),
        )
        theme, difficulty = choice("theme", THEMES, "theme_"), choice("difficulty", tuple(DIFFICULTIES))
        show(Paragraph(words("homework.about_difficulty", **vars(DIFFICULTIES[difficulty])), "note"))
        asked = roster, theme, difficulty, title
        if st.button(words("homework.make"), key="make", disabled=not roster):
            bar = st.progress(0.0, words("homework.making"))
            made = make_assignment(
                roster,
                theme,
                difficulty,
                desk.language,
                title,
                progress=lambda done: bar.progress(done, words("homework.making")),
            )
            kept.made = asked, made
            bar.empty()
        if "made" in kept and kept.made[0] == asked:
            offer(kept.made[1])


def offer(assignment: Assignment) -> None:
    label = words("homework.download", count=len(assignment.papers))
    download("homework", label, "homework.zip", lambda: bundle(assignment), primary=True)
    first = sheet(assignment, assignment.papers[0], Words(assignment.language))
    show(Paragraph(words("homework.about_bundle"), "note"), *first[1:])


def mark_homework() -> None:
    left, right = st.columns(2, gap="large")
    with left:
        upload(
            "assignment",
            words("homework.assignment_file"),
            lambda content: kept.update(assignment=load_assignment(content), gradebook=None),
        )
        assignment: Assignment | None = kept.get("assignment")
        if not assignment:
            return
        title = assignment.title or words("homework.default_title")
        warn([words("homework.assignment_read", title=title, count=len(assignment.papers))], "good")
    with right:
        upload(
            "answers",
            words("homework.answers_file"),
            lambda content: kept.update(gradebook=mark_class(assignment, content)),
        )
        warn([words("homework.follow_through")], "note")
    if book := kept.get("gradebook"):
        results(book)


def results(book: Gradebook) -> None:
    marked = [result for result in book.results if result.status == "marked"]
    mean = percent(sum(result.score / result.out_of for result in marked) / len(marked)) if marked else "—"
    left, right = st.columns([3, 2], gap="large")
    with right:
        download(
            "marks",
            words("homework.download_marks"),
            "marks.xlsx",
            lambda: book.spreadsheet(words),
            primary=True,
        )
        if bars := book.commonest(words):
            show_bars("commonest", bars)
        warn(note.text(desk.language) for note in book.problems[:MOST_PROBLEMS])
        if (more := len(book.problems) - MOST_PROBLEMS) > 0:
            warn([words("homework.more_problems", count=more)], "note")
    with left:
        header, *rows = ([str(cell) for cell in row] for row in book.rows(words))
        show(
            Paragraph(words("homework.marked", marked=len(marked), count=len(book.results), mean=mean)),
            Grid(header, rows),
        )


with st.container(horizontal=True, vertical_alignment="center"):
    part = tabs("homework_tab", "homework", ("set", "mark"))
    warn([words("homework.honest")], "note")
(set_homework if part == "set" else mark_homework)()
