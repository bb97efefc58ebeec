"""Telling sentences from a table. A few lines with a comma or two in each can be cut quite evenly."""

import re
from statistics import median

from id3.table.column import Column
from id3.table.table import Table

MOST_LINES = 500  # So many lines are never cut evenly by chance.
SENTENCE_END = re.compile(r"[^\W\d_][.!?:。！？：…][\"”’)）]?$")
WORD = re.compile(r"[\u4e00-\u9fff]{1,2}|[^\W\d_]+")
CLAUSE = 4  # A cell of so many words is as long as a clause.


def is_prose(table: Table) -> bool:
    """No column holds what a table's do, and the lines end like sentences or the cells are as long as clauses."""
    if len(table) > MOST_LINES or any(map(is_tabular, table.columns)):
        return False
    last = table.columns[-1]
    ends = [bool(SENTENCE_END.search(cell)) for cell in (last.name, *last.cells())]
    lengths = [len(WORD.findall(text)) for column in table.columns for text in (column.name, *column.texts)]
    return sum(ends) * 2 > len(ends) or median(lengths) >= CLAUSE


def is_tabular(column: Column) -> bool:
    """It holds numbers, or a few values that keep coming back."""
    numbers = bool(column.values) and column.first_non_number() is None
    return numbers or 1 < len(column.values) <= len(column) / 2
