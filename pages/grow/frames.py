"""A hall mostly looks at the same steps of the same table, so each frame is drawn once."""

from functools import lru_cache

from id3.draw.frame import Frame, frame
from id3.engine.steps import Step
from id3.saving.lesson import fingerprint
from pages.grow.choosing import about_choice
from pages.shared.desk import Desk

MOST_CELLS = 5_000
MOST_FRAMES = 1_000  # of about 25 kB each


@lru_cache(maxsize=MOST_FRAMES)
def shelf_for(lesson: str, language: str, step: int, veiled: bool) -> list[Frame]:
    """A place for one frame. The key is a hash of the whole lesson, so only someone who has it can find it."""
    return []


def frame_for(desk: Desk, step: Step, veiled: bool) -> Frame:
    lesson, kept = desk.lesson, []
    if len(lesson.table) * len(lesson.table.columns) <= MOST_CELLS:
        kept = shelf_for(
            desk.keep("fingerprint", (lesson,), lambda: fingerprint(lesson)),
            desk.language,
            step.index,
            veiled,
        )
    if not kept:
        kept.append(frame(step, desk.words, veiled, about_choice(desk, step)))
    return kept[0]
