"""Controls for a table's columns: what each is used for, and adding, renaming, moving and dropping them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from id3.explain.caveats import merged_spellings
from id3.lesson import edits as lesson_edits
from id3.table import edits
from id3.table.kinds import Kind, is_measured
from id3.table.table import Table
from pages.shared.desk import Desk
from pages.shared.widgets import bound, guarded, literal, setting


def column_roles(desk: Desk) -> None:
    """Every guess about a column, each changed by one click."""
    table, words = desk.table, desk.words
    shown = {name: literal(name) for name in table.names}

    def switches(
        key: str, names: Sequence[str], on: Sequence[str], switch: Callable[[Table, str, bool], Table]
    ) -> None:
        def change(now_on: list[str]) -> None:
            changed = table
            for name in set(on) ^ set(now_on):
                changed = switch(changed, name, name in now_on)
            desk.edit(changed)

        if names:
            bound(
                st.pills,
                words(f"data.{key}"),
                key,
                list(on),
                change,
                options=names,
                format_func=shown.get,
                selection_mode="multi",
                wrap=True,
            )

    def kind_of(name: str, used: bool) -> Kind:
        guess = replace(table, chosen_kinds={}).kinds[name]
        numeric = guess == "number" or (
            guess == "aside"
            and is_measured(table.column(name))
            and not all(map(str.isdigit, table.column(name).values))
        )
        return "aside" if not used else "number" if numeric else "category"

    bound(
        st.pills,
        words("data.target"),
        "target",
        table.target,
        lambda name: desk.edit(replace(table, target=name)),
        options=table.names,
        format_func=shown.get,
        required=True,
        wrap=True,
    )
    used = [column.name for column in table.features]
    switches("used", list(table.kinds), used, lambda t, name, on: edits.set_kind(t, name, kind_of(name, on)))
    numbers = [name for name in used if table.kinds[name] == "number"]
    could = [
        c.name for c in table.features if c.name in numbers or (c.values and c.first_non_number() is None)
    ]
    switches(
        "numeric",
        could,
        numbers,
        lambda t, name, on: edits.set_kind(t, name, "number" if on else "category"),
    )
    spelt = [column for column in table.columns if column.exact or merged_spellings(column)]
    merged = [column.name for column in spelt if not column.exact]
    switches(
        "merge",
        [column.name for column in spelt],
        merged,
        lambda t, name, on: edits.set_exact(t, name, not on),
    )


def follow_rename(settings: dict[str, Any], old: str, new: str) -> None:
    """The settings that name a column."""
    settings["column"] = new
    if settings.get("forced_root") == old:
        settings["forced_root"] = new
    for key in ("case", "answers"):
        settings[key] = {new if name == old else name: value for name, value in settings.get(key, {}).items()}


def column_tools(desk: Desk) -> None:
    table, words = desk.table, desk.words

    def button(key: str, icon: str, edit: Callable[[], object], disabled: bool = False) -> None:
        st.button(
            words(f"data.{key}"),
            key=key,
            icon=f":material/{icon}:",
            disabled=disabled,
            on_click=guarded(edit),
        )

    def rename(new: str) -> None:
        desk.put(lesson_edits.rename_column(desk.lesson, name, new))
        follow_rename(desk.entry.settings, name, new.strip())

    def add() -> None:
        desk.edit(edits.add_column(desk.table, st.session_state.new_column))
        desk.settings["typing"] = True

    with st.container(horizontal=True):
        name = setting(
            st.selectbox,
            words("data.column"),
            "column",
            table.names[0],
            desk.entry,
            options=table.names,
        )
        bound(st.text_input, words("data.rename"), "rename", name, rename)
    with st.container(horizontal=True, gap="xsmall"):
        button(
            "move_left",
            "arrow_back",
            lambda: desk.edit(edits.move_column(desk.table, name, -1)),
            name == table.names[0],
        )
        button(
            "move_right",
            "arrow_forward",
            lambda: desk.edit(edits.move_column(desk.table, name, 1)),
            name == table.names[-1],
        )
        button("drop_column", "delete", lambda: desk.put(lesson_edits.drop_column(desk.lesson, name)))
    with (
        st.form("add_column", border=False, clear_on_submit=True),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.text_input(words("data.new_column"), key="new_column")
        st.form_submit_button(words("data.add_column"), icon=":material/add:", on_click=guarded(add))
