"""A prediction told in words, and a table of predictions judged."""

from collections.abc import Mapping, Sequence
from functools import partial
from math import sqrt

import pandas as pd

from id3.engine.features import Form
from id3.engine.prediction.evaluate import Evaluation, Trace
from id3.engine.tree import Node, Stop
from id3.explain.blocks import Block, Grid, Heading, Items, Paragraph
from id3.explain.words import Words, amount, figure, measure, out_of, percent
from id3.table.column import Column
from id3.widths import MOST_COLUMNS, shortened

MOST_LINES = 12
MOST_CLASSES = 20


def heaviest(trace: Trace) -> list[tuple[Node, float]]:
    return sorted(trace.ends, key=lambda end: -end[1])


def story(trace: Trace, case: Mapping[str, str], words: Words) -> list[Block]:
    """The answer, each question on the way, and why the last node says what it says."""
    tree = trace.visited[0].tree
    words = words.on(tree)
    verdict = Paragraph(words("predict.verdict", target=tree.target, label=trace.label), "good")
    if len(trace.ends) > 1:
        return [verdict, *shared_out(trace, words)]
    end = trace.ends[0][0]
    turns = [turn(node, case, words) for node in trace.visited[1:][-MOST_LINES:]]
    skipped = words.more("predict.skipped", end.depth - MOST_LINES)
    at_leaf = "predict.at_empty" if end.stop is Stop.EMPTY else "predict.at_leaf"
    reason = words(
        at_leaf if end.is_leaf else "predict.no_branch",
        feature=words.quoted(end.feature or ""),
        value=words.quoted(case.get(end.feature or "", "")),
        count=amount(end.voter.weight),
        counts=words.contents(end.voter),
        label=words.answer(end),
    )
    return [verdict, *skipped, Items([*turns, reason]), *tie_note(trace, words)]


def turn(node: Node, case: Mapping[str, str], words: Words) -> str:
    condition = node.condition
    assert condition
    plain = node.tree.forms[node.tree.parent[node.index]] == Form.MULTIWAY
    return words(
        "predict.turn" if plain else "predict.turn_compared",
        feature=words.quoted(condition.feature),
        value=words.quoted(case[condition.feature]),
        branch=words.branch(condition),
    )


def shared_out(trace: Trace, words: Words) -> list[Block]:
    ends = heaviest(trace)
    rows = [
        [words.place(node), percent(weight), words.contents(node) or "—"]
        for node, weight in ends[:MOST_LINES]
    ]
    shares = words.listed(f"{name} {percent(share)}" for name, share in trace.shares.items() if share)
    more = words.more("steps.more_branches", len(ends) - MOST_LINES)
    return [
        Paragraph(words("predict.gap")),
        Grid([words("predict.end"), words("steps.weight"), words("predict.training_rows")], rows),
        *more,
        Paragraph(words("predict.weighed", shares=shares or trace.label)),
        *tie_note(trace, words),
    ]


def tie_note(trace: Trace, words: Words) -> list[Block]:
    tie = words("predict.tie", tied=words.both(trace.majority), label=words.quoted(trace.label))
    return [Paragraph(tie, "note")] if len(trace.majority) > 1 else []


def report(evaluation: Evaluation, words: Words) -> list[Block]:
    words = words.on(evaluation.tree)
    return [*unseen_values(evaluation, words), *scorecard(evaluation, words)]


def unseen_values(evaluation: Evaluation, words: Words) -> list[Block]:
    """A slip in the spelling gets a prediction like any other case, so it must not pass in silence."""
    if not evaluation.unseen:
        return []
    lines = [
        words(
            "predict.unseen_in",
            feature=words.quoted(name),
            count=rows,
            values=words.listed(words.quoted(shortened(value)) for value in values),
        )
        for name, (rows, values) in list(evaluation.unseen.items())[:MOST_LINES]
    ]
    cells = sum(rows for rows, _ in evaluation.unseen.values())
    return [
        Paragraph(words("predict.unseen", count=cells), "warning"),
        Items(lines),
        *words.more("predict.more_columns", len(evaluation.unseen) - MOST_LINES),
    ]


