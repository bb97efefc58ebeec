"""The textbook's formulas with a step's own numbers filled in."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from id3.engine.candidate import Branch, Candidate
from id3.engine.steps import Step
from id3.explain.blocks import Formula, Index, Math, Name, Over, joined
from id3.explain.notation import NOTATIONS, Notation, applied, given
from id3.explain.words import Words, amount, figure

MOST_TERMS = 8


def share(part: float, whole: float) -> Over:
    return Over(amount(part), amount(whole))


def entropy_terms(counts: Iterable[float]) -> Math:
    present = [count for count in counts if count > 0]
    shares = [share(count, sum(present)) for count in present[:MOST_TERMS]]
    terms: list[Math] = [[p, " log₂ ", p] for p in shares]
    return ["−", joined(terms + (["…"] if len(present) > MOST_TERMS else []), " − ")]


def gini_terms(counts: Iterable[float]) -> Math:
    present = [count for count in counts if count > 0]
    terms: list[Math] = [["(", share(count, sum(present)), ")²"] for count in present[:MOST_TERMS]]
    return joined(["1", *terms] + (["…"] if len(present) > MOST_TERMS else []), " − ")


@dataclass(frozen=True)
class Formulas:
    """One method for each line that a student would write."""

    step: Step
    words: Words

    @property
    def book(self) -> Notation:
        return NOTATIONS[self.words.notation]

    @property
    def gini(self) -> bool:
        return self.step.run.options.criterion == "gini"

    @property
    def candidate(self) -> Candidate:
        assert self.step.candidate
        return self.step.candidate

    @property
    def feature(self) -> Name:
        return Name(self.candidate.feature.name)

    @property
    def known(self) -> str:
        """The rows that have a value: a tilde marks them where some do not."""
        return self.book.rows + ("\u0303" if self.step.has_gaps else "")

    def impurity(self, rows: Math, counts: Iterable[float], value: float, key: bool = False) -> Formula:
        terms = gini_terms(counts) if self.gini else entropy_terms(counts)
        return Formula(applied("Gini" if self.gini else self.book.entropy, rows), [terms], figure(value), key)

    def node_impurity(self) -> Formula:
        line = self.impurity(self.book.rows, self.step.node.counts.values(), self.step.entropy, key=True)
        p: Math = ["p", Index("k")]
        definition: Math = ["1 − Σ ", p, "²"] if self.gini else ["−Σ ", p, " log₂ ", p]
        return line if self.step.node.index else replace(line, stages=[definition, *line.stages])

    def known_share(self) -> Formula:
        known, whole = self.candidate.known_weight, self.step.node.weight
        return Formula("ρ", [share(known, whole)], figure(known / whole))

    def known_impurity(self) -> Formula:
        return self.impurity(self.known, self.candidate.known_counts.values(), self.candidate.known_entropy)

    def branch_impurity(self, branch: Branch) -> Formula:
        subset = self.book.subset(self.known, Name(self.words.branch(branch.condition)))
        return self.impurity(subset, branch.counts.values(), branch.impurity)

    def conditional(self) -> Formula:
        """The branches' impurities, each weighted by its share of the rows."""
        candidate = self.candidate
        terms: list[Math] = [
            [share(branch.weight, candidate.known_weight), "×", figure(branch.impurity)]
            for branch in candidate.first_branches(MOST_TERMS)
        ]
        terms += ["…"] if len(candidate.branch_codes) > MOST_TERMS else []
        index = applied(self.book.gini_index, self.known, self.feature)
        left = index if self.gini else self.book.conditional(self.known, self.feature)
        key = self.gini and not self.step.has_gaps
        return Formula(left, [joined(terms, " + ")], figure(candidate.conditional_entropy), key)

    def gain(self) -> Formula:
        candidate = self.candidate
        fall: Math = f"{figure(candidate.known_entropy)} − {figure(candidate.conditional_entropy)}"
        rho = share(candidate.known_weight, self.step.node.weight)
        stages: list[Math] = (
            [[rho, "×(", fall, ")"], [rho, "×", figure(candidate.known_gain)]]
            if self.step.has_gaps
            else [fall]
        )
        if self.gini:  # Only gaps call for this line: they hold back part of the fall.
            left = applied(self.book.gini_index, self.book.rows, self.feature)
            return Formula(
                left, [[figure(self.step.entropy), " − ", stages[0]]], figure(candidate.score), key=True
            )
        left = applied(self.book.gain, self.book.rows, self.feature)
        if self.book.conditional is given and not self.step.has_gaps:
            stages.insert(0, [applied(self.book.entropy, self.known), " − ", given(self.known, self.feature)])
        return Formula(left, stages, figure(candidate.gain), key=self.step.run.options.criterion == "gain")

    def split_information(self) -> Formula:
        candidate = self.candidate
        sizes = candidate.branch_counts.sum(axis=1)
        # `entropy_terms` prints only the first few, but divides by the sum of all.
        shown = [*sizes[:MOST_TERMS].tolist(), float(sizes[MOST_TERMS:].sum())]
        unknown = (self.step.node.weight - candidate.known_weight) * self.step.has_gaps
        left = self.book.split_information(self.book.rows, self.feature)
        return Formula(left, [entropy_terms([*shown, unknown])], figure(candidate.split_information))

    def gain_ratio(self) -> Formula:
        candidate = self.candidate
        left = applied(self.book.gain_ratio, self.book.rows, self.feature)
        ratio = Over(figure(candidate.gain), figure(candidate.split_information))
        return Formula(left, [ratio], figure(candidate.score), key=True)
