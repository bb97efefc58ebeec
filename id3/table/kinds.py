"""Guessing what a column is for. The Data page shows each guess, and one click changes it."""

import re
from collections.abc import Sequence
from typing import Literal

import numpy as np

from id3.table.column import BLANKS, MISSING, Column, as_number, fold

Kind = Literal["category", "number", "aside"]
KINDS: tuple[Kind, ...] = ("category", "number", "aside")

MOST_CODES = 7  # More distinct whole numbers than this are measurements.
MOST_STRAY_WORDS = 3
FEWEST_UNNAMED_IDS = 8  # In a shorter table, a real feature may well never repeat.
FEWEST_REPEATING_IDS = 10
SHARE_OF_IDS = 0.75  # Tickets and sample codes do repeat now and then.
PERCENTAGE = re.compile(r"[+-]?[\d.,]+\s?[%％]|0")
ID_NAME = re.compile(
    r"(.*[ _])?(r?id|no\.?|#|index|name)|day|example|unnamed: 0|.*(编号|序号|学号|編號|序號|學號|姓名|名称)"
)


def guess_kinds(features: Sequence[Column]) -> dict[str, Kind]:
    kinds: dict[str, Kind] = {
        column.name: "number" if is_measured(column) else "category" for column in features
    }
    identifiers = [
        column.name
        for place, column in enumerate(features)
        if is_identifier(column, kinds[column.name], leftmost=place == 0)
    ]
    if len(identifiers) < len(features):  # Otherwise nothing would be left to learn from.
        kinds.update(dict.fromkeys(identifiers, "aside"))
    return kinds


def is_measured(column: Column) -> bool:
    """Numbers are measurements, unless they are a few whole numbers that keep coming back."""
    first = next((text for text in column.texts if text not in BLANKS), "")
    if np.isnan(as_number(first)) or column.first_non_number() is not None:
        return False
    distinct = len(column.ranked[0])
    if distinct > MOST_CODES or not all(fold(value).lstrip("+-").isdigit() for value in column.values):
        return True
    return distinct > max(2, len(column) / 2)


def is_spoilt(column: Column) -> bool:
    """Measurements but for a word or two, such as "n/a" or a slip of the keyboard."""
    words = 0
    for text in column.texts:
        words += text not in BLANKS and bool(np.isnan(as_number(text)))
        if words > MOST_STRAY_WORDS:
            return False
    return words > 0 and len(column.values) - words > MOST_CODES


def is_identifier(column: Column, kind: Kind, leftmost: bool) -> bool:
    """Hardly a value comes twice, and the name, the wording or the counting says that these are labels."""
    codes = column.ranked[1] if kind == "number" else column.codes
    filled = codes[codes != MISSING]
    distinct = filled.max(initial=-1) + 1
    nearly = distinct >= max(FEWEST_REPEATING_IDS, SHARE_OF_IDS * len(filled))
    if len(filled) < 3 or not (distinct == len(filled) or nearly):
        return False
    # What has decimals or a percent sign is measured, even if it is called an index.
    if (column.ranked[0] % 1).any() if kind == "number" else all(map(PERCENTAGE.fullmatch, column.values)):
        return False
    if ID_NAME.fullmatch(fold(column.name)):
        return True
    if len(filled) < FEWEST_UNNAMED_IDS:
        return False
    if kind == "category":
        return not is_spoilt(column)
    return leftmost and bool((np.diff(column.ranked[0][filled]) == 1).all())
