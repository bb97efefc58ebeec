"""Whatever a student hands in as their tree: read, or refused by name."""

import re

from id3.engine.tree import Tree
from id3.errors import InputError
from id3.saving.envelope import PREFIX
from id3.saving.tree import load
from id3.tutor.checker.dict_syntax import RETYPED
from id3.tutor.checker.dicts import find_dict, read_dict
from id3.tutor.checker.outlines import find_outline, words_of
from id3.tutor.checker.rules import find_rules
from id3.tutor.checker.written import MOST_CHARACTERS, Found, Written, too_large

# Each of these has a message of its own.
OTHER_THINGS = {
    "sklearn": re.compile(r"DecisionTreeClassifier\(|\\nsamples = "),
    "dot": re.compile(r"^ *(?:strict )?digraph\b", re.MULTILINE),
    "traceback": re.compile(r"Traceback \(most recent call last\)"),
    "program": re.compile(r"^ *(?:def \w+\(|import \w|from [\w.]+ import |class \w+[:(])", re.MULTILINE),
    "object": re.compile(r" object at 0x"),
    "list": re.compile(r"\A[\[(][^\n]*[\[(]"),
}


def find_tree(source: object) -> Found:
    """From a text, from the dict itself, or from one of our own trees."""
    if not isinstance(source, str):
        return Found(read_dict(source.to_dict() if isinstance(source, Tree) else source))
    if len(source) > MOST_CHARACTERS:
        raise too_large()
    text = source.replace("\r\n", "\n").replace("\r", "\n").replace("\u200b", "").lstrip("\ufeff")
    if not text.strip():
        raise InputError("check.empty")
    if PREFIX in text[:100]:
        return find_tree(load(text.encode(errors="replace")))
    try:
        return read_text(text)
    except InputError as refusal:
        for name, sign in OTHER_THINGS.items():
            if sign.search(text):
                raise InputError(f"check.is_{name}") from refusal
        raise


def read_text(text: str) -> Found:
    retyped = text.translate(RETYPED)
    if re.search(r"\{[^{}]*\{", retyped) and not OTHER_THINGS["dot"].search(text):
        return find_dict(text)
    if re.search(r"\|--- (class|value|weights): ", text) and " <= " in text and " = " not in text:
        raise InputError("check.is_sklearn")
    if found := find_rules(retyped) or find_outline(retyped):
        return found
    if "{" in retyped or "}" in retyped:
        return find_dict(text)
    words = words_of(re.sub(r"^(?:np\.)?(?:str_|array|int64)", "", retyped.strip()))
    if len(words) != 1 or any(sign.search(text) for sign in OTHER_THINGS.values()):
        raise InputError("check.no_tree")
    return Found(Written(words[0]))  # A lone leaf, if it turns out to be a class.
