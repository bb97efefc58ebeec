"""Impurity as area. A branch is as wide as its share of the rows and as tall as its impurity, so the areas are
the terms of the weighted sum, and the gain is the part of the node's box that went away."""

from html import escape
from typing import NamedTuple

import numpy as np

from id3.draw.rows import MOST_GROUPS, MOST_TITLES, by_branch
from id3.engine.candidate import Candidate
from id3.engine.measures import TIE
from id3.engine.options import criterion_of
from id3.engine.steps import Step
from id3.explain.criteria import wording
from id3.explain.sentences import terms
from id3.explain.words import Words, figure
from id3.stage.pictures.examples import all_examples, examples
from id3.widths import shortened

ROOM_FOR_FIGURE = 0.11  # A narrower column cannot hold its height in writing.
THINNEST = 0.005  # A thinner band cannot be seen, and needs no key.
MOST_RIVALS = 8
RIVALS_ROWS = 10_000  # Each rival is counted afresh, so a large node shows fewer of them.


class Column(NamedTuple):
    share: float
    height: float
    known: bool = True


def columns(step: Step, candidate: Candidate) -> list[Column]:
    """Very many branches end in one column of the same area. Rows with a gap come last, and lose nothing."""
    shares, heights = candidate.branch_weights / step.node.weight, candidate.branch_entropies
    found = [Column(*each) for each in zip(shares[:MOST_GROUPS], heights[:MOST_GROUPS], strict=True)]
    if len(rest := shares[MOST_GROUPS:]):
        found.append(Column(rest.sum(), np.average(heights[MOST_GROUPS:], weights=rest)))
    if (unknown := 1 - shares.sum()) > TIE:
        found.append(Column(unknown, candidate.known_entropy, known=False))
    return found


def ceiling(step: Step) -> float:
    """The impurity of an even mix of the node's classes. Nothing here is taller, so all features share a scale."""
    classes = sum(count > 0 for count in step.node.counts.values())
    return float(criterion_of(step.run.options).impurity(np.ones(max(classes, 2))))


def box(parts: list[Column], before: float, top: float, figures: bool = True) -> str:
    def band(kind: str, low: float, high: float, text: str = "") -> str:
        return f'<i class="{kind}" style="bottom:{low / top:.1%};height:{(high - low) / top:.1%}">{text}</i>'

    drawn = ""
    for share, height, known in parts:
        bands = band("left" if known else "unknown", 0, height)
        if abs(height - before) > TIE:
            bands += band("gone", height, before) if height < before else band("added", before, height)
        if figures and known and share >= ROOM_FOR_FIGURE:
            side = "inside" if height > top / 2 else "above"
            bands += band(side, 0, height, f"<b>{figure(height)}</b>")
        drawn += f'<div style="width:{share:.2%}">{bands}</div>'
    return f'<div class="box">{drawn}{band("level", 0, before)}</div>'


def key(*entries: tuple[str, str]) -> str:
    swatches = (f'<span><i class="{kind}"></i>{escape(text)}</span>' for kind, text in entries)
    return f'<p class="swatches">{"".join(swatches)}</p>'


def split_areas(step: Step, words: Words, veiled: bool = False) -> str:
    candidate = step.candidate
    assert candidate
    parts, before, name = (
        columns(step, candidate),
        candidate.known_entropy,
        wording(step.run.options).impurity.name,
    )
    swatches = [("level", words("stage.before", value=figure(before)))]
    if veiled:
        drawn = box([part._replace(height=before) for part in parts], before, ceiling(step), figures=False)
    else:
        drawn = box(parts, before, ceiling(step))
        swatches.append(("gone", words(f"stage.gone_{name}", value=figure(candidate.gain))))
        if any(part.height > before + THINNEST for part in parts):
            swatches.append(("added", words("stage.added")))
        if not step.has_gaps:
            swatches.append(
                ("left", words(f"stage.left_{name}", value=figure(candidate.conditional_entropy)))
            )
    below = "".join(
        f'<div style="flex:{part.share:.4f}"><b>{escape(group.name)}</b>'
        f"{'' if group.weights is None else examples(step, group.rows, group.weights, group.counted)}</div>"
        for part, group in zip(parts, by_branch(step, words), strict=False)
    )
    many = " many" if len(parts) > MOST_TITLES else ""
    axes = escape(words("stage.axes", **terms(step, words)))
    return (
        f'<figure class="areas">{key(*swatches)}{drawn}<div class="groups{many}">{below}</div>'
        f"<figcaption>{axes}</figcaption></figure>"
    )


def contest(step: Step, words: Words, veiled: bool = False) -> str:
    """The leading features' areas side by side, over the examples that the winner is about to divide."""
    choice, node, run = step.choice, step.node, step.run
    assert choice
    most = min(MOST_RIVALS, max(RIVALS_ROWS // len(step.visits.row), 2))
    leaders = sorted(choice.usable, key=lambda name: (name != choice.feature, -choice.merits[name]))[:most]
    rivals, top = "", ceiling(step)
    for place in node.candidates:
        if (name := run.tree.features[place].name) in leaders:
            candidate, won = run.candidate(node, place), name == choice.feature and not veiled
            drawn = box(columns(step, candidate), candidate.known_entropy, top, figures=False)
            title = escape(shortened(name)) + (" ✓" if won else "")
            rivals += f'<div class="rival{" won" if won else ""}">{drawn}<b>{title}</b></div>'
    across = len(leaders) if len(leaders) <= MOST_RIVALS // 2 else (len(leaders) + 1) // 2
    swatches = key(("gone", words(f"stage.rivals_{wording(run.options).impurity.name}")))
    return (
        f'<figure class="areas">{swatches}<div class="rivals" style="--across:{across}">{rivals}</div>'
        f"{all_examples(step)}</figure>"
    )
