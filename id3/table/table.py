"""A training table: columns of text, which of them is the class, and how each is used."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType

import numpy as np
import pandas as pd

from id3 import limits
from id3.arrays import Array, frozen
from id3.errors import InputError, bad_option
from id3.table.column import MISSING, Column, as_text
from id3.table.kinds import KINDS, Kind, guess_kinds


@dataclass(frozen=True, eq=False)
class Table:
    """Any grid that an editor can hold, even a half-typed one. `check` says whether it can grow a tree."""

    columns: tuple[Column, ...]
    target: str
    chosen_kinds: Mapping[str, Kind] = field(default_factory=dict)  # The other kinds are guessed.
    held_out: tuple[int, ...] = ()  # Validation rows, counted from 0.

    def __post_init__(self) -> None:
        object.__setattr__(self, "chosen_kinds", MappingProxyType(dict(self.chosen_kinds)))
        if not self.columns:
            raise InputError("errors.no_columns")
        name, uses = Counter(self.names).most_common(1)[0]
        if uses > 1:
            raise InputError("errors.repeated_column", name=name)
        if not all(0 <= row < len(self) for row in self.held_out):
            raise bad_option("held_out", self.held_out[:9], f"0…{len(self) - 1}")
        if "" in self.names:
            raise InputError("errors.blank_column")
        for name in (self.target, *self.chosen_kinds):
            self.column(name)
        for kind in self.chosen_kinds.values():
            if kind not in KINDS:
                raise bad_option("kinds", kind, ", ".join(KINDS))

    @classmethod
    def from_frame(
        cls,
        frame: pd.DataFrame,
        target: str | None = None,
        kinds: Mapping[str, Kind] | None = None,
        exact: Collection[str] = (),
    ) -> "Table":
        """Take a DataFrame's cells as text. `exact` names the columns whose spellings stay apart."""
        if not isinstance(frame, pd.DataFrame):
            raise InputError("errors.not_a_table", kind=type(frame).__name__)
        limits.check_size(*frame.shape)
        columns = tuple(
            Column.keeping_type(as_text(name), cells, name in exact) for name, cells in frame.items()
        )
        last = columns[-1].name if columns else ""
        return cls(columns, last if target is None else as_text(target), kinds_by_name(kinds))

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame({column.name: column.cells() for column in self.columns}, dtype=str)

    def __len__(self) -> int:
        return len(self.columns[0])

    def __repr__(self) -> str:
        return f"<Table of {len(self)} rows: {', '.join(self.names)}; class {self.target}>"

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def column(self, name: str) -> Column:
        if name not in self.names:
            raise InputError("errors.unknown_column", name=name, names=", ".join(self.names))
        return self.columns[self.names.index(name)]

    @cached_property
    def labels(self) -> Column:
        """The class column."""
        return self.column(self.target)

    @cached_property
    def kinds(self) -> Mapping[str, Kind]:
        """How each column but the class is used."""
        guessed = guess_kinds([column for column in self.columns if column.name != self.target])
        return MappingProxyType({name: self.chosen_kinds.get(name, kind) for name, kind in guessed.items()})

    @cached_property
    def features(self) -> tuple[Column, ...]:
        return tuple(self.column(name) for name, kind in self.kinds.items() if kind != "aside")

    def codes(self, feature: Column) -> Array:
        """What the grower counts: a category's place in the table's order, or a number's rank."""
        return feature.ranked[1] if self.kinds[feature.name] == "number" else feature.codes

    @cached_property
    def training_rows(self) -> Array:
        trains = self.labels.codes != MISSING
        trains[list(self.held_out)] = False
        return frozen(trains.nonzero()[0])

    @cached_property
    def unlabelled_rows(self) -> Array:
        return frozen((self.labels.codes == MISSING).nonzero()[0])

    def check(self) -> None:
        """Refuse, with the cause, a table that cannot grow a tree."""
        if not len(self.training_rows):
            raise InputError("errors.no_rows", target=self.target)
        if not self.features:
            raise InputError("errors.no_features", target=self.target)
        for feature in self.features:
            if self.kinds[feature.name] == "number":
                feature.check_numbers()
        if (count := len(self.labels.values)) > limits.CLASSES:
            raise InputError("errors.too_many_classes", target=self.target, count=count, limit=limits.CLASSES)

    @cached_property
    def contradictions(self) -> tuple[tuple[int, ...], ...]:
        """Groups of training rows that agree on every feature and differ in class."""
        rows = self.training_rows
        twin = np.zeros(len(rows), dtype=np.int64)
        for feature in self.features:
            twin = pd.factorize(twin * (len(self) + 1) + self.codes(feature)[rows] + 1)[0]
        mixed = pd.Series(self.labels.codes[rows]).groupby(twin).transform("nunique").to_numpy() > 1
        groups: dict[int, list[int]] = {}
        for group, row in zip(twin[mixed].tolist(), rows[mixed].tolist(), strict=True):
            groups.setdefault(group, []).append(row)
        return tuple(map(tuple, groups.values()))


def kinds_by_name(kinds: Mapping[str, Kind] | None) -> dict[str, Kind]:
    """A caller's kinds, under the names that the columns have in a table: 0 becomes "0"."""
    if not isinstance(kinds, Mapping | None):
        raise bad_option("kinds", kinds, "{'A': 'number'}")
    return {as_text(name): kind for name, kind in (kinds or {}).items()}


def as_table(
    data: Table | pd.DataFrame, target: str | None = None, kinds: Mapping[str, Kind] | None = None
) -> Table:
    """What the public functions accept, as a Table."""
    if not isinstance(data, Table):
        return Table.from_frame(data, target, kinds)
    kinds = kinds_by_name(kinds)
    if target is None and not kinds:
        return data
    target = data.target if target is None else as_text(target)
    return Table(data.columns, target, {**data.chosen_kinds, **kinds}, data.held_out)
