"""Trying a program on ever harder tables, naming its bug from where it first fails, and shrinking that table."""

import inspect
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from id3.errors import InputError
from id3.lab.testing.cases import Case, Shape, cases, shape_of
from id3.lab.testing.causes import (
    Trial,
    cause_at,
    has_choice,
    is_evidence,
    is_wrong_at_root,
    part_at,
    pick_of,
)
from id3.lab.testing.choosing import rule_behind
from id3.lab.testing.judging import Fault, Judge, as_nested
from id3.lab.testing.running import Raised, attempt

LINES, LINES_A_ROW = 60_000, 10_000  # That a call may run. A slow but right program needs a tenth as many.
FEW = 12
CLEAN = (Shape.STUMP, Shape.CHAIN, Shape.FORK)


class Finding(NamedTuple):
    tables: int  # How many were tried.
    cause: str = ""  # Blank if the program is right.
    trial: Trial | None = None
    stops_at: float | None = None  # The largest gain at which a right program stopped.


def spare_lists(function: Callable[..., Any]) -> int:
    """A well-known tutorial's createTree takes a third list, in which it collects the features that it uses."""
    try:
        signature = inspect.signature(function)
    except (TypeError, ValueError):
        raise InputError("lab.not_callable") from None
    last = "".join(list(signature.parameters)[2:3]).lower()
    for spare in (0, 1) if "label" in last or "feat" in last else (0,):
        try:
            signature.bind(*[None] * (2 + spare))
        except TypeError:
            continue
        return spare
    raise InputError("lab.signature", signature=str(signature)[:100])


@dataclass
class Examiner:
    program: Callable[..., Any]
    spare: int
    judge: Judge = field(default_factory=Judge)

    def trial(self, case: Case) -> Trial:
        arguments = *deepcopy(case), *[list[str]()] * self.spare
        result = attempt(self.program, *arguments, most_lines=LINES + LINES_A_ROW * len(case.rows))
        if isinstance(result, Raised):
            return Trial(case, None, Fault("endless" if result.kind == "Endless" else "raised"), result)
        return Trial(case, tree := as_nested(result), self.judge.fault(tree, case))

    def examine(self, samples: Sequence[Case]) -> Finding:
        """A few of each shape come first, so that most bugs are found quickly even in a slow program."""
        first = [(shape, case) for shape, group in cases().items() for case in group[:FEW]]
        later = [(shape, case) for shape, group in cases().items() for case in group[FEW:]]
        for tried, (shape, case) in enumerate([*first, *later, *((Shape.TIED, each) for each in samples)], 1):
            if (trial := self.trial(case)).fault:
                return Finding(tried, *self.diagnose(trial, shape))
        return Finding(tried, stops_at=max(self.judge.stops, default=None))

    def diagnose(self, failed: Trial, shape: Shape) -> tuple[str, Trial]:
        assert failed.fault
        if failed.fault.kind == "endless":  # Each further call would take as long.
            return cause_at(shape, [failed]), failed
        if (shape in CLEAN or failed.fault.kind == "not_best") and (by_rule := self.wrong_rule(failed)):
            return by_rule
        others = map(self.trial, cases()[shape][:FEW] if shape != Shape.TIED else ())
        alike = [failed, *(each for each in others if each.fault)]
        cause = cause_at(shape, alike)
        first = next((each for each in alike if cause_at(shape, [each]) == cause), failed)

        def is_the_same(each: Trial) -> bool:
            same_shape = shape == Shape.TIED or shape_of(each.case.rows) == shape
            return same_shape and cause_at(shape, [each]) == cause_at(shape, [first])

        return cause, self.shrunk(first, is_the_same)

    def wrong_rule(self, failed: Trial) -> tuple[str, Trial] | None:
        """The root is chosen before any other bug can matter. So look at many roots, and at the wrong node as one."""
        assert failed.fault
        roots = [case for shape in CLEAN for case in cases()[shape][: FEW * 3 // 2]]
        if failed.fault.kind == "not_best":
            roots.append(part_at(failed.case, failed.fault.path))
        picks = [(trial, pick) for trial in map(self.trial, roots) if (pick := pick_of(trial))]
        wrong = [trial for trial, _ in picks if is_wrong_at_root(trial)]
        if (
            not wrong
            or not (rule := rule_behind([pick for _, pick in picks]))
            or not is_evidence(rule, wrong)
        ):
            return None
        smallest = min(
            wrong, key=lambda each: (each.tree is None, len(each.case.names) < 2, len(each.case.rows))
        )
        return rule, self.shrunk(smallest, lambda each: has_choice(each, smallest))

    def shrunk(self, trial: Trial, is_the_same: Callable[[Trial], bool]) -> Trial:
        """Drop a row or a column for as long as the program still fails in the same way."""
        for case in smaller(trial.case):
            if (less := self.trial(case)).fault and is_the_same(less):
                return self.shrunk(less, is_the_same)
        return trial


def examine(program: Callable[..., Any], samples: Sequence[Case] = ()) -> Finding:
    examiner = Examiner(program, spare_lists(program))
    finding = examiner.examine(samples)
    if finding.cause or examiner.judge.has_threshold:
        return finding
    return Examiner(program, examiner.spare, Judge(epsilon=0)).examine(samples)


def smaller(case: Case) -> Iterator[Case]:
    rows, names = case
    for n in range(len(names)) if names[1:] else ():
        yield Case([row[:n] + row[n + 1 :] for row in rows], names[:n] + names[n + 1 :])
    for count in (2, 1):  # Often only a pair of rows can go without changing the gains too much.
        for n in range(len(rows) - count + 1) if rows[count:] else ():
            yield Case(rows[:n] + rows[n + count :], names)
