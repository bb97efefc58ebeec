"""Choosing validation rows. The other pages train on them until the learner adopts a pruned tree."""

from dataclasses import replace
from html import escape

import numpy as np
import streamlit as st

from id3.draw.rows import Group, rows_html
from id3.engine.pruning.prune import hold_out
from id3.explain.caveats import row_numbers
from id3.lesson.edits import with_validation
from id3.table.column import MISSING
from id3.table.table import Table
from pages.shared.desk import Desk
from pages.shared.view import view
from pages.shared.widgets import bound

MOST_BY_HAND = 300


def validation_split(desk: Desk) -> Table:
    """The table with some rows held out, and a menu to choose which."""
    words, table, validation = desk.words, desk.table, desk.lesson.validation

    def change(**changes: object) -> None:
        desk.put(with_validation(desk.lesson, **changes), desk.step)

    ways = ["hand", "share"] if len(table) <= MOST_BY_HAND or table.held_out else ["share"]
    drawn = "hand" not in ways or (not table.held_out if validation.drawn is None else validation.drawn)
    labelled = (table.labels.codes != MISSING).nonzero()[0].tolist() if len(table) <= MOST_BY_HAND else []
    with st.popover(words("prune.validation"), key="validation", icon=":material/call_split:"):
        bound(
            st.segmented_control,
            words("prune.how"),
            "drawn",
            "share" if drawn else "hand",
            lambda way: change(drawn=way == "share"),
            options=ways,
            format_func=lambda name: words(f"prune.by_{name}"),
            required=True,
        )
        if drawn:
            percent, seed = validation.percent, validation.seed
            limits = {"min_value": 10, "max_value": 60, "step": 5, "format": "%d%%"}
            bound(
                st.slider, words("prune.share"), "share", percent, lambda new: change(percent=new), **limits
            )
            limits = {"min_value": 0, "max_value": 10**9}
            bound(st.number_input, words("prune.seed"), "seed", seed, lambda new: change(seed=new), **limits)
            rows = desk.keep("drawn", (table, percent, seed), lambda: hold_out(table, percent / 100, seed))
        elif labelled:
            picked = table.held_out if validation.picked is None else validation.picked
            rows = tuple(row for row in labelled if row in picked)
            bound(
                st.pills,
                words("prune.rows"),
                "held",
                list(rows),
                lambda new: change(drawn=False, picked=tuple(sorted(new))),
                options=labelled,
                format_func=lambda row: str(row + 1),
                selection_mode="multi",
                wrap=True,
            )
        else:
            rows = table.held_out
    return desk.keep(
        "split", (table, rows), lambda: table if rows == table.held_out else replace(table, held_out=rows)
    )


def show_split(desk: Desk, table: Table) -> None:
    words = desk.words
    title = words("prune.held_rows", rows=row_numbers(table.held_out, words))
    listing = rows_html(table, [Group(escape(title), np.array(table.held_out, dtype=int))], words)
    view("held_rows", f'<div class="grid" tabindex="0">{listing}</div>')
