"""The table as HTML, with some rows lit and grouped. Of a large table it shows a window."""

from collections.abc import Collection, Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from id3.arrays import Array
from id3.draw.to_html import marked, marked_counts
from id3.engine.features import Form
from id3.engine.steps import Step
from id3.explain.counted import HERE, KNOWN, UNKNOWN, of_branch, of_class
from id3.explain.words import Words, fraction
from id3.table.column import MISSING, Column
from id3.table.table import Table
from id3.widths import MOST_COLUMNS, around, shortened, text_width

MOST_ROWS = 30
MOST_GROUPS = 17
MOST_TITLES = 6  # More groups than this are told apart by a rule alone.


class Group(NamedTuple):
    title: str  # HTML
    rows: Array
    weights: Array | None = None
    notes: Sequence[str] = ()  # One more cell for each row.
    faded: bool = False
    name: str = ""  # The branch, as plain text.
    counted: str = ""  # Which fractions count these rows. See `explain/counted.py`.


def step_rows(step: Step, words: Words, grouped: bool = True) -> str:
    table, candidate = step.run.table, step.candidate if grouped else None
    offered = {table.features[place].name for place in step.node.candidates}
    used = [column.name for column in table.features if column.name not in offered]
    in_hand = candidate.feature.name if candidate else None
    return rows_html(table, step_groups(step, words, grouped), words, in_hand, used)


def step_groups(step: Step, words: Words, grouped: bool = True) -> list[Group]:
    """The node's rows, by branch if a feature is in hand, and then those of a short table that are elsewhere."""
    table, (rows, _, weights) = step.run.table, step.visits
    groups = (
        by_branch(step, words) if grouped and step.candidate else [Group("", rows, weights, counted=HERE)]
    )
    if len(table) <= MOST_ROWS and len(others := np.setdiff1d(np.arange(len(table)), rows)):
        key = "steps.other_rows" if step.node.index else "steps.untrained_rows"
        groups.append(Group(escape(words(key)), others, faded=True))
    return groups


def by_branch(step: Step, words: Words) -> list[Group]:
    candidate, (rows, _, weights) = step.candidate, step.visits
    assert candidate and step.place is not None
    if not len(candidate.branch_codes):
        return [Group("", rows, weights, counted=HERE)]
    codes = step.run.examples.codes[step.place].take(rows)
    branch_of, groups = candidate.branch_of(codes), []
    for place, branch in enumerate(candidate.first_branches(MOST_GROUPS)):
        members = np.flatnonzero(branch_of == candidate.branch_codes[place])
        if candidate.feature.form is Form.THRESHOLD:
            members[:MOST_ROWS] = sorted(members[:MOST_ROWS], key=codes.__getitem__)
        name, counted = shortened(words.branch(branch.condition)), f"{HERE} {KNOWN} {of_branch(place)}"
        held = (
            marked_counts(branch.counts)
            if branch.mean is None
            else f"c = {step.run.tree.written(branch.mean)}"
        )
        title = f"<b>{escape(name)}</b> <span class='counts'>{held}</span>"
        title = title if len(candidate.branch_codes) <= MOST_TITLES or len(rows) > MOST_ROWS else ""
        groups.append(Group(title, rows[members], weights[members], name=name, counted=counted))
    if (more := len(candidate.branch_codes) - MOST_GROUPS) > 0:
        groups.append(Group(escape(words("steps.more_branches", count=more)), rows[:0], name="…"))
    if len(gaps := np.flatnonzero(branch_of == MISSING)):
        name, counted = words("steps.missing"), f"{HERE} {UNKNOWN}"
        groups.append(Group(f"<b>{escape(name)}</b>", rows[gaps], weights[gaps], name=name, counted=counted))
    return groups


def window(table: Table, in_hand: str | None) -> Sequence[Column]:
    """The features, or of very many those around the one in hand."""
    middle = next((place for place, column in enumerate(table.features) if column.name == in_hand), 0)
    return [table.features[place] for place in around(middle, len(table.features), MOST_COLUMNS)]


def table_length(table: Table) -> str:
    """A short table has room for larger type, and a long one needs all the height that it can get."""
    if len(table) <= 15 and len(table.features) + bool(table.weight_column) <= 4:
        return "short"
    return "long" if len(table) > 20 else "medium"


def table_width(table: Table) -> float:
    """About how many ems the table needs. It is the same at every step, so that nothing beside it moves."""
    columns = [*window(table, None), table.labels, *filter(None, [table.weight_column])]
    texts = ([column.name, *column.texts[:MOST_GROUPS]] for column in columns)
    return 3.6 + sum(0.65 + max(text_width(shortened(text)) for text in each) for each in texts)


def weight_text(table: Table, row: int, weight: float | None) -> str:
    """A row's count as it was typed, unless gaps have left only a part of it here."""
    if table.weight_column is not None and weight in (None, table.weights[row]):
        return table.weight_column.cell(row)
    return "" if weight is None else fraction(weight)


def rows_html(
    table: Table,
    groups: Sequence[Group],
    words: Words,
    in_hand: str | None = None,
    used: Collection[str] = (),
    notes: str = "",
) -> str:
    features, labels = window(table, in_hand), table.labels
    looks = {column.name: "other used" if column.name in used else "other" for column in features}
    styles = [f' class="{"in-hand" if name == in_hand else look}"' for name, look in looks.items()]
    counts = table.weight_column
    weighted = counts is not None or any(
        group.weights is not None and (group.weights != 1).any() for group in groups
    )
    extras = ([shortened(counts.name) if counts else words("steps.weight")] if weighted else []) + (
        [notes] if notes else []
    )
    span = len(features) + len(extras) + 2
    room = MOST_ROWS if sum(len(group.rows) for group in groups) <= MOST_ROWS else max(1, 16 // len(groups))

    def text(cell: str) -> str:
        return escape(shortened(cell))

    header = "".join(
        f"<th{style}>{text(column.name)}</th>" for column, style in zip(features, styles, strict=True)
    )
    header += "".join(f"<th>{escape(extra)}</th>" for extra in extras)
    lines = [f'<table class="rows"><thead><tr><th>#</th>{header}<th>{text(table.target)}</th></tr></thead>']
    for group in groups:
        lines.append('<tbody class="faded">' if group.faded else "<tbody>")
        if group.title:
            lines.append(f'<tr class="group"><td colspan="{span}"><span>{group.title}</span></td></tr>')
        for n, row in enumerate(group.rows[:room].tolist()):
            cells = [
                f"<td{style}>{text(column.cell(row)) or '?'}</td>"
                for column, style in zip(features, styles, strict=True)
            ]
            if weighted:
                cells.append(
                    f"<td>{text(weight_text(table, row, None if group.weights is None else group.weights[n]))}</td>"
                )
            if notes:
                cells.append(f"<td>{escape(group.notes[n])}</td>")
            code = labels.codes[row]
            label = "?" if code == MISSING else marked(code, shortened(labels.values[code]))
            label = text(labels.cell(row)) or "?" if table.is_regression else label
            counted = f' data-in="{group.counted} {of_class(code)}"' if group.counted else ""
            lines.append(f"<tr{counted}><td>{row + 1}</td>{''.join(cells)}<td>{label}</td></tr>")
        if (more := len(group.rows) - room) > 0:
            left = escape(words("steps.more_rows", count=more))
            lines.append(f'<tr class="more"><td colspan="{span}"><span>{left}</span></td></tr>')
        lines.append("</tbody>")
    return "".join(lines) + "</table>"
