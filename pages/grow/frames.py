"""A hall mostly looks at the same steps of the same table, so each frame is drawn once."""

from collections import OrderedDict
from threading import Lock

from id3.draw.frame import Frame, frame
from id3.engine.steps import Step
from id3.saving.lesson import fingerprint
from pages.grow.choosing import about_choice
from pages.shared.desk import Desk

MOST_CELLS = 5_000
MOST_FRAMES = 1_000  # Each takes about 25 kB.
FRAMES: OrderedDict[tuple[object, ...], Frame] = OrderedDict()  # The last to be used comes last.
LOCK = Lock()  # Each learner has a thread.


def frame_for(desk: Desk, step: Step, veiled: bool) -> Frame:
    lesson = desk.lesson
    if len(lesson.table) * len(lesson.table.columns) > MOST_CELLS:
        return frame(step, desk.words, veiled, about_choice(desk, step))
    # The key has a hash of the whole lesson, so only someone who has the lesson can find its frames.
    key = desk.keep("fingerprint", (lesson,), lambda: fingerprint(lesson)), desk.language, step.index, veiled
    shown = FRAMES.get(key) or frame(step, desk.words, veiled, about_choice(desk, step))
    with LOCK:
        FRAMES[key] = shown
        FRAMES.move_to_end(key)
        if len(FRAMES) > MOST_FRAMES:
            FRAMES.popitem(last=False)
    return shown
