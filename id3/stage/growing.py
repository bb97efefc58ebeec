"""The film of a tree growing: what each pane shows at each step."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from html import escape
from typing import Literal

from id3.draw.charts import step_bars
from id3.draw.folding import WHOLE
from id3.draw.rows import step_rows, table_length, table_width
from id3.draw.to_html import html, legend
from id3.draw.tree import FONT, Drawing, View, draw
from id3.engine.run import Run
from id3.engine.steps import Step
from id3.explain.blocks import Block, Code, Formula, Grid, Heading, Paragraph
from id3.explain.sentences import question, sentence
from id3.explain.words import Words
from id3.explain.working import on_choose, working
from id3.stage.code import code_panes, is_textbook_run
from id3.stage.film import Film, Frame
from id3.stage.pictures.main import main_picture
from id3.stage.pictures.plane import has_plane
from id3.stage.player import ICONS, heading, stage

Reveal = Literal["at_once", "ask_first", "by_line"]
HAS_RESULT = ("node", "score", "choose", "leaf")
ABOUT_THE_TREE = ("leaf", "summary")
# In ems: the room for the tree and the bars beside the working. A tree past BROAD needs the stage's width.
WIDTH, HEIGHT, BAR, BROAD = 28, 34, 1.6, 38


@dataclass(frozen=True)
class Growing:
    run: Run
    words: Words
    reveal: Reveal = "at_once"
    # By node: what it has cost to take another feature than the algorithm's.
    costs: Mapping[int, Sequence[Block]] = field(default_factory=dict)
    pickable: bool = False  # Whether a click on a feature takes it.
    in_class: bool = False  # A leaf then opens as any node does, so that a class can be asked which it is.
    linked: bool = (
        True  # Whether a click on a node leads to its step. Those numbers give the tree's shape away.
    )

    def film(self, about: str = "", buttons: Sequence[str] = tuple(ICONS)) -> Film:
        length = len(self.run.steps)
        shape = f"{self.tree_size} {table_length(self.run.table)}" + " with-plane" * has_plane(self.run)
        shape += " measured" * self.run.tree.is_regression + " counted" * bool(self.run.table.weight_column)
        room = f"--table:{table_width(self.run.table):.1f};--tree:{self.tree_ems[0]:.0f}"
        return Film(length, stage(self.words, buttons, shape, room, about), self.frames)

    @cached_property
    def tree_ems(self) -> tuple[float, float]:
        drawing = Drawing(self.run.tree, self.words, View())
        return drawing.width / FONT, drawing.height / FONT

    @cached_property
    def tree_size(self) -> str:
        if len(self.run.tree.order) > WHOLE:
            return "large folded"
        width, height = self.tree_ems
        if width > BROAD:
            return "broad"
        return "small" if width <= WIDTH and height + BAR * len(self.run.tree.features) <= HEIGHT else "large"

    @cached_property
    def has_python(self) -> bool:
        return is_textbook_run(self.run)

    def frames(self, index: int) -> list[Frame]:
        step = self.run.steps[index]
        whole = self.frame(step)
        if self.reveal == "at_once" or step.kind not in HAS_RESULT:
            return [whole]
        asking = self.frame(step, veiled=True)
        parts = (
            line_by_line(self.working(step), self.words, self.run.tree.is_regression)
            if self.reveal == "by_line"
            else []
        )
        return [asking, *(replace(asking, panes=asking.panes | {"working": part}) for part in parts), whole]

    def frame(self, step: Step, veiled: bool = False) -> Frame:
        """`veiled` asks the step's question and holds its result back."""
        next_node = self.run.steps.next_node(step.index)
        if undecided := veiled and self.in_class and opens_node(step):
            step = replace(step, kind="node")
        words, tree, view = self.words, self.run.tree, self.view(step, veiled)
        bars = None if undecided else step_bars(step, words, veiled)
        # Sorting rows around a best cut, or by the winner, would give the answer away.
        multiway = step.candidate is not None and not len(step.candidate.cut_scores)
        grouped = not veiled or (step.kind == "score" and multiway)
        panes = {
            "sentence": telling(step, words, veiled),
            "rows": step_rows(step, words, grouped),
            "picture": main_picture(step, words, view, veiled),
            "working": html(without_results(step, words), words)
            if veiled
            else written(self.working(step), words),
            "bars": bars.html() if bars else "",
            "legend": legend(tree.classes),
            "tree": draw(tree, words, view),
            **code_panes(step, words, self.has_python, veiled),
        }
        return Frame(step.kind, panes, next_node, bars.figure() if bars else None)

    def view(self, step: Step, veiled: bool) -> View:
        # Beside a long working, a large tree shows only the way to the current node.
        near = self.tree_size != "small" and step.kind not in ABOUT_THE_TREE
        return replace(View.at(step, veiled), near=near, steps=self.run.steps if self.linked else None)

    def working(self, step: Step) -> list[Block]:
        if step.kind != "choose" or not step.choice or not step.choice.usable[1:]:
            return working(step, self.words)
        words, cost = self.words, self.costs.get(step.node.index)
        undo = words("options.how_to_undo", feature=words.quoted(step.choice.tied[0]))
        hint = Paragraph(words("options.how_to_choose") if cost is None else undo, "note")
        return [
            *on_choose(step, words.on(self.run.tree), self.pickable),
            *(cost or ()),
            *[hint] * self.pickable,
        ]


def opens_node(step: Step) -> bool:
    """Whether this is the first look at some rows, which may turn out to be a leaf."""
    return step.kind in ("node", "leaf") and not step.scored and step.node.weight > 0


def telling(step: Step, words: Words, veiled: bool) -> str:
    told = question(step, words) if veiled else sentence(step, words)
    place = words("steps.finished") if step.kind == "summary" else words.place(step.node)
    return heading(place, told)


def written(blocks: list[Block], words: Words) -> str:
    """The summary ends in the nested dict, which is for those who check their own code, and is folded away."""
    match blocks:
        case [*rest, Heading(title), Code() as code]:
            folded = (
                f'<details class="dict"><summary>{escape(title)}</summary>{html([code], words)}</details>'
            )
            return html(rest, words) + folded
    return html(blocks, words)


def without_results(step: Step, words: Words) -> list[Block]:
    """The counts, and the left side of the figure to be guessed."""
    blocks = [] if step.kind == "choose" or step.choice else working(step, words)
    counts: list[Block] = [each for each in blocks if isinstance(each, Grid) and step.kind != "score"]
    return counts + [
        replace(each, stages=(), result="?") for each in blocks if isinstance(each, Formula) and each.key
    ]


def line_by_line(blocks: Sequence[Block], words: Words, cuts_first: bool) -> list[str]:
    """The working up to each formula short of the result. The rest keeps its room, so that nothing moves."""

    def up_to(last: int) -> str:
        return "".join(
            # A grid of cuts has the result in it, so it waits, unless it is how the book works the step.
            f'<section class="held">{text}</section>'
            if n > last or (isinstance(blocks[n], Grid) and not cuts_first)
            else text
            for n, text in enumerate(texts)
        )

    texts = [html([each], words) for each in blocks]
    formulas = [n for n, each in enumerate(blocks) if isinstance(each, Formula)]
    opening = [formulas[0] - 1] if cuts_first and formulas and formulas[0] else []
    return [up_to(n) for n in (*opening, *formulas[:-1])]
