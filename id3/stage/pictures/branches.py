"""The examples in their branches after a split, and in their leaf at the end of one."""

from html import escape

from id3.draw.palette import colour_of
from id3.draw.rows import MOST_GROUPS, MOST_TITLES
from id3.engine.steps import Step
from id3.engine.tree import Node
from id3.explain.words import Words
from id3.stage.pictures.examples import all_examples, in_bin
from id3.widths import shortened


def branches(step: Step, words: Words) -> str:
    node = step.node
    children = [Node(node.tree, index) for index in node.child_indexes[:MOST_GROUPS]]
    bins = []
    for child in children:
        assert child.condition
        rows, _, weights = step.run.visits(child)
        name = escape(shortened(words.branch(child.condition)))
        bins.append(f'<div><b>{name}</b><div class="bin">{in_bin(step, rows, weights)}</div></div>')
    if len(node.child_indexes) > MOST_GROUPS:
        bins.append("<div><b>…</b></div>")
    lines = "".join(f'<line x1="50%" x2="{(n + 0.5) / len(bins):.1%}" y2="100%"/>' for n in range(len(bins)))
    asked = escape(words("stage.asks", feature=shortened(node.feature or "")))
    return (
        f'<figure class="branches"><p class="asks">{asked}</p><svg aria-hidden="true">{lines}</svg>'
        f'<div class="groups{" many" if len(bins) > MOST_TITLES else ""}">{"".join(bins)}</div></figure>'
    )


def leaf(step: Step, words: Words, veiled: bool) -> str:
    node = step.node
    tint = "" if veiled else f' style="--tint:{colour_of(node)}"'
    verdict = escape(
        words(
            "stage.verdict",
            target=shortened(node.tree.target),
            label="?" if veiled else shortened(node.label),
        )
    )
    held = all_examples(step) if len(step.visits.row) else f"<p>{escape(words('stage.no_rows'))}</p>"
    return f'<figure class="leaf"><div class="bin"{tint}><b>{verdict}</b>{held}</div></figure>'
