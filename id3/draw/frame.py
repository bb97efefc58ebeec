"""Everything on screen at one step. The app and the stand-alone page both show these frames."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from html import escape

from id3.draw.charts import Figure, cuts_chart, step_bars
from id3.draw.regions import regions_chart
from id3.draw.rows import step_rows, table_width
from id3.draw.to_html import html, legend
from id3.draw.tree import View, draw
from id3.engine.steps import Step
from id3.explain.blocks import Block, Formula, Grid
from id3.explain.sentences import question, sentence, terms
from id3.explain.words import Words
from id3.explain.working import on_choose, working
from id3.table.table import Table

PSEUDOCODE = ("node", "leaf", "score", "choose", "split")
HAS_RESULT = ("node", "score", "choose", "leaf")


@dataclass(frozen=True)
class Frame:
    panes: dict[str, str]  # HTML for each `data-pane` of the skeleton
    charts: dict[str, Figure | None]  # and a figure for each `data-chart`.


def skeleton(table: Table, words: Words) -> str:
    def region(name: str) -> str:
        return f'role="region" tabindex="0" aria-label="{escape(words(f"steps.{name}"))}"'

    return f"""<div class="stage" style="--table:{table_width(table):.0f}rem">
<div class="telling"><p class="about" data-pane="about"></p><div data-pane="sentence" aria-live="polite"></div></div>
<div class="table-pane" data-pane="rows" {region("table")}></div>
<div class="code-pane"><div data-chart="regions"></div><div data-pane="code"></div></div>
<div class="work-pane">
<div class="working" {region("working")}><div data-chart="cuts"></div><div data-pane="working"></div></div>
<div class="scores"><div data-pane="bars"></div><div data-chart="bars"></div></div>
</div>
<div class="tree-pane">
<div data-pane="legend"></div><div class="canvas" data-pane="tree" {region("tree")}></div>
</div></div>"""


def frame(step: Step, words: Words, veiled: bool = False, choosing: Sequence[Block] = ()) -> Frame:
    """`veiled` asks the step's question and holds its result back.

    `choosing` goes below the working, and makes each feature's row a button that reports its place.
    """
    tree, bars = step.run.tree, step_bars(step, words, veiled)
    told = question(step, words) if veiled else sentence(step, words)
    place = words("steps.finished") if step.kind == "summary" else words.place(step.node)
    blocks = without_results(step, words) if veiled else working(step, words)
    if choosing and not veiled:
        blocks = [*on_choose(step, words, pickable=True), *choosing]
    view = View.at(step, veiled)
    # Sorting rows around a best cut, or by the winner, would give the answer away.
    multiway = step.candidate is not None and not len(step.candidate.cut_scores)
    grouped = not veiled or (step.kind == "score" and multiway)
    panes = {
        "sentence": f'<p class="place">{escape(place)}</p><p class="sentence">{escape(told)}</p>',
        "rows": step_rows(step, words, grouped),
        "code": pseudocode(step, words),
        "working": html(blocks, words),
        "bars": bars.html() if bars else "",
        "legend": legend(tree.classes),
        "tree": draw(tree, words, view),
    }
    charts = {
        "bars": bars.figure() if bars else None,
        "cuts": None if veiled else cuts_chart(step, words),
        "regions": regions_chart(step, view),
    }
    return Frame(panes, charts)


def without_results(step: Step, words: Words) -> list[Block]:
    """The counts, and the left side of the figure to be guessed."""
    blocks = [] if step.kind == "choose" or step.choice else working(step, words)
    counts: list[Block] = [each for each in blocks if isinstance(each, Grid) and step.kind != "score"]
    return counts + [
        replace(each, stages=(), result="?") for each in blocks if isinstance(each, Formula) and each.key
    ]


def pseudocode(step: Step, words: Words) -> str:
    vocabulary = terms(step, words)
    lines = "".join(
        ('<li aria-current="step">' if kind == step.kind else "<li>")
        + escape(words(f"steps.code_{kind}", **vocabulary))
        + "</li>"
        for kind in PSEUDOCODE
    )
    return f'<p class="caption">{escape(words("steps.code"))}</p><ol>{lines}</ol>'
