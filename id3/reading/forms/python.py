"""A table as tutorials write it in Python: `dataSet = [[…], …]` with `labels = […]`, or a dict of columns."""

import ast
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from id3 import limits
from id3.errors import InputError
from id3.messages import message
from id3.messages.note import Note
from id3.reading.forms.literals import DEEPER, Literal, find_literals
from id3.reading.layout.header import NUMERAL
from id3.reading.records import Cells, Row, check_even
from id3.reading.rectangle import Rectangle

MOST_CHARACTERS = 300_000  # Python's parser takes some hundred bytes of memory for each.
CALLS = r"(?:[\w.]++\(\s*+(?:\w++\s*+=\s*+)?){0,3}"
ASSIGNED = r"^(?:>>>)?[^\S\n]*+(?:\w[\w.]*+(?::[^=\n]{1,80})?[^\S\n]*+=[\s\\]*+|return[^\S\n]++)"
PROGRAM = re.compile(rf"(?:{ASSIGNED}{CALLS}|\A\s*+(?:```\w*+\s*+)?{CALLS}(?!\()){DEEPER}", re.MULTILINE)
NAMES = re.compile(r"label|col|feat|attr|head|name|field|title|属性|特征|标签", re.IGNORECASE)
CLASSES = re.compile(r"(?:.*_)?y(?:_.*)?|.*(?:label|class|target|result|类别|标签).*", re.IGNORECASE)


def is_python(opening: str) -> bool:
    return bool(PROGRAM.search(opening))


def read_python(text: str, language: str) -> Rectangle:
    """The largest table in a program, with the names and the classes that stand in lists of their own."""
    if len(text) > MOST_CHARACTERS:
        raise InputError("reading.python_too_long", limit=MOST_CHARACTERS)
    literals = list(find_literals(text))
    tables = [each for each in literals if each.is_nested]
    if not tables:
        raise InputError("reading.python_no_table")
    table = max(tables, key=lambda each: each.source.count(","))
    names, rows = names_and_rows(table)
    lists = list(flat_lists(literals, near=table))
    columns = list(map(set, zip(*(row.cells for row in rows), strict=True)))
    # The list of names tells whether the rows end in their class. If they do not, another list holds it.
    names = names or next((cells for name, cells in lists if are_names(name, cells, columns)), ())
    classes = next((cells for name, cells in lists if are_classes(name, cells, rows) and cells != names), ())
    if classes and len(names) != len(columns) - 1:
        rows = [Row(row.line, (*row.cells, cell)) for row, cell in zip(rows, classes, strict=True)]
    notes = (Note("reading.python", {"line": table.line}),)
    if not names:
        return Rectangle.of(rows, guesses=notes)
    width = len(rows[0].cells)
    target = width - 1 if len(names) < width else None
    header = Row(table.line, (*names, message("reading.class_name", language))[:width])
    return Rectangle.of([header, *rows], guesses=notes, declared=(None,) * width, target=target)


def names_and_rows(table: Literal) -> tuple[Cells, list[Row]]:
    """A list of rows has no names. A dict of columns, or a list of dicts, has."""
    match table.parse():
        case ast.Dict(keys, values):
            names, columns = table.cells(keys), [table.row(value) for value in values]
            check_even(columns)
            return names, [Row(table.line, cells) for cells in zip(*(c.cells for c in columns), strict=True)]
        case ast.List(items) | ast.Tuple(items):
            if any(isinstance(item, ast.Dict) for item in items):
                return from_records(table, items)
            rows = [table.row(item) for item in items]
            check_even(rows)
            return (), rows
        case other:
            raise table.refusal(other)


def from_records(table: Literal, items: Sequence[ast.expr]) -> tuple[Cells, list[Row]]:
    dicts = [item for item in items if isinstance(item, ast.Dict)]
    if len(dicts) < len(items):
        raise table.refusal(next(item for item in items if not isinstance(item, ast.Dict)))
    records = [dict(zip(table.cells(each.keys), table.cells(each.values), strict=True)) for each in dicts]
    names = tuple(dict.fromkeys(name for record in records for name in record))
    limits.check_size(len(records), len(names))
    rows = [tuple(record.get(name, "") for name in names) for record in records]
    return names, [Row(table.line_of(each), cells) for each, cells in zip(dicts, rows, strict=True)]


def flat_lists(literals: Sequence[Literal], near: Literal) -> Iterator[tuple[str, Cells]]:
    """Each list of plain values, with its variable's name. The nearest to the table comes first."""
    for each in sorted(literals, key=lambda each: max(each.start - near.end, near.start - each.end)):
        with suppress(InputError):  # The rest of the program is none of our business.
            if not each.is_nested:
                yield each.name, each.row(each.parse()).cells


def are_names(variable: str, cells: Cells, columns: Sequence[set[str]]) -> bool:
    """One for each column, or for each but the class. A case to predict is as long, but holds values."""
    if len(columns) - len(cells) not in (0, 1) or len(set(cells)) < len(cells):
        return False
    values = sum(cell in column for cell, column in zip(cells, columns, strict=False))
    if NAMES.search(variable):
        return values * 2 <= len(cells)
    return not values and not any(map(NUMERAL.fullmatch, cells))


def are_classes(variable: str, cells: Cells, rows: Sequence[Row]) -> bool:
    return bool(CLASSES.fullmatch(variable)) and len(set(cells)) < len(cells) == len(rows)
