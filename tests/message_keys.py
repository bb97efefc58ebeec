"""What the source says about messages, found by parsing it. Nothing here knows where a module lies.

A key is written whole, as "steps.root", or as a template with a hole, as f"tutor.topic_{topic}". What fills a
hole is often a list of names: a tuple, a `Literal`, an enum, a dict's keys or values, all that one function
returns, all that one variable is set to, or all that one parameter is given.
"""

import ast
import re
from collections import defaultdict
from typing import NamedTuple

from tests.serving import ROOT

AREAS = sorted(path.stem for path in (ROOT / "id3" / "messages").glob("*.toml") if path.stem != "terms")
KEY = re.compile(rf"({'|'.join(AREAS)})\.[\w{{}}-]+|{{}}\.\w+_{{}}")
FILE_NAME = re.compile(r"\w+\.(py|css|js|json|xlsx|zip|csv)")
FILES = [ROOT / "app.py", *ROOT.glob("id3/**/*.py"), *ROOT.glob("pages/**/*.py")]
TREES = [ast.parse(path.read_text(encoding="utf-8")) for path in FILES]
NODES = [node for tree in TREES for node in ast.walk(tree)]


def spellings(node):
    """The texts that an expression can be, with {} for each hole."""
    match node:
        case ast.Constant(str() | int() as text) if not isinstance(text, bool):
            return {str(text)}
        case ast.IfExp(_, one, other):
            return spellings(one) | spellings(other)
        case ast.BoolOp(_, options):
            return set().union(*map(spellings, options))
        case ast.JoinedStr(parts):
            return {"".join(part.value if isinstance(part, ast.Constant) else "{}" for part in parts)}
        case ast.BinOp(ast.Constant(str(start)), ast.Add()):
            return {start + "{}"}
        case ast.Call(ast.Attribute(attr="get"), [_, default]):
            return spellings(default)
    return set()


def keys_in(node):
    return set(filter(KEY.fullmatch, spellings(node)))


def callee(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def lists_in(node):
    """The groups of expressions that stand side by side in one piece of syntax."""
    match node:
        case ast.Tuple(items) | ast.List(items) | ast.Set(items):
            yield items
            yield from zip(*(item.elts for item in items if isinstance(item, ast.Tuple)), strict=False)
        case ast.Dict(keys, values):
            yield from (keys, values)
        case ast.IfExp():
            yield [node]
        case ast.ClassDef(bases=[ast.Name("Enum" | "IntEnum" | "StrEnum")], body=body):
            yield [ast.Constant(line.targets[0].id.lower()) for line in body if isinstance(line, ast.Assign)]
        case ast.FunctionDef():
            yield from outcomes(node)


def outcomes(function):
    """What a function returns or yields, and what it sets each of its variables to."""
    found = defaultdict(list)
    for node in ast.walk(function):
        if isinstance(node, ast.Return | ast.Yield | ast.Assign):
            name = ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else "return"
            for place, value in enumerate(getattr(node.value, "elts", [node.value])):
                found[name, place].append(value)
    return found.values()


def arguments(tree):
    """What one module passes in each place of each function."""
    found = defaultdict(list)
    for call in ast.walk(tree):
        if isinstance(call, ast.Call):
            for place, value in (*enumerate(call.args), *((each.arg, each.value) for each in call.keywords)):
                found[callee(call), place].append(value)
    return found.values()


def lists_of_names():
    groups = [each for node in NODES for each in lists_in(node)]
    groups += [each for tree in TREES for each in arguments(tree)]
    names = (frozenset().union(*map(spellings, group)) - {""} for group in groups)
    return set(names)


class Ask(NamedTuple):
    key: str
    given: set[str]  # The blanks that the call fills.
    more: bool  # It fills others too, which cannot be seen from here.


def asks():
    """The calls that fill a message's blanks on the spot."""
    for call in NODES:
        if (
            isinstance(call, ast.Call)
            and call.args
            and callee(call) in ("words", "self", "message", "InputError", "Note")
        ):
            given = [each.arg for each in call.keywords]
            if callee(call) == "Note" and call.args[1:]:
                given = [getattr(name, "value", None) for name in getattr(call.args[1], "keys", [None])]
            yield from (Ask(key, set(given) - {None}, None in given) for key in keys_in(call.args[0]))


# The fixed parts of an f-string are constants too, but no keys.
PARTS = {part for node in NODES if isinstance(node, ast.JoinedStr) for part in node.values}
WRITTEN = {key for node in NODES if node not in PARTS for key in keys_in(node)}
WHOLE_KEYS = {key for key in WRITTEN if "{}" not in key}
TEMPLATES = WRITTEN - WHOLE_KEYS
LISTS = lists_of_names()
NAMES = {name for node in NODES for name in spellings(node)}.union(*LISTS)
NAMES |= {node.arg for node in NODES if isinstance(node, ast.keyword)}
