"""The run told in the textbook's order: depth first, one thought to a step.

A node that splits takes these steps: "node" (its rows and entropy), a "score" for each candidate
feature, "choose" and "split". A leaf takes one, "leaf", after its scores if it needed them to stop.
The run ends with "summary". A step is built when it is asked for, without its neighbours.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, overload

import numpy as np

from id3.arrays import Array, frozen
from id3.engine.candidate import Candidate
from id3.engine.criteria import average_gain
from id3.engine.features import Condition, Form, branch_taken
from id3.engine.measures import TIE
from id3.engine.options import criterion_of
from id3.engine.tree import NONE, Node, Stop, Tree
from id3.engine.visits import Visits
from id3.table.column import MISSING

if TYPE_CHECKING:
    from id3.engine.run import Run

StepKind = Literal["node", "score", "choose", "split", "leaf", "summary"]


@dataclass(frozen=True)
class Choice:
    """How the features compared at one node. Names are in column order.

    In a regression, the gains and merits are shares of the node's squared error.
    """

    feature: str | None  # None if the node became a leaf after all.
    tied: tuple[str, ...]  # The best, with any that tie with it.
    usable: tuple[str, ...]  # Those with two values here.
    shortlist: tuple[str, ...]  # Those that the criterion lets win.
    gains: dict[str, float]
    merits: dict[str, float]
    average_gain: float

    @property
    def forced(self) -> bool:
        """The learner took a feature that is not among the best."""
        return self.feature is not None and self.feature not in self.tied

    @property
    def no_gain(self) -> bool:
        return max(self.gains.values()) <= TIE


@dataclass(frozen=True, eq=False)
class Step:
    run: "Run" = field(repr=False)
    index: int
    kind: StepKind
    node: Node
    scored: int  # How many of the node's candidates have been scored, this step included.

    @cached_property
    def visits(self) -> Visits:
        return self.run.visits(self.node)

    @property
    def rows(self) -> tuple[int, ...]:
        """The node's rows, counted from 0."""
        return tuple(self.visits.row.tolist())

    @property
    def entropy(self) -> float:
        """The node's entropy, or the criterion's own impurity: its Gini value, error rate or mean squared error."""
        return float(self.run.impurity[self.node.index])

    @property
    def unit(self) -> float:
        """What a merit of 1 comes to here, in scores: the node's squared error in a regression, and otherwise 1."""
        return float(criterion_of(self.run.options).unit(np.array(self.node.weight), np.array(self.entropy)))

    @property
    def place(self) -> int | None:
        """Which of the run's features is in hand."""
        if self.kind == "score":
            return self.node.candidates[self.scored - 1]
        return int(self.run.tree.feature[self.node.index]) if self.kind in ("choose", "split") else None

    @cached_property
    def candidate(self) -> Candidate | None:
        """The feature in hand, worked out."""
        return None if self.place is None else self.run.candidate(self.node, self.place)

    @property
    def has_gaps(self) -> bool:
        """Whether some of the node's rows have no value for the feature in hand."""
        return self.candidate is not None and self.candidate.known_weight < self.node.weight * (1 - TIE)

    def cut_at(self, number: int) -> Condition:
        """The first branch of one of the two-way cuts that the feature in hand was tried at."""
        assert self.candidate and self.place is not None
        codes = self.candidate.value_codes
        cut = self.run.examples.cut(self.place, codes[number], codes.take(number + 1, mode="clip"))
        return self.candidate.feature.condition(0, cut)

    def means_at(self, number: int) -> Array:
        """In a regression, the means on the two sides of that cut."""
        assert self.candidate and self.place is not None
        codes = self.run.examples.codes[self.place, self.visits.row]
        side = branch_taken(np.array(self.candidate.feature.form), codes, self.candidate.value_codes[number])
        return self.run.examples.contents(self.visits._replace(node=side).where(codes != MISSING), 2).mean

    @cached_property
    def choice(self) -> Choice | None:
        """The comparison of the features, from the step that makes it onwards."""
        run, row = self.run, self.node.score_row
        if row is None or self.kind not in ("choose", "split", "leaf"):
            return None
        gain, merit, separates = run.gain[row], run.merit[row], run.separates[row]
        criterion = criterion_of(run.options)
        shortlist = criterion.shortlist(gain, separates)
        best = criterion.winners(gain, merit, separates)
        names = {place: run.tree.features[place].name for place in self.node.candidates}
        tied, usable, listed = (
            tuple(names[p] for p in names if among[p]) for among in (best, separates, shortlist)
        )
        gains, merits = ({names[p]: float(figure[p]) for p in names} for figure in (gain, merit))
        return Choice(
            self.node.feature, tied, usable, listed, gains, merits, average_gain(gain, separates).item()
        )


class Steps(Sequence[Step]):
    def __init__(self, run: "Run", starts: Array) -> None:
        self._run, self._starts = run, starts

    @staticmethod
    def starts(tree: Tree) -> Array:
        """The first step of each node in `tree.order`, and last of all the summary."""
        candidates = len(tree.features) - tree.sum_down((tree.forms == Form.MULTIWAY).astype(np.intp))
        scored_leaf = (tree.stop == Stop.MIN_GAIN) | (tree.stop == Stop.INSEPARABLE)
        # Besides its scores, a split takes "node", "choose" and "split"; a scored leaf "node" and "leaf".
        steps = np.select([tree.feature != NONE, scored_leaf], [candidates + 3, candidates + 2], default=1)
        return frozen(np.append(0, steps[tree.order].cumsum()))

    def __len__(self) -> int:
        return int(self._starts[-1]) + 1

    @overload
    def __getitem__(self, index: int) -> Step: ...
    @overload
    def __getitem__(self, index: slice) -> list[Step]: ...
    def __getitem__(self, index: int | slice) -> Step | list[Step]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        run, index = self._run, range(len(self))[index]
        if index == len(self) - 1:
            return Step(run, index, "summary", run.tree.root, 0)
        turn = self._turn(index)
        node = Node(run.tree, int(run.tree.order[turn]))
        done, left = index - int(self._starts[turn]), int(self._starts[turn + 1]) - index - 1
        if node.is_leaf and not left:
            return Step(run, index, "leaf", node, max(done - 1, 0))
        if not node.is_leaf and left < 2:
            return Step(run, index, "choose" if left else "split", node, len(node.candidates))
        return Step(run, index, "score" if done else "node", node, done)

    def _turn(self, index: int) -> int:
        return int(self._starts.searchsorted(index, side="right")) - 1

    def at_node(self, node: int) -> list[Step]:
        return [self[index] for index in self.of_node(node)]

    def of_node(self, node: int) -> range:
        """The steps that belong to a node."""
        turn = self._run.tree.turns[node]
        return range(self._starts[turn], self._starts[turn + 1])

    def next_node(self, index: int) -> int:
        """The first step of the node after the one that this step belongs to."""
        return int(self._starts.take(self._turn(index) + 1, mode="clip"))
