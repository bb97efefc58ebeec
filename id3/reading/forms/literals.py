"""The lists and dicts that are written out in a program. They are parsed, and nothing is ever run.

Each is parsed by itself, since the rest may be Python 2, half a function, or a blog's prose.
"""

import ast
import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from id3.errors import InputError
from id3.reading.records import Cells, Row
from id3.reading.text.decoding import CONTROL
from id3.table.column import as_text

STRING = r"""(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+")"""
SPACE = r"(?:\s|#.*+)*+"
VALUE = r"""(?:u?['"‘“]|[-+.\d]|True|False|None|(?:np\.)?nan)"""
KEY = rf"(?:u?{STRING}|[‘“][^’”\n]*+[’”])\s*+:"
# The start of a list of rows, a list of dicts, or a dict of columns.
DEEPER = rf"(?:[\[(]{SPACE}(?:[\[(]{SPACE}{VALUE}|\{{{SPACE}{KEY})|\{{{SPACE}{KEY}\s*+[\[(])"
# A bracket after a name is a call or an index.
OPENING = re.compile(rf"(?<![\w)\]])(?:{DEEPER}|[\[(]{SPACE}{VALUE})")
# A quote that is left open, as in "it's", ends with its line.
TOKEN = re.compile(
    rf"""'''(?s:.*?)'''|\"\"\"(?s:.*?)\"\"\"|{STRING}|[#'"].*+|(?P<opens>[\[({{])|(?P<closes>[\])}}])"""
)
VARIABLE = re.compile(r"(\w+)\s*=\s*(?:[\w.]+\(\s*)*\Z")
BLOG_SPACES = str.maketrans("\xa0\u3000", "  ")
CURLY_QUOTES = str.maketrans("‘’“”", "''\"\"")


@dataclass(frozen=True)
class Literal:
    name: str  # The variable or the keyword that it is given to, if any.
    source: str
    start: int
    line: int

    @property
    def end(self) -> int:
        return self.start + len(self.source)

    @property
    def is_nested(self) -> bool:
        return bool(re.match(DEEPER, self.source))

    def parse(self) -> ast.expr:
        try:
            with warnings.catch_warnings(action="ignore"):  # Such as for 'C:\data'.
                return ast.parse(self.source, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise self.refusal(error) from error

    def line_of(self, part: object) -> int:
        return self.line + (getattr(part, "lineno", None) or 1) - 1

    def refusal(self, part: object) -> InputError:
        return InputError("reading.python_not_plain", line=self.line_of(part))

    def row(self, node: ast.expr) -> Row:
        if not isinstance(node, ast.List | ast.Tuple) or not node.elts:
            raise self.refusal(node)
        return Row(self.line_of(node), self.cells(node.elts))

    def cells(self, nodes: Iterable[ast.expr | None]) -> Cells:
        return tuple(map(self.cell, nodes))

    def cell(self, node: ast.expr | None) -> str:
        match node:
            case ast.Constant(None) | ast.Name("nan" | "null"):
                return ""
            case ast.Attribute(ast.Name(), "nan" | "NaN" | "NA"):  # Such as np.nan.
                return ""
            case ast.Constant(str(text)) if not CONTROL.search(text):
                return text.strip()
            case ast.Constant(int() | float() as number) if abs(number) < 1e300:
                return as_text(number)
            case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, ast.Constant(int() | float()) as number):
                return "-" * isinstance(sign, ast.USub) + self.cell(number)
        raise self.refusal(node)


def find_literals(text: str) -> Iterator[Literal]:
    """The outermost ones, apart from those in comments and strings. The last may lack its end."""
    text = text.translate(BLOG_SPACES)
    if not re.search(r"""[\[,]\s*+['"]""", text):
        text = text.translate(CURLY_QUOTES)  # A word processor has been over it.
    depth, start, line = 0, 0, 1

    def ending_at(end: int) -> Literal:
        variable = VARIABLE.search(text[max(start - 60, 0) : start])
        return Literal(variable[1] if variable else "", text[start:end], start, line)

    for token in TOKEN.finditer(text):
        if token["opens"] and depth:
            depth += 1
        elif token["opens"] and OPENING.match(text, token.start()):
            depth, line, start = 1, line + text.count("\n", start, token.start()), token.start()
        elif token["closes"] and depth:
            depth -= 1
            if not depth:
                yield ending_at(token.end())
    if depth:
        yield ending_at(len(text))
