"""Building a tree by answering the tutor's questions."""

import hashlib
import random
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import msgspec
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from id3.command.opening import OPENING
from id3.draw.rows import step_rows
from id3.draw.tree import View
from id3.explain.words import Words
from id3.lesson.lesson import Lesson
from id3.samples import translated
from id3.tutor.generator import THEMES, fresh_runs
from id3.tutor.practice.posing import so_far
from id3.tutor.practice.progress import Practice, Progress, plain_options
from id3.tutor.questions import LEVELS
from pages.practice.answering import ask
from pages.shared.desk import Desk
from pages.shared.panes import show_pane, show_panes, show_tree
from pages.shared.widgets import button, dropdown, setting, show, table_picker

MOST_PROBLEMS = 4


def chosen_lesson(desk: Desk) -> tuple[Lesson, Words]:
    """The desk's lesson, or a random table that leaves the learner's own tables alone."""
    words, drawn = desk.words, desk.shelf.file("random")
    if not drawn:
        table_picker(desk)
    else:
        button("tutor.not_random", desk.shelf.put_away, "random")

    def draw() -> None:
        theme = THEMES.index(random.choice(OPENING.themes))  # The seed's remainder stands for the theme.
        desk.shelf.put_file("random", str(random.randrange(theme, 10**9, len(THEMES))).encode())

    button("tutor.random", draw, icon="casino")
    if not drawn:
        return desk.lesson, words
    seed = int(drawn)
    runs = fresh_runs(THEMES[seed % len(THEMES)], "easy", desk.language, seed)
    return desk.keep("random", (seed, desk.language), lambda: Lesson(next(runs).table)), Words(desk.language)


def resume(desk: Desk, lesson: Lesson, level: str) -> tuple[Practice, dict[str, Any]]:
    """The practice, and its problem's progress by level. Each table keeps its own, through an edit and its undoing."""
    drawn = desk.shelf.entries.get("random")
    entry = drawn or desk.entry
    problem = "" if drawn else desk.keep("problem", (lesson,), lambda: problem_of(lesson))
    problems = entry.settings.setdefault("practice", {})
    kept = problems[problem] = problems.pop(problem, {})
    for old in list(problems)[:-MOST_PROBLEMS]:
        del problems[old]

    def begin(growing: Callable[[float], object]) -> Practice:
        progress = msgspec.convert(kept.get(level, {}), Progress)
        return Practice(lesson.table, lesson.options, level, progress, growing)

    practice = desk.keep_long("practice", (entry.key, lesson, level), "app.growing", begin)
    if len(practice.progress.results) != len(kept.get(level, {}).get("results", ())):
        desk.shelf.touch(entry.slot)
    kept[level] = msgspec.to_builtins(practice.progress)
    return practice, kept


def problem_of(lesson: Lesson) -> str:
    """The same for two lessons with the same questions, whatever their columns are called and in whichever language."""
    table = translated(lesson, "zh").table
    columns = *table.features, table.labels, *filter(None, [table.weight_column])
    cells = [(column.texts, column.typed.tobytes()) for column in columns]
    kinds = [table.kinds[column.name] for column in table.features] + ["number"] * table.is_regression
    exact = [column.exact for column in table.columns]
    problem = cells, kinds, exact, table.held_out, plain_options(lesson.options)
    return hashlib.sha256(repr(problem).encode()).hexdigest()[:16]


def restart(desk: Desk, kept: dict[str, Any], level: str) -> None:
    kept.pop(level, None)
    desk.derived.pop("practice", None)


def build(desk: Desk, bar: DeltaGenerator) -> None:
    with bar:
        lesson, words = chosen_lesson(desk)
        words = replace(words, measured=lesson.table.is_regression)
        levels = {name: words(f"tutor.level_{name}") for name in LEVELS}
        level = setting(dropdown, words("tutor.level"), "level", "scores", options=levels, width=215)
    practice, kept = resume(desk, lesson, level)
    with bar:
        button("tutor.restart", restart, desk, kept, level, icon="restart_alt")
    step, question = practice.step, practice.question
    # Counts that the learner has yet to give must not show in the tree.
    counting = level == "everything" and question is not None
    work, rows, tree = st.columns([7, 6, 6], gap="medium")
    with work:
        with st.container(key="response"):
            show(*practice.response(words))
        if question:
            ask(desk, practice, question, words)
        else:
            show(*practice.summary(words))
        show_pane("so_far", so_far(step, words))
    with rows:
        listing = step_rows(step, words, grouped=step.kind == "score")
        show_panes(
            "practice_rows", '<div class="grid" data-pane="rows" tabindex="0"></div>', {"rows": listing}
        )
    with tree:
        view = replace(View.at(step, veiled=True), counts=not counting)
        show_tree("practice_tree", practice.run.tree, words, view)
