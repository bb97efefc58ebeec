"""Is the first row a header? And what is each column called?"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from id3.messages import message
from id3.messages.note import Note, listed
from id3.reading.columns.numerals import DASHES, NO_NUMBER
from id3.reading.records import SAMPLE_ROWS, Cells
from id3.table.column import BLANKS, fold

USUAL = 3  # The odds that a file has a header, before looking at it.
BEYOND_DOUBT = 500
ODD_NAME = 0.05  # How often a column's name is a number, or one of its own values.
NOT_KNOWN = (NO_NUMBER - DASHES) | {"?", "none"}  # In a row of units, a dash stands for no unit.
UNIT = re.compile(r"^[(\[（].*[)\]）]$|^units?:?$|^单位|[°℃]", re.IGNORECASE)
NUMERAL = re.compile(r"[+-]?[.,]?\d[\d.,]*(?:e[+-]?\d+)?%?")


def has_header(rows: Sequence[Cells]) -> bool:
    first, *below = rows[:SAMPLE_ROWS]
    others = [cells for cells in below if cells != first]
    if len(others) < len(below) and evidence(first, others) > math.log(BEYOND_DOUBT):
        return True  # Two files were joined, each with its header.
    numbered = tuple(map(str, range(len(first))))
    if len(first) > 2 and first in (numbered, ("", *numbered[:-1])) and first not in below:
        return True  # This is what pandas calls columns that have no names.
    return evidence(first, below) + math.log(USUAL) > 0


def evidence(first: Cells, below: Sequence[Cells]) -> float:
    """Naive Bayes: the log of how much likelier this row is as a header than as one more row of data."""
    series = numbered_names(first)[1:]  # A run of numbers counts as one odd name.
    return sum(
        math.log(likelihood_ratio(cell, [row[place] for row in below if place < len(row)]))
        for place, cell in enumerate(first)
        if place not in series
    )


def numbered_names(row: Cells) -> list[int]:
    """The places of whole numbers that rise as those of questions or years do: mostly by one, or evenly."""
    places = [place for place, cell in enumerate(row) if cell.isdecimal() and len(cell) < 9]
    steps = [int(row[right]) - int(row[left]) for left, right in pairwise(places)]
    regular = len(set(steps)) == 1 or steps.count(1) * 2 > len(steps)
    return places if len(steps) > 1 and min(steps) > 0 and regular else []


def likelihood_ratio(cell: str, column: Sequence[str]) -> float:
    counts = Counter(spelling(value) for value in column if value not in BLANKS)
    total = counts.total()
    if cell in BLANKS:
        return 1
    if NUMERAL.fullmatch(fold(cell)) or spelling(cell) in counts:
        return ODD_NAME
    if fold(cell) in NO_NUMBER:
        return 1
    # A word is seldom found among numbers. Among words, the share of rows whose value is theirs
    # alone tells how often a row brings a new one (the Good-Turing estimate).
    novel = sum(count == 1 and not NUMERAL.fullmatch(value) for value, count in counts.items())
    return (total + 0.5) / (novel + 0.5)


def is_units_row(row: Cells, below: Sequence[Cells]) -> bool:
    """A second header, of units or translations: words above columns of numbers, and nothing like data."""
    named = [(place, cell) for place, cell in enumerate(row) if cell and cell not in DASHES]
    columns = [(cell, {cells[place] for cells in below} - BLANKS) for place, cell in named]
    if len(below) < 3 or any(NUMERAL.fullmatch(cell) or cell in column for cell, column in columns):
        return False
    above_numbers = [bool(column) and all(map(NUMERAL.fullmatch, column)) for _, column in columns]
    only_dashes = not named and not any(DASHES.intersection(cells) for cells in below)
    # Under a few rows, new words in the other columns may simply be new values.
    sure = all(above_numbers) or evidence(row, below) > math.log(BEYOND_DOUBT) or any(map(UNIT.search, row))
    return (any(above_numbers) or only_dashes) and sure and NOT_KNOWN.isdisjoint(map(fold, row))


def header_copies(header: Cells, rows: Sequence[Cells]) -> list[int]:
    """Where the header comes again. If its names are values elsewhere too, such a row may be data."""
    copies = [place for place, cells in enumerate(rows) if cells == header]
    others = (cells for cells in rows[:SAMPLE_ROWS] if copies and cells != header)
    as_values = any(name == cell != "" for cells in others for name, cell in zip(header, cells, strict=True))
    return [] if as_values or len(header) == 1 else copies


def spelling(cell: str) -> str:
    """Letter case is ignored, except in one letter: column A may well hold the value a."""
    return fold(cell) if len(cell) > 1 else cell


def invented_names(count: int, language: str) -> list[str]:
    return [message("reading.column_name", language, number=place + 1) for place in range(count)]


def name_columns(header: Cells, language: str) -> tuple[list[str], list[Note]]:
    """A name of its own for each column. Those that had one keep it."""
    typed = [re.sub(r"\s*\n\s*", " ", cell) for cell in header]
    names: list[str] = []
    for name, invented in zip(typed, invented_names(len(typed), language), strict=True):
        choice, copy = name or invented, 1
        while choice in names or (choice != name and choice in typed):
            copy += 1
            choice = f"{name or invented} ({copy})"
        names.append(choice)
    blank = [new for old, new in zip(typed, names, strict=True) if not old]
    repeated = [new for old, new in zip(typed, names, strict=True) if old and old != new]
    changes = {"reading.blank_names": blank, "reading.repeated_names": repeated}
    return names, [Note(key, {"names": listed(changed)}) for key, changed in changes.items() if changed]
