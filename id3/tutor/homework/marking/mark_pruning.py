"""Marking a paper on pruning. A verdict that follows from the student's own accuracies keeps its mark."""

import re
from collections.abc import Mapping
from contextlib import suppress

from id3.engine.run import Run
from id3.errors import InputError
from id3.table.column import fold
from id3.tutor.homework.marking.mark_node import CARRIED, RIGHT, Mark, Marks, Scheme, unread
from id3.tutor.setting.task import Item, accuracies
from id3.tutor.tolerance import within
from id3.tutor.typed import Typed, read_number

VERDICTS = {
    True: re.compile("剪枝?|剪掉|剪去|是|prune|cut|yes"),
    False: re.compile("保留|不剪枝?|否|keep|no"),
}


def mark_pruning(run: Run, answers: Mapping[Item, str], scheme: Scheme) -> Marks:
    marks, own = {item: unread(text) for item, text in answers.items()}, dict[int, float]()
    key = [right / rows for right, rows in accuracies(run)]
    for node, accuracy in enumerate(key):
        with suppress(InputError):
            typed = share(read_number(answers[item := Item(node, "accuracy")]))
            is_right = within(typed.value, accuracy, scheme.tolerance) or typed.is_rounded(accuracy, 2)
            marks[item], own[node] = (RIGHT, accuracy) if is_right else (Mark("wrong"), typed.value)
    # The accuracy to beat is that of the last node that was pruned, or at first the whole tree's.
    last = 0
    for node, trial in enumerate(run.trials, 1):
        said = fold(answers[item := Item(node, "verdict")]).strip(" 。.")
        pruned = next((verdict for verdict, pattern in VERDICTS.items() if pattern.fullmatch(said)), None)
        if pruned is not None:
            worked = {node, last} <= own.keys() and any(
                own[each] == key[each] for each in own
            )  # Not all invented.
            follows = scheme.follow_through and worked and pruned == (own[node] > own[last])
            marks[item] = RIGHT if pruned == trial.pruned else CARRIED if follows else Mark("wrong")
        last = node if (trial.pruned if pruned is None else pruned) else last
    return marks


def share(typed: Typed) -> Typed:
    """42.9 is a percentage without its sign. A small whole number is a count of rows, which is no accuracy."""
    return (
        Typed(typed.value / 100, typed.decimals + 2)
        if typed.value > 1 and (typed.decimals or typed.value > 10)
        else typed
    )
