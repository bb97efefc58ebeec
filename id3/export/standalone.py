"""Self-contained HTML files: they need no network, no fonts and no server."""

import json
from dataclasses import replace
from html import escape

from id3.assets import asset
from id3.draw.to_html import html
from id3.engine.run import Run
from id3.explain.blocks import Paragraph
from id3.explain.solution import solution
from id3.explain.words import Words
from id3.stage import player
from id3.stage.film import Film, Frame
from id3.stage.growing import Growing
from id3.writing.to_page import page, paper

MOST_STEPS = 500  # Enough for every sample, and a file of a few megabytes.


def solution_page(run: Run, words: Words) -> str:
    title = words("steps.solution", target=run.tree.target)
    styles = player.styles() + asset("id3.export", "standalone.css")
    return page(title, playing(run, words) + paper(solution(run, words), words), words, styles)


def playing(run: Run, words: Words) -> str:
    """The app's player, with its film. Where scripts do not run, as in some chat previews, a notice stays instead."""
    film = cut_short(Growing(run, words).film(), words)
    record = {"length": film.length, "stage": film.stage, "reel": film.reel(range(film.length), charts=False)}
    data = json.dumps(record, ensure_ascii=False, separators=(",", ":"))
    data = data.replace("</", "<\\/").replace("<!", "\\u003c!")
    return f"""<p class="warning no-scripts">{escape(words("stage.no_scripts"))}</p><div id="player" hidden></div>
<p class="note below">{escape(words("app.whole_solution"))}</p>
<script type="application/json" id="film">{data}</script>
<script type="module">{asset("id3.export", "standalone.js")}</script>"""


def cut_short(film: Film, words: Words) -> Film:
    """Of a very long run, the first steps and the last. The two on either side of the cut say so."""
    if (left_out := film.length - 1 - MOST_STEPS) <= 0:
        return film
    notice = html([Paragraph(words("stage.cut_short", shown=MOST_STEPS, count=left_out), "warning")], words)

    def frames(step: int) -> list[Frame]:
        (frame,) = film.frames(step if step < MOST_STEPS else film.length - 1)
        if step < MOST_STEPS - 1:
            return [frame]
        return [replace(frame, panes=frame.panes | {"working": notice + frame.panes["working"]})]

    return replace(film, length=MOST_STEPS + 1, frames=frames)
