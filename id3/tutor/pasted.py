"""A student's nested dict, as their program printed it. It is parsed and never evaluated."""

import ast
import re
import warnings
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from id3.engine import limits
from id3.engine.column import HALF_WIDTH, as_text
from id3.engine.features import Feature, Form
from id3.engine.tree import NONE, Stop, Tree
from id3.errors import InputError

MOST_CHARACTERS = 200_000
MOST_NODES = 20_000
CONSTANTS = {
    "true": "True",
    "false": "False",
    "True_": "True",
    "False_": "False",
    "null": "None",
    "nan": "nan",
}
WRAPPER = re.compile(r"str_?|bool_?|object_|u?int\d*|float\d*")
# What a chat program or a Chinese keyboard makes of the punctuation.
RETYPED = {**HALF_WIDTH, **str.maketrans("‘’“”\xa0", "''\"\" ")}


@dataclass
class Pasted:
    """One node. The nodes of a tree are listed level by level."""

    parent: int
    branch: str
    text: str = ""  # Its feature, or its class.
    children: list[int] = field(default_factory=list)


def read_pasted(source: object) -> list[Pasted]:
    """From a dict, or from its text in Python or JSON form."""
    nodes, values = [Pasted(NONE, "")], [parse(source) if isinstance(source, str) else source]
    for place, value in enumerate(values):  # The list grows as it is read.
        node = nodes[place]
        if not isinstance(value, Mapping):
            node.text = as_text(value)
            continue
        feature, branches = next(iter(value.items()), (None, None))
        if len(value) != 1 or not isinstance(branches, Mapping) or not branches:
            raise InputError("check.shape", keys=", ".join(map(str, list(value)[:5]))[:80])
        node.text = as_text(feature)
        for branch, below in branches.items():
            node.children.append(len(nodes))
            nodes.append(Pasted(place, as_text(branch)))
            values.append(below)
        if len(nodes) > MOST_NODES:
            raise InputError("check.too_large", nodes=MOST_NODES, characters=MOST_CHARACTERS)
    return nodes


def parse(text: str) -> object:
    if len(text) > MOST_CHARACTERS:
        raise InputError("check.too_large", nodes=MOST_NODES, characters=MOST_CHARACTERS)
    if not (text := text.strip()):
        raise InputError("check.empty")
    if not re.search("[{｛]", text) and not text.endswith(("'", '"', "')", '")')):
        return text  # A lone leaf, printed bare.
    try:
        return literal(syntax(text))
    except InputError:
        if text.translate(RETYPED) == text:
            raise
        return literal(syntax(text.translate(RETYPED)))


def syntax(text: str) -> ast.expr:
    """Whatever a program printed before the first brace and after the last is not part of the tree."""
    if "{" in text:
        text = text[text.index("{") : text.rfind("}") + 1 or None]
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(text, mode="eval").body
    except SyntaxError as error:
        if unclosed := text.count("{") - text.count("}"):
            raise InputError(
                "check.braces", opened=text.count("{"), closed=text.count("{") - unclosed
            ) from error
        if "nested" in error.msg:
            raise InputError("check.too_deep") from error
        near = (error.text or "")[max((error.offset or 0) - 12, 0) :][:30].strip()
        raise InputError("check.syntax", line=error.lineno or 1, near=near) from error
    except (ValueError, RecursionError, MemoryError) as error:
        raise InputError("check.syntax", line=1, near=text[:30]) from error


def literal(node: ast.expr | None) -> object:
    """Python's parser refuses more than 200 open brackets, so this cannot recurse far."""
    match node:
        case ast.Dict(keys, values):
            return dict(zip(distinct([scalar(key) for key in keys]), map(literal, values), strict=True))
        case _:
            return scalar(node)


def distinct(keys: list[str]) -> list[str]:
    for key, uses in Counter(keys).most_common(1):
        if uses > 1:
            raise InputError("check.repeated_key", key=key[:30])
    return keys


def scalar(node: ast.expr | None) -> str:
    match node:
        case ast.Constant(str(text)):  # JSON writes a rare character as two halves.
            return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        case ast.Constant(int() | float() | None as value) if (
            not isinstance(value, int) or abs(value) < 10**30
        ):
            return as_text(value)
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float())):
            return "-" + scalar(node.operand)
        case ast.Name(name) | ast.Attribute(ast.Name(), name) if name in CONSTANTS:
            return CONSTANTS[name]
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name(), name), [argument], []) if WRAPPER.fullmatch(
            name
        ):
            return scalar(argument)
    # Only the kind of a larger expression is named: writing it out again could recurse without end.
    near = node.id[:30] if isinstance(node, ast.Name) else f"{type(node).__name__}(…)"
    raise InputError("check.not_plain", line=getattr(node, "lineno", 1), near=near)


def as_tree(nodes: list[Pasted], target: str, classes: tuple[str, ...]) -> Tree:
    """Enough of a Tree to draw. Its counts only carry each leaf's class."""
    classes = tuple(dict.fromkeys([*classes, *(node.text for node in nodes if not node.children)]))
    if len(classes) > limits.CLASSES:
        raise InputError("errors.too_many_classes", target=target, count=len(classes), limit=limits.CLASSES)
    asking = [place for place, node in enumerate(nodes) if node.children]
    features = [
        Feature(nodes[n].text, Form.MULTIWAY, tuple(nodes[child].branch for child in nodes[n].children))
        for n in asking
    ]
    feature, counts = np.full(len(nodes), NONE), np.zeros((len(nodes), len(classes)))
    feature[asking] = range(len(asking))
    counts[range(len(nodes)), [0 if node.children else classes.index(node.text) for node in nodes]] = 1
    parent = np.array([node.parent for node in nodes])
    branch = np.arange(len(nodes)) - parent.searchsorted(parent)
    stop = np.where(feature == NONE, Stop.PURE, Stop.NOT)
    return Tree(target, classes, tuple(features), parent, branch, counts, feature, np.zeros(len(nodes)), stop)
