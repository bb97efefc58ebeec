"""One node of a student's tree, held against the rows that reach it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from id3.engine.arrays import Array
from id3.engine.candidate import work_out
from id3.engine.column import as_number, fold
from id3.engine.counting import Visits
from id3.engine.criteria import CRITERIA, PLAIN_GAIN_RATIO, Criterion
from id3.engine.examples import Examples, Scores
from id3.engine.features import Form
from id3.engine.grow import split, visits_of
from id3.engine.measures import TIE, leaders
from id3.tutor.pasted import Pasted
from id3.tutor.thresholds import comparison, read_cut


class Convention(NamedTuple):
    """What a program may mean by a bare number. Programs differ, so each convention gets its chance."""

    columns: tuple[str, ...]  # The columns that it numbers from 0.
    zero_is_low: bool  # Under a threshold, branch 0 is the low side rather than "false".


class Fault(Exception):
    def __init__(self, cause: str, **names: Iterable[str]) -> None:
        self.cause, self.names = cause, {blank: tuple(texts) for blank, texts in names.items()}


def match(text: str, among: Iterable[str]) -> int | None:
    """Where a student's spelling is among the table's: exactly, in another case or width, or as the same number."""
    names = list(among)
    for same in (str, fold, as_number):
        if found := [place for place, name in enumerate(names) if same(name) == same(text)]:
            return found[0]
    return None


@dataclass
class Site:
    """One of the student's nodes, with the rows that reach it."""

    examples: Examples
    rule: Criterion
    nodes: list[Pasted]
    convention: Convention
    place: int
    visits: Visits
    above: "Site | None" = None
    used: frozenset[int] = frozenset()

    @cached_property
    def counts(self) -> Array:
        return np.bincount(
            self.examples.labels[self.visits.row], self.visits.weight, len(self.examples.classes)
        )

    @property
    def mixed(self) -> bool:
        return bool((self.counts > 0).sum() > 1)

    @cached_property
    def scored(self) -> Scores:
        return self.examples.score(self.visits, self.counts.sum(keepdims=True), self.rule)

    def scores(self) -> dict[str, float]:
        if not self.mixed:
            return {}
        scores = self.rule.score(self.rule.impurity(self.counts), self.scored.merit[0]).tolist()
        return {
            each.name: scores[place]
            for place, each in enumerate(self.examples.features)
            if place not in self.used
        }

    def best(self, rule: Criterion) -> tuple[str, ...]:
        if not self.mixed:
            return ()
        scored = (
            self.scored
            if rule is self.rule
            else self.examples.score(self.visits, self.counts.sum(keepdims=True), rule)
        )
        tied = rule.winners(scored.gain[0], scored.merit[0], scored.separates[0])
        return tuple(self.examples.features[place].name for place in tied.nonzero()[0])

    def inspect(self) -> list["Site"]:
        """Raise what is wrong here, or return the sites below."""
        node = self.nodes[self.place]
        if not node.children:
            self.inspect_leaf(node.text)
            return []
        place = self.find_feature(node.text)
        feature = self.examples.features[place]
        if not self.mixed:
            raise Fault("split_pure" if len(self.visits.row) else "split_empty", feature=[feature.name])
        if place in self.used:
            raise Fault("reused", feature=[feature.name])
        labels = [self.nodes[child].branch for child in node.children]
        codes, cut = (
            self.inspect_cut(place, node.text, labels)
            if feature.form is Form.THRESHOLD
            else (self.read_values(place, labels), 0)
        )
        self.inspect_choice(place)
        _, branches, visits = split(
            self.visits, np.array([place]), np.array([cut]), self.examples, empty_branches=False
        )
        if lost := [feature.values[code] for code in branches.tolist() if code not in codes]:
            raise Fault("lost_branch", feature=[feature.name], values=lost)
        used = self.used | {place} if feature.form is Form.MULTIWAY else self.used
        parts = (visits_of((branches == code).nonzero()[0], visits, len(branches)) for code in codes)
        return [
            replace(self, place=child, visits=part, above=self, used=used)
            for child, part in zip(node.children, parts, strict=True)
        ]

    def inspect_leaf(self, label: str) -> None:
        classes, empty = self.examples.classes, not len(self.visits.row)
        if self.best(self.rule):
            raise Fault("stopped_early" if self.scored.gain.max() > TIE else "stopped_at_zero")
        majority = leaders(self.above.counts if empty and self.above else self.counts)
        if (code := match(label, classes)) is None or not majority[code]:
            cause = "empty_label" if empty else "not_a_class" if code is None else "wrong_label"
            raise Fault(cause, label=[label], majority=[classes[code] for code in majority.nonzero()[0]])

    def find_feature(self, text: str) -> int:
        """By name, by name and threshold, or by its column's number from 0."""
        table = self.examples.table
        asked = comparison(text)
        numbered = {str(number): name for number, name in enumerate(self.convention.columns)}
        spellings = [text, *([asked.name] if asked else [])]
        found = [table.names[place] for each in spellings if (place := match(each, table.names)) is not None]
        found += [numbered[each] for each in spellings if each in numbered]
        if not found:
            raise Fault("no_such_feature", feature=[text], features=[each.name for each in table.features])
        if (name := found[0]) == table.target or table.kinds[name] == "aside":
            raise Fault("class_as_feature" if name == table.target else "set_aside", feature=[name])
        return [each.name for each in table.features].index(name)

    def read_values(self, place: int, labels: list[str]) -> list[int]:
        features = self.examples.features
        codes = [match(label, features[place].values) for label in labels]
        strangers = [label for label, code in zip(labels, codes, strict=True) if code is None]
        if not strangers and len(set(codes)) == len(codes):
            return [code for code in codes if code is not None]
        if any(label.startswith(("!=", "≠")) for label in strangers):
            raise Fault("binary", feature=[features[place].name])
        owners = [
            each.name
            for n, each in enumerate(features)
            if n not in self.used | {place} and all(match(label, each.values) is not None for label in labels)
        ]
        owners.sort(key=lambda name: name not in self.best(self.rule))
        cause = "shifted" if owners else "no_such_value" if strangers else "spellings"
        raise Fault(cause, feature=[features[place].name], values=strangers or labels, owner=owners[:1])

    def inspect_cut(self, place: int, text: str, labels: list[str]) -> tuple[list[int], int]:
        """Which side each branch is, and the code of the last value on the low side."""
        name = self.examples.features[place].name
        if not (read := read_cut(text, labels, self.convention.zero_is_low)):
            values = not comparison(text) and not np.isnan([as_number(label) for label in labels]).any()
            raise Fault("numbers_as_values" if values else "unread_cut", feature=[name])
        numbers = self.examples.table.features[place].ranked[0]
        cut = int(numbers.searchsorted(read.threshold, "left" if read.strict else "right")) - 1
        candidate = work_out(
            self.examples, self.rule, self.visits, place, float(self.rule.impurity(self.counts)), 0
        )
        which, scores = int(candidate.value_codes.searchsorted(cut, "right")) - 1, candidate.cut_scores
        if not candidate.separates:
            raise Fault("not_best", feature=[name])
        if name in self.best(self.rule) and not (
            0 <= which < len(scores) and abs(scores[which] - scores[candidate.best_cut]) <= TIE
        ):
            raise Fault(
                "wrong_cut", feature=[name], cut=[candidate.feature.condition(0, candidate.cut).value]
            )
        return read.sides, cut

    def inspect_choice(self, place: int) -> None:
        name, merit = self.examples.features[place].name, self.scored.merit[0]
        # Where nothing gains, every unused feature ties, even one that leaves the rows together.
        if name in self.best(self.rule) or (
            merit.max() <= TIE and (self.examples.codes[place, self.visits.row] >= 0).any()
        ):
            return
        offered = [n for n in range(len(merit)) if n not in self.used]
        root = self
        while root.above:
            root = root.above
        likely = {
            "worst": merit[place] <= merit[offered].min() + TIE,
            "old_gains": root is not self
            and root.scored.merit[0, place] >= root.scored.merit[0, offered].max() - TIE,
            "used_gain": name in self.best(CRITERIA["gain"]),
            "used_ratio": name in self.best(PLAIN_GAIN_RATIO),
            "used_gini": name in self.best(CRITERIA["gini"]),
            "not_best": True,
        }
        raise Fault(next(cause for cause, holds in likely.items() if holds), feature=[name])
