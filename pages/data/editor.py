"""The grid in which cells are edited.

`st.data_editor` reports every edit made since it was created. So it keeps one starting table, `base`, and
the desk's table is always `base` plus those edits. Any other change to the table starts a new grid.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Annotated, Any

import msgspec
import pandas as pd
import streamlit as st

from id3.errors import InputError
from id3.lesson.edits import with_rows
from id3.table.edits import edit_rows, paste_cells
from id3.table.table import Table
from pages.shared.desk import Desk
from pages.shared.shelf import fresh_key
from pages.shared.view import script
from pages.shared.widgets import guarded, setting

WINDOW = 200  # rows
MOST_CHOICES = 30
ROW_HEIGHT = 30


class Pasted(msgspec.Struct):
    text: str
    row: Annotated[int, msgspec.Meta(ge=0)]
    column: str


@dataclass
class Grid:
    key: str
    base: Table
    shape: tuple[object, ...]  # Whatever else Streamlit would reset the grid for.
    first: int
    result: Table | None
    applied: dict[str, Any] = field(
        default_factory=lambda: {"edited_rows": {}, "added_rows": [], "deleted_rows": []}
    )

    def cells(self, row: dict[str, Any]) -> dict[str, Any]:
        """A row of edits under the table's own names."""
        return {name: row[f"c{place}"] for place, name in enumerate(self.base.names) if f"c{place}" in row}

    def apply(self, desk: Desk) -> None:
        edits = dict(st.session_state.get(self.key) or {})
        if not edits or edits == self.applied or desk.table is not self.result:
            return
        self.applied, self.result = deepcopy(edits), None
        changed = {self.first + int(row): self.cells(cells) for row, cells in edits["edited_rows"].items()}
        deleted = [self.first + row for row in edits["deleted_rows"]]
        table = edit_rows(self.base, changed, [self.cells(row) for row in edits["added_rows"]], deleted)
        desk.put(with_rows(desk.lesson, table, deleted))
        if not deleted:  # Otherwise start a new grid, so that the row numbers are right again.
            self.result = desk.table


def paste(desk: Desk, grid: Grid, sent: object) -> None:
    pasted = msgspec.convert(sent, Pasted)
    names = ("#", *desk.table.names)
    if pasted.column not in names:
        raise InputError("data.paste_where")
    # Rows added to the grid follow its window on screen, but go at the end of the table.
    shown = min(WINDOW, len(grid.base) - grid.first)
    row = grid.first + pasted.row if pasted.row < shown else len(grid.base) + pasted.row - shown
    column = desk.table.names.index(pasted.column) if pasted.column in desk.table.names else 0
    desk.edit(paste_cells(desk.table, row, column, pasted.text))


def catch_up(desk: Desk) -> None:
    """Take in an edit whose callback was cut short by the next click."""
    if grid := st.session_state.get("grid"):
        guarded(grid.apply)(desk)


def editor(desk: Desk, typing: bool) -> None:
    table, words = desk.table, desk.words
    first = 0
    if len(table) > WINDOW:
        label = words("data.window", rows=len(table), window=WINDOW)
        first = (
            setting(
                st.number_input,
                label,
                "first_row",
                1,
                desk.entry,
                min_value=1,
                max_value=len(table),
                step=WINDOW,
                width=340,
            )
            - 1
        )
    grid: Grid | None = st.session_state.get("grid")
    shape = desk.slot, desk.language, typing, first
    if not grid or grid.key not in st.session_state or grid.result is not table or grid.shape != shape:
        # No other session may have used the key, or the browser would hand this grid that one's edits.
        grid = st.session_state.grid = Grid(f"grid_{fresh_key()}", table, shape, first, table)

    rows = range(first, min(first + WINDOW, len(grid.base)))
    cells, config = {}, {"_index": st.column_config.Column("#", disabled=True, width=44)}
    for place, column in enumerate(grid.base.columns):
        shown = [text or None for text in map(column.cell, rows)]
        cells[f"c{place}"] = pd.Series(shown, dtype=str)
        label = column.name
        if (
            typing
            or not 1 < len(column.values) <= MOST_CHOICES
            or grid.base.kinds.get(column.name, "category") != "category"
        ):
            config[f"c{place}"] = st.column_config.TextColumn(label)
        else:
            choices = dict.fromkeys(text for text in column.texts if text)
            config[f"c{place}"] = st.column_config.SelectboxColumn(label, options=list(choices))
    st.data_editor(
        pd.DataFrame(cells).set_axis(pd.RangeIndex(rows.start + 1, rows.stop + 1)),
        key=grid.key,
        column_config=config,
        num_rows="dynamic",
        hide_index=False,
        placeholder="",
        row_height=ROW_HEIGHT,
        height=ROW_HEIGHT * min(max(len(rows), 7) + 2, 15) + 38,
        alt=words("steps.table"),
        on_change=guarded(grid.apply),
        args=(desk,),
    )
    if not typing:
        with st.container(key="paster"):
            script("paste", "paste", {}, paste=guarded(lambda sent: paste(desk, grid, sent)))
