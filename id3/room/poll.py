"""One question put to a class, and each phone's answer."""

from typing import Annotated

from msgspec import Meta, Struct

from id3.errors import InputError
from id3.room import bounds
from id3.tutor.practice.posing import LONGEST_ANSWER
from id3.tutor.questions import Question
from id3.tutor.typed import read_number

Phone = Annotated[str, Meta(pattern="^[0-9a-f]{32}$")]  # A random name that a phone gives itself.


class Answer(Struct, frozen=True):
    phone: Phone
    poll: str
    text: str  # What was typed, or an option's number.


class Poll(Struct):
    name: str  # It tells the lesson, the step, the topic and the round, so no answer can reach another question.
    answers: Annotated[dict[str, str], Meta(max_length=bounds.PHONES)] = {}  # By phone.
    verdicts: dict[str, str] = {}  # HTML, by answer. There are none until the reveal.

    def take(self, answer: Answer, question: Question) -> None:
        """What cannot be read is refused now, so that it is never marked wrong. Nothing is judged yet."""
        check_readable(answer.text, question)
        if answer.phone not in self.answers and len(self.answers) >= bounds.PHONES:
            raise InputError("room.full", limit=bounds.PHONES)
        self.answers[answer.phone] = answer.text


def check_readable(text: str, question: Question) -> None:
    if len(text) > LONGEST_ANSWER:
        raise InputError("room.too_long")
    if question.is_number:
        read_number(text)
    elif text not in map(str, range(len(question.options))):
        raise InputError("room.unreadable")
