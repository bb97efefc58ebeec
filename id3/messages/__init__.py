"""Every word a user sees. Each TOML file here covers one area, with the languages side by side."""

import locale
import os
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType

LANGUAGES = ("zh", "en")


@cache
def catalog(area: str) -> Mapping[str, Mapping[str, str]]:
    """The messages of one area: key, then language, then text."""
    text = Path(__file__).with_name(f"{area}.toml").read_text(encoding="utf-8")
    return MappingProxyType(tomllib.loads(text))


def message(key: str, language: str, notation: str = "", /, **details: object) -> str:
    """The plain text for a key such as "errors.no_rows", with its blanks filled in.

    An `en_one` entry is the English wording for when `count` is 1.
    """
    area, name = key.split(".")
    texts = catalog(area)[name]
    singular = texts.get(f"{language}_one") if str(details.get("count")) == "1" else None
    books = catalog("terms")
    terms = {**books["plain"], **books.get(notation, {})}
    return (singular or texts[language]).format(**terms, **details)


def system_language() -> str:
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"
