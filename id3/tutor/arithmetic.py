"""Arithmetic as it is written in an exercise book. It is parsed by this grammar, and never run as code.

sum      product, then any number of "+ product" or "- product"
product  factor, then any number of "* factor", "/ factor", or a factor with no sign between
factor   "- factor", "+ factor", or atom with an optional "^ factor"
atom     a number, "( sum )", or a logarithm
"""

import math
import re
from collections import deque

from id3.engine.measures import TINY

DEEPEST = 40  # Factors within factors.
NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:e[+-]?[0-9]{1,2})?%?"
# The books write a bare "log" for base 2. In "log(3)/log2" the last 2 is no base, since nothing follows it.
BASES = {"log2": 2, "log10": 10, "log": 2, "lg": 10, "ln": math.e}
TOKEN = re.compile(rf"log(?:2|10)(?=\s*[(0-9]|\s+\.)|log|lg|ln|{NUMBER}|\S")
SIGNS = str.maketrans("×x·⋅∙÷[]{}【】₀₁₂", "*****/()()()012")
RESPELLINGS = (
    (r"\*\*", "^"),
    ("²", "^2"),
    (r"\b(?:math|np|numpy)\.", ""),
    (r"log\((2|10)\)(?=\s*\()", r"log\1"),
    (r"(log2|log10)\^", r"\1 "),  # Typed for a logarithm's argument, which sits higher than its base.
    (r"log(?:_\((2|10)\)|_(2|10)|\s+(2|10)(?=\s*\())", r"log\1\2\3 "),
)


def calculate(text: str) -> float:
    """The value of a lower-case, half-width text. What is not arithmetic is a ValueError.

    >>> round(calculate("-8/17*log2(8/17) - 9/17 log₂ 9/17"), 3), calculate("1 - (1/2)² - 0.5^2")
    (0.998, 0.5)
    """
    text = re.sub(r"(?<![0-9./])0·(?=[0-9])", "0.", text).translate(SIGNS)
    for pattern, plain in RESPELLINGS:
        text = re.sub(pattern, plain, text)
    parser = Parser(text)
    try:
        value = parser.sum()
    except ArithmeticError as error:
        raise ValueError(text) from error
    if parser.next or not math.isfinite(value):
        raise ValueError(text)
    return value


def is_number(token: str) -> bool:
    return bool(re.fullmatch(NUMBER, token))


class Parser:
    """One method for each line of the grammar."""

    def __init__(self, text: str) -> None:
        self.tokens, self.depth = deque(TOKEN.findall(text)), 0

    @property
    def next(self) -> str:
        return self.tokens[0] if self.tokens else ""

    def take(self, *wanted: str) -> str:
        """The next token, if it is one of these."""
        return self.tokens.popleft() if self.next in wanted else ""

    def sum(self) -> float:
        value = self.product()
        while sign := self.take("+", "-"):
            value += self.product() if sign == "+" else -self.product()
        return value

    def product(self) -> float:
        value = self.factor()
        while (sign := self.take("*", "/")) or self.next in ("(", *BASES):
            value = value / self.factor() if sign == "/" else value * self.factor()
        return value

    def factor(self) -> float:
        self.depth += 1
        if self.depth > DEEPEST:
            raise ValueError("too deep")
        if sign := self.take("+", "-"):
            value = self.factor() if sign == "+" else -self.factor()
        else:
            value = self.atom()
            value = math.pow(value, self.factor()) if self.take("^") else value
        self.depth -= 1
        return value

    def atom(self) -> float:
        if name := self.take(*BASES):
            return self.logarithm(BASES[name])
        return self.closed(self.sum()) if self.take("(") else self.number()

    def logarithm(self, base: float) -> float:
        """Of a bracket, which may name the base as in log(x, 2), or of a bare number or fraction."""
        if self.take("("):
            of = self.sum()
            base = self.closed(self.sum() if self.take(",") else base)
        else:
            of = self.number()
            if len(self.tokens) > 1 and is_number(self.tokens[1]) and self.take("/"):
                of /= self.number()
        return math.log(of or TINY, base)  # So that 0 log 0 is 0, as the books agree.

    def closed(self, value: float) -> float:
        if not self.take(")"):
            raise ValueError("a bracket is open")
        return value

    def number(self) -> float:
        if not is_number(self.next):
            raise ValueError("no number")
        token = self.tokens.popleft()
        return float(token[:-1]) / 100 if token.endswith("%") else float(token)
