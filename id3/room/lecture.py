"""The lecturer's lesson as phones see it, and the questions that its steps offer."""

import gzip
from dataclasses import replace
from functools import lru_cache, partial

import msgspec

from id3.engine.grow import grow_table
from id3.engine.steps import Step
from id3.engine.tree import Stop
from id3.errors import InputError
from id3.explain.words import Words
from id3.lesson.lesson import Lesson
from id3.room import bounds
from id3.room.lead import Showing
from id3.samples import translated
from id3.saving.lesson import fingerprint, lesson_bytes, load_lesson
from id3.saving.packing import pack, unpack
from id3.stage.choosing import costs_of_choices
from id3.stage.film import Film, Frame
from id3.stage.growing import Growing, Reveal, opens_node
from id3.tutor.questions import Question, Topic, questions

BUTTONS = ("first_step", "previous_step", "next_step")
KEPT_STEPS = 64


def showing_of(lesson: Lesson, language: str, reveal: Reveal) -> Showing:
    check_size(lesson)
    if len(content := lesson_bytes(lesson)) > bounds.LESSON_BYTES // 2:
        raise InputError("room.large_table", limit=bounds.CELLS)
    return Showing(pack(content), "zh" if language == "zh" else "en", reveal)


def check_size(lesson: Lesson) -> None:
    if len(lesson.table) * len(lesson.table.columns) > bounds.CELLS:
        raise InputError("room.large_table", limit=bounds.CELLS)


def problem_of(lesson: Lesson) -> str:
    """The same in either language and any notation, so that a question outlasts a change of those."""
    return fingerprint(replace(translated(lesson, "zh"), notation="plain"))[:16]


class Lecture:
    def __init__(self, showing: Showing) -> None:
        self.lesson, _ = load_lesson(unpack(showing.lesson, bounds.LESSON_BYTES))
        check_size(self.lesson)
        self.name, self.problem = showing.name, problem_of(self.lesson)
        self.run = run = grow_table(self.lesson.table, self.lesson.options)
        self.words = words = Words.of(self.lesson, showing.language).on(run.tree)
        self.growing = Growing(
            run, words, showing.reveal, costs_of_choices(run, words), in_class=True, linked=False
        )
        self.film = self.growing.film(buttons=BUTTONS)
        self.packed_step = lru_cache(KEPT_STEPS)(partial(packed_step, self.film))

    def frame(self, step: int, beat: int) -> Frame:
        frames = self.film.frames(step)
        return frames[min(beat, len(frames) - 1)]

    def questions_from(self, step: int) -> list[Question]:
        """A step's questions. One with nothing to ask, such as a split, offers those of the next that has."""
        steps = self.run.steps
        return next(filter(None, (offered(steps[each]) for each in range(step, len(steps)))), [])


def packed_step(film: Film, step: int) -> bytes:
    """For a phone that looks back."""
    return gzip.compress(msgspec.json.encode(film.reel([step], charts=False)), 6)


def offered(step: Step) -> list[Question]:
    """A leaf offers what any node does, since the lecturer's buttons are on the projector too."""
    if opens_node(step):
        topics: list[Topic] = (
            ["stop", "mean", "entropy"] if step.run.tree.is_regression else ["stop", "entropy"]
        )
        # Under a threshold on the gain, or with pruning, the rows alone do not tell whether a node splits.
        unforeseeable = bool(step.run.options.min_gain) or step.run.options.pruning != "none"
        return [Question(step, topic) for topic in topics[unforeseeable:]]
    if step.kind == "leaf":
        return [Question(step, "stop")] if step.node.stop in (Stop.EMPTY, Stop.INSEPARABLE) else []
    return questions(step, "scores")
