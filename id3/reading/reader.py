"""The one table reader, shared by the page, `id3.read_table` and the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from operator import itemgetter

import pandas as pd

from id3.engine import limits
from id3.engine.column import Column, as_text
from id3.engine.kinds import Kind, is_spoilt
from id3.engine.table import Table
from id3.errors import InputError
from id3.reading.commas import plain_numbers
from id3.reading.grid import Grid, read_grid
from id3.reading.header import (
    SAMPLE_ROWS,
    has_header,
    header_copies,
    invented_names,
    is_units_row,
    name_columns,
)
from id3.reading.note import Note, excerpt, listed
from id3.reading.rows import Cells
from id3.reading.source import Source
from id3.reading.target import choose_target

__all__ = ["Note", "Reading", "check_training", "read", "read_table"]


@dataclass(frozen=True)
class Reading:
    table: Table
    sheets: tuple[str, ...]  # The sheets that hold something; none for text.
    sheet: str | None
    header: bool
    notes: tuple[Note, ...]
    lines: tuple[int, ...] = ()  # For each row of the table, its line in the file.


def read_table(
    source: Source,
    target: str | None = None,
    *,
    sheet: str | None = None,
    header: bool | None = None,
    kinds: Mapping[str, Kind] | None = None,
) -> Table:
    """A training table from a path or bytes. Whatever is left as None is guessed."""
    reading = read(source, target, sheet=sheet, header=header, kinds=kinds)
    check_training(reading)
    return reading.table


def check_training(reading: Reading) -> None:
    """Refuse, with the cause, what cannot grow a tree."""
    table = reading.table
    if len(table.columns) == 1:
        raise InputError("reading.one_column", name=table.names[0][:60])
    for column in table.features:
        guessed = column.name not in table.chosen_kinds
        numeric = table.kinds[column.name] == "number" or (guessed and is_spoilt(column))
        if numeric and (row := column.first_non_number()) is not None:
            line = reading.lines[row]
            raise InputError("reading.not_a_number", name=column.name, line=line, value=column.cell(row))
    table.check()


def read(
    source: Source,
    target: str | None = None,
    *,
    sheet: str | None = None,
    header: bool | None = None,
    kinds: Mapping[str, Kind] | None = None,
    language: str = "en",
) -> Reading:
    """Any table, even one that cannot grow a tree, with a note of each guess."""
    grid = read_grid(source, sheet)
    target = None if target is None else as_text(target)
    told = header is not None
    if grid.declared or header is None:
        header = bool(grid.declared) or names_target(grid, target) or has_header(grid.rows)
    if header:
        names, naming = name_columns(grid.rows[0], language)
        rows, lines, repeats = below_header(grid)
    else:
        names = invented_names(len(grid.rows[0]), language)
        naming = [] if told else [Note("reading.no_header", {"line": grid.lines[0]})]
        rows, lines, repeats = grid.rows, grid.lines, []
    limits.check_size(len(rows), len(names))
    columns = [column_of(name, rows, place) for place, name in enumerate(names)]

    unnamed = [name for name, cell in zip(names, grid.rows[0], strict=True) if header and not cell]
    target, extras, choosing = choose_target(columns, target, unnamed)
    chosen: dict[str, Kind] = dict.fromkeys(extras, "aside")
    declared = {name: kind for name, kind in zip(names, grid.declared, strict=False) if kind}
    categories = [name for name, kind in {**declared, **(kinds or {})}.items() if kind == "category"]
    columns, respelling = plain_numbers(columns, {target, *categories}, lines, grid.semicolons)
    table = with_declared(Table(tuple(columns), target, {**chosen, **(kinds or {})}), declared)
    notes = (*grid.notes, *naming, *repeats, *choosing, *respelling)
    return Reading(table, grid.sheets, grid.sheet, header, notes, tuple(lines))


def names_target(grid: Grid, target: str | None) -> bool:
    """The caller's name for the class column is in the first row, so that row is the header."""
    return bool(target) and target in grid.rows[0]


def below_header(grid: Grid) -> tuple[Sequence[Cells], Sequence[int], list[Note]]:
    """The rows and their lines, without a row of units or the copies of the header that joined files have."""
    header, rows, lines = grid.rows[0], grid.rows[1:], grid.lines[1:]
    notes: list[Note] = []
    if grid.declared or not rows:
        return rows, lines, notes
    if is_units_row(rows[0], rows[1:SAMPLE_ROWS]):
        notes.append(Note("reading.units", {"line": lines[0], "text": excerpt(rows[0])}))
        rows, lines = rows[1:], lines[1:]
    if copies := header_copies(header, rows):
        notes.append(Note("reading.header_again", {"lines": listed([lines[place] for place in copies])}))
        kept = [cells != header for cells in rows]
        rows, lines = tuple(compress(rows, kept)), tuple(compress(lines, kept))
    return rows, lines, notes


def column_of(name: str, rows: Sequence[Cells], place: int) -> Column:
    # A column at a time, so that other learners' pages get their turn during a long read.
    return Column.of(name, pd.Series(list(map(itemgetter(place), rows)), dtype=object))


def with_declared(table: Table, declared: Mapping[str, Kind]) -> Table:
    """A file's word on a column beats our guess, except that a row number stays set aside."""
    kinds = {
        name: kind
        for name, kind in declared.items()
        if name != table.target and (kind == "category" or table.kinds[name] != "aside")
    }
    return replace(table, chosen_kinds={**kinds, **table.chosen_kinds}) if kinds else table
