"""A step or a node as a model answer writes it: a plain statement, and then the working."""

from dataclasses import replace

from id3.engine.features import Form
from id3.engine.run import Run
from id3.engine.steps import Step
from id3.engine.tree import Node, Stop
from id3.explain.blocks import Block, Formula, Grid, Heading, Paragraph
from id3.explain.criteria import wording
from id3.explain.notation import NOTATIONS
from id3.explain.sentences import sentence, terms
from id3.explain.words import Words, amount
from id3.explain.working import MOST_LINES, on_choose, working

MOST_NUMBERED = 30  # Of a node's rows.
MOST_SUBSETS = 6


def statement(step: Step, words: Words) -> str:
    """The stage's sentence talks a class through the step. Where that is already plain, it serves here too."""
    node, candidate, measured = step.node, step.candidate, step.run.tree.is_regression
    count, feature = amount(node.weight), words.quoted(candidate.feature.name) if candidate else ""
    if step.kind == "node":
        table = step.run.table
        weighed = not node.index and table.weight_column and table.counted is None
        rows, key = NOTATIONS[words.notation].rows, "written.rows_measured" if measured else "written.rows"
        opening = words("steps.by_weight", rows=len(table.training_rows)) if weighed else ""
        return opening + words(key, rows=rows, count=count, counts=words.counts(node.counts))
    if step.kind == "score" and candidate and candidate.separates:
        if candidate.feature.form is Form.MULTIWAY:
            by_entropy = "conditional" in wording(step.run.options).lines
            key = "written.by_entropy" if by_entropy else "written.multiway"
            return words(key, feature=feature, score=terms(step, words)["score"])
        key = "written.threshold" if candidate.feature.form is Form.THRESHOLD else "written.binary"
        cut = words.condition(step.cut_at(candidate.best_cut))
        return words(key, feature=feature, count=len(candidate.cut_scores), cut=cut)
    if step.kind == "split":
        return words("written.split", feature=feature, count=len(node.child_indexes))
    if step.kind == "leaf" and node.stop is Stop.PURE:
        return words(
            "written.pure_measured" if measured else "written.pure", count=count, label=words.answer(node)
        )
    return sentence(step, words)


def heading(step: Step, words: Words) -> list[Block]:
    blocks: list[Block] = [Heading(words.place(step.node))]
    if step.node.index and 0 < len(step.visits.row) <= MOST_NUMBERED:
        numbers = ", ".join(str(row + 1) for row in step.rows)
        blocks.append(Paragraph(words("steps.row_numbers", rows=numbers), "note"))
    return blocks


def stated(step: Step, words: Words) -> list[Block]:
    lines = working(step, words)
    if step.kind == "leaf" and step.node.stop is Stop.PURE:
        lines = []
    elif step.kind in ("node", "leaf"):
        # The statement gives the class counts, and only the first step needs the note on what impurity is.
        left_out = (Grid, Paragraph) if step.index else (Grid,)
        lines = [line for line in lines if not isinstance(line, left_out)]
    said = Paragraph(statement(step, words))
    return [*lines, said] if step.kind == "choose" else [said, *lines]


def in_full(step: Step, words: Words) -> list[Block]:
    opens = step.index == step.run.steps.of_node(step.node.index).start
    return [*(heading(step, words) if opens else []), *stated(step, words)]


def in_short(run: Run, node: Node, words: Words, example: bool = True) -> list[Block]:
    """A node's scores as one table. At the root the winner is worked in full, as the `example` for the others."""
    steps = run.steps.at_node(node.index)
    opening = [*heading(steps[0], words), *without_notes(stated(steps[0], words))]
    if node.is_leaf:
        return opening + (stated(steps[-1], words) if steps[1:] else [])
    *scoring, choosing, _ = steps[1:]
    winner = next(step for step in scoring if step.place == choosing.place)
    worked = without_notes(stated(winner, words)) if example and not node.index else []
    conclusion = Paragraph(statement(choosing, words))
    return [*opening, *worked, *scores(steps, words), conclusion, *leaves_of(node, words)]


def without_notes(blocks: list[Block]) -> list[Block]:
    return [
        each
        for each in blocks
        if isinstance(each, Formula) or (isinstance(each, Paragraph) and not each.tone)
    ]


def scores(steps: list[Step], words: Words) -> list[Block]:
    """The table of the step that chooses, with what each feature's score was worked out from."""
    (grid, *rest), tree = on_choose(steps[-2], words), steps[0].run.tree
    assert isinstance(grid, Grid)
    scoring = {tree.features[step.place or 0].name: step for step in steps if step.kind == "score"}
    classes = ", ".join(tree.classes[:MOST_SUBSETS])
    title = (
        words("written.subsets_measured") if tree.is_regression else words("written.subsets", classes=classes)
    )
    rows = [[name, subsets(scoring[name], words), *cells] for name, *cells in grid.rows]
    return [replace(grid, header=[grid.header[0], title, *grid.header[1:]], rows=rows), *rest]


def subsets(step: Step, words: Words) -> str:
    assert step.candidate
    texts = []
    for branch in step.candidate.first_branches(MOST_SUBSETS):
        counts = ", ".join(amount(count) for count in list(branch.counts.values())[:MOST_SUBSETS])
        held = counts if branch.mean is None else step.run.tree.written(branch.mean)
        texts.append(f"{words.branch(branch.condition)} ({held})".replace(" ", "\u00a0"))
    return " ".join(texts) + " …" * (len(step.candidate.branch_codes) > MOST_SUBSETS)


def leaves_of(node: Node, words: Words) -> list[Block]:
    children = (Node(node.tree, index) for index in node.child_indexes[:MOST_LINES])
    leaves = [
        words("written.leaf", branch=words.condition(child.condition), label=child.label)
        for child in children
        if child.is_leaf and child.condition
    ]
    said = (
        [Paragraph(words("written.leaves", leaves=words("written.between").join(leaves)))] if leaves else []
    )
    return [*said, *words.more("steps.more_branches", len(node.child_indexes) - MOST_LINES)]
