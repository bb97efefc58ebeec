"""Predicting a table of cases, and judging the tree on those whose class is known."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from id3.engine.editing import some_rows
from id3.engine.evaluate import Evaluation, trace
from id3.engine.run import Run
from id3.engine.table import Table
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain.document import Heading, Paragraph
from id3.explain.drawing import View
from id3.explain.prediction import case_grid, case_of, report, with_predictions
from id3.explain.to_html import html
from id3.reading.reader import Reading
from id3.saving.apart import read_apart
from id3.saving.spreadsheet import csv_bytes, table_rows, xlsx_bytes
from pages.common.desk import Desk
from pages.common.files import download, file_or_paste
from pages.common.one_case import tell
from pages.common.view import view
from pages.common.widgets import refuse, setting, show, warn

PAGE = 10  # rows


@dataclass
class Batch:
    evaluation: Evaluation
    numbers: Sequence[int]  # What each case is called: its row in the table that it came from.
    picked: int | None = None


def choose_cases(desk: Desk, tree: Tree, run: Run | None) -> Batch | None:
    words, table = desk.words, desk.table
    own = (
        {
            "unlabelled": table.unlabelled_rows.tolist(),
            "validation": table.held_out,
            "training": table.training_rows,
        }
        if run
        else {}
    )
    sources = ["file", *(name for name, rows in own.items() if len(rows))]
    source = setting(
        st.pills,
        words("predict.cases"),
        "cases",
        "unlabelled" if "unlabelled" in sources else "file",
        options=sources,
        format_func=lambda name: words(f"predict.from_{name}"),
        required=True,
    )
    if source != "file":

        def from_table() -> Batch:
            rows = list(own[source])
            return Batch(Evaluation.of(tree, some_rows(table, rows)), [row + 1 for row in rows])

        return desk.keep("batch", (table, tree, source), from_table)

    def evaluate(cases: Table) -> Batch:
        return Batch(Evaluation.of(tree, cases), range(1, len(cases) + 1))

    def take(content: bytes) -> None:
        reading = read_apart(content, None, True, desk.language)
        evaluate(reading.table)  # A refusal keeps the cases that were there.
        st.session_state.cases = reading

    reading: Reading | None = st.session_state.get("cases")
    with st.expander(words("predict.give_cases"), expanded=reading is None):
        names = [feature.name for feature in tree.asked]
        show(
            Paragraph(
                words("predict.needs", names=words.listed(names) or "—", target=tree.target),
                "note",
            )
        )
        file_or_paste("cases", take, words("predict.cases_file"), ",".join(names))
    if reading is None:
        return None
    warn((note.text(desk.language) for note in reading.notes), "note")
    cases = reading.table
    try:
        return desk.keep("batch", (cases, tree, tree.features, tree.classes, words), lambda: evaluate(cases))
    except InputError as refusal:
        refuse(refusal)
        return None


def predict_many(desk: Desk, tree: Tree, run: Run | None) -> View:
    words = desk.words
    if not (batch := choose_cases(desk, tree, run)):
        return View()
    evaluation = batch.evaluation
    show(*report(evaluation, words))
    with st.container(horizontal=True, gap="xsmall"):
        download(
            "predictions_csv",
            words("predict.download_csv"),
            "predictions.csv",
            lambda: csv_bytes(table_rows(with_predictions(evaluation, words))),
        )
        download(
            "predictions_xlsx",
            words("predict.download_xlsx"),
            "predictions.xlsx",
            lambda: xlsx_bytes({"Sheet1": table_rows(with_predictions(evaluation, words))}),
        )

    only_wrong = len(evaluation.wrong) and setting(
        st.toggle, words("predict.only_wrong", count=len(evaluation.wrong)), "only_wrong", True
    )
    rows = evaluation.wrong.tolist() if only_wrong else range(len(evaluation.cases))
    pages = -(-len(rows) // PAGE)
    page = (
        setting(
            st.number_input,
            words("predict.page", pages=pages),
            "case_page",
            1,
            min_value=1,
            max_value=pages,
            width=200,
        )
        if pages > 1
        else 1
    )
    grid = case_grid(evaluation, rows[(page - 1) * PAGE : page * PAGE], batch.numbers, batch.picked, words)
    listing = html([Paragraph(words("predict.click_row"), "note"), grid], words)
    view(
        "case_list",
        '<div data-pane="list"></div>',
        {"list": listing},
        on_pick=lambda row: setattr(batch, "picked", row),
    )
    if batch.picked is None or batch.picked not in range(len(evaluation.cases)):
        return View()
    show(Heading(words("predict.row", row=batch.numbers[batch.picked]), 3))
    return tell(
        desk, trace(tree, evaluation.answers[:, batch.picked]), case_of(evaluation, batch.picked), run
    )
