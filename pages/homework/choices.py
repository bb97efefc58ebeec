"""What to set: the same choices for homework and for an exam."""

from typing import Any, NamedTuple

import streamlit as st

from id3.command.opening import OPENING
from id3.explain.notation import NOTATIONS
from id3.explain.words import Words
from id3.lesson.lesson import Lesson, Notation
from id3.tutor.generator import DIFFICULTIES, THEMES
from id3.tutor.setting.brief import Brief
from id3.tutor.setting.task import TOPICS, Topic
from id3.tutor.setting.themed import CUT_ROWS
from pages.shared.desk import Desk
from pages.shared.widgets import pills, remark, setting, table_picker

OWN = "own"


class Wanted(NamedTuple):
    theme: str
    difficulty: str
    language: str
    topic: Topic = "gain"
    notation: Notation = "plain"

    def brief(self, own: Lesson) -> Brief:
        return Brief(own if self.theme == OWN else self.theme, *self[1:])


def ask_wanted(desk: Desk, settled: Wanted | None = None) -> Wanted:
    usual = settled or Wanted(OPENING.themes[0], "easy", desk.language, notation=desk.lesson.notation)
    words = Words(desk.language)

    def choice(key: str, names: tuple[str, ...], default: str, prefix: str = "") -> Any:
        titles = {name: words(f"homework.{prefix}{name}") for name in names}
        return setting(pills, words(f"homework.{key}"), key, default, options=titles)

    topic = choice("topic", TOPICS, usual.topic, "topic_")
    theme, difficulty = choice("theme", (*THEMES, OWN), usual.theme, "theme_"), usual.difficulty
    if theme == OWN:
        table_picker(desk)
        remark(words("homework.about_own"))
    else:
        difficulty = choice("difficulty", tuple(DIFFICULTIES), usual.difficulty)
        level = vars(DIFFICULTIES[difficulty])
        about = {
            "cut": words("homework.about_cut", rows=CUT_ROWS[difficulty]),
            "pruning": words("homework.about_pruning", **level),
        }
        remark(about.get(topic, words("homework.about_difficulty", **level)))
    books = {name: words(f"options.notation_{name}") for name in NOTATIONS}
    label = words("options.notation")
    notation = setting(
        st.selectbox, label, "paper_notation", usual.notation, options=books, filter_mode=None, width=320
    )
    return Wanted(theme, difficulty, desk.language, topic, notation)
