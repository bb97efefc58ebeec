"""The code beside a step: pseudocode, or the real Python of `id3/textbook.py` where that grows the same tree.

The textbook's code is not run here. Its stack and values are read from the record, and the tests hold them
against a trace of the real thing.
"""

import inspect
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache
from html import escape
from itertools import pairwise
from typing import Any, NamedTuple

from id3 import textbook
from id3.engine.features import Form
from id3.engine.measures import TIE
from id3.engine.options import Options
from id3.engine.run import Run
from id3.engine.steps import Step
from id3.engine.tree import Node, Stop
from id3.explain.sentences import terms
from id3.explain.words import Words, figure
from id3.table.column import MISSING
from id3.widths import shortened

PSEUDOCODE = ("node", "leaf", "score", "choose", "split")
MOST_CALLS = 5
MOST_NAMES = 6
RECURSION = "value: create_tree("


class Call(NamedTuple):
    function: Callable[..., Any]
    line: str  # How the running line starts.
    node: Node
    values: Mapping[str, object]


def is_textbook_run(run: Run) -> bool:
    """Plain ID3 on categories with no gaps or counts. The code passes over any empty branches."""
    plain = (
        replace(run.options, empty_branches=False, average_filter=True, alpha=0, prune_ties=False)
        == Options()
    )
    categories = all(feature.form is Form.MULTIWAY for feature in run.tree.features)
    gaps = (run.examples.codes[:, run.table.training_rows] == MISSING).any()
    return plain and categories and not gaps and run.table.weight_column is None


def code_panes(step: Step, words: Words, python: bool, veiled: bool) -> dict[str, str]:
    if not python or step.kind == "summary":
        return {"code": pseudocode(step, words)}
    calls = stack(step)
    if veiled:  # The values would give the answer away.
        calls[-1] = calls[-1]._replace(values={})
    switch = "".join(
        f'<button name="{name}">{escape(words(f"stage.{name}"))}</button>'
        for name in ("pseudocode", "python")
    )
    called = listing(textbook.gain) if step.kind == "score" else ""
    skipped = (
        f'<p class="note">{escape(words("stage.no_branch"))}</p>' if step.node.stop is Stop.EMPTY else ""
    )
    running = listing(calls[-1].function, calls[-1].line)
    return {
        "code": f'<div class="switch">{switch}</div>{pseudocode(step, words)}{stack_html(calls, words)}',
        "source": f'<p class="caption">id3/textbook.py</p>{running}{called}{skipped}',
    }


def pseudocode(step: Step, words: Words) -> str:
    vocabulary, words = terms(step, words), words.on(step.run.tree)
    lines = "".join(
        ('<li aria-current="step">' if kind == step.kind else "<li>")
        + escape(words(f"steps.code_{kind}", **vocabulary))
        + "</li>"
        for kind in PSEUDOCODE
    )
    return (
        f'<div class="pseudocode"><p class="caption">{escape(words("steps.code"))}</p><ol>{lines}</ol></div>'
    )


def stack(step: Step) -> list[Call]:
    """The calls under way at a step, the outermost first."""
    path = step.node.lineage()
    calls = [
        Call(
            textbook.create_tree,
            RECURSION,
            node,
            {"names[best]": node.feature, "value": child.condition.value},
        )
        for node, child in pairwise(path)
        if child.condition
    ]
    if step.node.stop is Stop.EMPTY:  # No row has this value, so the code never meets it.
        return [*calls[:-1], calls[-1]._replace(values={"names[best]": path[-2].feature})]
    return calls + own_calls(step)


def own_calls(step: Step) -> list[Call]:
    node = step.node
    names = [node.tree.features[place].name for place in node.candidates]

    def growing(line: str, **values: object) -> Call:
        return Call(textbook.create_tree, line, node, values)

    choosing = growing("best = best_feature", names=names)
    match step.kind:
        case "node":
            return [growing("if len(set(labels))", names=names)]
        case "score":
            assert step.candidate
            values = {
                "feature": step.scored - 1,
                "best": best_so_far(step),
                "gain(rows, feature)": step.candidate.gain,
            }
            return [choosing, Call(textbook.best_feature, "if separates", node, values)]
        case "choose":
            return [choosing, Call(textbook.best_feature, "return best", node, {"best": best(node)})]
        case "split":
            others = [name for name in names if name != node.feature]
            return [growing(RECURSION, best=best(node), other_names=others)]
    if node.stop is Stop.PURE:
        return [growing("return labels[0]", **{"labels[0]": node.label})]
    return [growing("return max(", **{"max(classes, key=labels.count)": node.label})]


def best(node: Node) -> int:
    """The code numbers the features that are left at a node, from 0."""
    return node.candidates.index(node.tree.feature[node.index])


def best_so_far(step: Step) -> int | None:
    """Before the feature in hand is compared."""
    earlier, row = list(step.node.candidates[: step.scored - 1]), step.node.score_row
    gains = {
        n: step.run.gain[row, place] for n, place in enumerate(earlier) if step.run.separates[row, place]
    }
    return next((n for n, gain in gains.items() if gain >= max(gains.values()) - TIE), None)


def as_python(value: object) -> str:
    """
    >>> as_python(["矮", 0.65486, None])
    "['矮', 0.655, None]"
    """
    match value:
        case float():
            return figure(value)
        case str():
            return repr(shortened(value))
        case list():
            return f"[{', '.join([*map(as_python, value[:MOST_NAMES]), *'…'[: len(value) > MOST_NAMES]])}]"
    return repr(value)


def stack_html(calls: list[Call], words: Words) -> str:
    lines = "<li>…</li>" if len(calls) > MOST_CALLS else ""
    for call in calls[-MOST_CALLS:]:
        values = {"len(rows)": round(call.node.weight), **call.values}
        shown = " ".join(
            f"<span>{escape(f'{name} = {as_python(value)}')}</span>" for name, value in values.items()
        )
        current = ' aria-current="step"' if call is calls[-1] else ""
        lines += f"<li{current}><b>{call.function.__name__}</b> {shown}</li>"
    return f'<div class="stack"><p class="caption">{escape(words("stage.stack"))}</p><ul>{lines}</ul></div>'


@cache
def source(function: Callable[..., Any]) -> dict[int, str]:
    """A function's lines by their numbers in the file. Comments are in English, and the stage has its own words."""
    lines, first = inspect.getsourcelines(function)
    bare = (re.sub(r'\s*(#.*|""".*)?$', "", line.rstrip()) for line in lines)
    return {number: line for number, line in enumerate(bare, first) if line}


@cache
def listing(function: Callable[..., Any], running: str | None = None) -> str:
    lines = ""
    for number, line in source(function).items():
        code = line.lstrip()
        current = ' aria-current="step"' if running and code.startswith(running) else ""
        text = re.sub(r"\b(def|if|for|in|return|and|or|is|None)\b", r"<b>\1</b>", escape(code))
        lines += f'<li value="{number}" style="--indent:{(len(line) - len(code)) // 2}"{current}>{text}</li>'
    return f"<ol>{lines}</ol>"
