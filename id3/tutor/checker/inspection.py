"""One node of a student's tree, held against the rows that reach it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from id3.arrays import Array
from id3.engine.candidate import work_out
from id3.engine.criteria import CRITERIA, PLAIN_GAIN_RATIO, Criterion
from id3.engine.features import Form
from id3.engine.grow import split, under_one_row, visits_of
from id3.engine.level.counting import Visits
from id3.engine.level.examples import Examples, Scores
from id3.engine.measures import TIE, leaders
from id3.errors import InputError
from id3.messages.note import listed
from id3.tutor.checker.conditions import comparison, is_the_rest, read_cut
from id3.tutor.checker.names import Guesses, Names
from id3.tutor.checker.written import Written


class Fault(Exception):
    """The node was understood, and is wrong. What is not understood is an InputError instead."""

    def __init__(self, cause: str, **names: Iterable[str]) -> None:
        self.cause, self.names = cause, {blank: tuple(texts) for blank, texts in names.items()}


@dataclass
class Site:
    """One of the student's nodes, with the rows that reach it."""

    examples: Examples
    rule: Criterion
    names: Names
    written: Written
    visits: Visits
    above: "Site | None" = None
    used: frozenset[int] = frozenset()

    @cached_property
    def counts(self) -> Array:
        return np.bincount(
            self.examples.labels[self.visits.row], self.visits.weight, len(self.examples.classes)
        ).astype(float)  # With no rows it would count in integers.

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

    def inspect(self, guesses: Guesses) -> list["Site"]:
        """Raise what is wrong here, or return the sites below."""
        ways = range(self.written.ways)
        node = self.written.way(guesses.of(self.written, ways) if len(ways) > 1 else 0)
        if not node.branches:
            self.inspect_leaf(node.text, guesses)
            return []
        place = self.find_feature(node, guesses)
        feature = self.examples.features[place]
        if not self.mixed:
            raise Fault("split_pure" if len(self.visits.row) else "split_empty", feature=[feature.name])
        if place in self.used:
            raise Fault("reused", feature=[feature.name])
        if feature.form is Form.THRESHOLD:
            codes, cut = self.inspect_cut(place, node, guesses)
        else:
            codes, cut = self.read_values(place, node, guesses), 0
        self.inspect_choice(place)
        _, branches, visits = split(
            self.visits, np.array([place]), np.array([cut]), self.examples, empty_branches=False
        )
        if lost := [feature.values[code] for code in branches.tolist() if code not in codes]:
            raise Fault("lost_branch", feature=[feature.name], values=lost)
        used = self.used | {place} if feature.form is Form.MULTIWAY else self.used
        parts = (visits_of((branches == code).nonzero()[0], visits, len(branches)) for code in codes)
        return [
            replace(self, written=child, visits=part, above=self, used=used)
            for child, part in zip(node.branches.values(), parts, strict=True)
        ]

    def inspect_leaf(self, text: str, guesses: Guesses) -> None:
        classes, empty = self.examples.classes, not len(self.visits.row)
        # Programs differ on whether to split less than one row, so either is right.
        if self.best(self.rule) and not under_one_row(self.counts.sum()):
            raise Fault("stopped_early" if self.scored.gain.max() > TIE else "stopped_at_zero")
        counts = self.above.counts if empty and self.above else self.counts
        majority = [classes[code] for code in leaders(counts).nonzero()[0]]
        label = self.names.label(text, guesses)
        if label not in majority:
            cause = "empty_label" if empty else "not_a_class" if label is None else "wrong_label"
            raise Fault(cause, label=[text], majority=majority)

    def find_feature(self, node: Written, guesses: Guesses) -> int:
        table, features = self.examples.table, [each.name for each in self.examples.features]
        name = self.names.column(node, [features[place] for place in self.used], guesses)
        if name not in features:
            raise Fault("class_as_feature" if name == table.target else "set_aside", feature=[name])
        return features.index(name)

    def read_values(self, place: int, node: Written, guesses: Guesses) -> list[int]:
        feature, names, labels = self.examples.features[place], self.names, list(node.branches)
        if not names.holds(feature.name, labels):
            self.inspect_strangers(place, labels)
        beside = names.branches[names.name_in(node)]
        values = [names.value(label, feature.name, beside, guesses) for label in labels]
        if strangers := [label for label, value in zip(labels, values, strict=True) if value is None]:
            raise InputError(
                "check.no_such_value",
                feature=feature.name,
                labels=listed(strangers)[:100],
                values=listed(feature.values),
            )
        if len(set(values)) < len(values):
            raise Fault("spellings", feature=[feature.name], values=labels)
        codes = {value: code for code, value in enumerate(feature.values)}
        return [codes[value] for value in values if value is not None]

    def inspect_strangers(self, place: int, labels: list[str]) -> None:
        """Branches that are not this feature's values: a kind of split that is not checked, or another's values."""
        features, name = self.examples.features, self.examples.features[place].name
        strangers = [label for label in labels if not self.names.known(label, name)]
        if any(is_the_rest(label) for label in strangers):
            raise InputError("check.binary", feature=name)
        others = (each for n, each in enumerate(features) if n not in self.used | {place} and each.values)
        if owners := [each.name for each in others if self.names.holds(each.name, labels)]:
            owners.sort(key=lambda owner: owner not in self.best(self.rule))
            raise Fault("shifted", feature=[name], values=strangers, owner=owners[:1])

    def inspect_cut(self, place: int, node: Written, guesses: Guesses) -> tuple[list[int], int]:
        """Which side each branch is, and the code of the last value on the low side."""
        name, labels = self.examples.features[place].name, list(node.branches)
        # Under a threshold, branch 0 is the low side in some programs and "false" in others.
        zero_is_low = "0" in labels and guesses.of("zero is low", (False, True))
        if not (read := read_cut(node.text, labels, zero_is_low)):
            if comparison(node.text) or any(self.names.own(label, name) is None for label in labels):
                raise InputError("check.unread_cut", feature=name)
            raise Fault("numbers_as_values", feature=[name])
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
