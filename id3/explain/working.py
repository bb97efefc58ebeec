"""A step's working, line by line, as a student would write it."""

from collections.abc import Callable

import numpy as np

from id3.engine.features import Form
from id3.engine.measures import TIE
from id3.engine.steps import Choice, Step
from id3.engine.tree import Node, Stop
from id3.explain import regression
from id3.explain.blocks import Block, Code, Formula, Grid, Heading, Items, Name, Paragraph
from id3.explain.by_hand import adds_up, checked, printed
from id3.explain.criteria import wording
from id3.explain.formulas import Formulas
from id3.explain.results import in_full
from id3.explain.rules import dict_text, rules
from id3.explain.sentences import terms, told_apart
from id3.explain.sums import MOST_TERMS
from id3.explain.words import Words, amount, figure, fraction
from id3.widths import around

MOST_LINES = 20  # Of a list or grid on screen. Exports carry the rest.


def working(step: Step, words: Words) -> list[Block]:
    work: dict[str, Callable[[Step, Words], list[Block]]] = {
        "node": on_node,
        "score": on_score,
        "choose": on_choose,
        "split": on_split,
        "leaf": on_leaf,
    }
    return work.get(step.kind, on_summary)(step, words.on(step.run.tree))


def class_grid(node: Node, words: Words) -> Grid:
    rows = [
        [name, amount(count), f"{amount(count)} / {amount(node.weight)}"]
        for name, count in node.counts.items()
        if count or len(node.counts) <= 3
    ]
    return Grid([node.tree.target, words("steps.rows"), words("steps.share")], rows)


def node_facts(node: Node, words: Words) -> list[Block]:
    return [Paragraph(words.contents(node)) if node.tree.is_regression else class_grid(node, words)]


def on_node(step: Step, words: Words) -> list[Block]:
    if step.run.tree.is_regression:
        return regression.on_node(step, words)
    formulas = Formulas(step, words)
    meaning = words(f"steps.about_{formulas.wording.impurity.name}", rows=formulas.book.rows)
    return [class_grid(step.node, words), formulas.node_impurity(), Paragraph(meaning, "note")]


def on_score(step: Step, words: Words) -> list[Block]:
    formulas = Formulas(step, words)
    candidate = formulas.candidate
    if not len(candidate.branch_codes):
        return [Paragraph(words("steps.nothing_to_cut"), "note")]
    lines: list[Block] = [*cuts_tried(step, words)]
    if step.run.tree.is_regression:
        return [*lines, *regression.branch_lines(step, words), *book_notes(formulas)]
    if step.has_gaps:
        lines += [Paragraph(words("steps.about_gaps", rows=formulas.known), "note")]
        lines += [formulas.known_share(), formulas.known_impurity()]
    shown = formulas.branch_runs()[:MOST_TERMS]
    lines += map(formulas.run_impurity, shown)
    lines += words.more("steps.more_branches", len(candidate.branch_codes) - shown[-1].stop)
    return [*lines, *formulas.lines(), *last_digit_notes(formulas)]


def cuts_tried(step: Step, words: Words) -> list[Block]:
    """Every cut of a two-way feature with its score; of very many, those around the best."""
    candidate = step.candidate
    assert candidate
    scores, best = candidate.cut_scores, candidate.best_cut
    if len(scores) < 2 or (candidate.feature.form is Form.BINARY and len(scores) == 2):
        return []
    numeric, run = candidate.feature.form is Form.THRESHOLD, step.run
    blocks = regression.table_of_cuts(step, words) if run.tree.is_regression else list_of_cuts(step, words)
    if len(tied := np.flatnonzero(abs(scores - scores[best]) <= TIE * step.unit)) > 1:
        cuts = words.listed(step.cut_at(cut).value for cut in tied[:MOST_TERMS])
        blocks.append(
            Paragraph(words("steps.threshold_tie" if numeric else "steps.value_tie", cuts=cuts), "note")
        )
    return blocks


def list_of_cuts(step: Step, words: Words) -> list[Block]:
    candidate = step.candidate
    assert candidate
    scores, best = candidate.cut_scores, candidate.best_cut
    shown = around(best, len(scores), MOST_LINES)
    score = words(f"steps.{wording(step.run.options).cut_score}")
    rows = [[words.condition(step.cut_at(cut)), figure(scores[cut])] for cut in shown]
    title = words("steps.all_cuts" if len(shown) == len(scores) else "steps.near_cuts", count=len(shown))
    folded = title if candidate.feature.form is Form.THRESHOLD else ""
    return [Grid([words("steps.cut"), score], rows, [best - shown.start], folded)]


def book_notes(formulas: Formulas) -> list[Block]:
    """Where the table's own book prints another figure."""
    step, words, candidate = formulas.step, formulas.words, formulas.candidate
    options = step.run.options
    return [
        Paragraph(words(f"steps.book_{note.why}", printed=note.printed, exact=note.exact), "note")
        for note in words.printed
        if note.feature == candidate.feature.name
        and options.criterion in note.criteria
        and note.binary == (candidate.feature.form is Form.BINARY)
        and note.at == tuple(f"{each.feature}={each.value}" for each in step.node.conditions)
    ]


