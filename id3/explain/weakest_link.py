"""CART's pruning told cut by cut, and the choice among the trees that it leaves."""

from collections.abc import Sequence

import numpy as np

from id3.engine.prediction.result import Result, first_best
from id3.engine.pruning.weakest_link import Links, PruningPath, pruning_path
from id3.engine.run import Run
from id3.engine.tree import Node
from id3.explain.blocks import Block, Formula, Grid, Heading, Over, Paragraph, Stage
from id3.explain.criteria import wording
from id3.explain.notation import below
from id3.explain.results import in_full
from id3.explain.words import Words, measure
from id3.widths import around

MOST_LINKS = 9
MOST_TREES = 10
MOST_CUTS = 30  # In a worked solution.
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def name(number: int) -> str:
    """
    >>> name(12)
    'T₁₂'
    """
    return f"T{number}".translate(SUBSCRIPTS)


def chosen(results: Sequence[Result]) -> int:
    """The best tree, and of several the smallest."""
    return len(results) - 1 - first_best(list(reversed(results)))


def opening(path: PruningPath, words: Words) -> list[Block]:
    subtree, impurity = below("T", "t"), wording(path.run.options).terms(words)["impurity"]
    idle = path.run.full_tree.leaf_count - path.leaves[0]
    return [
        Heading(words("prune.tab_weakest"), 3),
        Paragraph(words("weakest.start", leaves=path.leaves[0])),
        Formula("g(t)", [Over(["C(t) − C(", subtree, ")"], ["|", subtree, "| − 1"])], key=True),
        Paragraph(words("weakest.about_strength", impurity=impurity)),
        *words.more("weakest.idle", idle),
    ]


def cut_working(path: PruningPath, number: int, links: Links, words: Words) -> list[Block]:
    """From the tree before `number` to that one. `links` are those of the tree before."""
    tree, cut, strengths = path.run.full_tree, path.cut_for(number), links.strengths
    weakest = np.lexsort((strengths, ~np.isin(links.nodes, cut)))[:MOST_LINKS].tolist()
    shown = sorted(weakest)
    rows = [
        [
            words.place(Node(tree, links.nodes[n]), 2 if len(tree.features) > 1 else 1).removeprefix("… › "),
            *map(measure, (links.as_leaf[n], links.as_subtree[n])),
            str(links.leaves[n]),
            measure(strengths[n]),
        ]
        for n in shown
    ]
    told = words(
        "weakest.cut" if len(cut) == 1 else "weakest.cut_several",
        alpha=measure(path.alphas[number]),
        count=len(cut),
        tree=name(number),
        leaves=path.leaves[number],
    )
    lit = [place for place, n in enumerate(shown) if links.nodes[n] in cut]
    return [
        Heading(f"{name(number - 1)} → {name(number)}", 3),
        Paragraph(told),
        Grid([words("weakest.node"), "C(t)", "C(Tₜ)", "|Tₜ|", "g(t)"], rows, lit),
        *words.more("weakest.more_nodes", len(links.nodes) - len(shown)),
        strength_line(links, weakest[0], number),
    ]


def strength_line(links: Links, n: int, number: int) -> Formula:
    as_leaf, as_subtree, result = map(measure, (links.as_leaf[n], links.as_subtree[n], links.strengths[n]))
    by_hand = (float(as_leaf) - float(as_subtree)) / (links.leaves[n] - 1)
    worked = Stage([Over(f"{as_leaf} − {as_subtree}", f"{links.leaves[n]} − 1")], measure(by_hand) != result)
    return Formula(below("α", str(number)), ["min g(t)", worked], result, key=True)


def trees_grid(path: PruningPath, words: Words, lit: int | None, most: int = MOST_TREES) -> Grid:
    """Of a long sequence, the trees around the one that is lit, or else the last."""
    count = len(path.alphas)
    shown = around(count if lit is None else lit, count, most)
    rows = [[name(n), measure(path.alphas[n]), str(path.leaves[n]), measure(path.losses[n])] for n in shown]
    header = [words("weakest.tree"), "α", words("steps.leaves"), "C(T)"]
    return Grid(header, rows, [] if lit is None else [lit - shown.start])


def sequence(path: PruningPath, words: Words, lit: int | None = None, most: int = MOST_TREES) -> list[Block]:
    return [
        Heading(words("weakest.sequence"), 3),
        Paragraph(words("weakest.about_sequence", count=len(path.alphas), last=name(len(path.alphas) - 1))),
        trees_grid(path, words, lit, most),
        *words.more("weakest.more_trees", len(path.alphas) - most),
    ]


def choice(path: PruningPath, results: Sequence[Result], folds: int | None, words: Words) -> list[Block]:
    """`folds` is None if the results are on the validation rows."""
    best = chosen(results)
    grid = trees_grid(path, words, best)
    first = best - grid.lit[0]
    title = words("prune.validation_accuracy" if folds is None else "folds.accuracy")
    rows = [[*row[:3], in_full(result)] for row, result in zip(grid.rows, results[first:], strict=False)]
    how = words("weakest.by_rows") if folds is None else words("weakest.by_folds", folds=folds)
    told = words(
        "weakest.chosen", how=how, tree=name(best), leaves=path.leaves[best], result=in_full(results[best])
    )
    return [
        Heading(words("weakest.choice"), 3),
        Paragraph(told),
        Grid([*grid.header[:3], title], rows, grid.lit),
    ]


def weakest_link_section(run: Run, words: Words) -> list[Block]:
    """For a worked solution: how the pruned tree comes about as α rises."""
    path = pruning_path(run)
    reached, count = path.tree_at(run.options.alpha), len(path.alphas)
    title, *blocks = opening(path, words)
    assert isinstance(title, Heading)
    for number in range(1, min(count, MOST_CUTS + 1)):
        blocks += cut_working(path, number, path.links(number - 1), words)
    return [
        Heading(title.text),
        *blocks,
        *words.more("steps.more_steps", count - 1 - MOST_CUTS),
        *sequence(path, words, reached, MOST_CUTS + 1),
        Paragraph(words("weakest.reached", alpha=f"{run.options.alpha:g}", tree=name(reached)), "good"),
    ]
