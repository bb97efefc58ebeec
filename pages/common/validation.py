"""Choosing validation rows. The lesson's own table is left alone until the learner adopts a pruned tree."""

from dataclasses import replace
from html import escape

import numpy as np
import streamlit as st

from id3.engine.column import MISSING
from id3.engine.prune import hold_out
from id3.engine.table import Table
from id3.explain.notices import row_numbers
from id3.explain.rows import Group, rows_html
from pages.common.desk import Desk
from pages.common.view import view
from pages.common.widgets import bound, setting

MOST_BY_HAND = 300


def validation_split(desk: Desk) -> Table:
    """The table with some rows held out, and a menu to choose which."""
    words, table, kept = desk.words, desk.table, desk.settings
    by_hand, drawn = f"held_{desk.slot}", f"drawn_{desk.slot}"
    ways = ["hand", "share"] if len(table) <= MOST_BY_HAND or table.held_out else ["share"]
    labelled = (table.labels.codes != MISSING).nonzero()[0].tolist() if len(table) <= MOST_BY_HAND else []
    with st.popover(words("prune.validation"), key="validation", icon=":material/call_split:"):
        way = setting(
            st.segmented_control,
            words("prune.how"),
            drawn,
            "hand" if table.held_out else "share",
            options=ways,
            format_func=lambda name: words(f"prune.by_{name}"),
            required=True,
        )
        if way == "share":
            share = setting(
                st.slider,
                words("prune.share"),
                "share",
                30,
                min_value=10,
                max_value=60,
                step=5,
                format="%d%%",
            )
            seed = setting(st.number_input, words("prune.seed"), "seed", 1, min_value=0, max_value=10**9)
            rows = desk.keep("drawn", (table, share, seed), lambda: hold_out(table, share / 100, seed))
        elif labelled:
            chosen = [row for row in labelled if row in kept.get(by_hand, table.held_out)]
            bound(
                st.pills,
                words("prune.rows"),
                "held",
                chosen,
                lambda new: kept.update({by_hand: new}),
                options=labelled,
                format_func=lambda row: str(row + 1),
                selection_mode="multi",
                wrap=True,
            )
            rows = tuple(chosen)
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
