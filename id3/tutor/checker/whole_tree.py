"""Could ID3 have grown a student's tree? Under any tie-break, with or without empty branches."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import pandas as pd

from id3.engine.level.examples import Examples
from id3.engine.options import REGRESSION, Options, criterion_of
from id3.engine.tree import Node, Tree, class_counts
from id3.errors import InputError
from id3.explain.blocks import Block, Grid, Heading, Paragraph
from id3.explain.criteria import WORDINGS
from id3.explain.words import Words, figure
from id3.table.table import Table, as_table
from id3.tutor.checker.names import Guesses, Names, Numbering, Open, Word
from id3.tutor.checker.one_node import Fault, Site
from id3.tutor.checker.paste import find_tree
from id3.tutor.checker.written import as_tree, level_by_level
from id3.writing.to_text import plain_text

MOST_FEATURES = 20
SPARE_LOOKS = 5000  # How many nodes may be looked at again under other guesses.


@dataclass(frozen=True)
class Check:
    tree: Tree  # The student's, to draw.
    cause: str = ""  # The rest describe the first wrong node, depth first.
    names: Mapping[str, Sequence[str]] = field(default_factory=dict)  # What the cause is about.
    node: int = 0
    path: tuple[str, ...] = ()
    counts: Mapping[str, float] = field(default_factory=dict)
    scores: Mapping[str, float] = field(default_factory=dict)
    best: tuple[str, ...] = ()
    criterion: str = "gain"
    read_as: tuple[tuple[str, str], ...] = ()  # The student's words that were taken for others of the table.
    numbering: Numbering | None = None
    among: int = 1  # How many trees the text held.

    @property
    def ok(self) -> bool:
        return not self.cause

    def explained(self, words: Words) -> list[Block]:
        return [*self.verdict(words), *(Paragraph(text, "note") for text in self.assumptions(words))]

    def assumptions(self, words: Words) -> Iterator[str]:
        if self.among > 1:
            yield words("check.several", count=self.among)
        if said := [words("check.pair", theirs=theirs, ours=ours) for theirs, ours in self.read_as]:
            yield words("check.read_as", pairs=words("steps.comma").join(dict.fromkeys(said)))
        if self.numbering:
            columns, first, of_unused = self.numbering
            key = "check.numbered_unused" if of_unused else "check.numbered"
            yield words(key, first=first, name=words.quoted(columns[0]))

    def verdict(self, words: Words) -> Iterator[Block]:
        score = WORDINGS[self.criterion].terms(words)["score"]
        if self.ok:
            yield Paragraph(words("check.ok", score=score), "good")
            return
        names = {blank: words.both(texts) for blank, texts in self.names.items()}
        yield Heading(words("check.first_wrong", place=words.place(Node(self.tree, self.node))), 3)
        yield Paragraph(words(f"check.{self.cause}", score=score, best=words.both(self.best), **names), "bad")
        yield Paragraph(words("check.rows_here", counts=words.counts(self.counts) or "0"))
        if self.best:
            kept = sorted(self.scores, key=lambda name: name not in self.best)[:MOST_FEATURES]
            shown = [name for name in self.scores if name in kept]
            rows = [[name, figure(self.scores[name]), "✓" if name in self.best else ""] for name in shown]
            lit = [n for n, name in enumerate(shown) if name in self.best]
            yield Grid([words("steps.feature"), score, words("steps.mark_best")], rows, lit)

    def __str__(self) -> str:
        return plain_text(self.explained(Words()), Words())


def check_tree(
    table: Table | pd.DataFrame,
    nested: object,
    target: str | None = None,
    *,
    criterion: str = "gain",
    average_filter: bool = True,
) -> Check:
    """`nested` is the dict, or the text that a program printed. What cannot be read is an InputError."""
    table, options = as_table(table, target), Options(criterion, average_filter=average_filter)
    if table.is_regression or criterion == REGRESSION:
        raise InputError("check.regression", target=table.target)
    examples, found = Examples.of(table, binary=False), find_tree(nested)
    try:
        names = Names(table, level_by_level(found.root))
        names.require_match()
        root = Site(examples, criterion_of(options), names, found.root, examples.at_root())
        _, guesses, site, fault = best_reading(root, len(names.nodes))
    except InputError as refusal:
        raise found.doubt or refusal from None
    if fault and (found.doubt or isinstance(fault, InputError)):
        raise found.doubt or fault
    nodes = level_by_level(found.root, lambda node: guesses.get(node, 0))
    read_as = tuple((word.text, meant) for word, meant in guesses.items() if isinstance(word, Word))
    own_words = names.gists.keys() <= set(examples.classes)  # Each class then keeps its usual colour.
    tree = as_tree(nodes, table.target, examples.classes if own_words else ())
    numbering = guesses.get(Numbering)
    check = Check(tree, criterion=criterion, read_as=read_as, numbering=numbering, among=found.among)
    if not isinstance(fault, Fault):
        return check
    node = Node(tree, nodes.index(site.written.way(guesses.get(site.written, 0))))
    return replace(
        check,
        cause=fault.cause,
        names=fault.names,
        node=node.index,
        path=node.path,
        counts=class_counts(examples.classes, site.counts),
        scores=site.scores(),
        best=site.best,
    )


class Attempt(NamedTuple):
    """How far one set of guesses gets."""

    right: int  # How many nodes are right before the first that is not.
    guesses: Guesses
    site: Site
    fault: Fault | InputError | None


def best_reading(root: Site, nodes: int) -> Attempt:
    """Walk the tree depth first, trying each option of each guess: a reading with no fault, or the longest."""
    failed: list[Attempt] = []
    walks = [(0, Guesses(), [root])]
    for _ in range(4 * nodes + SPARE_LOOKS):
        right, guesses, (*waiting, site) = walks.pop()
        try:
            waiting += reversed(site.check(guesses))
            if not waiting:
                return Attempt(right, guesses, site, None)
            walks.append((right + 1, guesses, waiting))
        except Open as guess:
            walks += (
                (right, Guesses({**guesses, guess.about: option}), [*waiting, site])
                for option in reversed(guess.options)
            )
        except (Fault, InputError) as fault:
            failed.append(Attempt(right, guesses, site, fault))
        if not walks:
            return max(failed, key=lambda reading: (reading.right, isinstance(reading.fault, Fault)))
    raise InputError("check.too_many_readings")
