"""Who shares a drawn frame, and how many are kept."""

import pytest

from id3.lesson.lesson import Lesson
from pages.grow import frames
from pages.shared.desk import Desk
from tests.tables import table


@pytest.fixture(autouse=True)
def empty_cache():
    frames.FRAMES.clear()


def frame(cells="A,y / p,yes / q,no", language="en", step=1, veiled=False, **options):
    """What a new learner is shown."""
    desk = Desk(language)
    desk.put_new(Lesson(table(cells)))
    desk.set_options(**options)
    return frames.frame_for(desk, desk.run.steps[step], veiled)


def test_learners_with_the_same_lesson_share_a_frame():
    assert frame() is frame()


@pytest.mark.parametrize(
    "other",
    [
        {"cells": "A,y / secret,yes / q,no"},
        {"criterion": "gini"},
        {"language": "zh"},
        {"step": 0},
        {"veiled": True},
    ],
)
def test_any_difference_has_a_frame_of_its_own(other):
    assert frame(**other).panes != frame().panes


def test_the_frame_that_has_waited_longest_goes(monkeypatch):
    monkeypatch.setattr(frames, "MOST_FRAMES", 2)
    first, second = frame(step=0), frame(step=1)
    frame(step=0)
    frame(step=2)
    assert frame(step=0) is first
    assert frame(step=1) is not second


def test_frames_of_a_large_table_are_not_kept(monkeypatch):
    monkeypatch.setattr(frames, "MOST_CELLS", 3)
    assert frame() is not frame()
