"""The working of a regression tree: means, squared errors, and 李航's table of cuts."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from id3.arrays import Array
from id3.engine.features import Form, number_text
from id3.engine.steps import Step
from id3.explain.blocks import Block, Formula, Grid, Math, Paragraph, Stage
from id3.explain.formulas import Formulas
from id3.explain.notation import below
from id3.explain.sums import MOST_TERMS, signed
from id3.explain.words import Words, amount, measure
from id3.table.column import MISSING
from id3.widths import around, shortened, text_width

MOST_NUMBERS = 5  # A longer sum shows its first few terms and its last.
MOST_CUTS, WIDTH = 9, 38  # As many as fit into so many ems.


def in_a_sum(text: str) -> str:
    return f"(−{text[1:]})" if text.startswith("-") else text


def places_shown(count: int, most: int) -> Sequence[int | None]:
    """None stands for the dots.

    >>> places_shown(10, most=4)
    [0, 1, None, 9]
    """
    return range(count) if count <= most else [*range(most - 2), None, count - 1]


def times(weight: float) -> str:
    return "" if weight == 1 else f"{amount(weight)} × "


class SquaredErrors(Formulas):
    """The same lines as for classes, but written from the rows' own numbers."""

    @cached_property
    def branch_of(self) -> Array:
        """For each of the node's rows."""
        return self.candidate.branch_of(self.step.run.examples.codes[self.step.place, self.step.visits.row])

    def numbers(self, among: Array | slice) -> tuple[Array, Array]:
        """Some of the node's targets, and their weights."""
        rows, _, weights = self.step.visits
        return self.step.run.examples.labels[rows[among]], weights[among]

    def mean(self, left: Math, among: Array | slice, mean: float) -> Formula:
        (y, weights), written = self.numbers(among), self.step.run.tree.written
        if len(y) == 1:
            return Formula(left, [], written(mean))
        shown = places_shown(len(y), MOST_NUMBERS + 1)
        first, *rest, last = (
            "…" if n is None else times(weights[n]) + in_a_sum(number_text(y[n])) for n in shown
        )
        terms = [f"({first}", *(f"+ {term}" for term in rest), f"+ {last}) ÷ {amount(weights.sum())}"]
        rough = None not in shown and written(as_read(weights) @ y / float(amount(weights.sum()))) != written(
            mean
        )
        return Formula(left, [Stage(terms, rough)], written(mean))

    def error(self, rows: Math, among: Array | slice, mean: float, variance: float) -> Formula:
        (y, weights), centre = self.numbers(among), self.step.run.tree.written(mean)
        shown, result = places_shown(len(y), MOST_NUMBERS - 2), measure(variance * weights.sum())
        terms = [
            "…" if n is None else f"{times(weights[n])}({in_a_sum(number_text(y[n]))} − {in_a_sum(centre)})²"
            for n in shown
        ]
        rough = None not in shown and measure(float(as_read(weights) @ (y - float(centre)) ** 2)) != result
        return Formula(self.impurity_of(rows), [Stage(signed(terms, "+"), rough)], result)

    def node_mean(self) -> Formula:
        return self.mean("c", slice(None), self.step.node.mean or 0)

    def node_impurity(self) -> Formula:
        line = self.error(self.book.rows, slice(None), self.step.node.mean or 0, self.step.entropy)
        definition = [] if self.step.node.index else [self.wording.impurity.definition(self.book)]
        return replace(line, stages=[*definition, *line.stages], key=True)

    def known_impurity(self) -> Formula:
        candidate = self.candidate
        return self.error(
            self.known, self.branch_of != MISSING, candidate.known_mean or 0, candidate.known_entropy
        )

    def mean_at(self, place: int) -> Formula:
        among = self.branch_of == self.candidate.branch_codes[place]
        return self.mean(below("c", self.value(place)), among, self.candidate.branch_means[place])

    def impurity_at(self, place: int) -> Formula:
        candidate = self.candidate
        among = self.branch_of == candidate.branch_codes[place]
        return self.error(
            self.subset(place), among, candidate.branch_means[place], candidate.branch_entropies[place]
        )

    def index(self) -> Formula:
        """The branches' squared errors, added up. With gaps, only the rows that have a value lose any."""
        candidate = self.candidate
        errors = [
            measure(each)
            for each in (candidate.branch_weights * candidate.branch_entropies)[: MOST_TERMS + 1]
        ]
        terms, by_hand = signed(errors, "+"), sum(map(float, errors))
        if self.step.has_gaps:
            whole = measure(self.step.node.squared_error or 0)
            known = measure(candidate.known_weight * candidate.known_entropy)
            terms = signed([f"{whole} − {known}", *errors], "+")
            by_hand += float(whole) - float(known)
        left, result = (
            self.wording.weighted_sum(self.book, self.book.rows, self.feature),
            measure(candidate.score),
        )
        return Formula(left, [Stage(terms, len(terms) <= MOST_TERMS and measure(by_hand) != result)], result)


def as_read(weights: Array) -> Array:
    return np.array([float(amount(weight)) for weight in weights])


def formulas_for(step: Step, words: Words) -> Formulas:
    return (SquaredErrors if step.run.tree.is_regression else Formulas)(step, words)


def on_node(step: Step, words: Words) -> list[Block]:
    formulas = SquaredErrors(step, words)
    meaning = [Paragraph(words("steps.about_squared_error", rows=formulas.book.rows), "note")]
    return [formulas.node_mean(), formulas.node_impurity(), *(meaning if step.kind == "node" else [])]


def branch_lines(step: Step, words: Words) -> list[Block]:
    """From each branch's mean to the feature's score."""
    formulas = SquaredErrors(step, words)
    count, lines = len(formulas.candidate.branch_codes), list[Block]()
    if step.has_gaps:
        lines += [
            Paragraph(words("measured.about_gaps", rows=formulas.known), "note"),
            formulas.known_impurity(),
        ]
    for place in range(min(count, MOST_TERMS)):
        lines += [formulas.mean_at(place), formulas.impurity_at(place)]
    return [*lines, *words.more("steps.more_branches", count - MOST_TERMS), formulas.line("index")]


def table_of_cuts(step: Step, words: Words) -> list[Block]:
    """Each cut with the means on its two sides and the squared error that it leaves; of many, those around the best."""
    candidate, written = step.candidate, step.run.tree.written
    assert candidate
    scores, best = candidate.cut_scores, candidate.best_cut
    shown = around(best, len(scores), MOST_CUTS)
    cells = [
        measure(scores[shown].max()),
        *map(written, step.means_at(best)),
        *(step.cut_at(cut).value for cut in shown),
    ]
    shown = around(
        best, len(scores), max(3, min(MOST_CUTS, int(WIDTH // (max(map(text_width, cells)) + 0.6))))
    )
    corner = words("measured.cut" if candidate.feature.form is Form.THRESHOLD else "measured.value")
    header = [corner, *(shortened(step.cut_at(cut).value) + " ✓" * (cut == best) for cut in shown)]
    left, right = zip(*(map(written, step.means_at(cut)) for cut in shown), strict=True)
    rows = [["c₁", *left], ["c₂", *right], ["m(s)", *(measure(scores[cut]) for cut in shown)]]
    key = "measured.about_cuts" if len(shown) == len(scores) else "measured.about_near_cuts"
    return [Grid(header, rows, [2]), Paragraph(words(key, count=len(scores)), "note")]
