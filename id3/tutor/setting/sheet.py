"""A problem as it is printed, and its worked key. Homework and exams share these."""

from collections.abc import Sequence

from id3.engine.run import Run
from id3.explain.blocks import Block, Grid, Heading, Items, Paragraph, Picture
from id3.explain.criteria import wording
from id3.explain.model_answer import in_full, in_short
from id3.explain.pruning import pruning_section
from id3.explain.solution import table_grid
from id3.explain.words import Words
from id3.tutor.setting.task import Item, Task


def item_title(item: Item, task: Task, words: Words) -> str:
    if not item.node:
        return words("homework.item_unpruned")
    terms = wording(task.options).terms(words)
    score = words("homework.short_gain") if task.options.criterion == "gain" else terms["score"]
    return words(f"homework.item_{item.asks}", feature=item.feature, impurity=terms["impurity"], score=score)


def full_title(item: Item, task: Task, words: Words) -> str:
    return f"{words('homework.node', number=item.node)} " * bool(item.node) + item_title(item, task, words)


def problem(run: Run, task: Task, words: Words) -> list[Block]:
    """The table and what to do with it. Nothing here is an answer."""
    table, grid = run.table, table_grid(run.table)
    if task.topic != "pruning":
        terms = wording(task.options).terms(words)
        tasks = [words(f"homework.task_{task.topic}", target=table.target, **terms)]
        tasks.append(
            words("homework.task_nodes", count=task.depth) if task.depth > 1 else words("homework.task_root")
        )
        return [grid, Items([*tasks, words("homework.task_digits")])]
    uses = (
        words("homework.validates" if row in table.held_out else "homework.trains")
        for row in range(len(table))
    )
    rows = [[*row, use] for row, use in zip(grid.rows, uses, strict=True)]
    nodes = [
        [
            words("homework.node", number=number),
            words.place(node),
            node.label if node.majority[1:] else words("homework.majority"),
        ]
        for number, node in enumerate(task.nodes(run), 1)
    ]
    return [
        Grid([*grid.header, words("homework.use")], rows, table.held_out),
        Paragraph(words("homework.task_pruning")),
        Picture(run.full_tree),
        Grid([words("homework.order"), words("homework.place"), words("homework.as_leaf")], nodes),
        Paragraph(words("homework.task_verdicts")),
    ]


def answer_grid(items: Sequence[Item], answers: Sequence[str], task: Task, words: Words) -> Grid:
    """A column for each node, with each item's number beside its answer."""
    cells = {item: f"Q{n}\u2003{text}" for n, (item, text) in enumerate(zip(items, answers, strict=True), 1)}
    if task.topic == "pruning":
        return Grid(
            ["", words("homework.answer")], [[full_title(item, task, words), cells[item]] for item in items]
        )
    nodes = range(1, task.depth + 1)
    rows = [
        [item_title(item, task, words), *(cells.get(item._replace(node=node), "—") for node in nodes)]
        for item in items
        if item.node == task.depth
    ]
    return Grid(["", *(words("homework.node", number=node) for node in nodes)], rows)


def worked(run: Run, task: Task, words: Words, short: bool = False) -> list[Block]:
    if task.topic == "pruning":
        numbers = (words("homework.node", number=n) for n in range(1, len(run.trials) + 1))
        blocks = [
            Heading(f"{name} {each.text}", 3)
            if isinstance(each, Heading) and (name := next(numbers, ""))
            else each
            for each in pruning_section(run, words)[1:-1]
        ]
        return [*blocks, Picture(run.tree)]
    nodes = task.nodes(run)
    if short and task.topic != "cut":
        working = [block for node in nodes for block in in_short(run, node, words)]
    else:
        working = [
            block
            for node in nodes
            for step in run.steps.at_node(node.index)
            for block in in_full(step, words)
        ]
    return [*working, Picture(run.tree)]
