"""The many ways in which students' programs write a condition, above all one about a number."""

import re
from math import isnan
from typing import NamedTuple

from id3.engine.features import number_text
from id3.table.column import HALF_WIDTH, as_number

SIGNS = {"小于等于": "<=", "不大于": "<=", "≤": "<=", "大于等于": ">=", "≥": ">=", "小于": "<", "大于": ">"}
COMPARISON = re.compile(r"(.*?)\s*(<=|<|>=|>)\s*([^\s?]*)\s*\??")
# Counts or a gain in brackets, as in "yes (3.0/1.0)".
REMARK = re.compile(r"(?<=[^\s:=>→])\s*(?:\([^()]*[0-9][^()]*\)|\[[^\[\]]*[0-9][^\[\]]*\])\s*(?=:?$)")
HOLDS = {
    "true": True,
    "yes": True,
    "是": True,
    "t": True,
    "y": True,
    "false": False,
    "no": False,
    "否": False,
    "f": False,
    "n": False,
}
SIDES = {"left": 0, "right": 1}


class Comparison(NamedTuple):
    name: str
    sign: str
    number: float  # NaN if none is written.


class Cut(NamedTuple):
    threshold: float
    sides: list[int]  # For each branch: 0 is the low side.
    strict: bool  # The threshold itself is on the high side.


def comparison(text: str) -> Comparison | None:
    """
    >>> comparison("密度 小于等于 0.38？")
    Comparison(name='密度', sign='<=', number=0.38)
    """
    text = re.sub("|".join(SIGNS), lambda found: SIGNS[found[0]], text[:200].translate(HALF_WIDTH))
    found = COMPARISON.fullmatch(text)
    return Comparison(found[1], found[2], as_number(found[3])) if found else None


def condition_words(text: str) -> list[str]:
    """A comparison as its feature and its branch. Anything else is one word.

    >>> condition_words("密度≤0.38"), condition_words("soil ≠ clay"), condition_words("<=30")
    (['密度', '<= 0.38'], ['soil', '!= clay'], ['<=30'])
    """
    if found := re.fullmatch(r"(.+?)\s*(?:!=|≠)\s*(.+)", text[:200]):
        return [unwrapped(found[1]), f"!= {found[2]}"]
    if (asked := comparison(text)) and asked.name and not isnan(asked.number):
        return [unwrapped(asked.name), f"{asked.sign} {number_text(asked.number)}"]
    return [text]


def is_the_rest(label: str) -> bool:
    """Whether a branch takes all values but one, as in CART."""
    return bool(re.match(r"!=|≠|not |(else|others?|其他|其它|其余)$", label, re.IGNORECASE))


def unwrapped(text: str) -> str:
    """A word without the quotes, brackets or question mark that it was printed in.

    >>> unwrapped(" ['no'] "), unwrapped("[soil?]"), unwrapped("width (cm)")
    ('no', 'soil', 'width (cm)')
    """
    text = text.strip(" ?,")
    while len(text) > 2 and text[0] + text[-1] in ("''", '""', "()", "[]", "<>", "【】", "「」"):
        text = text[1:-1].strip(" ?,")
    return text


def read_cut(question: str, labels: list[str], zero_is_low: bool) -> Cut | None:
    """From `{'x': {'<= 2.5': …, '> 2.5': …}}`, `{'x<=2.5': {'yes': …, 'no': …}}` and their kin."""
    asked = comparison(question)
    written = [each for each in (asked, *map(comparison, labels)) if each]
    thresholds = {each.number for each in written if not isnan(each.number)}
    sides = [side_of(label.lower(), asked, zero_is_low) for label in labels]
    if len(thresholds) != 1 or sides not in ([0, 1], [1, 0]):
        return None
    signs = {each.sign for each in written}
    strict = "<=" not in signs and bool(signs & {"<", ">="})
    return Cut(thresholds.pop(), [1, 0] if sides[0] else [0, 1], strict)


def side_of(label: str, asked: Comparison | None, zero_is_low: bool) -> int | None:
    if own := comparison(label):
        return int(own.sign.startswith(">"))
    if label in ("0", "1"):
        return int(label) if zero_is_low else 1 - int(label)
    if asked and label in HOLDS:
        return int(asked.sign.startswith(">") == HOLDS[label])
    return SIDES.get(label)
