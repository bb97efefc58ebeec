"""The working with its results left out, for a student to fill in."""

import re
from collections.abc import Sequence
from dataclasses import replace

from id3.engine.features import Form
from id3.engine.steps import Step
from id3.explain.blocks import Block, Formula, Grid, Heading, Math, Over, Paragraph, Stage
from id3.explain.model_answer import scores, statement
from id3.explain.words import Words
from id3.explain.working import MOST_LINES, working

BLANK = "______"
FIGURE = re.compile(r"[0-9]+(?:\.[0-9]+)?(?:e[+-][0-9]+)?")


def to_fill_in(nodes: Sequence[list[Step]], words: Words) -> list[Block]:
    """The root's lines are set out. Lower down there is only a table, since counts would give earlier answers away."""
    numbers = {steps[0].node.index: number for number, steps in enumerate(nodes, 1)}
    blocks: list[Block] = []
    for steps in nodes:
        node = steps[0].node
        blocks.append(Heading(words("written.node", number=numbers[node.index])))
        if node.parent:
            blocks.append(Paragraph(words("written.which_branch", number=numbers[node.parent.index])))
            blocks += [
                replace(line, stages=(), result=BLANK, key=False) for line in formulas(steps[0], words)
            ]
        else:
            blocks += lines_with_blanks(steps, words)
        if not node.is_leaf:
            blocks += [empty_scores(steps, words), Paragraph(words("written.which_feature"))]
    return blocks


def formulas(step: Step, words: Words) -> list[Formula]:
    return [line for line in working(step, words) if isinstance(line, Formula)]


def lines_with_blanks(steps: list[Step], words: Words) -> list[Block]:
    """The best cut of a two-way feature is itself an answer, so its lines are not set out."""
    blocks: list[Block] = []
    results: set[str] = set()
    for step in steps:
        multiway = step.kind == "score" and step.candidate and step.candidate.feature.form is Form.MULTIWAY
        if step.kind == "node" or multiway:
            blocks.append(Paragraph(statement(step, words)))
            for line in formulas(step, words):
                # With gaps, a line passes through a figure that is no line's result.
                stages = line.stages[:1] if step.has_gaps else line.stages
                blocks.append(Formula(line.left, [blanked(each, results) for each in stages], BLANK))
                results.add(line.result)
    return blocks


def blanked(part: Math, results: set[str]) -> Math:
    """A line uses the results of earlier lines, which the student has yet to find."""
    match part:
        case str(text):
            return FIGURE.sub(lambda found: BLANK if found[0] in results else found[0], text)
        case Stage(terms):
            return Stage([blanked(term, results) for term in terms])
        case Over(top, bottom) if not part.part:
            return Over(blanked(top, results), blanked(bottom, results))
        case list() | tuple():
            return [blanked(each, results) for each in part]
    return part


def empty_scores(steps: list[Step], words: Words) -> Grid:
    """Below the root every feature is listed, since one that was left out would be the answer above."""
    grid = scores(steps, words)[0]
    assert isinstance(grid, Grid)
    header, names = grid.header[:-1], [feature.name for feature in steps[0].run.tree.features][:MOST_LINES]
    return Grid(header, [[name, *[""] * len(header[1:])] for name in names])
