"""The functions that a program is built from. Each is tried in the ways that tutorials call it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from functools import partial
from math import log, log10
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple

from id3 import textbook
from id3.lab.testing.cases import NEAR, Case, Shape, cases, gains, leaders
from id3.lab.testing.judging import majority
from id3.lab.testing.running import Raised, attempt

LINES = 200_000
EACH_SHAPE = 8


class Call(NamedTuple):
    arguments: tuple[Any, ...]
    expected: Any
    is_right: Callable[[Any], bool]
    is_readable: Callable[[Any], bool]


class Helper(NamedTuple):
    """The verdict on one. What cannot be called or read in any known way is "unread", which is not "wrong"."""

    kind: str
    name: str
    outcome: Literal["right", "wrong", "unread", "unwritten"]
    call: str = ""  # The rest are of the first call that failed.
    given: str = ""
    expected: str = ""
    hint: str = ""


def is_number(result: object) -> bool:
    return isinstance(result, Real)


def number_call(expected: float, *arguments: object) -> Call:
    return Call(arguments, round(expected, 3) + 0, lambda given: abs(given - expected) <= NEAR, is_number)


def labels_of(case: Case) -> list[str]:
    return [row[-1] for row in case.rows]


def as_rows(result: Any) -> list[list[str]]:
    return sorted([str(cell) for cell in row] for row in result)


def is_rows(result: object) -> bool:
    return isinstance(result, list) and all(isinstance(row, list) for row in result)


def is_subset(case: Case, feature: int, value: str, given: Any) -> bool:
    """The feature's own column may be dropped or kept."""
    kept = [row for row in case.rows if row[feature] == value]
    return as_rows(given) in (as_rows(kept), as_rows(textbook.split(kept, feature)[value]))


def are_subsets(case: Case, feature: int, given: Any) -> bool:
    values = {row[feature] for row in case.rows}
    return given.keys() == values and all(is_subset(case, feature, value, given[value]) for value in values)


def one_value_calls(case: Case) -> Iterator[Call]:
    for feature in range(len(case.names)):
        for value, subset in textbook.split(case.rows, feature).items():
            yield Call((case.rows, feature, value), subset, partial(is_subset, case, feature, value), is_rows)


def all_values_calls(case: Case) -> Iterator[Call]:
    def is_readable(given: object) -> bool:
        return isinstance(given, Mapping) and all(map(is_rows, given.values()))

    for feature in range(len(case.names)):
        subsets = textbook.split(case.rows, feature)
        yield Call((case.rows, feature), subsets, partial(are_subsets, case, feature), is_readable)


def best_calls(case: Case, *more: object) -> Iterator[Call]:
    """It may give the feature's place or its name, alone or with its gain."""

    def feature_in(result: Any) -> Any:
        parts = result if isinstance(result, tuple) else [result]
        return next((each for each in parts if isinstance(each, Integral | str)), None)

    if max(scores := gains(case.rows)) > NEAR:
        best = leaders(scores)
        right = [*best, *(case.names[each] for each in best)]
        yield Call(
            (case.rows, *more),
            best[0],
            lambda given: feature_in(given) in right,
            lambda given: feature_in(given) is not None,
        )


def majority_call(case: Case, given: object) -> Call:
    labels = majority(case.rows)
    return Call(
        (given,), labels[0], lambda result: result in labels, lambda result: result in labels_of(case)
    )


WAYS: Mapping[str, tuple[Callable[[Case], Iterable[Call]], ...]] = {
    "entropy": (
        lambda case: [number_call(textbook.entropy(case.rows), case.rows)],
        lambda case: [number_call(textbook.entropy(case.rows), labels_of(case))],
    ),
    "split": (one_value_calls, all_values_calls),
    "gain": (lambda case: [number_call(gain, case.rows, n) for n, gain in enumerate(gains(case.rows))],),
    "best_feature": (
        best_calls,
        lambda case: best_calls(case, case.names),
        lambda case: best_calls(case, list(range(len(case.names)))),
    ),
    "majority": (
        lambda case: [majority_call(case, labels_of(case))],
        lambda case: [majority_call(case, case.rows)],
    ),
}


def examine_helper(kind: str, function: Callable[..., Any]) -> Helper:
    verdicts = [
        called_so(Helper(kind, getattr(function, "__name__", kind), "right"), function, way)
        for way in WAYS[kind]
    ]
    return min(verdicts, key=lambda each: ("right", "wrong", "unwritten", "unread").index(each.outcome))


def called_so(helper: Helper, function: Callable[..., Any], way: Callable[[Case], Iterable[Call]]) -> Helper:
    """It is wrong only if some call in this way gave a result that could be read."""
    tried = sorted(
        (case for shape in Shape for case in cases()[shape][:EACH_SHAPE]), key=lambda case: len(case.rows)
    )
    calls = [call for case in tried for call in way(case)]
    failed, was_read, only_none = None, False, True
    for call in calls:
        result = attempt(function, *deepcopy(call.arguments), most_lines=LINES)
        readable = not isinstance(result, Raised) and call.is_readable(result)
        was_read, only_none = was_read or readable, only_none and result is None
        if not failed and not (readable and call.is_right(result)):
            failed = call, result
        if failed and (was_read or (isinstance(result, Raised) and result.kind == "Endless")):
            break
    if not failed:
        return helper
    call, result = failed
    given = f"{result.kind}: {result.text}" if isinstance(result, Raised) else repr(result)[:200]
    return helper._replace(
        outcome="wrong" if was_read else "unwritten" if only_none else "unread",
        call=f"{helper.name}({', '.join(map(repr, call.arguments))})",
        given=given,
        expected=repr(call.expected),
        hint=scaling(result, call.expected)
        if helper.kind in ("entropy", "gain") and is_number(result)
        else "",
    )


def scaling(given: float, expected: float) -> str:
    """The name of a mistake that only scales a number."""
    factors = {"ln": log(2), "log10": log10(2), "sign": -1}
    return next((name for name, factor in factors.items() if abs(given - factor * expected) < 2 * NEAR), "")
