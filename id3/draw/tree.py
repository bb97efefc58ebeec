"""The tree as SVG. The finished tree is laid out once, and only its grown part is painted, so nothing moves."""

import html
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from id3.draw.folding import WHOLE, Shown, near, visible
from id3.draw.layout import Box, lay_out
from id3.draw.palette import ACCENT, QUIET, colour, colour_of, mark
from id3.engine.steps import Step, Steps
from id3.engine.tree import Node, Stop, Tree
from id3.explain.words import Words, amount
from id3.widths import shortened, text_width

FONT = 15
FAMILY = "'Segoe UI',Arial,'Liberation Sans','PingFang SC','Microsoft YaHei','Noto Sans CJK SC',sans-serif"
MARK_FAMILY = "Segoe UI Symbol,PingFang SC,DejaVu Sans,sans-serif"  # Arial's marks differ in size.
BODY, CAPTION, MARGIN = 44, 22, 6  # A node's box; its branch's name above it; room for the outline.
MOST_COUNTS = 4
NOTE_EMS = 4.6
MOST_ON_PAPER = 400


@dataclass(frozen=True)
class View:
    """How much of a tree to show, and what to point out."""

    focus: int | None = None  # The node that a large tree unfolds around.
    lit: Collection[int] = ()
    # How many nodes, depth first, show what they became, and how many show their children. None is all.
    decided: int | None = None
    opened: int | None = None
    pruned: Collection[int] = ()  # Nodes to show as leaves, leaving the room that their subtrees took.
    fading: Collection[int] = ()  # Some of those, whose subtrees still show faintly.
    notes: Mapping[int, str] | None = None  # What to write in some nodes in place of their counts.
    steps: Steps | None = None  # A click on a node then leads to its first step.
    near: bool = False  # Only the way to the focus, however small the tree.
    counts: bool = True
    most: int = WHOLE

    @classmethod
    def at(cls, step: Step, veiled: bool = False) -> "View":
        if step.kind == "summary":
            return cls()
        index = step.node.index
        turn = int(step.run.tree.turns[index])
        decided = step.kind in ("choose", "split", "leaf") and not veiled
        return cls(index, [index], turn + decided, turn + (step.kind == "split"))

    def nodes_of(self, tree: Tree) -> list[Shown]:
        if self.near and self.focus is not None:
            return near(focus := Node(tree, self.focus), self.has_opened(focus))
        return visible(tree, self.focus, self.most)

    def has_decided(self, node: Node) -> bool:
        return self.decided is None or bool(node.tree.turns[node.index] < self.decided)

    def has_opened(self, node: Node) -> bool:
        reached = self.opened is None or bool(node.tree.turns[node.index] < self.opened)
        return reached and (node.index not in self.pruned or node.index in self.fading)


class Label(NamedTuple):
    """The three lines of text that belong to a node."""

    branch: str
    title: str
    counts: list[tuple[int, str]]
    plain: str = ""  # In place of the counts.
    least_ems: float = 2.2

    @property
    def width(self) -> int:
        counts = sum(1.25 + text_width(count) for _, count in self.counts)
        return (
            round(max(text_width(self.title) * 1.05, counts, text_width(self.plain), self.least_ems) * FONT)
            + 14
        )


class Look(NamedTuple):
    """How one box is painted, in any medium."""

    title: str
    tint: str
    decided: bool
    leaf: bool
    lit: bool
    dashed: bool
    counted: bool
    closed: bool  # It has branches that are not drawn.


def escape(text: str) -> str:
    """XML has no way to write most control characters, which a workbook's cell may hold."""
    return html.escape(re.sub("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]", " ", text))


def coloured_mark(code: int) -> str:
    return f'<tspan font-family="{MARK_FAMILY}" fill="{colour(code)}">{mark(code)}</tspan>'


