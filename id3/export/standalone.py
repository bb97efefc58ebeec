"""The HTML handout: the player, Test yourself and the written solution, in one file that needs no server."""

from collections.abc import Mapping
from dataclasses import replace
from html import escape
from typing import Any

from id3.assets import asset
from id3.draw.to_html import html
from id3.engine.run import Run
from id3.explain.blocks import Paragraph
from id3.explain.solution import solution
from id3.explain.words import Words
from id3.export.quiz import LEVELS, quiz_words, quizzes
from id3.lesson.lesson import Lesson
from id3.saving.lesson import fingerprint
from id3.stage import player
from id3.stage.film import Film, Frame
from id3.stage.growing import Growing
from id3.writing.to_page import json_element, page, paper

MOST_STEPS = 500  # Enough for every sample, and a file of a few megabytes.


def solution_page(run: Run, words: Words) -> str:
    title = words("steps.solution", target=run.tree.target)
    styles = player.styles() + asset("id3.export", "standalone.css")
    return page(title, playing(run, words) + paper(solution(run, words), words), words, styles)


def player_page(run: Run, words: Words, most: int) -> str:
    """The player alone, for a notebook."""
    film = cut_short(Growing(run, words).film(), words, most)
    record = {"length": film.length, "stage": film.stage, "reel": film.reel(range(film.length), charts=False)}
    script = f'<script type="module">{asset("id3.export", "alone.js")}</script>'
    styles = player.styles() + asset("id3.export", "alone.css")
    return page(
        words("steps.tree"), f'<div id="player"></div>{json_element("film", record)}{script}', words, styles
    )


def playing(run: Run, words: Words) -> str:
    """The app's player, with its films. Where scripts do not run, as in some chat previews, a notice stays instead."""
    film, tests = cut_short(Growing(run, words).film(), words, MOST_STEPS), quizzes(run, words)
    pieces: dict[str, int] = {}
    tables = [
        {"stage": each.stage, "steps": each.reel(range(each.length), pieces=pieces)["steps"]}
        for each in tests.values()
    ]
    testing = {"tables": tables, "levels": LEVELS, "words": quiz_words(words), "name": name_of(run)}
    record = {
        "length": film.length,
        "stage": film.stage,
        "reel": film.reel(range(film.length), False, pieces),
    }
    return f"""<p class="warning no-scripts">{escape(words("stage.no_scripts"))}</p>
{switches(list(tests), words)}<div id="player" hidden></div>
<p class="note below">{escape(words("app.whole_solution"))}</p>
{json_element("film", record)}{json_element("quiz", testing)}
<script type="module">{asset("id3.export", "standalone.js")}</script>"""


def name_of(run: Run) -> str:
    """The browser keeps a learner's answers under it, so that two files do not mix theirs."""
    return fingerprint(Lesson(run.table, run.options))[:16]


def switches(tables: list[str], words: Words) -> str:
    def menu(name: str, label: str, options: Mapping[Any, str]) -> str:
        listed = "".join(
            f'<option value="{value}">{escape(text)}</option>' for value, text in options.items()
        )
        return f'<select id="{name}" aria-label="{escape(label)}">{listed}</select>'

    levels = {name: words(f"tutor.level_{name}") for name in LEVELS}
    modes = {"watch": words("quiz.watch"), "test": words("quiz.test")}
    buttons = "".join(
        f'<button id="{name}" class="key-button">{escape(label)}</button>' for name, label in modes.items()
    )
    menus = menu("table", words("steps.table"), dict(enumerate(tables))) + menu(
        "level", words("tutor.level"), levels
    )
    return f"<nav hidden>{buttons}{menus}</nav>"


def cut_short(film: Film, words: Words, most: int) -> Film:
    """Of a very long run, the first steps and the last. The two on either side of the cut say so."""
    if (left_out := film.length - 1 - most) <= 0:
        return film
    notice = html([Paragraph(words("stage.cut_short", shown=most, count=left_out), "warning")], words)

    def frames(step: int) -> list[Frame]:
        (frame,) = film.frames(step if step < most else film.length - 1)
        if step < most - 1:
            return [frame]
        return [replace(frame, panes=frame.panes | {"working": notice + frame.panes["working"]})]

    return replace(film, length=most + 1, frames=frames)
