"""What it costs to take another feature than the algorithm's at a node."""

from contextlib import suppress
from dataclasses import replace

from id3.engine.effort import Progress
from id3.engine.grow import grow_table
from id3.engine.options import Options, Path
from id3.engine.run import Run
from id3.errors import InputError
from id3.explain.blocks import Block
from id3.explain.comparison import cost_of_choice
from id3.explain.words import Words

# Pricing a choice means growing another tree, so only the latest are priced, and of a large table only one.
MOST_PRICED, PRICED_CELLS = 20, 100_000


def choices_outside(options: Options, path: Path) -> dict[Path, str]:
    """The choices that are not at or below a node. Those below would name branches that may no longer exist."""
    return {other: name for other, name in options.choices.items() if other[: len(path)] != path}


def costs_of_choices(run: Run, words: Words, progress: Progress | None = None) -> dict[int, list[Block]]:
    """By node, wherever another feature was taken."""
    costs: dict[int, list[Block]] = {}
    priced = max(1, min(MOST_PRICED, PRICED_CELLS // (len(run.table) * len(run.table.columns))))
    for path in reversed(list(run.options.choices)):
        if not (node := run.tree.find(path)) or node.is_leaf:
            continue
        choice = run.steps[run.steps.of_node(node.index)[-1]].choice
        if not choice or choice.feature == choice.tied[0]:
            continue
        costs[node.index] = []
        if len(costs) <= priced:
            unforced = replace(run.options, choices=choices_outside(run.options, path))
            with suppress(InputError):
                costs[node.index] = [cost_of_choice(run, grow_table(run.table, unforced, progress), words)]
    return costs
