"""The Prune and compare page."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from id3.draw.pruning import overfitting_chart, trial_view
from id3.draw.tree import View
from id3.engine.prediction.evaluate import Evaluation
from id3.engine.pruning.prune import accuracy_by_depth, validate
from id3.engine.run import Run
from id3.engine.tree import NONE, Stop
from id3.errors import InputError
from id3.explain import pruning
from id3.explain.blocks import Grid, Paragraph
from id3.explain.words import percent
from id3.lesson.edits import adopt_pruning
from id3.table.edits import some_rows
from id3.table.table import Table
from pages.prune.comparison import compare
from pages.prune.validation import show_split, validation_split
from pages.shared.desk import my_desk
from pages.shared.patience import Progress
from pages.shared.view import show_chart, show_tree
from pages.shared.widgets import refuse, setting, show, step_button, table_picker, tabs

desk = my_desk()
words = desk.words


def grown(table: Table, **changes: Any) -> Run:
    if isinstance(run := desk.grown("pruned", table, replace(desk.lesson.options, **changes)), InputError):
        raise run
    return run


def suggest(sample: str) -> None:
    if desk.slot != sample:
        st.button(
            words(f"prune.try_{sample}"),
            key="suggested",
            type="tertiary",
            icon=":material/menu_book:",
            on_click=desk.open,
            args=(sample,),
        )


def adopt(run: Run) -> None:
    """Make the pruned tree the lesson's, so that the other pages predict with it and export it."""
    if run.table.held_out == desk.table.held_out and run.options == desk.lesson.options:
        show(Paragraph(words("prune.adopted"), "good"))
    else:
        st.button(
            words("prune.adopt"),
            key="adopt",
            on_click=desk.put,
            args=(adopt_pruning(desk.lesson, run.table.held_out, run.options),),
        )


def show_pruning(run: Run, how: View, finished: bool) -> None:
    """On the unpruned tree's layout, so that nothing moves. Folded, that could hide what is left at the end."""
    if finished and len(run.full_tree.order) > how.most:
        show_tree("pruned_tree", run.tree, words, View())
    else:
        show_tree("pruned_tree", run.full_tree, words, how)


def step_through(method: str) -> None:
    with bar:
        table = validation_split(desk)
        suggest("watermelon_split")
    left, right = st.columns([6, 5], gap="medium")
    controls = left.container(key="trials", horizontal=True, gap="xsmall", vertical_alignment="center")
    with left:
        ties = method == "post" and setting(
            st.toggle,
            words("prune.prune_ties"),
            "prune_ties",
            desk.lesson.options.prune_ties,
            desk.entry,
            wrap=True,
        )
    run = grown(table, pruning=method, prune_ties=ties)
    last, key = len(run.trials) + 1, f"trial_{method}"
    kept = desk.entry.settings.get(key)
    at = min(kept, last) if isinstance(kept, int) else 0
    with controls:
        targets = {
            "first_step": 0,
            "previous_step": max(at - 1, 0),
            "next_step": min(at + 1, last),
            "last_step": last,
        }
        for name, target in targets.items():
            step_button(name, partial(desk.entry.settings.update, {key: target}))
        st.text(f"{at + 1} / {last + 1}")
    with left:
        if at == 0:
            show(*pruning.opening(run, words))
            show_split(desk, table)
        elif at < last:
            show(*pruning.trial_working(run, run.trials[at - 1], words))
        else:
            show(*pruning.closing(run, words))
            adopt(run)
    with right:
        show_pruning(run, trial_view(run, at), finished=at == last)


def by_loss() -> None:
    left, right = st.columns([6, 5], gap="medium")
    with left:
        scale = 10.0 ** max(len(str(len(desk.table))) - 2, 0)  # The loss grows with the rows.
        alphas = [round(n * scale / 10, 1) for n in (*range(30), *range(30, 101, 5))]
        adopted = desk.lesson.options.alpha if desk.lesson.options.pruning == "loss" else None
        alpha = setting(
            st.select_slider,
            words("prune.alpha"),
            "alpha",
            adopted if adopted in alphas else scale,
            desk.entry,
            options=alphas,
            format_func="{:g}".format,
        )
        run = grown(desk.table, pruning="loss", alpha=alpha)
        show(*pruning.loss_working(run, words))
        adopt(run)
    with right:
        show_pruning(run, View(cut={trial.node for trial in run.trials if trial.pruned}), finished=True)


def overfitting() -> None:
    with bar:
        table = validation_split(desk)
        suggest("noisy")
    run = grown(table, pruning="none")
    tree = run.tree

    def curves(progress: Progress) -> tuple[list[float], list[float]]:
        def working(_: float) -> None:
            progress(None)

        training = Evaluation.of(tree, some_rows(table, table.training_rows.tolist()), working)
        return accuracy_by_depth(training, working), accuracy_by_depth(
            validate(run, progress=working), working
        )

    training, validation = desk.keep_long("curves", (run,), "predict.working", curves)
    story = pruning.overfitting_story(training, validation, words)
    left, right = st.columns([5, 6], gap="medium")
    with left:
        show(Paragraph(story))
        best = validation.index(max(validation))
        depth = (
            setting(
                st.slider,
                words("options.max_depth"),
                "depth",
                best,
                desk.entry,
                min_value=0,
                max_value=tree.depth,
            )
            if tree.depth
            else 0
        )
        show_chart("overfitting", overfitting_chart(training, validation, depth, words), story)
    shallow = tree.cut_back(((tree.depths == depth) & (tree.feature != NONE)).nonzero()[0], Stop.MAX_DEPTH)
    header = [
        words("steps.depth"),
        words("steps.leaves"),
        words("steps.training_accuracy"),
        words("prune.validation_accuracy"),
    ]
    with right:
        show(
            Grid(
                header,
                [[str(depth), str(shallow.leaf_count), percent(training[depth]), percent(validation[depth])]],
            )
        )
        show_tree("pruned_tree", shallow, words, View())


PARTS: dict[str, Callable[[], None]] = {
    "pre": lambda: step_through("pre"),
    "post": lambda: step_through("post"),
    "loss": by_loss,
    "overfit": overfitting,
    "compare": lambda: compare(desk),
}

bar = st.container(horizontal=True, gap="xsmall", vertical_alignment="center")
with bar:
    table_picker(desk)
    part = tabs("prune_tab", "prune", tuple(PARTS))
try:
    PARTS[part]()
except InputError as refusal:
    refuse(refusal)
