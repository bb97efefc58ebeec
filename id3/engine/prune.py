"""Pruning: against validation rows, before or after growing (周志华), or by a loss (李航)."""

import random
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from id3.engine.arrays import Array
from id3.engine.editing import some_rows
from id3.engine.evaluate import Evaluation
from id3.engine.measures import TIE, leaders
from id3.engine.predict import class_shares, tally_votes, walk
from id3.engine.run import Run
from id3.engine.table import Table, as_table
from id3.engine.tree import NONE, Node, Tree
from id3.engine.trials import Trial
from id3.errors import InputError


def prune(
    run: Run,
    validation: pd.DataFrame | Table | None = None,
    method: str = "post",
    *,
    alpha: float = 0,
    prune_ties: bool = False,
) -> Run:
    """A run with the pruned tree, and the trials that led to it. `method` is "pre", "post" or "loss".

    Without `validation`, the rows that the table holds out are used.
    """
    options = replace(run.options, pruning=method, alpha=alpha, prune_ties=prune_ties)
    tree, trials, judged = run.full_tree, [], None
    if method == "loss":
        trials = by_loss(tree, run.impurity, alpha)
    elif method != "none":
        judged = validate(run, validation)
        judge = Judge(judged)
        trials = pre_prune(judge) if method == "pre" else post_prune(judge, prune_ties)
    pruned = tree.cut_back([trial.node for trial in trials if trial.pruned])
    return replace(run, options=options, tree=pruned, unpruned=tree, trials=tuple(trials), validation=judged)


def validate(run: Run, validation: pd.DataFrame | Table | None = None) -> Evaluation:
    """How the unpruned tree does on the validation rows."""
    cases = some_rows(run.table, run.table.held_out) if validation is None else as_table(validation)
    evaluation = Evaluation.of(run.full_tree, cases)
    if not len(evaluation.judged):
        raise InputError("errors.no_validation", target=run.tree.target)
    return evaluation


def hold_out(table: Table, share: float, seed: int) -> tuple[int, ...]:
    """About this share of each class, drawn at random. The same seed draws the same rows."""
    rng, labels = random.Random(seed), table.labels.codes
    drawn: list[int] = []
    for code in range(len(table.labels.values)):
        rows = np.flatnonzero(labels == code).tolist()
        drawn += rng.sample(rows, min(round(share * len(rows)), len(rows) - 1))
    return tuple(sorted(drawn))


class Judge:
    """Keeps the validation rows' votes up to date while parts of the tree are swapped for others."""

    def __init__(self, evaluation: Evaluation) -> None:
        self.tree, self.truth = evaluation.tree, evaluation.truth
        self.full_votes = class_shares(self.tree, evaluation.answers)
        levels = ((*visits, ends) for visits, ends in walk(self.tree, evaluation.answers))
        row, node, weight, ends = map(np.concatenate, zip(*levels, strict=True))
        order = np.lexsort((row, node))
        self.row, self.weight, self.ends = row[order], weight[order], ends[order]
        self.start = node[order].searchsorted(np.arange(len(self.tree.parent) + 1)).tolist()

    def begin(self, votes: Array) -> None:
        self.votes = votes
        self.right = int((leaders(votes).argmax(axis=1) == self.truth).sum())

    def at(self, node: int) -> slice:
        return slice(self.start[node], self.start[node + 1])

    def as_leaf(self, node: int) -> Array:
        """The votes that a node casts for the cases that reach it."""
        return self.weight[self.at(node), None] * self.tree.votes[node]

    def as_split(self, node: int, settled: Mapping[int, Array]) -> Array:
        """The votes of its children: leaves, unless `settled` has their subtrees' votes."""
        here = self.at(node)
        votes = self.as_leaf(node) * self.ends[here, None]  # A value with no branch stays at the node.
        for child in Node(self.tree, node).child_indexes:
            if len(cases := self.row[self.at(child)]):
                votes[self.row[here].searchsorted(cases)] += (
                    settled[child] if child in settled else self.as_leaf(child)
                )
        return votes

    def try_node(self, node: int, now: Array, leaf: Array, split: Array, prune_ties: bool) -> Trial:
        """Compare two ways for a node to vote with how it votes `now`, and keep the better."""
        cases = self.row[self.at(node)]
        others, truth = self.votes[cases] - now, self.truth[cases]
        says = [leaders(others + votes).argmax(axis=1) for votes in (now, leaf, split)]
        before, as_leaf, as_split = (int((each == truth).sum()) for each in says)
        pruned = as_leaf > as_split or (prune_ties and as_leaf == as_split)
        elsewhere = self.right - before
        self.votes[cases] = others + (leaf if pruned else split)
        self.right = elsewhere + (as_leaf if pruned else as_split)
        return Trial(node, pruned, elsewhere + as_leaf, elsewhere + as_split, cases, says[1], says[2])


