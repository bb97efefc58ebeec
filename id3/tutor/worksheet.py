"""The numbers that a student writes for one feature."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import SupportsFloat

import numpy as np

from id3.engine.criteria import gain_ratio
from id3.engine.measures import TIE, gain
from id3.engine.steps import Step

ByHand = Callable[[list[float]], SupportsFloat]  # An impurity, from the classes' shares.
Rounding = Callable[[float], float]


@dataclass(frozen=True)
class Worksheet:
    """The ingredients come from the run. The later lines follow from them unless a slip writes over one."""

    entropy: float  # With gaps, that of the rows that have a value.
    branches: tuple[float, ...] = ()
    weights: tuple[float, ...] = ()
    split: float = 0
    known_share: float = 1
    node_entropy: float = 0
    written: Mapping[str, float] = field(default_factory=dict)
    short: Rounding = float  # What becomes of each line before the next uses it.
    mean: float = 0  # In a regression, whose sheets `measured.py` makes.

    @classmethod
    def of(cls, step: Step) -> "Worksheet":
        if step.kind != "score" or not (candidate := step.candidate):
            return cls(step.entropy)
        if not candidate.known_weight:  # Every cell is a gap.
            return cls(0, known_share=0, node_entropy=step.entropy)
        weights = candidate.branch_weights / candidate.known_weight
        return cls(
            candidate.known_entropy,
            tuple(candidate.branch_entropies.tolist()),
            tuple(weights.tolist()),
            candidate.split_information,
            candidate.known_weight / step.node.weight,
            step.entropy,
        )

    @property
    def conditional(self) -> float:
        return sum(w * self.short(h) for w, h in zip(self.weights, self.branches, strict=True))

    @property
    def gain(self) -> float:
        worked = gain(self.short(self.entropy), self.short(self.conditional), self.known_share)
        return self.written.get("gain", worked)

    @property
    def ratio(self) -> float:
        sign = -1 if self.split < 0 else 1  # Whoever drops the minus drops it twice, and that cancels.
        worked = gain_ratio(np.array(sign * self.short(self.gain)), np.array(sign * self.short(self.split)))
        return self.written.get("ratio", float(worked))

    @property
    def index(self) -> float:
        has_gaps = self.known_share <= 1 - TIE
        worked = self.node_entropy - self.short(self.gain) if has_gaps else self.conditional
        return self.written.get("index", worked)

    def scaled(self, factor: float) -> "Worksheet":
        branches = tuple(factor * each for each in self.branches)
        return replace(self, entropy=factor * self.entropy, branches=branches, split=factor * self.split)

    def remeasured(self, step: Step, measure: ByHand, short: Rounding = float) -> "Worksheet":
        """The sheet of someone who turns class shares into an impurity in their own way."""

        def impurity(counts: list[float]) -> float:
            return float(measure([short(count / sum(counts)) for count in counts if count]))

        if step.kind != "score" or not (candidate := step.candidate):
            return replace(self, entropy=impurity(list(step.node.counts.values())))
        branches = tuple(map(impurity, candidate.branch_counts.tolist()))
        return replace(self, entropy=impurity(list(candidate.known_counts.values())), branches=branches)
