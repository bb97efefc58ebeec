"""Judging a tree by validation rows while pruning swaps parts of it for others."""

from collections import defaultdict

import numpy as np

from id3 import limits
from id3.arrays import Array
from id3.engine.effort import ROUND, STRIDE, Effort
from id3.engine.prediction.evaluate import Evaluation
from id3.engine.prediction.predict import table_answers
from id3.engine.prediction.votes import Votes
from id3.engine.prediction.walk import Arrivals, walk
from id3.engine.pruning.trials import Trial
from id3.engine.tree import NONE, Tree
from id3.engine.visits import NO_VISITS, Visits
from id3.errors import InputError
from id3.table.table import Table


class Judge:
    """Knows which cases reach each node, and keeps their votes up to date. It starts from the whole tree."""

    def __init__(self, tree: Tree, cases: Table, effort: Effort) -> None:
        self.tree, self.effort = tree, effort
        answers = table_answers(tree, cases, effort)
        self.levels = levels_of(tree, answers, effort)
        self.votes = Votes(tree, len(cases), effort)
        for _, visits, ends in self.levels:
            self.votes.add(visits.where(ends))
        self.evaluation = Evaluation.judging(tree, cases, answers, self.votes.winners())
        self.says, self.right = self.evaluation.predicted.astype(np.int8), self.evaluation.right
        self.below: dict[int, list[Visits]] = defaultdict(list)  # What `try_leaf` has left under each node.

    def cut_back_to_root(self) -> None:
        self.votes.shares[:] = self.tree.votes[0]
        self.says[:] = self.tree.classes.index(self.tree.root.label)
        self.right = int((self.says == self.evaluation.truth).sum())

    def at(self, first: int, last: int) -> tuple[Visits, Array]:
        """The visits to the nodes from `first` up to `last`, all at one depth, and which of them end there."""
        if (depth := self.tree.depths[first]) >= len(self.levels):
            return NO_VISITS, np.zeros(0, dtype=bool)
        _, visits, ends = self.levels[depth]
        part = slice(*visits.node.searchsorted([first, last]))
        return visits.part(part), ends[part]

    def try_split(self, node: int) -> Trial:
        """The node is a leaf so far. Split it into leaves if that gets more cases right."""
        here, stays = self.at(node, node + 1)  # A value with no branch stays at the node.
        children, _ = self.at(*self.tree.first_child[node : node + 2])
        (as_leaf, leaf_says), (as_split, split_says) = self.swap(here, here, here.where(stays).join(children))
        return Trial(node, as_leaf >= as_split, as_leaf, as_split, here.row, leaf_says, split_says)

    def try_leaf(self, node: int, prune_ties: bool) -> Trial:
        """Every node below has had its trial. Make this one a leaf if that gets more cases right."""
        here, stays = self.at(node, node + 1)
        subtree = here
        if len(here.row):
            children, _ = self.at(*self.tree.first_child[node : node + 2])
            leaves = children.where(self.tree.feature[children.node] == NONE)
            subtree = here.where(stays).join(leaves, *self.below.pop(node, []))
        (as_split, split_says), (as_leaf, leaf_says) = self.swap(here, subtree, here, prune_ties)
        pruned = as_leaf > as_split or (prune_ties and as_leaf == as_split)
        if len(here.row):
            self.below[int(self.tree.parent[node])].append(here if pruned else subtree)
        return Trial(node, pruned, as_leaf, as_split, here.row, leaf_says, split_says)

    def swap(self, here: Visits, old: Visits, new: Visits, on_ties: bool = False) -> list[tuple[int, Array]]:
        """Let the cases end at `new` rather than `old`, if more are then right.

        Gives, for the old and for the new, how many of all cases are right, and what these cases are called.
        """
        cases = here.row
        before = self.right, self.says[cases]
        if not len(cases):
            return [before, before]
        self.effort.spend(ROUND + (len(old.row) + len(new.row)) * STRIDE)
        votes = self.votes.with_more(cases, new.join(Visits(old.row, old.node, -old.weight)))
        says, truth = votes.winners().astype(np.int8), self.evaluation.truth[cases]
        right = self.right + int(np.count_nonzero(says == truth) - np.count_nonzero(before[1] == truth))
        if right > self.right or (on_ties and right == self.right):
            self.votes.shares[cases], self.says[cases], self.right = votes.shares, says, right
        return [before, (right, says)]


def levels_of(tree: Tree, answers: Array, effort: Effort) -> list[Arrivals]:
    """All the visits at each depth, in order of node and then of case."""
    batches, count = defaultdict[int, list[Arrivals]](list), 0
    for arrivals in walk(tree, answers, effort):
        batches[arrivals.depth].append(arrivals)
        effort.keep(len(arrivals.ends) * 30)
        if (count := count + len(arrivals.ends)) > limits.VALIDATION_VISITS:
            raise InputError("errors.validation_too_large", visits=limits.VALIDATION_VISITS)
    levels = []
    for depth in range(len(batches)):
        parts = ((*visits, ends) for _, visits, ends in batches.pop(depth))
        row, node, weight, ends = map(np.concatenate, zip(*parts, strict=True))
        order = np.argsort(node * answers.shape[1] + row)
        levels.append(Arrivals(depth, Visits(row[order], node[order], weight[order]), ends[order]))
        effort.spend(len(order) * STRIDE)
    return levels
