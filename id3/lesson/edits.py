"""Edits to a lesson. What names a row or a column, such as a picked feature, follows it through each edit."""

from bisect import bisect_left
from collections.abc import Collection
from dataclasses import replace

import msgspec

from id3.engine.options import Options
from id3.lesson.lesson import Lesson
from id3.table import edits
from id3.table.table import Table


def with_rows(lesson: Lesson, table: Table, deleted: Collection[int]) -> Lesson:
    """`table` is the lesson's own after `edit_rows`, which deleted these rows."""
    gone = sorted(deleted)

    def renumbered(rows: tuple[int, ...] | None) -> tuple[int, ...] | None:
        return rows and tuple(row - bisect_left(gone, row) for row in rows if row not in deleted)

    picked, before = renumbered(lesson.validation.picked), renumbered(lesson.validation.before)
    return with_validation(replace(lesson, table=table), picked=picked, before=before)


def rename_column(lesson: Lesson, old: str, new: str) -> Lesson:
    table = edits.rename_column(lesson.table, old, new)
    choices = {path: new.strip() if name == old else name for path, name in lesson.options.choices.items()}
    return replace(lesson, table=table, options=replace(lesson.options, choices=choices))


def drop_column(lesson: Lesson, dropped: str) -> Lesson:
    table = edits.drop_column(lesson.table, dropped)
    choices = {path: name for path, name in lesson.options.choices.items() if name != dropped}
    return replace(lesson, table=table, options=replace(lesson.options, choices=choices))


def with_validation(lesson: Lesson, **changes: object) -> Lesson:
    return replace(lesson, validation=msgspec.structs.replace(lesson.validation, **changes))


def held_out_before(lesson: Lesson) -> tuple[int, ...]:
    return lesson.table.held_out if lesson.validation.before is None else lesson.validation.before


def adopt_pruning(lesson: Lesson, held_out: tuple[int, ...], options: Options) -> Lesson:
    """The rows that the table held out until now are remembered, for `stop_pruning`."""
    adopted = replace(lesson, table=replace(lesson.table, held_out=held_out), options=options)
    return with_validation(adopted, before=held_out_before(lesson))


def stop_pruning(lesson: Lesson) -> Lesson:
    table = replace(lesson.table, held_out=held_out_before(lesson))
    options = replace(lesson.options, pruning="none")
    return with_validation(replace(lesson, table=table, options=options), before=None)
