"""Could ID3 have grown a student's tree? Under any tie-break, with or without empty branches."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product

import pandas as pd

from id3.engine.counting import Visits
from id3.engine.examples import Examples
from id3.engine.options import Options
from id3.engine.table import Table, as_table
from id3.engine.tree import Node, Tree, class_counts
from id3.explain.document import Block, Grid, Heading, Paragraph
from id3.explain.to_text import plain_text
from id3.explain.words import Words, figure
from id3.tutor.inspection import Convention, Fault, Site
from id3.tutor.pasted import as_tree, read_pasted

MOST_FEATURES = 20


@dataclass(frozen=True)
class Check:
    tree: Tree  # The student's, to draw.
    cause: str = ""  # The rest describe the first wrong node, depth first.
    names: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # What the cause is about.
    node: int = 0
    path: tuple[str, ...] = ()
    counts: Mapping[str, float] = field(default_factory=dict)
    scores: Mapping[str, float] = field(default_factory=dict)
    best: tuple[str, ...] = ()
    criterion: str = "gain"

    @property
    def ok(self) -> bool:
        return not self.cause

    def explained(self, words: Words) -> list[Block]:
        score = words(f"steps.{self.criterion}")
        if self.ok:
            return [Paragraph(words("check.ok", score=score), "good")]
        names = {blank: words.both(texts) for blank, texts in self.names.items()}
        shown = sorted(self.scores, key=lambda name: name not in self.best)[:MOST_FEATURES]
        rows = [
            [words.name(name), figure(self.scores[name]), ("✓" if name in self.best else "")]
            for name in self.scores
            if name in shown
        ]
        lit = [n for n, row in enumerate(rows) if row[2]]
        return [
            Heading(words("check.first_wrong", place=words.place(Node(self.tree, self.node))), 3),
            Paragraph(words(f"check.{self.cause}", score=score, best=words.both(self.best), **names), "bad"),
            Paragraph(words("check.rows_here", counts=words.counts(self.counts) or "0")),
            *(
                [Grid([words("steps.feature"), score, words("steps.mark_best")], rows, lit)]
                if self.best
                else []
            ),
        ]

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
    """`nested` is the dict, or its text in Python or JSON form."""
    table, rule = as_table(table, target), Options(criterion, average_filter=average_filter).rule
    examples, nodes = Examples.of(table, binary=False), read_pasted(nested)
    tree = as_tree(nodes, table.target, examples.classes)
    numberings = dict.fromkeys([tuple(each.name for each in table.features), table.names])
    faults = []
    for convention in product(numberings, (False, True)):
        root = Site(examples, rule, nodes, Convention(*convention), 0, Visits.at_root(table.training_rows))
        if not (found := first_fault(root)):
            return Check(tree, criterion=criterion)
        faults.append(found)
    _, site, fault = max(faults, key=lambda found: found[0])  # The reading under which most is right.
    counts, path = class_counts(examples.classes, site.counts), Node(tree, site.place).path
    return Check(
        tree, fault.cause, fault.names, site.place, path, counts, site.scores(), site.best(rule), criterion
    )


def first_fault(root: Site) -> tuple[int, Site, Fault] | None:
    """Depth first: how many nodes were right, and the first that is not."""
    waiting, right = [root], 0
    while waiting:
        site = waiting.pop()
        try:
            waiting += reversed(site.inspect())
        except Fault as fault:
            return right, site, fault
        right += 1
    return None
