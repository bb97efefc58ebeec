"""Whether a table makes a fair problem: one right answer to each item, which rounding cannot change."""

import numpy as np

from id3.engine.measures import TIE
from id3.engine.run import Run
from id3.engine.tree import Node
from id3.tutor.setting.task import Task, mixed_children

LEAD = 0.02  # Of the best feature over the next, and of the best cut over the next.


def is_fair(run: Run, task: Task) -> bool:
    if len(nodes := task.nodes(run)) != task.depth:
        return False
    if task.topic == "pruning":
        return is_fair_pruning(run)
    return all(is_clear(run, node) for node in nodes) and all(map(leads_on_clearly, nodes[:-1]))


def leads(figures: np.ndarray) -> bool:
    return len(figures) < 2 or bool(np.ptp(np.sort(figures)[-2:]) >= LEAD)


def is_clear(run: Run, node: Node) -> bool:
    places = list(node.candidates)
    merits, separates = run.merit[node.score_row, places], run.separates[node.score_row, places]
    numeric = (place for place in places if run.table.kinds[run.tree.features[place].name] == "number")
    return (
        bool(separates.all() and merits.max() > TIE)
        and leads(merits)
        and all(leads(run.candidate(node, place).cut_scores) for place in numeric)
    )


def leads_on_clearly(node: Node) -> bool:
    first, *others = mixed_children(node)
    return all(first.weight > each.weight for each in others)


def is_fair_pruning(run: Run) -> bool:
    """At most half the trials end in a tie, and the tree has a branch for each value of the validation rows."""
    table = run.table
    known = all(set(each.codes) == set(each.codes[table.training_rows]) for each in table.features)
    return known and sum(trial.as_leaf == trial.as_split for trial in run.trials) <= len(run.trials) / 2


def effort(run: Run, task: Task) -> int:
    """About how much there is to work out: impurities that are not 0, or steps of the validation rows down the tree."""
    if task.topic == "pruning":
        return sum(len(trial.cases) for trial in run.trials if trial.cases is not None)
    candidates = [run.candidate(node, place) for node in task.nodes(run) for place in node.candidates]
    return sum(len(each.cut_scores) or int((each.branch_entropies > TIE).sum()) for each in candidates)
