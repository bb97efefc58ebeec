"""The numbers that a student writes for one feature: rightly, with rounding on the way, or with a slip."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from math import log, log2, log10
from typing import NamedTuple

from id3.engine.measures import TINY, entropy, gini
from id3.engine.steps import Step

Rounding = Callable[[float], float]
Slip = tuple[str, "Worksheet"]  # A mistake's name, and the sheet that it leads to.


class Quantity(NamedTuple):
    name: str  # "entropy", "branch", "conditional", "gain", "split", "ratio" or "index"
    branch: int = 0


@dataclass(frozen=True)
class Worksheet:
    """The ingredients come from the run. The later lines follow from them unless a slip writes over one."""

    entropy: float  # With gaps, that of the rows that have a value.
    branches: tuple[float, ...] = ()
    weights: tuple[float, ...] = ()
    split: float = 0
    known_share: float = 1
    node_entropy: float = 0
    written: tuple[tuple[str, float], ...] = ()
    short: Rounding = float  # What becomes of each line before the next uses it.

    @classmethod
    def of(cls, step: Step) -> "Worksheet":
        if step.kind != "score" or not (candidate := step.candidate):
            return cls(step.entropy)
        if not candidate.known_weight:  # Every cell is a gap.
            return cls(0, known_share=0, node_entropy=step.entropy)
        weights = candidate.branch_counts.sum(axis=1) / candidate.known_weight
        return cls(
            candidate.known_entropy,
            tuple(candidate.branch_entropies.tolist()),
            tuple(weights.tolist()),
            candidate.split_information,
            candidate.known_weight / step.node.weight,
            step.entropy,
        )

    def writing(self, name: str, value: float) -> "Worksheet":
        return replace(self, written=(*self.written, (name, value)))

    def __getitem__(self, quantity: Quantity | str) -> float:
        name, branch = (quantity, 0) if isinstance(quantity, str) else quantity
        for line, value in self.written:
            if line == name:
                return value
        match name:
            case "branch":
                return self.branches[branch]
            case "conditional":
                return sum(w * self.short(h) for w, h in zip(self.weights, self.branches, strict=True))
            case "gain":
                return self.known_share * (self.carried("entropy") - self.carried("conditional"))
            case "ratio":
                return self.carried("gain") / max(self.carried("split"), TINY)
            case "index":
                return (
                    self["conditional"]
                    if self.known_share > 1 - 1e-9
                    else self.node_entropy - self.carried("gain")
                )
            case _:
                return self.entropy if name == "entropy" else self.split

    def carried(self, line: str) -> float:
        return self.short(self[line])

    def scaled(self, factor: float) -> "Worksheet":
        branches = tuple(factor * each for each in self.branches)
        return replace(self, entropy=factor * self.entropy, branches=branches, split=factor * self.split)


def count_lists(step: Step) -> tuple[list[float], list[list[float]]]:
    """The class counts behind a worksheet's entropy, and behind each of its branches."""
    if step.kind == "score" and (candidate := step.candidate):
        return list(candidate.known_counts.values()), candidate.branch_counts.tolist()
    return list(step.node.counts.values()), []


def remeasured(step: Step, sheet: Worksheet, measure: Callable[[list[float]], float]) -> Worksheet:
    """The sheet of someone who turns class shares into an impurity in their own way."""

    def of(counts: list[float]) -> float:
        return measure([count / sum(counts) for count in counts if count])

    counts, branches = count_lists(step)
    return replace(sheet, entropy=of(counts), branches=tuple(map(of, branches)))


def coarse_sheets(step: Step) -> Iterator[Worksheet]:
    """The sheets of a student who keeps only two decimals of each line, and perhaps of the shares too."""
    sheet = Worksheet.of(step)
    for half in (1e-12, -1e-12):  # By hand a half goes up; a program may send it down.
        short = partial(two_decimals, half)
        by_hand = partial(impurity_by_hand, step.run.options.criterion == "gini", short)
        for each in (sheet, remeasured(step, sheet, by_hand)):
            for weights in (sheet.weights, tuple(map(short, sheet.weights))):
                yield replace(each, weights=weights, short=short)


def two_decimals(nudge: float, number: float) -> float:
    return round(number + nudge, 2)


def impurity_by_hand(by_gini: bool, short: Rounding, shares: list[float]) -> float:
    shares = list(map(short, shares))
    return 1 - sum(p**2 for p in shares) if by_gini else -sum(p * log2(p) for p in shares if p)


def slips(step: Step) -> Iterator[Slip]:
    """Each mistake that we can name."""
    sheet, run, node = Worksheet.of(step), step.run, step.node
    if run.options.criterion == "gini":
        yield "no_one_minus", remeasured(step, sheet, lambda shares: 1 - float(gini(shares)))
        yield "entropy_for_gini", remeasured(step, sheet, lambda shares: float(entropy(shares)))
        yield "gave_fall", sheet.writing("index", sheet["gain"])
    else:
        yield "ln", sheet.scaled(log(2))
        yield "log10", sheet.scaled(log10(2))
        yield "sign", sheet.scaled(-1)
        yield "sign", sheet.writing("gain", -sheet["gain"])
        yield "gini_for_entropy", remeasured(step, sheet, lambda shares: float(gini(shares)))
    for above in {0, int(run.tree.parent[node.index])} if node.index else ():
        yield "old_entropy", replace(sheet, entropy=float(run.impurity[above]))
        rows = float(run.tree.weight[above])
        yield "old_denominator", replace(sheet, weights=tuple(w * node.weight / rows for w in sheet.weights))
    if not sheet.branches:
        for candidate in (
            run.candidate(node, place) for place in node.candidates[:20] if node.score_row is not None
        ):
            if candidate.separates:
                yield "feature_column", replace(sheet, entropy=candidate.split_information)
        return
    count = len(sheet.branches)
    yield "averaged", replace(sheet, weights=(1 / count,) * count)
    yield "summed", replace(sheet, weights=(1,) * count)
    yield "forgot_known_share", replace(sheet, known_share=1)
    if run.options.criterion != "gini":
        yield "stopped_early", sheet.writing("gain", sheet["conditional"])
        yield "feature_column", replace(sheet, entropy=sheet.split).writing("gain", sheet.split)
        yield "feature_column", replace(sheet, entropy=sheet.split)
        yield "ratio_for_gain", sheet.writing("ratio", sheet["ratio"]).writing("gain", sheet["ratio"])
        yield "divided_by_entropy", replace(sheet, split=step.entropy)
        yield "gain_for_ratio", sheet.writing("ratio", sheet["gain"])
