"""The styles, scripts and templates that a package keeps in its `assets` folder."""

from functools import cache
from importlib.resources import files


@cache
def asset(package: str, name: str) -> str:
    return (files(package) / "assets" / name).read_text(encoding="utf-8")
