"""A tree made of dicts: the nested `{feature: {value: …}}`, or a record for each node."""

import re
from collections.abc import Mapping
from math import isnan
from typing import Any

import numpy as np
import pandas as pd

from id3.errors import InputError
from id3.table.column import as_number, as_text
from id3.tutor.checker.dict_syntax import parse
from id3.tutor.checker.written import MOST_NODES, Found, Written, too_large

Record = Mapping[Any, Any]
Branches = list[tuple[str, object]]

MOST_DICTS = 50  # Of those in one text, the longest so many are tried.
# A brace in a name does not count.
BRACE_OR_NAME = re.compile(r"""(?<=[{,:(\[]) ?(?:'[^'\n]{0,99}'|"[^"\n]{0,99}")(?= ?[,:})\]])|[{}｛｝]""")
# What programs call the fields of a node's record, in lower case and without marks. Earlier names win.
FEATURE = (
    *("featurename", "attributename", "feature", "attribute", "attr", "feat", "bestfeature", "splitfeature"),
    *("featureindex", "featureidx", "index", "column", "col", "特征", "属性", "name", "label"),
)
BRANCHES = (
    "children",
    "branches",
    "tree",
    "subtrees",
    "subtree",
    "child",
    "nodes",
    "子树",
    "子节点",
    "子结点",
    "分支",
)
CLASS = ("class", "label", "prediction", "predict", "result", "leaf", "类别", "标签", "value", "name")
BRANCH = ("branch", "edge", "featurevalue", "value", "取值")
THRESHOLD = ("threshold", "thresh", "splitvalue", "cut", "阈值")


def find_dict(text: str) -> Found:
    """The longest tree among whatever else a program printed."""
    braces = [found for found in BRACE_OR_NAME.finditer(text) if len(found[0]) == 1]
    opened, closed = (sum(brace[0] in kind for brace in braces) for kind in ("{｛", "}｝"))
    doubt = InputError("check.braces", opened=opened, closed=closed) if opened != closed else None
    spans = sorted(outer_pairs(braces), key=lambda span: (span.stop - span.start, span.start), reverse=True)
    trees: dict[str, Written] = {}
    refusal = None
    for span in spans[:MOST_DICTS]:
        try:
            if not any(text[span] in longer for longer in trees):  # A dict inside a longer one is a subtree.
                trees[text[span]] = read_dict(parse(text[span], text.count("\n", 0, span.start) + 1))
        except InputError as error:
            refusal = refusal or error
            if not trees and re.search("[{｛]", text[span][1:]):
                doubt = doubt or error
    if not trees:
        raise doubt or refusal or InputError("check.no_tree")
    return Found(next(iter(trees.values())), doubt, len(trees))


def outer_pairs(braces: list[re.Match[str]]) -> list[slice]:
    """Each pair of braces that lies in no other pair."""
    opens: list[int] = []
    pairs: list[slice] = []
    for brace in braces:
        if brace[0] in "{｛":
            opens.append(brace.start())
        elif opens:
            pair = slice(opens.pop(), brace.end())
            while pairs and pairs[-1].start > pair.start:
                pairs.pop()
            pairs.append(pair)
    return pairs


def read_dict(source: object) -> Written:
    root = Written()
    waiting = [(root, source)]
    for node, value in waiting:  # The list grows as it is read.
        node.text, branches = split_of(value) if isinstance(value, Mapping) else (scalar(value), [])
        for label, below in branches:
            if label in node.branches:
                raise InputError("check.repeated_key", key=label[:30])
            node.branches[label] = Written()
            waiting.append((node.branches[label], below))
        if len(waiting) > MOST_NODES:
            raise too_large()
    if isinstance(source, Mapping) and not root.branches:
        raise misshapen(source)  # More likely a tally or a list of gains than a lone leaf.
    return root


def split_of(node: Record) -> tuple[str, Branches]:
    """A node's feature and branches, or a leaf's class and none."""
    feature, branches = next(iter(node.items()), (None, None))
    if len(node) == 1 and isinstance(branches, Mapping) and branches:
        return scalar(feature), labelled(branches)
    if below := branches_of(node):
        return required(node, FEATURE), below
    if field(node, ("left",)) or field(node, ("right",)) or any(map(is_subtree, node.values())):
        raise misshapen(node)
    return required(node, CLASS), []


def branches_of(record: Record) -> Branches:
    branches = field(record, BRANCHES)
    if isinstance(branches, Mapping) and branches:
        return labelled(branches)
    if isinstance(branches, list) and branches:
        return [(required(child, BRANCH), child) for child in branches]
    cut, left, right = field(record, THRESHOLD), field(record, ("left",)), field(record, ("right",))
    if cut is None or left is None or right is None:
        return []
    return [(f"<= {scalar(cut)}", left), (f"> {scalar(cut)}", right)]


def labelled(branches: Record) -> Branches:
    return [(scalar(label), below) for label, below in branches.items()]


def is_subtree(value: object) -> bool:
    """A leaf's record may hold a tally, but anything more is a subtree under a name that we do not know."""
    held = value.values() if isinstance(value, Mapping) else ()
    return any(not np.isscalar(each) or isnan(as_number(str(each))) for each in held)


def field(record: Record, names: tuple[str, ...]) -> Any:
    """The first of these fields that is filled. A flag such as `'leaf': True` is not what is meant."""
    fields = {re.sub(r"[\W_]", "", str(key).lower()): value for key, value in record.items()}
    if str(fields.get("leaf")) in ("True", "False"):
        del fields["leaf"]
    return next((fields[name] for name in names if fields.get(name) is not None), None)


def required(record: object, names: tuple[str, ...]) -> str:
    if not isinstance(record, Mapping) or (value := field(record, names)) is None:
        raise misshapen(record)
    return scalar(value)


def scalar(value: object) -> str:
    """A name or a class. An array that holds one class, once or many times, is that class."""
    if isinstance(value, str):
        return as_text(value)
    items = list(value) if isinstance(value, set) else [value]
    if isinstance(value, list | tuple | np.ndarray | pd.Series | pd.api.extensions.ExtensionArray):
        items = list(np.array(value, dtype=object).ravel())
    if not all(item is None or np.isscalar(item) for item in items) or len(set(map(as_text, items))) != 1:
        raise InputError("check.not_a_name", kind=type(value).__name__)
    return as_text(items[0])


def misshapen(value: object) -> InputError:
    keys = list(value)[:5] if isinstance(value, Mapping) else [type(value).__name__]
    return InputError("check.shape", keys=", ".join(map(str, keys))[:80])
