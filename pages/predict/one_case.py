"""Predicting one case: described all at once, or in answer to the tree's questions."""

from collections.abc import Mapping
from functools import partial

import pandas as pd
import streamlit as st

from id3.draw.prediction import path_view, rows_behind
from id3.draw.tree import View
from id3.engine.features import Feature, Form
from id3.engine.prediction.evaluate import Trace, trace
from id3.engine.prediction.predict import table_answers
from id3.engine.run import Run
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain.blocks import Paragraph
from id3.explain.prediction import heaviest, story
from id3.samples import samples
from id3.table.column import as_number
from pages.shared.desk import Desk
from pages.shared.panes import show_panes
from pages.shared.shelf import Entry
from pages.shared.widgets import bound, button, guarded, literal, row, show

UNKNOWN, OTHER = "?", "\0"  # No table has these as values.
MOST_PICKERS = 12
MOST_BUTTONS = 12
MOST_OPTIONS = 500


def follow(tree: Tree, case: Mapping[str, str]) -> Trace:
    cells = pd.DataFrame({feature.name: [case.get(feature.name, UNKNOWN)] for feature in tree.features})
    return trace(tree, table_answers(tree, cells)[:, 0])


def tell(desk: Desk, way: Trace, case: Mapping[str, str], run: Run | None) -> View:
    """Show the story of a prediction, and return how to draw it."""
    said = {name: desk.words("predict.other") if value == OTHER else value for name, value in case.items()}
    show(*story(way, said, desk.words))
    if run:
        show_panes("rows_behind", rows_behind(way, run, desk.words))
    return path_view(way.visited, heaviest(way)[0][0])


def replies(desk: Desk, feature: Feature) -> dict[str, str]:
    return {value: value for value in feature.values[:MOST_OPTIONS]} | odd_replies(desk)


def odd_replies(desk: Desk) -> dict[str, str]:
    return {OTHER: desk.words("predict.other"), UNKNOWN: desk.words("predict.unknown")}


def entry_of(desk: Desk) -> Entry:
    """Where this tree's settings are: with its table, or with the file that it was loaded from."""
    return desk.shelf.entries.get("tree") or desk.entry


def noted(desk: Desk, tree: Tree, key: str) -> dict[str, str]:
    """What the learner has said of a case, as far as it still fits the tree. It follows a sample's language."""
    entry, features = entry_of(desk), {feature.name: feature for feature in tree.features}
    sample, said = samples().get(entry.sample or ""), entry.settings.get(key, {})
    if sample and features.keys().isdisjoint(said):
        words = sample.words_into(desk.language)
        said = {words.get(name, name): words.get(value, value) for name, value in said.items()}
    entry.settings[key] = {
        name: value for name, value in said.items() if name in features and fits(features[name], value)
    }
    return entry.settings[key]


def fits(feature: Feature, value: str) -> bool:
    if feature.form is Form.THRESHOLD:
        return value in ("", UNKNOWN) or not pd.isna(as_number(value))
    return value in (*feature.values[:MOST_OPTIONS], OTHER, UNKNOWN)


def checked(feature: Feature, text: str) -> str:
    if not fits(feature, text.strip()):
        raise InputError("predict.not_a_number", name=feature.name, value=text.strip())
    return text.strip()


def describe(desk: Desk, tree: Tree, run: Run | None) -> View:
    said = noted(desk, tree, "case")

    def picker(feature: Feature) -> str:
        def note(value: str) -> None:
            said[feature.name] = checked(feature, value)

        label, key = literal(feature.name), f"case_{feature.form.name}_{feature.name}"
        if feature.form is Form.THRESHOLD:
            value = said.get(feature.name, run.table.column(feature.name).cell(0) if run else "")
            unknown = desk.words("predict.unknown")
            return bound(st.text_input, label, key, value, note, placeholder=unknown, width=165)
        options = replies(desk, feature)
        value = said.get(feature.name, next(iter(options)))
        return bound(st.selectbox, label, key, value, note, options=options, width=165)

    with row():
        features = tree.features if len(tree.features) <= MOST_PICKERS else tree.asked
        case = {feature.name: picker(feature) for feature in features}
    return tell(desk, follow(tree, case), case, run)


def converse(desk: Desk, tree: Tree, run: Run | None) -> View:
    answers = noted(desk, tree, "answers")
    way = follow(tree, answers)
    asking = next((node for node in way.visited if not node.is_leaf and node.feature not in answers), None)
    for name, value in answers.items():
        said = odd_replies(desk).get(value, value)
        show(Paragraph(question(desk, name), "asked"), Paragraph(said, "answered"))
    if asking:
        ask(desk, tree.features[tree.feature[asking.index]], answers)
    view = path_view(asking.lineage(), asking) if asking else tell(desk, way, answers, run)
    with st.container(horizontal=True):
        quiet_button = partial(button, type="tertiary", disabled=not answers)
        quiet_button("predict.back", lambda: answers and answers.popitem(), icon="undo", key="take_back")
        quiet_button("predict.again", answers.clear, icon="restart_alt")
    return view


def question(desk: Desk, name: str) -> str:
    return desk.words("predict.question", feature=name.rstrip("?？"))


def ask(desk: Desk, feature: Feature, answers: dict[str, str]) -> None:
    words, options = desk.words, replies(desk, feature)
    show(Paragraph(question(desk, feature.name), "asked"))

    def answer(value: str) -> None:
        answers[feature.name] = checked(feature, value) or UNKNOWN

    with row(key="replies", vertical_alignment="bottom"):
        key = f"reply_{len(answers)}"
        if feature.form is Form.THRESHOLD:
            bound(st.text_input, words("predict.type_number"), key, "", answer, width=220)
            options = {UNKNOWN: options[UNKNOWN]}
        elif len(feature.values) > MOST_BUTTONS:
            bound(
                st.selectbox,
                words("predict.pick"),
                key,
                None,
                answer,
                options=options,
                placeholder="",
                width=260,
            )
            options = {}
        for n, (value, text) in enumerate(options.items()):
            st.button(literal(text), key=f"{key}_{n}", on_click=guarded(answer), args=(value,))
