"""Building a tree by answering the tutor's questions."""

import hashlib
import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from id3.draw.charts import step_bars
from id3.draw.rows import step_rows
from id3.draw.to_html import html
from id3.draw.tree import View
from id3.explain.blocks import Heading, Paragraph
from id3.explain.formulas import Formulas
from id3.explain.sentences import terms
from id3.explain.words import Words
from id3.lesson.lesson import Lesson
from id3.samples import translated
from id3.tutor.generator import THEMES, fresh_runs
from id3.tutor.practice.coaching import HINTS, asking, hints
from id3.tutor.practice.practice import Practice, Progress, plain_options
from id3.tutor.questions import LEVELS, SPLIT, Question
from pages.shared.desk import Desk
from pages.shared.view import show_tree, view
from pages.shared.widgets import literal, setting, show, table_picker

MOST_PROBLEMS = 4


def chosen_lesson(desk: Desk) -> tuple[Lesson, Words]:
    """The desk's lesson, or a random table that leaves the learner's own tables alone."""
    words, drawn = desk.words, desk.shelf.file("random")
    if not drawn:
        table_picker(desk)
    else:
        st.button(words("tutor.not_random"), key="not_random", on_click=desk.shelf.put_away, args=("random",))

    def draw() -> None:
        desk.shelf.put_file("random", str(random.randrange(10**9)).encode())

    st.button(words("tutor.random"), key="random", icon=":material/casino:", on_click=draw)
    if not drawn:
        return desk.lesson, words
    seed = int(drawn)
    runs = fresh_runs(THEMES[seed % len(THEMES)], "easy", desk.language, seed)
    return desk.keep("random", (seed, desk.language), lambda: Lesson(next(runs).table)), Words(desk.language)


def resume(desk: Desk, lesson: Lesson, level: str) -> tuple[Practice, dict[str, Any]]:
    """The practice, and its problem's progress by level. Each table keeps its own, through an edit and its undoing."""
    drawn = desk.shelf.entries.get("random")
    entry, problem = (
        drawn or desk.entry,
        "" if drawn else desk.keep("problem", (lesson,), lambda: problem_of(lesson)),
    )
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
    cells = [(column.texts, column.typed.tobytes()) for column in (*table.features, table.labels)]
    kinds = [table.kinds[column.name] for column in table.features]
    exact = [column.exact for column in table.columns]
    return hashlib.sha256(
        repr((cells, kinds, exact, table.held_out, plain_options(lesson.options))).encode()
    ).hexdigest()[:16]


def restart(desk: Desk, kept: dict[str, Any], level: str) -> None:
    kept.pop(level, None)
    desk.derived.pop("practice", None)


def build(desk: Desk, bar: DeltaGenerator) -> None:
    with bar:
        lesson, words = chosen_lesson(desk)
        level = setting(
            st.selectbox,
            words("tutor.level"),
            "level",
            "scores",
            options=LEVELS,
            format_func=lambda name: words(f"tutor.level_{name}"),
            label_visibility="collapsed",
            filter_mode=None,
            width=215,
        )
    practice, kept = resume(desk, lesson, level)
    with bar:
        st.button(
            words("tutor.restart"),
            key="restart",
            icon=":material/restart_alt:",
            on_click=restart,
            args=(desk, kept, level),
        )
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
        view("so_far", '<div data-pane="known"></div>', {"known": so_far(practice, words)})
    with rows:
        listing = step_rows(step, words, grouped=step.kind == "score")
        view("practice_rows", '<div class="grid" data-pane="rows" tabindex="0"></div>', {"rows": listing})
    with tree:
        show_tree(
            "practice_tree",
            practice.run.tree,
            words,
            replace(View.at(step, veiled=True), clickable=False, counts=not counting),
        )


def so_far(practice: Practice, words: Words) -> str:
    step = practice.step
    if step.kind not in ("score", "choose") or not (bars := step_bars(step, words, veiled=True)):
        return ""
    known = html(
        [
            Paragraph(words("tutor.so_far"), "note"),
            replace(Formulas(step, words).node_impurity(), stages=(), key=False),
        ],
        words,
    )
    return known + replace(bars, title=terms(step, words)["score"]).html()  # The usual title says which wins.


def ask(desk: Desk, practice: Practice, question: Question, words: Words) -> None:
    text = (
        words("tutor.your_own", question=asking(practice.follow_up, words))
        if practice.follow_up
        else asking(question, words)
    )
    show(Paragraph(words.place(question.step.node), "note"), Heading(text, 3))

    def submit(reply: str | list[str]) -> None:
        desk.later(lambda: desk.wait_for("app.growing", partial(practice.submit, reply)))

    if question.options:
        with st.container(key="replies", horizontal=True, gap="xsmall"):
            for n, option in enumerate(question.options):
                label = option
                if question.kind == "stop":
                    label = words("tutor.split") if option == SPLIT else words("tutor.leaf", label=label)
                # The key names the question, so that a double click cannot answer the next one too.
                st.button(
                    literal(label),
                    key=f"reply_{len(practice.progress.results)}_{n}",
                    on_click=submit,
                    args=(option,),
                )
    else:
        counting = question.kind == "counts"
        labels = (
            [literal(name) for name in practice.run.tree.classes] if counting else [words("tutor.answer")]
        )
        keys = [f"count_{n}" for n in range(len(labels))] if counting else ["answer"]

        def hand_in() -> None:
            typed = [st.session_state[key] for key in keys]
            submit(typed if counting else typed[0])

        # An answer stays in its box, to be corrected, until there is another question.
        asked = practice, len(practice.progress.results), practice.follow_up
        if st.session_state.setdefault("asked", asked) != asked:
            st.session_state.update(dict.fromkeys(keys, ""), asked=asked)
        with (
            st.form("reply", border=False),
            st.container(horizontal=True, vertical_alignment="bottom", gap="xsmall"),
        ):
            for label, key in zip(labels, keys, strict=True):
                st.text_input(label, key=key, autocomplete="off", width=100 if counting else "stretch")
            st.form_submit_button(words("tutor.submit"), key="submit", type="primary", on_click=hand_in)
    given = practice.progress.hints
    show(*hints(question, given, words))
    label = words("tutor.show_answer" if given >= HINTS else "tutor.another_hint" if given else "tutor.hint")
    st.button(label, key="hint", icon=":material/lightbulb:", type="tertiary", on_click=practice.hint)
