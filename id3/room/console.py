"""What the lecturer's tab is told, and nobody else: the turnout, the questions on offer, and the summary."""

from collections.abc import Sequence
from typing import Any

from id3.draw.to_html import html
from id3.explain.blocks import Heading
from id3.explain.sentences import terms
from id3.explain.words import Words
from id3.room.scene import Scene
from id3.room.summary import in_detail, summary
from id3.room.tally import Tally
from id3.tutor.questions import Question
from id3.writing.to_page import page, paper


def console(scene: Scene, tallies: Sequence[Tally], answered: int, present: int) -> dict[str, Any]:
    words = scene.lecture.words
    told: dict[str, Any] = {
        "present": words("room.present", count=present),
        "offers": [
            {"topic": each.topic, "label": label(each, scene.step_in_view, words)} for each in scene.on_offer
        ],
    }
    if scene.question:
        told |= {"step": scene.step_in_view, "frame": scene.question_on_projector(answered, present)}
    if scene.ended:
        words = Words(words.language)  # The questions may be from several books' tables.
        title, brief = words("room.summary"), summary(tallies, words)
        whole = paper([Heading(title, 1), *brief, *in_detail(tallies, words)], words)
        told |= {"summary": html(brief, words), "file": page(title, whole, words) if tallies else ""}
    return told


def label(question: Question, step: int, words: Words) -> str:
    measures = terms(question.step, words)
    about = {
        "stop": words("room.about_stop"),
        "feature": words("room.about_feature"),
        "mean": words("room.about_mean"),
        "entropy": measures["impurity"],
    }
    return words(
        "room.ask" if question.step.index == step else "room.ask_next",
        about=about.get(question.topic, measures["score"]),
    )
