"""The wrong rules by which programs choose a feature, and which of them a program's roots agree with."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import inf
from typing import NamedTuple

from id3 import textbook
from id3.lab.testing.cases import NEAR, Case, gains, leaders
from id3.textbook import Rows, entropy


class Pick(NamedTuple):
    case: Case
    feature: int | None  # None if the root is a leaf, splits on the class, or was never returned.


def by_subsets(score: Callable[[Rows, list[Rows]], float]) -> Callable[[Rows], list[float]]:
    return lambda rows: [score(rows, list(textbook.split(rows, n).values())) for n in range(len(rows[0]) - 1)]


def gini(rows: Rows) -> float:
    return 1 - sum((count / len(rows)) ** 2 for count in Counter(row[-1] for row in rows).values())


def ratios(rows: Rows) -> list[float]:
    return [gain / (entropy([[row[n]] for row in rows]) or inf) for n, gain in enumerate(gains(rows))]


def last_that_gains(rows: Rows) -> list[float]:
    return [(gain > NEAR) * (n + 1) for n, gain in enumerate(gains(rows))]


def first_that_gains(rows: Rows) -> list[float]:
    return [(gain > NEAR) / (n + 1) for n, gain in enumerate(gains(rows))]


def smallest_that_separates(rows: Rows) -> list[float]:
    return [-gain if len(textbook.split(rows, n)) > 1 else -inf for n, gain in enumerate(gains(rows))]


# Each gives every feature a score. The largest wins, and many a program takes nothing that is not above 0.
RULES: tuple[tuple[str, Callable[[Rows], list[float]]], ...] = (
    ("skipped_column", lambda rows: [-1, *gains(rows)[1:]]),
    ("skipped_column", lambda rows: [*gains(rows)[:-1], -1]),
    ("unweighted", by_subsets(lambda rows, parts: entropy(rows) - sum(map(entropy, parts)) / len(parts))),
    ("unweighted", by_subsets(lambda rows, parts: entropy(rows) - sum(map(entropy, parts)))),
    ("used_ratio", ratios),
    (
        "used_gini",
        by_subsets(
            lambda rows, parts: gini(rows) - sum(len(each) * gini(each) for each in parts) / len(rows)
        ),
    ),
    ("no_comparison", last_that_gains),
    ("no_comparison", first_that_gains),
    ("no_comparison", lambda rows: [n + 1 for n in range(len(rows[0]) - 1)]),
    ("no_comparison", lambda rows: [1 / (n + 1) for n in range(len(rows[0]) - 1)]),
    ("smallest_gain", lambda rows: [-gain for gain in gains(rows)]),
    ("smallest_gain", smallest_that_separates),
)


def rule_behind(picks: Sequence[Pick]) -> str | None:
    """The first wrong rule that explains every root."""
    return next(
        (name for name, rule in RULES if all(follows(rule(each.case.rows), each) for each in picks)), None
    )


def follows(scores: list[float], pick: Pick) -> bool:
    """A program may give no root because its rule finds nothing, or because it raises after a wrong one."""
    if pick.feature is None:
        return max(scores) <= NEAR or not set(leaders(scores)) & set(leaders(gains(pick.case.rows)))
    return pick.feature in leaders(scores) or max(scores) == -1
