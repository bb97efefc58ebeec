"""Which slides a run has: one for each step, or one for each node that splits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from id3.draw.charts import step_bars
from id3.draw.parts import parts
from id3.draw.rows import table_width
from id3.draw.tree import FONT, Drawing, View
from id3.engine.run import Run
from id3.engine.steps import Step
from id3.engine.tree import Tree
from id3.explain.blocks import Block, Heading, Paragraph, Picture
from id3.explain.criteria import wording
from id3.explain.model_answer import in_short, stated
from id3.explain.sentences import sentence
from id3.explain.solution import Length, as_grown, pruning_working, splitting
from id3.explain.words import Words
from id3.explain.working import on_summary
from id3.export.slides.panes import add_bars, add_rows, add_tree, bars_height
from id3.writing.office.shapes import scale_for
from id3.writing.office.slide import Slide
from id3.writing.office.to_slides import BODY, columns, presentation
from id3.writing.office.units import Area

MOST_SLIDES = 70  # Of growing. Every book's table fits, and nobody presents more.
MOST_PARTS = 6  # Of a large tree.
GUTTER, TREE_WIDTH = 14, 230
LEGIBLE = 9.5  # In points.


def slide_deck(run: Run, words: Words, length: Length = "full") -> bytes:
    words = words.on(run.tree)
    slides = [*growing(as_grown(run), words, length), *pruning(run, words), *ending(run, words)]
    return presentation(slides, words("steps.solution", target=run.tree.target))


def growing(run: Run, words: Words, length: Length) -> Iterator[Slide]:
    """A long run stops at the end of a node."""
    steps = run.steps
    most = MOST_SLIDES if length == "full" else 5 * MOST_SLIDES
    shown = steps[
        : len(steps) - 1 if len(steps) <= most else steps.of_node(steps[most].node.index).start or most
    ]
    more = words.more("steps.more_steps", len(steps) - 1 - len(shown))
    if length == "full":
        for step in shown:
            yield from staged(
                step, title(step, words), stated(step, words) + more * (step is shown[-1]), words
            )
        return
    nodes = [steps.at_node(each[0].node.index) for each in splitting(shown)]
    for node in nodes:
        working = [
            each
            for each in in_short(run, node[0].node, words, example=False)
            if not isinstance(each, Heading)
        ]
        said = "\n".join(sentence(step, words) for step in node)
        yield from staged(
            node[-1], words.place(node[0].node, 4), working + more * (node is nodes[-1]), words, said
        )


def title(step: Step, words: Words) -> str:
    feature = words.quoted(step.candidate.feature.name) if step.candidate else ""
    terms = wording(step.run.options).terms(words)
    doing = words(f"export.slide_{step.kind}", feature=feature, **terms)
    return words("export.slide_title", place=words.place(step.node, 4), doing=doing)


def staged(
    step: Step, heading: str, working: Sequence[Block], words: Words, notes: str = ""
) -> Iterator[Slide]:
    rows = BODY._replace(width=min(max(13 * table_width(step.run.table), 130), 310))
    right = Area(BODY.x + BODY.width - TREE_WIDTH, BODY.y, TREE_WIDTH, BODY.height)
    middle = Area(
        rows.x + rows.width + GUTTER, BODY.y, BODY.width - rows.width - TREE_WIDTH - 2 * GUTTER, BODY.height
    )
    bars = step_bars(step, words)
    tree = right._replace(height=right.height - bars_height(bars) - 6)
    drawing = legible(step, words, tree)
    for column in columns(working, middle):
        slide = Slide(heading, notes or sentence(step, words), words.language)
        add_rows(slide, step, words, rows)
        column(slide)
        add_tree(slide, drawing, tree)
        if bars:
            add_bars(slide, bars, right._replace(y=tree.y + tree.height + 6))
        yield slide


def legible(step: Step, words: Words, area: Area) -> Drawing:
    """The tree so far, or where that would be too small to read, the way to the current node."""
    whole = Drawing(step.run.tree, words, view := View.at(step))
    if FONT * scale_for(whole, area.width, area.height - 20, FONT) >= LEGIBLE:
        return whole
    return Drawing(step.run.tree, words, replace(view, near=True))


def whole_tree(tree: Tree, heading: str, notes: str, words: Words) -> Iterator[Slide]:
    for n, part in enumerate(islice(parts(tree, words, widest=1400, tallest=700), MOST_PARTS)):
        drawing = Drawing(tree, words, View(), shown=part)
        continued = words("stage.continued", place=words.place(drawing.nodes[0], 4))
        slide = Slide(continued if n else heading, notes, words.language)
        add_tree(slide, drawing, BODY)
        yield slide


def plain(heading: str, document: Sequence[Block], words: Words) -> Iterator[Slide]:
    notes = "\n".join(each.text for each in document if isinstance(each, Paragraph))
    for column in columns(document, BODY):
        column(slide := Slide(heading, notes, words.language))
        yield slide


def pruning(run: Run, words: Words) -> Iterator[Slide]:
    """Each heading of the written solution's pruning starts a slide."""
    if run.options.pruning in ("post", "loss"):
        yield from whole_tree(run.full_tree, words("prune.unpruned"), "", words)
    sections: list[tuple[str, list[Block]]] = []
    for each in pruning_working(run, words):
        if isinstance(each, Heading):
            sections.append((each.text, []))
        elif not isinstance(each, Picture):
            sections[-1][1].append(each)
    for heading, document in sections:
        yield from plain(heading, document, words)


def ending(run: Run, words: Words) -> Iterator[Slide]:
    last = run.steps[-1]
    yield from whole_tree(run.tree, words("steps.finished"), sentence(last, words), words)
    figures, _, rules, *rest = on_summary(last, words)
    yield from plain(
        words("steps.rules"), [rules, *(each for each in rest if isinstance(each, Paragraph)), figures], words
    )
