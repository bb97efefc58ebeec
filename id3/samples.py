"""The sample tables, from the catalog in `sample_data`."""

import csv
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType

import msgspec
import numpy as np
import pandas as pd

from id3.engine.kinds import Kind
from id3.engine.table import Table
from id3.saving.lesson import Lesson, Notation, StoredOptions

# An installed wheel carries the app inside the package; a checkout has it beside the package.
PACKAGE = Path(__file__).parent
APP_FOLDER = PACKAGE / "_app" if (PACKAGE / "_app").is_dir() else PACKAGE.parent
FOLDER = APP_FOLDER / "sample_data"


class PrintedFigure(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A place where a book prints another figure than ours."""

    feature: str
    printed: str
    exact: str
    why: str = "rounded"
    at: tuple[str, ...] = ()  # The node, as "feature=value" for each branch.
    criteria: tuple[str, ...] = ("gain", "gain_ratio")
    binary: bool = False


class Sample(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    file: str
    title: dict[str, str]  # These three are by language.
    teaches: dict[str, str]
    credit: dict[str, str]
    notation: Notation = "plain"
    options: StoredOptions = StoredOptions()
    kinds: dict[str, Kind] = {}
    validation: tuple[int, ...] = ()  # Row numbers as the book prints them, from 1.
    glossary: dict[str, str] = {}
    glossary_of: str = ""  # Another sample, whose glossary serves this one too.
    printed: tuple[PrintedFigure, ...] = ()

    def has_cells_of(self, table: Table) -> bool:
        own = read(self.file)
        return (table.names, table.target, len(table)) == (own.names, own.target, len(own)) and all(
            a is b or np.array_equal(a.cells(), b.cells())
            for a, b in zip(table.columns, own.columns, strict=True)
        )


@cache
def samples() -> Mapping[str, Sample]:
    return MappingProxyType(
        msgspec.toml.decode((FOLDER / "catalog.toml").read_bytes(), type=dict[str, Sample])
    )


@cache
def read(file: str) -> Table:
    header, *rows = csv.reader((FOLDER / file).read_text(encoding="utf-8").splitlines())
    return Table.from_frame(pd.DataFrame(rows, columns=header))


@cache
def sample_lesson(name: str) -> Lesson:
    """A sample with the options that give its book's tree. It is immutable, so all learners share one."""
    sample = samples()[name]
    plain = read(sample.file)
    table = Table(plain.columns, plain.target, sample.kinds, tuple(row - 1 for row in sample.validation))
    return Lesson(table, sample.options.options(), sample.notation, name)
