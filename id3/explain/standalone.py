"""Self-contained HTML files: they need no network, no fonts and no server."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape

from id3.engine.run import Run
from id3.explain.document import Block, Grid
from id3.explain.solution import solution
from id3.explain.to_html import asset, html
from id3.explain.words import Words


def page(title: str, body: str, words: Words, styles: Sequence[str] = ()) -> str:
    css = "".join(asset(name) for name in ("blocks.css", "paper.css", *styles))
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
    title = words("steps.solution", target=words.name(run.tree.target))
    return page(title, paper(solution(run, words), words), words)
