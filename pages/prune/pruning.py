"""Pruning: trial by trial on the validation rows, or all at once by the loss."""

from dataclasses import replace
from functools import partial

import streamlit as st

from id3.draw.pruning import trial_view
from id3.draw.tree import View
from id3.engine.run import Run
from id3.explain import pruning
from id3.lesson.edits import adopt_pruning
from id3.table.table import Table
from pages.prune.validation import show_split
from pages.shared.desk import Desk
from pages.shared.panes import show_tree
from pages.shared.widgets import button, reassure, row, setting, show, step_button


def step_through(desk: Desk, table: Table, method: str) -> None:
    words, options = desk.words, desk.lesson.options
    left, right = st.columns([6, 5], gap="medium")
    with left:
        controls, label = row(key="trials", vertical_alignment="center"), words("prune.prune_ties")
        ties = method == "post" and setting(
            st.toggle, label, "prune_ties", options.prune_ties, desk.entry, wrap=True
        )
    run = desk.grown("pruned", table, replace(options, pruning=method, prune_ties=ties))
    last = len(run.trials) + 1
    with controls:
        at = stepper(desk, f"trial_{method}", last)
    with left:
        if at == 0:
            show(*pruning.opening(run, words))
            show_split(desk, table)
        elif at < last:
            show(*pruning.trial_working(run, run.trials[at - 1], words))
        else:
            show(*pruning.closing(run, words))
            adopt(desk, run)
    with right:
        show_pruning(desk, run, trial_view(run, at), finished=at == last)


def stepper(desk: Desk, key: str, last: int) -> int:
    kept = desk.entry.settings.get(key)
    at = min(kept, last) if isinstance(kept, int) else 0
    targets = {
        "first_step": 0,
        "previous_step": max(at - 1, 0),
        "next_step": min(at + 1, last),
        "last_step": last,
    }
    for name, target in targets.items():
        step_button(name, partial(desk.entry.settings.update, {key: target}))
    st.text(f"{at + 1} / {last + 1}")
    return at


def by_loss(desk: Desk) -> None:
    words, options = desk.words, desk.lesson.options
    scale = 10.0 ** max(len(str(len(desk.table))) - 2, 0)  # The loss grows with the rows.
    alphas = [round(n * scale / 10, 1) for n in (*range(30), *range(30, 101, 5))]
    first = options.alpha if options.pruning == "loss" and options.alpha in alphas else scale
    left, right = st.columns([6, 5], gap="medium")
    with left:
        titles = {alpha: f"{alpha:g}" for alpha in alphas}
        alpha = setting(st.select_slider, words("prune.alpha"), "alpha", first, desk.entry, options=titles)
        run = desk.grown("pruned", desk.table, replace(options, pruning="loss", alpha=alpha))
        show(*pruning.loss_working(run, words))
        adopt(desk, run)
    with right:
        show_pruning(
            desk, run, View(pruned={trial.node for trial in run.trials if trial.pruned}), finished=True
        )


def adopt(desk: Desk, run: Run) -> None:
    """Make the pruned tree the lesson's, so that the other pages predict with it and export it."""
    if run.table.held_out == desk.table.held_out and run.options == desk.lesson.options:
        reassure(desk.words("prune.adopted"))
    else:
        button("prune.adopt", desk.put, adopt_pruning(desk.lesson, run.table.held_out, run.options))


def show_pruning(desk: Desk, run: Run, view: View, finished: bool) -> None:
    """On the unpruned tree's layout, so that nothing moves. Folded, that could hide what is left at the end."""
    if finished and len(run.full_tree.order) > view.most:
        show_tree("pruned_tree", run.tree, desk.words)
    else:
        show_tree("pruned_tree", run.full_tree, desk.words, view)
