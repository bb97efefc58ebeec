"""The worked solution as it is written down: in full, in short, or with blanks to fill in."""

from dataclasses import replace
from typing import Literal, get_args

from id3.engine.run import Run
from id3.engine.steps import Step
from id3.explain.blanks import to_fill_in
from id3.explain.blocks import Block, Grid, Heading, Paragraph, Picture
from id3.explain.caveats import caveats
from id3.explain.criteria import wording
from id3.explain.model_answer import in_full, in_short
from id3.explain.pruning import pruning_section
from id3.explain.weakest_link import weakest_link_section
from id3.explain.words import Words, amount
from id3.explain.working import on_summary
from id3.table.table import Table

Length = Literal["full", "short", "blanks"]
LENGTHS: tuple[Length, ...] = get_args(Length)
# Nobody reads on beyond these, and the file would take minutes to make. The text says where it stops.
MOST_STEPS = 600
MOST_ROWS = 200
MOST_RULES = 500


def table_grid(table: Table) -> Grid:
    rows = range(min(len(table), MOST_ROWS))
    cells = [[str(row + 1), *(column.cell(row) for column in table.columns)] for row in rows]
    return Grid(["#", *table.names], cells)


def as_grown(run: Run) -> Run:
    """By hand, one grows the whole tree first and prunes it afterwards. Pre-pruning never grows the rest."""
    return replace(run, tree=run.full_tree) if run.options.pruning in ("post", "loss") else run


def solution(run: Run, words: Words, length: Length = "full") -> list[Block]:
    grown, words = as_grown(run), words.on(run.tree)
    steps = grown.steps
    shown = steps[: len(steps) - 1 if len(steps) <= MOST_STEPS else steps.next_node(MOST_STEPS)]
    more = words.more("steps.more_steps", len(steps) - 1 - len(shown))
    if length == "blanks":
        drawing: list[Block] = [Heading(words("written.draw")), Paragraph("", "space")]
        return [*problem(run, words, length), *to_fill_in(splitting(shown), words), *more, *drawing]
    if length == "short":
        working = [block for node in splitting(shown) for block in in_short(grown, node[0].node, words)]
    else:
        working = [block for step in shown for block in in_full(step, words)]
    unpruned: list[Block] = [Heading(words("prune.unpruned")), Picture(grown.tree)]
    ending = on_summary(run.steps[-1], words, MOST_RULES)
    return [
        *problem(run, words, length),
        *working,
        *more,
        *(unpruned if grown is not run else []),
        *pruning_working(run, words),
        Heading(words("steps.finished")),
        Picture(run.tree),
        *(ending if length == "full" else ending[:1]),
    ]


def pruning_working(run: Run, words: Words) -> list[Block]:
    by_loss = weakest_link_section(run, words) if run.options.pruning == "loss" else []
    return [*pruning_section(run, words), *by_loss]


def splitting(steps: list[Step]) -> list[list[Step]]:
    """The steps of each node that splits, or of a root that does not."""
    nodes: dict[int, list[Step]] = {}
    for step in steps:
        if not step.node.is_leaf or not step.node.index:
            nodes.setdefault(step.node.index, []).append(step)
    return list(nodes.values())


def problem(run: Run, words: Words, length: Length) -> list[Block]:
    table, score = run.table, wording(run.options).terms(words)["score"]
    count = amount(table.training_weight if table.counted else len(table.training_rows))
    opening: list[Block] = [
        Heading(words("steps.solution", target=table.target), 1),
        Paragraph(words("steps.method", score=score, count=count)),
    ]
    if length == "blanks":
        opening = [
            Heading(words("written.exercise", target=table.target), 1),
            Paragraph(words("written.name_line")),
            Paragraph(words("written.fill_in", score=score, count=count)),
        ]
    notes = [Paragraph(caveat, "note") for caveat in caveats(table, words)]
    return [*opening, table_grid(table), *words.more("steps.more_rows", len(table) - MOST_ROWS), *notes]
