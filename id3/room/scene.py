"""One moment of a class, drawn for the phones and for the projector. Phones get only what has been revealed."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from html import escape
from typing import Any

from id3.draw.to_html import html
from id3.explain.blocks import Paragraph
from id3.room.lead import Asking
from id3.room.lecture import Lecture
from id3.room.poll import check_readable
from id3.room.tally import Tally, tally_html, tally_of, verdicts_on
from id3.stage.film import Frame
from id3.tutor.diagnosis import Verdict
from id3.tutor.practice.coaching import answer
from id3.tutor.practice.posing import option_labels, posed, reply_form
from id3.tutor.questions import Question


@dataclass
class Scene:
    lecture: Lecture
    step: int
    beat: int
    asking: Asking | None
    ended: bool
    answers: Counter[str] = field(default_factory=Counter, compare=False)  # Once no more can come.

    @cached_property
    def on_offer(self) -> list[Question]:
        return self.lecture.questions_from(self.step)

    @cached_property
    def question(self) -> Question | None:
        if not self.asking or not self.on_offer or self.ended:
            return None
        return next((each for each in self.on_offer if each.topic == self.asking.topic), self.on_offer[0])

    @property
    def phase(self) -> str:
        return self.asking.phase if self.asking and self.question else ""

    @property
    def step_in_view(self) -> int:
        return self.question.step.index if self.question else self.step

    @property
    def poll_name(self) -> str:
        if not self.asking or not self.question:
            return ""
        return f"{self.lecture.problem} {self.step_in_view} {self.question.topic} {self.asking.round}"

    @cached_property
    def verdicts(self) -> dict[str, Verdict]:
        assert self.question
        for text in self.answers:  # After a restart they have come back from a browser.
            check_readable(text, self.question)
        return verdicts_on(self.answers, self.question)

    @cached_property
    def tally(self) -> Tally:
        assert self.question
        return tally_of(self.answers, self.verdicts, self.question, self.lecture.words)

    @cached_property
    def posed(self) -> Frame:
        assert self.question
        return posed(self.question, self.lecture.growing)

    def news(self) -> dict[str, Any]:
        """What every phone is sent."""
        lecture = self.lecture
        frame = self.question_on_phones() if self.question else plain(lecture.frame(self.step, self.beat))
        film = {"id": lecture.name, "length": lecture.film.length, "stage": lecture.film.stage}
        place = {"step": self.step_in_view, "frame": frame, "ended": self.ended}
        return {
            "language": lecture.words.language,
            "film": film,
            "poll": self.poll_name,
            "phase": self.phase,
            **place,
        }

    def question_on_phones(self) -> dict[str, Any]:
        assert self.question
        words = self.lecture.words
        if self.phase == "revealed":
            return self.revealed(pickable=False)
        return plain(self.posed, reply=reply_form(self.question, words, words("room.send")))

    def revealed(self, pickable: bool) -> dict[str, Any]:
        assert self.question
        words = self.lecture.words
        working = html(answer(self.question, words), words)
        return plain(self.posed, reply=tally_html(self.tally, words, pickable), working=working)

    def question_on_projector(self, answered: int, present: int) -> dict[str, Any]:
        if self.phase == "revealed":
            return self.revealed(pickable=True)
        words = self.lecture.words
        state = escape(
            words("room.answering" if self.phase == "open" else "room.closed", total=max(present, answered))
        )
        turnout = (
            f'<p class="turnout"><b>{answered}</b>{state}'
            f'<progress value="{answered}" max="{max(present, answered, 1)}" aria-hidden="true"></progress></p>'
        )
        return plain(self.posed, reply=turnout)

    def verdict_html(self, text: str) -> str:
        """The tutor's usual words for an unknown mistake point to hints, which a class has none of."""
        assert self.question
        words, verdict = self.lecture.words, self.verdicts[text]
        wrong = [Paragraph(words("room.wrong"), "bad")]
        said = html(wrong if verdict.outcome == "unexplained" else verdict.explained(words), words)
        if self.question.is_number:
            return said
        return f'<div data-chose="{escape(option_labels(self.question, words)[int(text)])}">{said}</div>'


def plain(frame: Frame, **panes: str) -> dict[str, Any]:
    return {"kind": frame.kind, "panes": frame.panes | panes}