def label_of(node: Node, shown: Shown, words: Words, notes: Mapping[int, str] | None) -> Label:
    if shown.stands_for:
        return Label("", f"+{shown.stands_for}", [])
    present = [(code, count) for code, count in enumerate(node.tree.counts[node.index].tolist()) if count]
    largest = sorted(sorted(present, key=lambda pair: -pair[1])[:MOST_COUNTS])
    counts = [(code, amount(count)) for code, count in largest]
    if len(present) > MOST_COUNTS:
        counts[-1] = (counts[-1][0], counts[-1][1] + " …")
    branch = words.branch(condition) if (condition := node.condition) else ""
    plain = f"n = {amount(node.weight)}" if node.tree.is_regression else ""
    label = Label(shortened(branch), shortened(node.feature or node.label), counts, plain)
    if node.tree.is_regression and not node.is_leaf:  # Pruning may write its mean here.
        label = label._replace(least_ems=max(label.least_ems, 1.05 * text_width(node.label)))
    # A note comes and goes, and its room stays, so that nothing moves.
    return (
        label if notes is None or node.is_leaf else label._replace(least_ems=max(label.least_ems, NOTE_EMS))
    )


class Drawing:
    def __init__(
        self, tree: Tree, words: Words, view: View, ink: str = "currentColor", shown: Sequence[Shown] = ()
    ) -> None:
        self.tree, self.words, self.view, self.ink = tree, words, view, ink
        self.shown = shown or view.nodes_of(tree)
        self.nodes = [Node(tree, each.index) for each in self.shown]
        self.labels = [
            label_of(node, each, words, view.notes) for node, each in zip(self.nodes, self.shown, strict=True)
        ]
        place = {each.index: n for n, each in enumerate(self.shown)}
        self.parents = [place.get(int(tree.parent[each.index]), -1) for each in self.shown]
        self.layout = lay_out(
            tuple(
                Box(parent, max(label.width, round(text_width(label.branch) * FONT)), BODY + CAPTION)
                for parent, label in zip(self.parents, self.labels, strict=True)
            )
        )
        self.skip = 0 if self.shown[0].index else CAPTION  # The root has no branch above it.
        self.width = round(self.layout.width) + 2 * MARGIN
        self.height = (
            round(self.layout.height) + 2 * MARGIN - self.skip + 10 * (len(self.shown) < len(tree.order))
        )

    def shapes(self) -> str:
        solid, faint = [self.box(0)], list[str]()
        layer = {0: solid}  # Where each painted node went.
        for n, parent in enumerate(self.parents):
            if parent in layer and self.view.has_opened(self.nodes[parent]):
                layer[n] = faint if self.nodes[parent].index in self.view.fading else layer[parent]
                layer[n] += [self.edge(parent, n), self.box(n)]
        faded = f'<g opacity="0.4">{"".join(faint)}</g>' if faint else ""
        return f'<g transform="translate({MARGIN} {MARGIN - self.skip})">{"".join(solid)}{faded}</g>'

    def edge(self, parent: int, child: int) -> str:
        (x1, y1), (x2, y2) = self.layout.centres[parent], self.layout.centres[child]
        y1, y2 = y1 + (BODY + CAPTION) / 2, y2 - (BODY + CAPTION) / 2 + 1
        lit = self.nodes[child].index in self.view.lit and not self.shown[child].stands_for
        middle = (y1 + y2) / 2
        return (
            f'<path d="M{x1:.0f} {y1:.0f}C{x1:.0f} {middle:.0f} {x2:.0f} {middle - 6:.0f} {x2:.0f} {y2:.0f}" '
            f'fill="none" stroke="{ACCENT if lit else QUIET}" stroke-width="{3 if lit else 1.5}"/>'
        )

    def look(self, n: int) -> Look:
        node, view = self.nodes[n], self.view
        stub, pruned = bool(self.shown[n].stands_for), node.index in view.pruned
        decided = view.has_decided(node) and not stub
        leaf = decided and (node.is_leaf or pruned)
        title = self.labels[n].title if stub or decided else "?"
        return Look(
            title=shortened(node.label) if pruned and not stub else title,
            tint=colour_of(node) if leaf else QUIET,
            decided=decided,
            leaf=leaf,
            lit=node.index in view.lit and not stub,
            dashed=not decided or node.stop is Stop.EMPTY,
            counted=view.counts and not stub,
            closed=decided and not leaf and n not in self.parents and view.has_opened(node),
        )

    def box(self, n: int) -> str:
        node, label, view, words = self.nodes[n], self.labels[n], self.view, self.words
        (x, y), stub = self.layout.centres[n], bool(self.shown[n].stands_for)
        title, tint, decided, leaf, lit, dashed, counted, closed = self.look(n)
        dashes = ' stroke-dasharray="4 3"' * dashed
        left, width = -label.width / 2, label.width
        counts = " ".join(coloured_mark(code) + count for code, count in label.counts) or label.plain
        counts = (view.notes or {}).get(node.index, counts)
        parts = [
            f'<rect x="{left}" width="{width}" height="{BODY}" rx="{16 if leaf else 4}" fill="{tint}" '
            f'fill-opacity="{0.18 if decided else 0.02}" stroke="{tint}" stroke-width="1.5"{dashes}/>',
            f'<text y="-7">{escape(label.branch)}</text>',
            f'<text y="{19 if counted else 27}" font-weight="700">{escape(title)}</text>',
            (f'<text y="37">{counts or 0}</text>' if counted else ""),
        ]
        if lit:
            parts.append(
                f'<rect x="{left - 3}" y="-2" width="{width + 6}" height="{BODY + 5}" rx="{18 if leaf else 6}" '
                f'fill="none" stroke="{ACCENT}" stroke-width="3"/>'
            )
        if closed:
            parts.append(f'<text y="{BODY + 12}">⋯</text>')
        spoken = words("steps.more_branches", count=self.shown[n].stands_for)
        if not stub:
            where = words.condition(node.condition) if node.condition else words("steps.root")
            full = (node.label if leaf else node.feature or "") if decided else "?"
            spoken = f"{where}: {full}" + (
                f" ({words.counts(node.counts) or amount(node.weight)})" if counted else ""
            )
        role = ' role="img"'
        if view.steps is not None:
            role = f' data-go="{view.steps.of_node(node.index).start}" role="button" tabindex="0"'
        return (
            f'<g class="node{"" if stub else self.emphasis(node)}"{role} '
            f'transform="translate({x:.0f} {y - (BODY - CAPTION) / 2:.0f})">'
            f"<title>{escape(spoken)}</title>{''.join(parts)}</g>"
        )

    def emphasis(self, node: Node) -> str:
        """A page keeps the current node in sight, with any children that it has just grown."""
        if node.index == self.view.focus:
            return " current"
        return " fresh" if self.tree.parent[node.index] == self.view.focus else ""

    def svg(self, body: str, width: float, height: float, style: str = "") -> str:
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="tree" role="group" '
            f'aria-label="{escape(self.words("steps.tree"))}" width="{width:.0f}" height="{height:.0f}" '
            f'viewBox="0 0 {width:.0f} {height:.0f}" font-size="{FONT}" font-family="{FAMILY}" '
            f'text-anchor="middle" fill="{self.ink}" style="{style}">{body}</svg>'
        )


