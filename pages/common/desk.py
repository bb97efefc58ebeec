"""One learner's inputs: their tables, options, step and language. The run is derived from these."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import streamlit as st

from id3.engine import limits
from id3.engine.grow import grow_table
from id3.engine.options import Options
from id3.engine.run import Run
from id3.engine.table import Table
from id3.errors import InputError
from id3.explain.words import Words
from id3.samples import has_sample_cells, sample_lesson, samples, translated
from id3.saving.lesson import Lesson

Kept = TypeVar("Kept")

FIRST_SAMPLE = "marry"
OWN, EARLIER, SHARED = SLOTS = ("own", "earlier", "shared")  # The shelf's slots besides the samples'.
MOST_UNDOS = 50
SLOW_CELLS = 200_000  # Growing from more than this is worth a progress bar.


@dataclass
class Desk:
    language: str
    slot: str = FIRST_SAMPLE
    # Each sample keeps its own edits, so looking at another loses nothing.
    shelf: dict[str, Lesson] = field(default_factory=dict)
    step: int = 0
    history: list[tuple[str, Lesson]] = field(default_factory=list)
    # Each page's own settings, as plain JSON, so that they outlast a page change and a refresh.
    settings: dict[str, Any] = field(default_factory=dict)
    complaint: InputError | None = None  # Why the last action was refused; shown once.
    token: str = field(default_factory=secrets.token_hex)  # Tells the browser that this is a new session.
    recalled: bool = False  # The browser has handed over the work of the session before.
    derived: dict[str, tuple[tuple[object, ...], Any]] = field(default_factory=dict)

    @property
    def lesson(self) -> Lesson:
        lesson = self.shelf.get(self.slot) or sample_lesson(self.slot)
        return self.keep("lesson", (lesson, self.language), lambda: translated(lesson, self.language))

    @property
    def table(self) -> Table:
        return self.lesson.table

    def keep(self, name: str, inputs: tuple[object, ...], make: Callable[[], Kept]) -> Kept:
        """Work something out again only when its inputs change. One result is kept for each name."""
        if name not in self.derived or self.derived[name][0] != inputs:
            self.derived.pop(name, None)
            self.derived[name] = inputs, make()
        return self.derived[name][1]

    @property
    def words(self) -> Words:
        return self.keep("words", (self.lesson, self.language), lambda: Words.of(self.lesson, self.language))

    @property
    def run(self) -> Run | InputError:
        """The lesson's run, or why there is none."""
        return self.grown("run", self.table, self.lesson.options)

    def grown(self, name: str, table: Table, options: Options) -> Run | InputError:
        return self.keep(name, (table, options), lambda: grow_in_sight(table, options, self.words))

    def open(self, slot: str) -> None:
        self.slot, self.step = slot, 0

    def put(self, lesson: Lesson, slot: str | None = None, step: int = 0) -> None:
        """Replace a lesson, in a way that `undo` can take back."""
        slot = slot or self.slot
        replaced = slot if slot in self.shelf else self.slot
        self.history.append((replaced, self.shelf.get(replaced) or self.lesson))
        while len(self.history) > MOST_UNDOS or (
            len(self.history) > 2 and self.remembered_cells() > 2 * limits.CELLS
        ):
            del self.history[0]
        self.slot, self.shelf[slot], self.step = slot, lesson, step

    def put_new(self, lesson: Lesson, step: int = 0) -> None:
        """A new table of the learner's own. Undo ends with a refresh, so the last one stays in the picker."""
        if OWN in self.shelf and any(column.values for column in self.shelf[OWN].table.columns):
            self.shelf[EARLIER] = self.shelf[OWN]
        self.put(lesson, OWN, step)

    def remembered_cells(self) -> int:
        return sum(map(len, {column for _, lesson in self.history for column in lesson.table.columns}))

    def edit(self, table: Table) -> None:
        self.put(replace(self.lesson, table=table))

    def set_options(self, **changes: Any) -> None:
        """The step stays, so that a lecturer can flip between criteria at one node."""
        self.put(replace(self.lesson, options=replace(self.lesson.options, **changes)), step=self.step)

    def undo(self) -> None:
        if self.history:
            self.slot, lesson = self.history.pop()
            self.shelf[self.slot], self.step = lesson, 0

    def title(self, slot: str) -> str:
        if slot not in samples():
            sample = samples().get(self.shelf[slot].sample or "")
            title = self.words(f"app.slot_{slot}")
            return f"{title} · {sample.title[self.language]}" if sample else title
        title, lesson = samples()[slot].title[self.language], self.shelf.get(slot)
        edited = lesson and not has_sample_cells(lesson)
        return self.words("app.edited", title=title) if edited else title


def grow_in_sight(table: Table, options: Options, words: Words) -> Run | InputError:
    bar = st.progress(0.0, words("app.growing")) if len(table) * len(table.columns) > SLOW_CELLS else None
    try:
        return grow_table(
            table,
            options,
            (lambda done: bar.progress(min(max(done, 0.0), 1.0), words("app.growing"))) if bar else None,
        )
    except InputError as refusal:
        return refusal.with_traceback(None)  # Its frames would keep a half-grown tree alive.
    finally:
        if bar:
            bar.empty()


def my_desk() -> Desk:
    if "desk" not in st.session_state:
        st.session_state.desk = Desk("zh" if (st.context.locale or "zh").lower().startswith("zh") else "en")
    return st.session_state.desk
