"""ID3, a level of the tree at a time: count, score, choose, split.

The textbook recurses into one node after another. Working on all the nodes of a level together grows
the same tree and lets NumPy do the counting. A level that gaps have made large is taken in batches.
`steps.py` tells it all back in the textbook's order.
"""

from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any

import numpy as np
import pandas as pd

from id3 import limits
from id3.arrays import Array
from id3.engine.effort import BALLOT, LEVEL, STRIDE, TEXT, Effort, Progress
from id3.engine.features import Form
from id3.engine.level.children import Children
from id3.engine.level.counting import Visits, count_classes
from id3.engine.level.examples import Examples, Scores
from id3.engine.level.record import Nodes, Record
from id3.engine.measures import TIE
from id3.engine.options import Options, Path
from id3.engine.pruning.prune import pruned
from id3.engine.run import Run
from id3.engine.tree import NONE, Stop
from id3.errors import InputError
from id3.table.kinds import Kind, is_measured
from id3.table.table import Table, as_table


def grow(
    data: Table | pd.DataFrame,
    target: str | None = None,
    *,
    kinds: Mapping[str, Kind] | None = None,
    progress: Progress | None = None,
    **options: Any,
) -> Run:
    """Grow a tree and record every step. The other keywords are the fields of `Options`."""
    allowed = [field.name for field in fields(Options)]
    for name in options:
        if name not in allowed:
            raise InputError(
                "errors.bad_option", name="keyword", value=repr(name), allowed=", ".join(allowed)
            )
    run = grow_table(as_table(data, target, kinds), Options(**options), progress)
    for path in run.idle_choices:
        raise InputError("errors.idle_choice", path=path, name=run.options.choices[path])
    return run


def grow_table(table: Table, options: Options, progress: Progress | None = None) -> Run:
    """Like `grow`, but a choice that no longer fits the table is passed over."""
    if progress:
        read_columns(table, Effort(progress))
    examples = Examples.of(table, options.binary)
    spellings = sum(len(column.texts) for column in table.columns)
    allowed = limits.allowance(len(table), len(table.columns), spellings, len(examples.classes))
    effort = Effort(progress, allowed)
    effort.stage(1 if options.pruning == "none" else 0.5)
    run = grow_in_full(examples, options, effort)
    return run if options.pruning == "none" else pruned(run, None, effort)


def read_columns(table: Table, effort: Effort) -> None:
    """A column turns its text into codes when first asked, which takes seconds in a large table. Ask in turn."""
    for column in table.columns:
        numeric = is_measured(column) and table.chosen_kinds.get(column.name) != "category"
        codes = column.ranked[1] if numeric else column.codes
        effort.spend(len(codes) * TEXT)


def grow_in_full(examples: Examples, options: Options, effort: Effort) -> Run:
    record = Record(examples, options, effort)
    named: dict[int, Path] = {0: ()}  # The nodes to come that are on the way to one of the learner's choices.
    waiting = deque([record.root()])  # First in, first out: that numbers the nodes level by level.
    while waiting:
        for batch in waiting.popleft():
            visits, nodes = batch.visits, len(batch.parent)
            here = {n - batch.first: named.pop(n) for n in list(named) if n < batch.first + nodes}
            counts = count_classes(
                visits.node, nodes, examples.labels[visits.row], len(examples.classes), visits.weight
            )
            weight = counts.sum(axis=0)
            stop = reasons_to_stop(counts, weight, batch.depth, examples, options)

            scored = (stop == Stop.NOT.value).nonzero()[0]
            visits = visits_of(scored, visits, nodes)
            scores = examples.score(visits, weight[scored], options.rule, effort)

            best = choose(scores, scored, here, examples, options)
            at_best = np.arange(len(scored)), best
            stop[scored[scores.merit[at_best] < options.min_gain - TIE]] = Stop.MIN_GAIN
            stop[scored[~scores.separates[at_best]]] = Stop.INSEPARABLE
            feature = np.where(stop[scored] == Stop.NOT.value, best, NONE)

            decided = record.add(batch, weight, counts, stop, scored, scores, feature)
            stopped = len(batch.visits.row) - len(visits.row)
            done = weight[decided.feature == NONE].sum() / len(examples.table.training_rows)
            effort.spend(LEVEL + stopped * (STRIDE + len(examples.classes) * BALLOT), done)
            children = Children.of(visits, feature, scores.cut[at_best], examples, options.empty_branches)
            if len(children.parent):
                for child, path in name_children(here, decided, scored, children, examples, options):
                    named[record.node_count + child] = path
                waiting.append(record.below(batch.depth, batch.first + scored, children))
    return record.finish()


def reasons_to_stop(counts: Array, weight: Array, depth: int, examples: Examples, options: Options) -> Array:
    """What makes a node a leaf before any feature is scored. A later reason overrides an earlier one."""
    stop = np.zeros(len(weight), dtype=np.int8)
    stop[under_one_row(weight)] = Stop.UNDER_ONE_ROW
    stop[weight < options.min_rows - TIE] = Stop.MIN_ROWS
    if depth == options.max_depth:
        stop[:] = Stop.MAX_DEPTH
    if depth == len(examples.features) and set(examples.by_form) == {Form.MULTIWAY}:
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
    """All the children at once: each one's parent and branch, and the visits to them."""
    children = Children.of(visits, feature, cut, examples, empty_branches)
    return children.parent, children.branch, children.visits(slice(0, len(children.parent)))


def name_children(
    named: Mapping[int, Path],
    above: Nodes,
    scored: Array,
    children: Children,
    examples: Examples,
    options: Options,
) -> Iterator[tuple[int, Path]]:
    """Follow the paths of the learner's choices one level down."""
    for node, path in named.items():
        wanted = {choice[len(path)] for choice in options.choices if choice[: len(path)] == path != choice}
        for child in (scored[children.parent] == node).nonzero()[0].tolist() if wanted else ():
            feature = examples.features[above.feature[node]]
            if (label := feature.condition(children.branch[child], above.cut[node]).label) in wanted:
                yield child, (*path, label)