def pre_prune(judge: Judge) -> list[Trial]:
    """From the root down: split only if that raises the accuracy."""
    judge.begin(judge.as_leaf(0))
    trials, waiting = [], [judge.tree.root]
    while waiting:
        if not (node := waiting.pop()).is_leaf:
            leaf = judge.as_leaf(node.index)
            trials.append(
                judge.try_node(node.index, leaf, leaf, judge.as_split(node.index, {}), prune_ties=True)
            )
            if not trials[-1].pruned:
                waiting += (Node(judge.tree, child) for child in reversed(node.child_indexes))
    return trials


def post_prune(judge: Judge, prune_ties: bool) -> list[Trial]:
    """From the deepest node up: swap a subtree for a leaf if that raises the accuracy."""
    judge.begin(judge.full_votes)
    trials, settled = [], dict[int, Array]()
    for node in deepest_first(judge.tree):
        leaf, split = judge.as_leaf(node), judge.as_split(node, settled)
        trials.append(judge.try_node(node, split, leaf, split, prune_ties))
        settled[node] = leaf if trials[-1].pruned else split
    return trials


def deepest_first(tree: Tree) -> list[int]:
    splits = tree.order[tree.feature[tree.order] != NONE]
    return splits[np.argsort(-tree.depths[splits], kind="stable")].tolist()


def misfit(tree: Tree, impurity: Array) -> float:
    """C(T): each leaf's impurity times its rows, summed."""
    return float(tree.counts[tree.leaves].sum(axis=1) @ impurity[tree.leaves])


def by_loss(tree: Tree, impurity: Array, alpha: float) -> list[Trial]:
    """The subtree with the least C(T) + α|T|: from the deepest node up, keep the cheaper of leaf and subtree."""
    cost = (tree.counts.sum(axis=1) * impurity + alpha).tolist()
    loss, trials = misfit(tree, impurity) + alpha * tree.leaf_count, []
    for node in deepest_first(tree):
        subtree = sum(cost[child] for child in Node(tree, node).child_indexes)
        trials.append(Trial(node, cost[node] <= subtree + TIE, loss - subtree + cost[node], loss))
        if trials[-1].pruned:
            loss = trials[-1].as_leaf
        else:
            cost[node] = subtree
    return trials


def accuracy_by_depth(evaluation: Evaluation) -> list[float]:
    """The accuracy were the tree cut off at depth 0, 1, 2, … up to its own."""
    tree, cases, judged = evaluation.tree, len(evaluation.truth), evaluation.judged
    ended, accuracies = np.zeros((cases, len(tree.classes))), []
    for visits, ends in walk(tree, evaluation.answers):
        says = leaders(ended + tally_votes(tree, visits, cases)).argmax(axis=1)
        accuracies.append(float((says[judged] == evaluation.truth[judged]).mean()))
        ended += tally_votes(tree, visits.where(ends), cases)
    return accuracies + accuracies[-1:] * (tree.depth + 1 - len(accuracies))