def last_digit_notes(formulas: Formulas) -> list[Block]:
    """Why the book, or a learner with a calculator, gets another last digit."""
    notes, words = book_notes(formulas), formulas.words
    by_hand, exact = formulas.difference_by_hand, formulas.candidate.known_gain
    if notes or formulas.wording.lines[-1] != "gain" or adds_up(by_hand, exact):
        return notes
    return [Paragraph(words("steps.rounding", by_hand=figure(by_hand), exact=figure(exact, 5)), "note")]


def remark(name: str, choice: Choice, words: Words) -> str:
    if name == choice.feature:
        return words("steps.mark_chosen")
    if name in choice.tied:
        return words("steps.mark_tied" if len(choice.tied) > 1 else "steps.mark_best")
    if name not in choice.usable:
        return words("steps.mark_unusable")
    return "" if name in choice.shortlist else words("steps.mark_below")


def on_choose(step: Step, words: Words, pickable: bool = False) -> list[Block]:
    choice, scores = step.choice, step.node.scores
    assert choice
    ratio = wording(step.run.options).is_ratio
    written = told_apart(step)
    ranked = sorted(scores, key=lambda name: (name != choice.feature, -choice.merits[name]))
    names = [name for name in scores if name in ranked[:MOST_LINES]]
    rows = [
        [
            name,
            *([figure(choice.gains[name])] if ratio else []),
            "—" if ratio and name not in choice.usable else written(scores[name]),
            remark(name, choice, words),
        ]
        for name in names
    ]
    header = [
        words("steps.feature"),
        *([words("steps.gain")] if ratio else []),
        terms(step, words)["score"],
        words("steps.remark"),
    ]
    places = {feature.name: place for place, feature in enumerate(step.run.tree.features)}
    picks = [places[name] for name in names if pickable]
    blocks: list[Block] = [
        Grid(header, rows, [names.index(choice.feature)] if choice.feature else [], picks=picks)
    ]
    if ratio and step.run.options.average_filter and len(choice.usable) > 1:
        blocks.append(average_gain(choice, words))
    return blocks


def average_gain(choice: Choice, words: Words) -> Formula:
    gains = [printed(choice.gains[name]) for name in choice.usable]
    shown = [*map(figure, gains)] if len(gains) <= MOST_TERMS else [*map(figure, gains[:3]), "…"]
    terms = [f"({shown[0]}", *(f"+ {gain}" for gain in shown[1:-1]), f"+ {shown[-1]}) ÷ {len(gains)}"]
    mean = checked(terms, sum(gains) / len(gains), choice.average_gain)
    return Formula(Name(words("steps.average_gain")), [mean], figure(choice.average_gain))


def held(node: Node, words: Words) -> str:
    if not node.weight:
        return "—"
    return node.label if node.tree.is_regression else words.counts(node.counts)


def on_split(step: Step, words: Words) -> list[Block]:
    formulas, node = Formulas(step, words), step.node
    children = [Node(node.tree, index) for index in node.child_indexes[:MOST_LINES]]
    rows = [
        [
            words.condition(child.condition),
            (amount if step.run.table.weight_column else fraction)(child.weight),
            held(child, words),
        ]
        for child in children
        if child.condition
    ]
    blocks: list[Block] = [
        Grid([words("steps.branch"), words("steps.rows"), words("steps.held", target=node.tree.target)], rows)
    ]
    blocks += words.more("steps.more_branches", len(node.child_indexes) - MOST_LINES)
    if step.has_gaps:
        blocks.append(Paragraph(words("steps.shared_out"), "note"))
        blocks += map(formulas.share_of_gaps, range(len(formulas.candidate.branch_codes))[:MOST_TERMS])
    return blocks


def on_leaf(step: Step, words: Words) -> list[Block]:
    node = step.node
    if node.stop is Stop.EMPTY:
        return [Paragraph(words("steps.parents_rows"), "note"), *node_facts(node.voter, words)]
    if step.choice and node.stop is Stop.MIN_GAIN:
        return on_choose(step, words)
    if node.tree.is_regression:
        return regression.on_node(step, words)
    return [class_grid(node, words), Formulas(step, words).node_impurity()]


def on_summary(step: Step, words: Words, most: int = MOST_LINES) -> list[Block]:
    run, tree, words = step.run, step.run.tree, words.on(step.run.tree)
    header = [words("steps.leaves"), words("steps.depth"), words("steps.training_accuracy")]
    blocks: list[Block] = [
        Grid(header, [[str(tree.leaf_count), str(tree.depth), in_full(run.training)]]),
        Heading(words("steps.rules"), 3),
        Items(rules(tree, words, most)),
    ]
    if tree.leaf_count > most:
        return [*blocks, Paragraph(words("steps.more_rules", count=tree.leaf_count - most), "note")]
    return [*blocks, Heading(words("steps.nested_dict"), 3), Code(dict_text(tree))]
