"""Self-contained HTML files: they need no network, no fonts and no server."""

import json
from collections.abc import Iterable
from dataclasses import replace
from html import escape

from id3.assets import asset
from id3.draw.frame import frame, skeleton
from id3.draw.to_html import html
from id3.engine.run import Run
from id3.explain.blocks import Block, Grid
from id3.explain.solution import solution
from id3.explain.words import Words

MOST_FRAMES = 300
BUTTONS = ("first_step", "previous_step", "next_step", "next_node", "last_step")


def page(title: str, body: str, words: Words, styles: str = "") -> str:
    css = asset("id3.draw", "blocks.css") + asset("id3.export", "paper.css") + styles
    return f"""<!doctype html>
<html lang="{"zh-CN" if words.language == "zh" else "en"}">
<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)}</title><link rel="icon" href="data:,"><style>{css}</style>
<body><main class="id3">{body}</main></body></html>
"""


def paper(blocks: Iterable[Block], words: Words) -> str:
    """Printed, each of these starts a new sheet. Nothing on paper can be unfolded, so nothing is folded."""
    unfolded = (replace(each, folded="") if isinstance(each, Grid) else each for each in blocks)
    return f'<section class="paper">{html(unfolded, words)}</section>'


def solution_page(run: Run, words: Words) -> str:
    title = words("steps.solution", target=run.tree.target)
    styles = asset("id3.draw", "stage.css") + asset("id3.export", "stepper.css")
    return page(title, stepper(run, words) + paper(solution(run, words), words), words, styles)


def stepper(run: Run, words: Words) -> str:
    """The app's step view, frame by frame. It stays hidden where scripts do not run, as in some chat previews."""
    steps = [*run.steps[: min(len(run.steps) - 1, MOST_FRAMES)], run.steps[-1]]
    pieces: dict[str, int] = {}  # Most panes stay the same for several steps, and are stored once.
    frames = [
        {pane: pieces.setdefault(text, len(pieces)) for pane, text in frame(step, words).panes.items()}
        for step in steps
    ]
    nodes = {step.node.index: step.index for step in reversed(steps[:-1])}
    record = {"pieces": list(pieces), "frames": frames, "nodes": nodes, "firsts": sorted(nodes.values())}
    data = json.dumps(record, ensure_ascii=False).replace("</", "<\\/").replace("<!", "\\u003c!")
    buttons = "".join(f'<button name="{name}">{escape(words(f"app.{name}"))}</button>' for name in BUTTONS)
    slider = f'<input type="range" max="{len(frames) - 1}" aria-label="{escape(words("app.step"))}"><output></output>'
    return f"""<div class="stepper" hidden><nav>{buttons}{slider}</nav>{skeleton(run.table, words)}
<p class="note">{escape(words("app.whole_solution"))}</p></div>
<script type="application/json" id="frames">{data}</script><script>{asset("id3.export", "stepper.js")}</script>"""
