"""Test yourself, in the stand-alone page: the Practice page's questions, with all that the tutor would say."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from html import escape
from itertools import islice
from typing import Any

from id3.draw.to_html import html, legend
from id3.draw.tree import View, draw
from id3.engine.run import Run
from id3.explain.blocks import Paragraph
from id3.explain.words import Words
from id3.stage.film import Film, Frame
from id3.stage.growing import Growing
from id3.stage.player import heading
from id3.tutor.diagnosis import Verdict, described, judge
from id3.tutor.generator import THEMES, fresh_runs
from id3.tutor.practice.coaching import HINTS, answer, feedback, hints
from id3.tutor.practice.lookup import MOST_DECIMALS, stretches
from id3.tutor.practice.posing import posed, reply_form
from id3.tutor.practice.progress import Practice
from id3.tutor.questions import Question

MOST_QUESTIONS = 70  # Enough for each sample from a book, with its own options.
BUTTONS = ("first_step", "previous_step", "next_step")
LEVELS = {"feature": ["feature"], "decisions": ["feature", "stop"], "scores": None}  # The topics of each.
FRESH_SEED = 1


def quizzes(run: Run, words: Words) -> dict[str, Film]:
    """By title: one on the file's own table, and then one on each of a few fresh ones."""
    return {words("quiz.own_table"): quiz_film(run, words), **fresh_quizzes(words.language, words.notation)}


@cache
def fresh_quizzes(language: str, notation: str) -> dict[str, Film]:
    """A lecturer who avoids the first theme's sample must not meet its theme here."""
    words = Words(language, notation)
    runs = (next(fresh_runs(theme, "easy", language, FRESH_SEED)) for theme in THEMES[1:])
    return {words("quiz.fresh_table", target=run.tree.target): quiz_film(run, words) for run in runs}


def quiz_film(run: Run, words: Words) -> Film:
    """A frame for each question, and one for the end."""
    practice = Practice(run.table, run.options, "scores")
    growing = Growing(practice.run, words.on(run.tree))
    frames = [asking_frame(each, growing) for each in islice(in_turn(practice), MOST_QUESTIONS)]
    frames.append(last_frame(growing))
    return Film(len(frames), growing.film(buttons=BUTTONS).stage, lambda step: [frames[step]])


def in_turn(practice: Practice) -> Iterator[Question]:
    while practice.question:
        yield practice.question
        practice.move_on(unaided=True)


def asking_frame(question: Question, growing: Growing) -> Frame:
    """What the tutor may say is kept in panes that the stage does not have, and `quiz.js` shows one at a time."""
    words, frame = growing.words, posed(question, growing)
    verdicts: dict[Verdict, int] = {}

    def numbered(verdict: Verdict) -> int:
        return verdicts.setdefault(verdict, len(verdicts))

    lookup: dict[str, Any] = {"topic": question.topic}
    if question.is_number:
        lines = [stretches(question, decimals) for decimals in range(MOST_DECIMALS + 1)]
        lookup["ends"] = [[float(f"{end:.14g}") for end, _ in line[:-1]] for line in lines]
        lookup["between"] = [[numbered(verdict) for _, verdict in line] for line in lines]
    else:
        lookup["options"] = [numbered(judge(question, option)) for option in question.options]
    lookup["verdicts"] = [
        {
            "outcome": each.outcome,
            "revise": [words("quiz.mistake", **described(name, words)) for name in each.mistakes],
        }
        for each in verdicts
    ]
    helps = [hints(question, count + 1, words) for count in range(HINTS)]
    helps.append([Paragraph(words("quiz.shown"), "note"), *answer(question, words)])
    said = {f"verdict {n}": feedback(question, each, words) for each, n in verdicts.items()}
    said |= {f"help {n + 1}": each for n, each in enumerate(helps)}
    reply = (
        f'{reply_form(question, words, words("tutor.submit"))}<div class="response" role="status"></div>'
        '<div class="helps"><button class="key-button" data-help></button></div>'
    )
    panes = frame.panes | {"reply": reply} | {name: html(blocks, words) for name, blocks in said.items()}
    return replace(frame, panes=panes, question=lookup)


def last_frame(growing: Growing) -> Frame:
    words, tree = growing.words, growing.run.tree
    again = f'<div class="helps"><button class="key-button" data-again>{escape(words("tutor.restart"))}</button></div>'
    panes = {
        "sentence": heading(words("quiz.end"), words("quiz.what_next")),
        "reply": f'<div class="response" role="status"></div>{again}',
        "legend": legend(tree.classes),
        "tree": draw(tree, words, View()),
    }
    return Frame("summary", panes)


def quiz_words(words: Words) -> dict[str, Any]:
    """What the page says by itself. It fills in the blanks that are left in braces."""
    return {
        "helps": [
            words("tutor.hint"),
            words("tutor.another_hint"),
            words("tutor.show_answer"),
            words("quiz.next"),
        ],
        "unreadable": words("quiz.unreadable"),
        "score": words("quiz.score", right="{right}", total="{total}"),
        "revise": words("tutor.revise"),
    }
