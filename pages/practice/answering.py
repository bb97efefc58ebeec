"""One of the tutor's questions, with its buttons or boxes and its hints."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from id3.explain.blocks import Heading, Paragraph
from id3.explain.words import Words
from id3.tutor.practice.coaching import HINTS, asking, hints
from id3.tutor.practice.posing import option_labels
from id3.tutor.practice.progress import Practice
from id3.tutor.questions import Question
from pages.shared.desk import Desk
from pages.shared.widgets import button, literal, row, show

Submit = Callable[[str | list[str]], None]


def ask(desk: Desk, practice: Practice, question: Question, words: Words) -> None:
    def submit(reply: str | list[str]) -> None:
        desk.later(desk.wait_for, "app.growing", partial(practice.submit, reply))

    words = words.on(practice.run.tree)
    text = asking(practice.follow_up or question, words)
    if practice.follow_up:
        text = words("tutor.your_own", question=text)
    show(Paragraph(words.place(question.step.node), "note"), Heading(text, 3))
    (reply_buttons if question.options else reply_boxes)(practice, question, words, submit)
    given = practice.progress.hints
    show(*hints(question, given, words))
    message = "tutor.another_hint" if given else "tutor.hint"
    if given >= HINTS:
        message = "tutor.show_answer"
    button(message, practice.hint, key="hint", icon="lightbulb", type="tertiary")


def reply_buttons(practice: Practice, question: Question, words: Words, submit: Submit) -> None:
    with row(key="replies"):
        for n, (option, label) in enumerate(
            zip(question.options, option_labels(question, words), strict=True)
        ):
            # The key names the question, so that a double click cannot answer the next one too.
            key = f"reply_{len(practice.progress.results)}_{n}"
            st.button(literal(label), key=key, on_click=submit, args=(option,))


def reply_boxes(practice: Practice, question: Question, words: Words, submit: Submit) -> None:
    labels = {"answer": words("tutor.answer")}
    if counting := question.topic == "counts":
        labels = {f"count_{n}": literal(name) for n, name in enumerate(practice.run.tree.classes)}

    def hand_in() -> None:
        typed = [st.session_state[key] for key in labels]
        submit(typed if counting else typed[0])

    # An answer stays in its box, to be corrected, until there is another question.
    asked = practice, len(practice.progress.results), practice.follow_up
    if st.session_state.setdefault("asked", asked) != asked:
        st.session_state.update(dict.fromkeys(labels, ""), asked=asked)
    with st.form("reply", border=False), row(vertical_alignment="bottom"):
        for key, label in labels.items():
            st.text_input(label, key=key, autocomplete="off", width=100 if counting else "stretch")
        st.form_submit_button(words("tutor.submit"), key="submit", type="primary", on_click=hand_in)
