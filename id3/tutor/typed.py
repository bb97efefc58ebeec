"""A number as a student types it, and how near it must be to count."""

import re
from dataclasses import dataclass

from id3.engine.column import fold
from id3.errors import InputError

DECIMAL = r"(?:[0-9]{1,9}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
ANSWER = re.compile(rf"[=≈~']*([+-]?)({DECIMAL})(?:/({DECIMAL})|(%)|e(-?[0-9]{{1,2}}))?(?:bits?|比特|个)?")
SIGNS = str.maketrans("。,—–÷", "..--/")
FEWEST_DECIMALS = 2


@dataclass(frozen=True)
class Typed:
    value: float
    decimals: int  # How many were written. A fraction is exact.

    def shows(self, number: float) -> bool:
        """Whether this is the number, rounded or cut short at the last digit written."""
        unit = 10.0 ** -max(self.decimals, FEWEST_DECIMALS)
        short = (number - self.value) * (1 if number >= 0 else -1)
        return -unit / 2 - 1e-9 <= short < (unit - 1e-9 if self.decimals >= FEWEST_DECIMALS else unit / 2)

    def near(self, number: float, slack: float) -> bool:
        return self.shows(number) or abs(number - self.value) <= slack + 1e-9

    def roughly(self, number: float) -> bool:
        """Right as far as it goes, but with too few digits to tell a slip from none."""
        return self.decimals == 1 and abs(number - self.value) <= 0.05


def read_number(text: str) -> Typed:
    """
    >>> read_number(".65"), read_number("０。６５５"), read_number("1/4").value
    (Typed(value=0.65, decimals=2), Typed(value=0.655, decimals=3), 0.25)
    """
    tidy = re.sub(r"(?<![0-9])\s+|\s+(?![0-9])", "", fold(text[:100]).translate(SIGNS))
    match = ANSWER.fullmatch(tidy) if len(text) <= 100 else None
    if not match or (match[3] and not float(match[3])):
        raise InputError("tutor.unreadable", text=text[:30])
    sign, digits, divisor, percent, exponent = match.groups()
    if divisor:
        return Typed(float(sign + digits) / float(divisor), 9)
    power = -2 if percent else int(exponent or 0)
    return Typed(float(f"{sign}{digits}e{power}"), len(digits.partition(".")[2]) - power)
