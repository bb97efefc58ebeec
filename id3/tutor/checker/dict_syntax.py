"""A dict as Python or JSON prints it. It is parsed and never evaluated."""

import ast
import re
import warnings
from collections import Counter

from id3.errors import InputError
from id3.table.column import HALF_WIDTH, as_text

CONSTANTS = {"true": "True", "false": "False", "True_": "True", "False_": "False", "nan": "nan"}
WRAPPER = re.compile(r"str_?|bool_?|object_|u?int\d*|float\d*|array|(default|Ordered)?[dD]ict")
FACTORY = re.compile(r"<(?:class|function) [^{}]{1,100}?>,")  # A defaultdict prints this before its contents.
# What a chat program or a Chinese keyboard makes of the punctuation.
RETYPED = {**HALF_WIDTH, **str.maketrans("‘’“”\xa0", "''\"\" ")}


def parse(text: str, first_line: int = 1) -> object:
    """Dicts, lists, texts and None. If it does not parse as it stands, it may have been retyped or wrapped."""
    text = "\n" * (first_line - 1) + FACTORY.sub("", text)
    retyped, refusals = text.translate(RETYPED), []
    for each in dict.fromkeys([text, text.replace("\n", ""), retyped, retyped.replace("\n", "")]):
        try:
            return literal(syntax(each))
        except InputError as refusal:
            refusals.append(refusal)
    raise refusals[0]


def syntax(text: str) -> ast.expr:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, mode="eval").body
    except SyntaxError as error:
        if "nested" in error.msg:
            raise InputError("check.too_deep") from error
        near = (error.text or "")[max((error.offset or 0) - 12, 0) :][:30].strip()
        raise InputError("check.syntax", line=error.lineno or 1, near=near) from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise InputError("check.syntax", line=1, near=text.strip()[:30]) from error


def literal(node: ast.expr | None) -> object:
    """Python's parser refuses more than 200 open brackets, so this cannot recurse far."""
    match node:
        case ast.Dict(keys, values):
            return dict(zip(distinct([literal(key) for key in keys]), map(literal, values), strict=True))
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return list(map(literal, items))
        case ast.Constant(None) | ast.Name("null"):
            return None
        case ast.Constant(str(text)):  # JSON writes a rare character as two halves.
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        case ast.Constant(int() | float() as value) if not isinstance(value, int) or abs(value) < 10**30:
            return as_text(value)
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float())):
            return f"-{literal(node.operand)}"
        case ast.Name(name) | ast.Attribute(ast.Name(), name) if name in CONSTANTS:
            return CONSTANTS[name]
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name(), name), [inner]) if WRAPPER.fullmatch(name):
            return literal(inner)
    # Only the kind of a larger expression is named: writing it out again could recurse without end.
    near = node.id[:30] if isinstance(node, ast.Name) else f"{type(node).__name__}(…)"
    raise InputError("check.not_plain", line=getattr(node, "lineno", 1), near=near)


def distinct(keys: list[object]) -> list[object]:
    """A key that was a tuple becomes one again, to be hashed."""
    keys = [tuple(map(str, key)) if isinstance(key, list | dict) else key for key in keys]
    for key, uses in Counter(keys).most_common(1):
        if uses > 1:
            raise InputError("check.repeated_key", key=str(key)[:30])
    return keys
