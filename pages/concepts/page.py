"""The Concepts page: three short things to try before the first lesson."""

from functools import partial

import streamlit as st

from id3.draw.prediction import path_view
from id3.engine.grow import grow_table
from id3.engine.tree import Node
from id3.explain.blocks import Heading, Paragraph
from id3.explain.words import Words
from id3.samples import sample_lesson
from pages.concepts import bags
from pages.host.markup import style
from pages.shared.desk import FIRST_SAMPLE, my_desk
from pages.shared.panes import show_chart, show_pane, show_panes, show_tree
from pages.shared.widgets import reassure, row, setting, show, tabs, warn

FIRST_MOVED = (7, 11, 12, 13, 14, 15)  # The balls that start in the right bag.

desk = my_desk()
lesson = sample_lesson(FIRST_SAMPLE, desk.language)
words = Words.of(lesson, desk.language)


def set_button(key: str, label: str, **values: object) -> None:
    st.button(label, key=key, on_click=desk.settings.update, args=(values,))


def questions() -> None:
    tree = grow_table(lesson.table, lesson.options).tree
    at = desk.settings.get("concept_node")
    node = Node(tree, at if isinstance(at, int) and 0 <= at < len(tree.order) else 0)
    with left:
        for each in node.lineage():
            if each.condition:
                show(Paragraph(words.branch(each.condition), "answered"))
            if each.feature:
                show(Paragraph(words("predict.question", feature=each.feature), "asked"))
        if node.is_leaf:
            answer = words("concepts.answer", label=words.quoted(node.label), count=node.depth)
            reassure(answer)
            show(Paragraph(words("concepts.which_first")))
        with row(key="replies"):
            for label, child in node.children.items():
                set_button(f"reply_{child.index}", label, concept_node=int(child.index))
            if node.index:
                set_button("again", words("predict.again"), concept_node=0)
    with right:
        show_tree("concept_tree", tree, words, path_view(node.lineage(), node))


def impurity() -> None:
    with left:
        with row():
            for first in (50, 30, 10, 0):
                set_button(f"mix_{first}", f"{first} / {100 - first}", balls_0=first, balls_1=100 - first)
        slider = partial(setting, st.slider, default=50, min_value=0, max_value=100)
        counts = [slider(words(f"concepts.colour_{code}"), f"balls_{code}") for code in (0, 1)]
        if not sum(counts):
            return warn(words("concepts.empty"))
        show_panes("heap", bags.balls(counts))
    with right:
        show_chart("curves", bags.curves_chart(counts, words), words("concepts.curves"))
        mix = "uneven" if all(counts) else "pure"
        if counts[0] == counts[1]:
            mix = "even"
        return show(*bags.impurity_working(counts), Paragraph(words(f"concepts.{mix}")))


def gain() -> None:
    moved = {ball for ball in range(len(bags.BAG)) if ball in desk.settings.get("moved", FIRST_MOVED)}
    step = bags.split_bag(moved, words)

    def move(ball: int) -> None:
        desk.settings["moved"] = sorted(moved ^ {ball})

    with left:
        show_pane("bags", bags.bags(moved, words), move)
        with row():
            set_button("perfect", words("concepts.perfect"), moved=list(range(8, 16)))
            set_button("useless", words("concepts.useless"), moved=list(range(0, 16, 2)))
            set_button("one_out", words("concepts.one_out"), moved=[15])
    with right:
        show_chart("areas", bags.areas_chart(step, words), words("concepts.areas"))
        show(*bags.gain_working(step, words), Paragraph(words("concepts.areas"), "note"))


PARTS = {"questions": questions, "impurity": impurity, "gain": gain}

style("concepts/bags.css")
part = tabs("concept_tab", "concepts", tuple(PARTS))
left, right = st.columns(2, gap="large")
with left:
    show(Heading(words(f"concepts.title_{part}"), 3), Paragraph(words(f"concepts.about_{part}")))
PARTS[part]()
