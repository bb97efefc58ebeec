"""The one table reader, shared by the page, `id3.read_table` and the command line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

import pandas as pd

from id3.engine import limits
from id3.engine.column import Column, as_text, fold
from id3.engine.kinds import Kind
from id3.engine.table import Table
from id3.errors import InputError
from id3.reading.commas import plain_numbers
from id3.reading.grid import Grid, read_grid
from id3.reading.header import has_header, invented_names, name_columns
from id3.reading.note import Note, listed
from id3.reading.rows import Cells
from id3.reading.source import Source
from id3.reading.target import count_extras, guess_target

__all__ = ["Note", "Reading", "read", "read_table"]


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
    table.check()
    for column in table.features:
        if table.kinds[column.name] == "number" and (row := column.first_non_number()) is not None:
            line = reading.lines[row]
            raise InputError("reading.not_a_number", name=column.name, line=line, value=column.cell(row))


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

    chosen: dict[str, Kind] = {}
    choosing: list[Note] = []
    if target is None:
        unnamed = [name for name, cell in zip(names, grid.rows[0], strict=True) if header and not cell]
        extras = names[len(names) - count_extras(columns, unnamed) :]
        target, choosing = guess_target(columns[: len(names) - len(extras)])
        if extras:
            chosen = dict.fromkeys(extras, "aside")
            choosing.append(Note("reading.extras", {"names": listed(extras), "name": target}))
    elif target not in names:
        target = next((name for name in names if fold(name) == fold(target)), target)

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
    """The rows and their lines, without the copies of the header that joining two files leaves."""
    header, rows, lines = grid.rows[0], grid.rows[1:], grid.lines[1:]
    if grid.declared or header not in rows:
        return rows, lines, []
    kept = [place for place, cells in enumerate(rows) if cells != header]
    others = [rows[place] for place in kept]
    if any(name == cell != "" for cells in others for name, cell in zip(header, cells, strict=True)):
        return rows, lines, []  # The names are values too, so such a row may be data.
    copies = [line for line, cells in zip(lines, rows, strict=True) if cells == header]
    return others, [lines[place] for place in kept], [Note("reading.header_again", {"lines": listed(copies)})]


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
