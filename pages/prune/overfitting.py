"""Accuracy on the training and the validation rows as the tree gets deeper."""

from dataclasses import replace
from functools import partial

import streamlit as st

from id3.draw.pruning import overfitting_chart
from id3.engine.prediction.evaluate import Evaluation
from id3.engine.pruning.prune import accuracy_by_depth, validate
from id3.engine.run import Run
from id3.engine.tree import NONE, Stop
from id3.explain.blocks import Grid, Paragraph
from id3.explain.pruning import overfitting_story
from id3.explain.words import percent
from id3.table.edits import some_rows
from id3.table.table import Table
from pages.shared.desk import Desk
from pages.shared.panes import show_chart, show_tree
from pages.shared.patience import Reporter
from pages.shared.widgets import setting, show

HEADER = ("steps.depth", "steps.leaves", "steps.training_accuracy", "prune.validation_accuracy")


def overfitting(desk: Desk, table: Table) -> None:
    run = desk.grown("pruned", table, replace(desk.lesson.options, pruning="none"))
    words, tree, depth = desk.words, run.tree, 0
    training, validation = desk.keep_long("curves", (run,), "predict.working", partial(curves, run, table))
    story = overfitting_story(training, validation, words)
    left, right = st.columns([5, 6], gap="medium")
    with left:
        show(Paragraph(story))
        if tree.depth:
            label, best = words("options.max_depth"), validation.index(max(validation))
            depth = setting(st.slider, label, "depth", best, desk.entry, min_value=0, max_value=tree.depth)
        show_chart("overfitting", overfitting_chart(training, validation, depth, words), story)
    with right:
        shallow = tree.cut_back(
            ((tree.depths == depth) & (tree.feature != NONE)).nonzero()[0], Stop.MAX_DEPTH
        )
        cells = [str(depth), str(shallow.leaf_count), percent(training[depth]), percent(validation[depth])]
        show(Grid([words(key) for key in HEADER], [cells]))
        show_tree("pruned_tree", shallow, words)


def curves(run: Run, table: Table, progress: Reporter) -> tuple[list[float], list[float]]:
    def working(_: float) -> None:
        progress(None)

    training = Evaluation.of(run.tree, some_rows(table, table.training_rows.tolist()), working)
    validation = validate(run, progress=working)
    return accuracy_by_depth(training, working), accuracy_by_depth(validation, working)
