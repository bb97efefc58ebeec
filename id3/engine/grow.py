"""ID3, a level of the tree at a time: count, score, choose, split.

The textbook recurses into one node after another. Working on all the nodes of a level together grows
the same tree and lets NumPy do the counting. `steps.py` tells it back in the textbook's order.
"""

from collections.abc import Callable, Mapping
from dataclasses import fields
from typing import Any

import numpy as np
import pandas as pd

from id3.engine import limits
from id3.engine.arrays import Array, renumber, spans
from id3.engine.column import MISSING
from id3.engine.counting import Visits, count_classes
from id3.engine.examples import Examples, Scores
from id3.engine.features import Form, branch_taken
from id3.engine.kinds import Kind
from id3.engine.measures import TIE
from id3.engine.options import Options, Path
from id3.engine.prune import prune
from id3.engine.record import Level, Nodes, Record
from id3.engine.run import Run
from id3.engine.table import Table, as_table
from id3.engine.tree import NONE, Stop
from id3.errors import InputError


def grow(
    data: Table | pd.DataFrame,
    target: str | None = None,
    *,
    kinds: Mapping[str, Kind] | None = None,
    **options: Any,
) -> Run:
    """Grow a tree and record every step. The keywords are the fields of `Options`."""
    allowed = [field.name for field in fields(Options)]
    for name in options:
        if name not in allowed:
            raise InputError(
                "errors.bad_option", name="keyword", value=repr(name), allowed=", ".join(allowed)
            )
    run = grow_table(as_table(data, target, kinds), Options(**options))
    for path in run.idle_choices:
        raise InputError("errors.idle_choice", path=path, name=run.options.choices[path])
    return run


def grow_table(table: Table, options: Options, progress: Callable[[float], object] | None = None) -> Run:
    """Like `grow`, but a choice that no longer fits the table is passed over.

    `progress` hears, level by level, what share of the rows has reached a leaf.
    """
    examples = Examples.of(table, options.binary)
    level = Level(np.array([NONE]), np.array([0]), Visits.at_root(table.training_rows))
    named: dict[int, Path] = {0: ()}  # This level's nodes on the way to one of the learner's choices.
    record = Record(examples, options)
    while len(level.parent):
        visits, nodes = level.visits, len(level.parent)
        counts = count_classes(
            visits.node, nodes, examples.labels[visits.row], len(examples.classes), visits.weight
        )
        weight = counts.sum(axis=0)
        stop = reasons_to_stop(counts, weight, record.depth, examples, options)

        scored = (stop == Stop.NOT).nonzero()[0]
        visits = visits_of(scored, visits, nodes)
        scores = examples.score(visits, weight[scored], options.rule)

        best = choose(scores, scored, named, examples, options)
        at_best = np.arange(len(scored)), best
        stop[scored[scores.merit[at_best] < options.min_gain - TIE]] = Stop.MIN_GAIN
        stop[scored[~scores.separates[at_best]]] = Stop.INSEPARABLE
        feature = np.where(stop[scored] == Stop.NOT, best, NONE)

        decided = record.add(level, counts, stop, scored, scores, feature)
        parent, branch, visits = split(visits, feature, scores.cut[at_best], examples, options.empty_branches)
        level = Level(scored[parent], branch, visits)
        named = name_children(named, decided, level, examples, options)
        if progress:
            progress(1 - visits.weight.sum() / len(table.training_rows))
    run = record.finish()
    if options.pruning == "none":
        return run
    return prune(run, method=options.pruning, alpha=options.alpha, prune_ties=options.prune_ties)


def reasons_to_stop(counts: Array, weight: Array, depth: int, examples: Examples, options: Options) -> Array:
    """What makes a node a leaf before any feature is scored. A later reason overrides an earlier one."""
    stop = np.zeros(len(weight), dtype=np.int8)
    stop[under_one_row(weight)] = Stop.UNDER_ONE_ROW
    stop[weight < options.min_rows - TIE] = Stop.MIN_ROWS
    if depth == options.max_depth:
        stop[:] = Stop.MAX_DEPTH
    if depth == len(examples.features) and (examples.forms == Form.MULTIWAY).all():
        stop[:] = Stop.NO_FEATURE_LEFT
    stop[(counts > 0).sum(axis=0) == 1] = Stop.PURE
    stop[weight == 0] = Stop.EMPTY
    return stop


def under_one_row(weight: Array) -> Array:
    """Gaps share rows out ever more finely. Splitting the crumbs would grow huge trees that learn nothing."""
    return weight < 1 - TIE


def visits_of(some: Array, visits: Visits, nodes: int) -> Visits:
    """The visits to some of the nodes, with those nodes numbered afresh."""
    place = np.full(nodes, NONE)
    place[some] = np.arange(len(some))
    node = place[visits.node]
    return Visits(visits.row, node, visits.weight).where(node != NONE)


def choose(
    scores: Scores, scored: Array, named: Mapping[int, Path], examples: Examples, options: Options
) -> Array:
    """At each scored node the leftmost of the best features, unless the learner picked another."""
    best = options.rule.winners(scores.gain, scores.merit, scores.separates).argmax(axis=1)
    for node, path in named.items():
        for place, feature in enumerate(examples.features):
            if feature.name == options.choices.get(path):
                best[(scored == node) & scores.separates[:, place]] = place
    return best


def split(
    visits: Visits, feature: Array, cut: Array, examples: Examples, empty_branches: bool
) -> tuple[Array, Array, Visits]:
    """Deal the rows out to the next level: each child's parent and branch, and the visits to the children."""
    visits = visits.where(feature[visits.node] != NONE)
    asked = feature[visits.node]
    code = examples.codes[asked, visits.row]
    branch = branch_taken(examples.forms[asked], code, cut[visits.node])
    gap = code == MISSING
    unknown = None
    if gap.any():
        unknown, visits, branch = visits.where(gap), visits.where(~gap), branch[~gap]

    width = examples.most_branches
    key = visits.node * width + branch
    if empty_branches:
        multiway = ((feature != NONE) & (examples.forms[feature] == Form.MULTIWAY)).nonzero()[0]
        values = np.array([len(each.values) for each in examples.features])[feature[multiway]]
        limits.check_tree(nodes=values.sum())
        key = np.append(key, spans(multiway * width, values))
    children, child = renumber(key, len(feature) * width)
    parent, branch = np.divmod(children, width)
    visits = Visits(visits.row, child[: len(visits.row)], visits.weight)

    if unknown:
        size = np.bincount(visits.node, visits.weight, len(children))
        first_child = parent.searchsorted(np.arange(len(feature) + 1))
        limits.check_tree(visits=np.diff(first_child)[unknown.node].sum())
        visits = visits.join(unknown.fan_out(first_child, size / np.bincount(parent, size)[parent]))
    return parent, branch, visits


def name_children(
    named: Mapping[int, Path], above: Nodes, level: Level, examples: Examples, options: Options
) -> dict[int, Path]:
    """Follow the paths of the learner's choices one level down."""
    children = {}
    for node, path in named.items():
        wanted = {choice[len(path)] for choice in options.choices if choice[: len(path)] == path != choice}
        for child in (level.parent == node).nonzero()[0].tolist() if wanted else ():
            label = (
                examples.features[above.feature[node]].condition(level.branch[child], above.cut[node]).label
            )
            if label in wanted:
                children[child] = (*path, label)
    return children
