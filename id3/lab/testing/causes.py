"""What a program's failures say about its bug."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from id3 import textbook
from id3.lab.testing.cases import NEAR, Case, Shape, gains, is_pure, shape_of
from id3.lab.testing.choosing import Pick
from id3.lab.testing.judging import Fault, Judge
from id3.lab.testing.running import Raised


class Trial(NamedTuple):
    case: Case
    tree: Any  # Nested, or None if it returned nothing.
    fault: Fault | None
    error: Raised | None = None


def pick_of(trial: Trial) -> Pick | None:
    """A program that raises on a deeper tree may well have chosen its root rightly, so that tells nothing."""
    if is_pure(trial.case.rows) or (trial.tree is None and shape_of(trial.case.rows) != Shape.STUMP):
        return None
    if not isinstance(trial.tree, dict):
        return Pick(trial.case, None) if max(gains(trial.case.rows)) > Judge.epsilon else None
    misnamed = trial.fault and not trial.fault.path and trial.fault.kind in ("on_class", "shifted")
    return Pick(trial.case, None if misnamed else trial.case.names.index(next(iter(trial.tree))))


def is_wrong_at_root(trial: Trial) -> bool:
    kinds = ("not_best", "on_class", "stopped_early", "raised")
    return trial.fault is not None and not trial.fault.path and trial.fault.kind in kinds


def is_evidence(rule: str, wrong: Sequence[Trial]) -> bool:
    """A program that only ever raises, or only ever gives a leaf, has shown no rule at all."""
    return rule != "smallest_gain" or any(isinstance(each.tree, dict) for each in wrong)


def has_choice(trial: Trial, like: Trial) -> bool:
    """The table must leave a right choice and a wrong one, or it would not show the rule."""
    scores = gains(trial.case.rows)
    return (
        is_wrong_at_root(trial)
        and (trial.tree is None) == (like.tree is None)
        and max(scores) > min(scores) + NEAR
    )


def cause_at(shape: Shape, trials: Sequence[Trial]) -> str:
    """The likeliest bug of a program that fails these tables of one shape, having managed all the easier ones."""
    first = trials[0]
    assert first.fault
    kinds, kind = {each.fault.kind for each in trials if each.fault}, first.fault.kind
    errors = {each.error.kind for each in trials if each.error}
    went_on = kind in ("raised", "endless", "on_class", "shifted", "nothing")
    if kind == "wrong_label" and first.fault.given not in {row[-1] for row in first.case.rows}:
        return "no_stop" if shape == Shape.EXHAUSTED and first.fault.given in ("-1", "") else "not_a_class"
    if kind == "wrong_label":
        leaves = ((each.fault, each.case) for each in trials if each.fault and each.fault.kind == kind)
        takes_first = all(fault.given == part_at(case, fault.path).rows[0][-1] for fault, case in leaves)
        return "first_class" if takes_first else "wrong_label"
    if kind in ("split_pure", "lost_branch", "empty_label"):
        return kind
    if shape == Shape.CHAIN and ("shifted" in kinds or "IndexError" in errors):
        return "shifted_names"
    if shape == Shape.FORK and (kind != "not_best" or len(kinds) > 1 or len(trials) > 2):
        return "shared_names"
    if shape == Shape.EXHAUSTED and went_on:
        return "no_stop"
    if shape == Shape.NO_GAIN and went_on:
        return "minus_one"
    return {"shifted": "shifted_names", "on_class": "class_as_feature"}.get(kind, kind)


def part_at(case: Case, path: Sequence[tuple[str, str]]) -> Case:
    """The rows and the features that are left at a node."""
    for name, value in path:
        feature = case.names.index(name)
        case = Case(textbook.split(case.rows, feature)[value], [each for each in case.names if each != name])
    return case
