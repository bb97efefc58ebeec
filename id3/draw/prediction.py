"""A prediction in pictures: its path through the tree, and the training rows behind it."""

from collections.abc import Sequence
from html import escape

from id3.draw.rows import Group, rows_html
from id3.draw.to_html import html
from id3.draw.tree import View
from id3.engine.prediction.evaluate import Trace
from id3.engine.run import Run
from id3.engine.tree import Node
from id3.explain.blocks import Heading
from id3.explain.prediction import heaviest
from id3.explain.words import Words


def path_view(nodes: Sequence[Node], focus: Node) -> View:
    return View(focus.index, {node.index for node in nodes})


def rows_behind(trace: Trace, run: Run, words: Words) -> str:
    """The training rows that voted, as HTML."""
    groups = []
    for node, _ in heaviest(trace)[:4]:
        rows, _, weights = run.visits(node.voter)
        title = escape(words.place(node.voter, 3)) if len(trace.ends) > 1 else ""
        groups.append(Group(title, rows, weights))
    return (
        html([Heading(words("predict.behind"), 3)], words)
        + f'<div class="grid">{rows_html(run.table, groups, words)}</div>'
    )
