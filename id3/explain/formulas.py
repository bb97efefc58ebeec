"""The textbook's formulas with a step's own numbers filled in."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from id3.engine.candidate import Branch, Candidate
from id3.engine.steps import Step
from id3.explain.blocks import Formula, Math, Name, Over, joined
from id3.explain.criteria import ENTROPY, Impurity, Wording, wording
from id3.explain.notation import NOTATIONS, Notation, applied, given
from id3.explain.words import Words, amount, figure

MOST_TERMS = 8


def share(part: float, whole: float) -> Over:
    return Over(amount(part), amount(whole))


def written_out(impurity: Impurity, counts: Iterable[float]) -> Math:
    """An impurity term by term, or its first few terms."""
    present = [count for count in counts if count > 0]
    terms = [impurity.term(share(count, sum(present))) for count in present[:MOST_TERMS]]
    if len(present) > MOST_TERMS:
        terms.append("…")
    return [impurity.opening, joined(terms, " − ")]


@dataclass(frozen=True)
class Formulas:
    """One method for each line that a student would write."""

    step: Step
    words: Words

    @property
    def book(self) -> Notation:
        return NOTATIONS[self.words.notation]

    @property
    def wording(self) -> Wording:
        return wording(self.step.run.options)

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
        impurity = self.wording.impurity
        left = applied(impurity.symbol(self.book), rows)
        return Formula(left, [written_out(impurity, counts)], figure(value), key)

    def node_impurity(self) -> Formula:
        """The root's line opens with the definition."""
        line = self.impurity(self.book.rows, self.step.node.counts.values(), self.step.entropy, key=True)
        definition = self.wording.impurity.definition
        return line if self.step.node.index else replace(line, stages=[definition, *line.stages])

    def line(self, name: str) -> Formula:
        """One of the criterion's `lines`."""
        write = {
            "conditional": self.conditional,
            "gain": self.gain,
            "index": self.index,
            "split": self.split_information,
            "ratio": self.gain_ratio,
        }
        return replace(write[name](), key=name == self.wording.lines[-1])

    def lines(self) -> list[Formula]:
        """All the lines from the branches' impurities to the feature's score."""
        names = [name for name in self.wording.lines if name != "ratio" or self.candidate.separates]
        if self.step.has_gaps and "conditional" not in names:  # The score is then more than the weighted sum.
            names.insert(0, "conditional")
        return [self.line(name) for name in names]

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
        left = self.wording.weighted_sum(self.book, self.known, self.feature)
        return Formula(left, [joined(terms, " + ")], figure(candidate.conditional_entropy))

    def fall(self) -> list[Math]:
        """The stages of the fall in impurity. Only the rows that have a value earn it."""
        candidate = self.candidate
        fall = f"{figure(candidate.known_entropy)} − {figure(candidate.conditional_entropy)}"
        if not self.step.has_gaps:
            return [fall]
        rho = share(candidate.known_weight, self.step.node.weight)
        return [[rho, "×(", fall, ")"], [rho, "×", figure(candidate.known_gain)]]

    def gain(self) -> Formula:
        book, stages = self.book, self.fall()
        if book.conditional is given and not self.step.has_gaps:
            stages.insert(0, [applied(book.entropy, self.known), " − ", given(self.known, self.feature)])
        return Formula(applied(book.gain, book.rows, self.feature), stages, figure(self.candidate.gain))

    def index(self) -> Formula:
        """The impurity that a split leaves: the weighted sum, unless gaps hold back part of the fall."""
        if not self.step.has_gaps:
            return self.conditional()
        left = self.wording.weighted_sum(self.book, self.book.rows, self.feature)
        return Formula(
            left, [[figure(self.step.entropy), " − ", self.fall()[0]]], figure(self.candidate.score)
        )

    def split_information(self) -> Formula:
        candidate = self.candidate
        sizes = candidate.branch_counts.sum(axis=1)
        # `written_out` prints only the first few terms, but divides by the sum of all.
        shown = [*sizes[:MOST_TERMS].tolist(), float(sizes[MOST_TERMS:].sum())]
        unknown = (self.step.node.weight - candidate.known_weight) * self.step.has_gaps
        left = self.book.split_information(self.book.rows, self.feature)
        return Formula(left, [written_out(ENTROPY, [*shown, unknown])], figure(candidate.split_information))

    def gain_ratio(self) -> Formula:
        candidate = self.candidate
        left = applied(self.book.gain_ratio, self.book.rows, self.feature)
        ratio = Over(figure(candidate.gain), figure(candidate.split_information))
        return Formula(left, [ratio], figure(candidate.score))
