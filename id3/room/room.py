"""One live class. All of this runs on the server's event loop, and only drawing and growing go to a thread."""

import asyncio
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import Any, TypeVar

from anyio import CapacityLimiter, to_thread

from id3.errors import InputError
from id3.room import bounds
from id3.room.audience import Audience, Event
from id3.room.console import console
from id3.room.lead import Lead, Memo
from id3.room.lecture import Lecture
from id3.room.poll import Answer, Poll
from id3.room.scene import Scene

Made = TypeVar("Made")
# Each kind of work has its own queue, so that no lecturer's step waits for a large tree or for phones looking back.
GROWING, DRAWING, LOOKING_BACK = CapacityLimiter(2), CapacityLimiter(2), CapacityLimiter(1)


def aside(queue: CapacityLimiter, work: Callable[..., Made], *arguments: object) -> Awaitable[Made]:
    return to_thread.run_sync(work, *arguments, limiter=queue)


class Room:
    def __init__(self, seal: str) -> None:
        self.seal, self.audience, self.memo = seal, Audience(), Memo()
        self.scene: Scene | None = None
        self.taking = False  # Whether answers are.
        self.news: list[Event] = []
        self.turn, self.pace = asyncio.Lock(), bounds.Pace(burst=100, per_second=50)
        self.led_at = self.hung_up_at = time.monotonic()

    @property
    def language(self) -> str | None:
        return self.scene.lecture.words.language if self.scene else None

    async def lead(self, lead: Lead) -> dict[str, Any]:
        """Bring the class to where the lecturer is, and tell the lecturer how it stands."""
        self.pace.take()
        self.led_at = time.monotonic()
        async with self.turn:
            lecture = self.scene.lecture if self.scene and self.scene.lecture.name == lead.film else None
            if not lecture and lead.showing:
                lecture = await aside(GROWING, Lecture, lead.showing)
            if lead.memo and lead.memo.revision > self.memo.revision:
                self.memo, self.scene = lead.memo, None
            if not lecture or lead.revision > self.memo.revision:
                return {"lacking": True}
            step = min(lead.step, lecture.film.length - 1)
            if (scene := Scene(lecture, step, lead.beat, lead.asking, lead.ended)) != self.scene:
                await self.show(scene)
            assert self.scene
            tallies = [self.memo.tallies[number] for number in sorted(self.memo.tallies)]
            answered = len(self.memo.poll.answers) if self.memo.poll else 0
            told = console(self.scene, tallies, answered, self.audience.present)
            return told | ({"memo": self.memo} if lead.revision != self.memo.revision else {})

    async def show(self, scene: Scene) -> None:
        memo = self.memo
        if scene.asking and scene.asking.round >= bounds.QUESTIONS:
            raise InputError("room.many_questions", limit=bounds.QUESTIONS)
        if scene.phase != "open":
            self.taking = False  # From here on the answers stand still, so a thread may judge them.
        known = memo.poll if memo.poll and memo.poll.name == scene.poll_name else None
        scene.answers = Counter(known.answers.values() if known else ())
        news = await aside(DRAWING, lambda: Event.of("news", scene.news() | {"seal": self.seal}))
        if scene.asking and scene.question:
            memo.poll = known or Poll(scene.poll_name)
            if scene.phase == "revealed":
                memo.poll.verdicts = {text: scene.verdict_html(text) for text in scene.answers}
                memo.tallies[scene.asking.round] = scene.tally
            memo.revision += 1
        self.scene, self.news, self.taking = scene, [news], scene.phase == "open"
        self.audience.wake()

    def events_for(self, phone: str) -> list[Event]:
        """The news, and what this phone answered. A verdict stays until the next question, for a phone that slept."""
        poll = self.memo.poll or Poll("")
        text = poll.answers.get(phone)
        return [*self.news, own_event(poll.name, text, poll.verdicts.get(text or ""))]

    def answer(self, answer: Answer) -> None:
        member = self.audience.heard_from(answer.phone)
        poll, question = self.memo.poll, self.scene and self.scene.question
        if not self.taking or not poll or not question or answer.poll != poll.name:
            raise InputError("room.too_late")
        poll.take(answer, question)
        self.memo.revision += 1
        for stream in member.streams:  # The phone may have the class open in a second tab.
            stream.wake.set()

    async def look_back(self, phone: str, film: str, step: int) -> bytes:
        self.audience.heard_from(phone)
        if not (scene := self.scene) or scene.lecture.name != film or step >= scene.step_in_view:
            raise InputError("room.not_yet")
        return await aside(LOOKING_BACK, scene.lecture.packed_step, step)


@lru_cache(bounds.PHONES)
def own_event(poll: str, answer: str | None, verdict: str | None) -> Event:
    return Event.of("own", {"poll": poll, "answer": answer, "verdict": verdict})
