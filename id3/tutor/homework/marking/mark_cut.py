"""Marking the threshold of a numeric feature, and a gain that was worked at the student's own threshold."""

import re
from collections.abc import Mapping

import numpy as np

from id3.engine.run import Run
from id3.errors import InputError
from id3.tutor.homework.marking.mark_node import CARRIED, RIGHT, Mark, Marks, Scheme, unread
from id3.tutor.setting.task import Item
from id3.tutor.tolerance import within
from id3.tutor.typed import read_number


def mark_cut(run: Run, item: Item, answers: Mapping[Item, str], marks: Marks, scheme: Scheme) -> Marks:
    """Any threshold that parts the rows as the best one does is right, though the books take the midpoint."""
    try:
        typed = read_number(re.split("[<>≤≥＜＞]=?", answers[item])[-1])
    except InputError:
        return {item: unread(answers[item])}
    place = [each.name for each in run.tree.features].index(item.feature)
    candidate, numbers = run.candidate(run.tree.root, place), run.table.column(item.feature).ranked[0]
    cut = int(np.searchsorted(numbers, typed.value, side="right")) - 1
    if cut == candidate.best_cut:
        return {item: RIGHT}
    gain = item._replace(asks="gain")
    if (
        scheme.follow_through
        and marks[gain].outcome in ("wrong", "close")
        and 0 <= cut < len(candidate.cut_scores)
    ):
        follows = within(read_number(answers[gain]).value, candidate.cut_scores[cut], scheme.tolerance)
        return {item: Mark("wrong"), gain: CARRIED if follows else marks[gain]}
    return {item: Mark("wrong")}