def draw(tree: Tree, words: Words, view: View) -> str:
    """For a page. Its size is in ems, so that it grows with the type; the styles say how far it may shrink."""
    drawing = Drawing(tree, words, view)
    size = f"--ems:{drawing.width / FONT:.2f};--aspect:{drawing.width / drawing.height:.3f}"
    return drawing.svg(drawing.shapes(), drawing.width, drawing.height, size)


def picture(
    tree: Tree, words: Words, most: int = MOST_ON_PAPER, shown: Sequence[Shown] = (), view: View | None = None
) -> str:
    """A file of its own: dark on white, with the key to the classes underneath."""
    drawing = Drawing(tree, words, replace(view or View(), most=most), ink="#1f2430", shown=shown)
    width, x, y, key = max(drawing.width, 260), MARGIN, drawing.height + 20, []
    for code, name in enumerate(tree.classes if drawing.view.counts else ()):
        text = shortened(name)
        room = round((text_width(text) + 2.4) * FONT)
        if x > MARGIN and x + room > width:
            x, y = MARGIN, y + 22
        key.append(f'<text x="{x}" y="{y}">{coloured_mark(code)} {escape(text)}</text>')
        x += room
    paper = '<rect width="100%" height="100%" fill="#fff"/>'
    return drawing.svg(f'{paper}{drawing.shapes()}<g text-anchor="start">{"".join(key)}</g>', width, y + 10)
