"""The options of the step page, folded away until they are wanted."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from id3 import limits
from id3.engine.criteria import CRITERIA
from id3.engine.options import Options
from id3.explain.criteria import wording
from id3.explain.notation import NOTATIONS
from id3.lesson.edits import stop_pruning
from pages.shared.desk import Desk
from pages.shared.widgets import bound


def options_menu(desk: Desk) -> None:
    words, options = desk.words, desk.lesson.options

    def option(
        widget: Callable[..., Any],
        name: str,
        shown_as: Callable[[Any], Any] = lambda value: value,
        **settings: Any,
    ) -> None:
        def change(value: object) -> None:
            desk.set_options(**{name: value})

        bound(widget, words(f"options.{name}"), name, shown_as(getattr(options, name)), change, **settings)

    icon = ":material/tune:" if options == Options() else ":material/rule_settings:"
    menu = st.popover(words("options.title"), key="options", icon=icon, on_change="rerun")
    if not menu.open:
        return
    with menu:
        option(
            st.segmented_control,
            "criterion",
            options=list(CRITERIA),
            format_func=lambda name: words(f"options.{name}"),
            required=True,
        )
        if wording(options).is_ratio:
            option(st.toggle, "average_filter", wrap=True)
        option(st.toggle, "binary", wrap=True)
        option(st.toggle, "empty_branches", wrap=True)
        with st.container(horizontal=True, gap="xsmall"):
            option(
                st.number_input,
                "max_depth",
                min_value=0,
                max_value=limits.NODES,
                step=1,
                value=None,
                placeholder=words("options.no_limit"),
                width=150,
            )
            option(st.number_input, "min_rows", float, min_value=0.0, step=1.0, format="%g", width=150)
            option(st.number_input, "min_gain", float, min_value=0.0, step=0.05, format="%g", width=150)
        bound(
            st.selectbox,
            words("options.notation"),
            "notation",
            desk.lesson.notation,
            lambda notation: desk.put(replace(desk.lesson, notation=notation), step=desk.step),
            options=list(NOTATIONS),
            format_func=lambda name: words(f"options.notation_{name}"),
            filter_mode=None,
        )
        if options.choices:
            st.button(
                words("options.clear_choices", count=len(options.choices)),
                key="clear_choices",
                on_click=lambda: desk.set_options(choices={}),
            )
        if options.pruning != "none":
            unpruned = stop_pruning(desk.lesson)
            st.button(
                words("options.clear_pruning"), key="clear_pruning", on_click=desk.put, args=(unpruned,)
            )
        elif desk.table.held_out:
            whole = replace(desk.table, held_out=())
            label = words("options.clear_held_out", count=len(desk.table.held_out))
            st.button(label, key="clear_held_out", on_click=desk.edit, args=(whole,))