def scorecard(evaluation: Evaluation, words: Words) -> list[Block]:
    result = evaluation.result
    if not result.rows:
        return [Paragraph(words("predict.no_truth", target=words.quoted(evaluation.tree.target)), "note")]
    unjudged = words.more("predict.unjudged", int((~evaluation.known).sum()))
    if (evaluation.weights != evaluation.known).any():
        unjudged.append(Paragraph(words("predict.counted", name=evaluation.tree.weighted_by), "note"))
    if result.is_error:
        return [*errors(evaluation, words), *unjudged]
    figures = [out_of(n, result.rows) for n in (result.amount, max(result.rows - result.amount, 0))]
    blocks: list[Block] = [
        Grid([words("predict.accuracy"), words("predict.error_rate")], [figures]),
        *unjudged,
    ]
    if strangers := evaluation.classes[len(evaluation.tree.classes) :]:
        blocks.append(Paragraph(words("predict.new_classes", names=words.both(strangers)), "warning"))
    names = [shortened(name) for name in evaluation.classes[: len(evaluation.tree.classes) + MOST_CLASSES]]
    matrix = [
        [name, *map(amount, counts)]
        for name, counts in zip(names, evaluation.confusion[: len(names)].tolist(), strict=False)
    ]
    header = [words("predict.true_by_predicted"), *names[: len(evaluation.tree.classes)]]
    return [*blocks, Heading(words("predict.confusion"), 3), Grid(header, matrix)]


def errors(evaluation: Evaluation, words: Words) -> list[Block]:
    mean, explained = evaluation.result.mean, evaluation.r_squared
    figures = [measure(mean), measure(sqrt(mean)), "—" if explained is None else figure(explained)]
    return [
        Grid([words("measured.mse"), words("measured.rmse"), "R²"], [figures]),
        Paragraph(words("measured.no_variance" if explained is None else "measured.about_r_squared"), "note"),
    ]


def answer_text(evaluation: Evaluation, answer: float) -> str:
    """One entry of `predicted` or `truth`."""
    tree = evaluation.tree
    return tree.written(answer) if tree.is_regression else shortened(evaluation.classes[int(answer)])


def case_of(evaluation: Evaluation, row: int) -> dict[str, str]:
    """One row under the tree's own feature names."""
    return {name: column.cell(row) for name, column in evaluation.asked.items()}


def case_grid(
    evaluation: Evaluation, rows: Sequence[int], numbers: Sequence[int], lit: int | None, words: Words
) -> Grid:
    """Some cases with their predictions. `numbers` is what each row of the cases is called."""
    columns, judged = list(evaluation.asked.values())[:MOST_COLUMNS], bool(len(evaluation.judged))
    written = partial(answer_text, evaluation)
    cells = [
        [
            str(numbers[row]),
            written(evaluation.predicted[row]),
            *([written(evaluation.truth[row]) if evaluation.known[row] else "?"] if judged else []),
            *(shortened(column.cell(row)) or "?" for column in columns),
        ]
        for row in rows
    ]
    header = [
        "#",
        words("predict.predicted"),
        *([words("predict.true")] if judged else []),
        *(each.name for each in columns),
    ]
    return Grid(header, cells, [n for n, row in enumerate(rows) if row == lit], picks=rows)


def with_predictions(evaluation: Evaluation, words: Words) -> list[Column]:
    """The cases, and one more column."""
    name = words("predict.predicted_column", target=evaluation.tree.target)
    while name in evaluation.cases.names:
        name += "+"
    if evaluation.tree.is_regression:  # Fifteen digits leave out the noise of binary arithmetic.
        predicted = pd.Series(evaluation.predicted).map("{:.15g}".format)
    else:
        predicted = pd.Series(
            pd.Categorical.from_codes(evaluation.predicted, pd.Index(evaluation.tree.classes))
        )
    return [*evaluation.cases.columns, Column.of(name, predicted)]
