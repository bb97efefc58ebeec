"""What a student types in a box or a cell: a number among words, a sum, a name, or a mark that means nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import takewhile

from id3.errors import InputError
from id3.table.column import fold
from id3.tutor.arithmetic import NUMBER, calculate

LONGEST = 500
EXACT = 9  # The decimals of a sum, which its writer did not round.
NOTHING = re.compile(r"[-—–―－_/\\.。…?~\s]*|n/?a|none|无|空|暂无|不会|不知道|没做")
SIGNS = str.maketrans("。—–", ".--")
# The answer is what follows the last of these, as in "Ent(D) = 0.918" and "熵约为0.918".
LEADS_UP = re.compile(r"[=≈≃≒]|(?<![0-9]):|为|是|约|等于|\b(?:is|about|approx\.?|approximately)\b|^[~']")
TRAILS = re.compile(r"\s*(?:\(?(?:bits?|比特)\)?|个|左右)?\s*[.;,]?$")
BEFORE_NAME = r"[=:为]|\bis\b|是(?=.)"
AROUND_NAME = re.compile(r"""^(?:选择|选|[\s"'“‘「])+|[\s"'”’」。.]+$""")
# A bound, a denial, two answers, or a fraction that a spreadsheet has turned into a date.
NO_ANSWER = re.compile(
    r"[<>!]=[^)]*$|[不非][是为等]|[大小]于等于[^)]*$|\bnot\b|或|\bor\b|[=≈]\s*[0-9.]+\s*[,;]\s*[^\s0-9]"
    r"|^[0-9]{4}([-/])[0-9]{1,2}\1[0-9]{1,2}|^[0-9]{1,2}([-/])[0-9]{1,2}\2[0-9]{4}$"
    r"|(^|[=≈])\s*[0-9.]+\s*\([0-9.]+\)$"
)


@dataclass(frozen=True)
class Typed:
    value: float
    decimals: int  # How many were written.

    def is_rounded(self, number: float, decimals: int) -> bool:
        """Whether this is the number rounded to so many decimals. A half may go either way.

        >>> Typed(0.65, 2).is_rounded(0.6549, 2), Typed(0.65, 3).is_rounded(0.6549, 2)
        (True, False)
        """
        return self.decimals <= decimals and abs(self.value - number) <= 10.0**-decimals / 2 + 1e-9

    def shows(self, number: float) -> bool:
        """Whether this is the number, rounded or cut short at the last digit written."""
        unit = 10.0**-self.decimals
        return self.is_rounded(number, self.decimals) or 0 <= number - self.value < unit - 1e-9


def is_blank(text: str) -> bool:
    """
    >>> is_blank("——"), is_blank("无"), is_blank("0")
    (True, True, False)
    """
    return bool(NOTHING.fullmatch(fold(text)))


def read_number(text: str) -> Typed:
    """
    >>> read_number("约０。６５"), read_number("Ent(D) = 1 − 0.082 = 0.918"), read_number("1/4").value
    (Typed(value=0.65, decimals=2), Typed(value=0.918, decimals=3), 0.25)
    """
    tidy = fold(text[:LONGEST]).replace("——", "-").translate(SIGNS).strip()
    answer = TRAILS.sub("", LEADS_UP.split(tidy)[-1], count=1).strip()
    answer = re.sub(r"^([+-]?[0-9])\s*[,.·]\s*(?=[0-9]+$)", r"\1.", answer)  # "0,655" and "0. 655"
    try:
        if len(text) > LONGEST or NO_ANSWER.search(tidy):
            raise ValueError(text)
        return Typed(calculate(answer), decimals_of(answer))
    except ValueError as error:
        raise InputError("tutor.unreadable", text=text[:30]) from error


def read_name(text: str, among: Sequence[str]) -> str:
    """One of these names, alone or at the end of a phrase.

    >>> read_name("Wind = “WEAK”", ["strong", "weak"]), read_name("选年龄。", ["年龄", "工作"])
    ('weak', '年龄')
    """
    ending = AROUND_NAME.sub("", re.split(BEFORE_NAME, fold(text[:LONGEST]))[-1])
    for name in among:
        if fold(name) in (fold(text), ending):
            return name
    raise InputError("tutor.no_such_name", text=text[:30])


def shared_start(texts: Sequence[str]) -> int:
    """How many first characters are the same in every text."""
    return sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, zip(*texts, strict=False)))


def decimals_of(answer: str) -> int:
    if not re.fullmatch(rf"[+-]?{NUMBER}", answer):
        return EXACT
    places = -int(Decimal(answer.rstrip("%")).as_tuple().exponent) + 2 * answer.endswith("%")
    return min(max(places, 0), EXACT)
