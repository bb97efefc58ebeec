"""Blocks as a self-contained HTML file, which needs no network, no fonts and no server."""

import json
from collections.abc import Iterable
from dataclasses import replace
from html import escape

from id3.assets import asset
from id3.draw.to_html import html
from id3.explain.blocks import Block, Grid
from id3.explain.words import Words


def page(title: str, body: str, words: Words, styles: str = "") -> str:
    css = asset("id3.draw", "blocks.css") + asset("id3.writing", "paper.css") + styles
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


def json_element(name: str, data: object) -> str:
    """Data for a page's script. No text in it can end the element."""
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    text = text.replace("</", "<\\/").replace("<!", "\\u003c!")
    return f'<script type="application/json" id="{name}">{text}</script>'
