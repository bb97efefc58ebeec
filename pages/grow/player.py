"""The step controls and the stage. They rerun alone, as a fragment, which is what makes a step cheap."""

import time
from dataclasses import dataclass
from html import escape

import streamlit as st

from id3.draw.frame import HAS_RESULT, skeleton
from id3.engine.run import Run
from id3.lesson.lesson import Lesson
from pages.grow.choosing import take_feature
from pages.grow.frames import frame_for
from pages.shared import memory
from pages.shared.desk import Desk
from pages.shared.panes import show_panes
from pages.shared.widgets import about, button, row, step_button

SECONDS_A_STEP = 2.0
EARLIEST_TICK = 0.7  # A run that comes sooner than this share of the interval is not the timer's.
SPEEDS = (1.0, 2.0, 4.0, 0.5)


@dataclass
class Player:
    playing: bool = False
    speed: float = SPEEDS[0]
    moved_at: float = 0
    timer: float | None = None  # The interval that the browser was last told to tick at.
    asked: int | None = None  # The step that a button or a click asked for in this run,
    slid: int | None = None  # and the one that the slider reported.
    veiled: bool = False  # "Ask first": the step's result is still held back.

    @property
    def interval(self) -> float | None:
        return SECONDS_A_STEP / self.speed if self.playing else None

    def go(self, step: int) -> None:
        self.asked, self.playing, self.veiled = step, False, False

    def next(self, desk: Desk) -> None:
        """With "ask first", one press poses a step's question and the next answers it."""
        if self.veiled:
            self.go(desk.step)
        else:
            self.go(desk.step + 1)
            self.veiled = True

    def toggle(self, desk: Desk, last: int) -> None:
        self.playing, self.moved_at, self.veiled = not self.playing, time.monotonic(), False
        self.asked = 0 if self.playing and desk.step == last else desk.step

    def change_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]

    def move(self, desk: Desk, last: int) -> None:
        """A button beats the slider: after quick presses, the browser reports where the slider used to be."""
        if self.asked is not None:
            desk.step = self.asked
        elif self.slid is not None and not self.playing:
            desk.step, self.veiled = self.slid, False
        elif self.interval and time.monotonic() - self.moved_at > EARLIEST_TICK * self.interval:
            desk.step, self.moved_at = desk.step + 1, time.monotonic()
        desk.step, self.asked, self.slid = min(max(desk.step, 0), last), None, None
        self.playing &= desk.step < last


def play(desk: Desk) -> None:
    player: Player = st.session_state.setdefault("player", Player())
    player.timer = player.interval
    st.fragment(stage, run_every=player.timer)(desk, desk.lesson, player)


def stage(desk: Desk, lesson: Lesson, player: Player) -> None:
    if desk.lesson is not lesson:
        st.rerun()  # The browser must be given the new lesson to keep.
    run, words = desk.run, desk.words
    assert isinstance(run, Run)
    steps = run.steps
    player.move(desk, len(steps) - 1)
    if player.timer != player.interval:
        st.rerun()  # Only a full run can set the timer.
    controls(desk, run, player)

    step = steps[desk.step]
    player.veiled &= desk.projecting and bool(desk.settings.get("ask_first")) and step.kind in HAS_RESULT

    def go_to_node(number: int) -> None:
        if number < len(run.tree.turns) and run.tree.turns[number] >= 0:
            player.go(steps.of_node(number).start)

    shown = frame_for(desk, step, player.veiled)
    panes = shown.panes | {"about": escape(about(desk))}
    bones = desk.keep("skeleton", (run, words), lambda: skeleton(run.table, words))
    on_pick = {"tree": go_to_node, "working": lambda place: take_feature(desk, step, place)}
    show_panes("stage", bones, panes, shown.charts, on_pick, memory.position(desk))


def controls(desk: Desk, run: Run, player: Player) -> None:
    words, last = desk.words, len(run.steps) - 1

    with row(key="controls", vertical_alignment="center"):
        step_button("first_step", lambda: player.go(0))
        step_button("previous_step", lambda: player.go(desk.step - 1))
        step_button("next_step", lambda: player.next(desk))
        step_button("next_node", lambda: player.go(run.steps.next_node(desk.step)))
        step_button("last_step", lambda: player.go(last))
        message, icon = ("app.pause", "pause") if player.playing else ("app.play", "play_arrow")
        button(message, player.toggle, desk, last, icon=icon, key="play")
        st.button(words("app.speed", speed=f"{player.speed:g}"), key="speed", on_click=player.change_speed)
        st.session_state.step = desk.step + 1
        st.slider(
            words("app.step"),
            1,
            last + 1,
            key="step",
            format=f"%d / {last + 1}",
            label_visibility="collapsed",
            on_change=lambda: setattr(player, "slid", st.session_state.step - 1),
        )
