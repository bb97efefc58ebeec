"""A whole tree's outline, however large. It is laid out once, and each depth shows one level more of it.

Places are shares of the picture's width and height, so the picture stretches and its words keep their size.
"""

from dataclasses import dataclass
from html import escape

import numpy as np

from id3.arrays import Array
from id3.draw.palette import colour_of, mark_of
from id3.engine.tree import NONE, Node, Tree
from id3.explain.words import Words
from id3.widths import shortened, text_width

# No screen can tell more leaves or levels apart. Beyond these, neighbours share a place.
MOST_ACROSS, MOST_DOWN = 120, 16
THICKNESSES = 6
LAPTOP_EMS, PHONE_EMS = 38, 19  # How much text fits across the picture.
NAME_ROOM = 1  # In ems, beside the text.


@dataclass(frozen=True)
class Silhouette:
    tree: Tree
    # For each node: its place in the grid, and the share of the width that its leaves take.
    column: Array
    row: Array
    span: Array

    @classmethod
    def of(cls, tree: Tree) -> "Silhouette":
        """The leaves stand side by side, and each node is above the middle of its own."""
        is_leaf = tree.feature[tree.order] == NONE
        before, below = np.zeros((2, len(tree.parent)))
        before[tree.order], below[tree.leaves] = is_leaf.cumsum() - is_leaf, 1
        for node in tree.order[:0:-1].tolist():
            below[tree.parent[node]] += below[node]
        across = min(tree.leaf_count, MOST_ACROSS)
        # Columns are half a leaf wide, since a node may stand between two leaves.
        column = np.rint((2 * before + below) * across / tree.leaf_count).astype(int)
        row = np.ceil(tree.depths * min(tree.depth, MOST_DOWN) / max(tree.depth, 1)).astype(int)
        return cls(tree, column, row, below / tree.leaf_count)

    @property
    def across(self) -> int:
        return min(self.tree.leaf_count, MOST_ACROSS)

    @property
    def down(self) -> int:
        return max(min(self.tree.depth, MOST_DOWN), 1)

    def html(self, depth: int, best: int, words: Words) -> str:
        """The tree cut off at `depth`. Whatever is deeper than `best` stands on a tinted ground."""
        tree = self.tree
        nodes = tree.order[tree.depths[tree.order] <= depth]
        ends = (tree.feature[nodes] == NONE) | (tree.depths[nodes] == depth)
        label = escape(words("prune.silhouette", depth=depth, count=int(ends.sum())))
        parts = [self.excess(depth, best), self.scale(), self.branches(nodes[1:])]
        parts += [self.names(nodes[~ends]), self.leaves(nodes[ends])]
        return f'<div class="silhouette" role="img" aria-label="{label}"><div>{"".join(parts)}</div></div>'

    def top(self, node: int) -> float:
        return 100 * self.row[node] / self.down

    def place(self, node: int) -> str:
        return f"left:{50 * self.column[node] / self.across:.1f}%;top:{self.top(node):.1f}%"

    def first_at(self, depth: int) -> int:
        """Nodes are numbered level by level."""
        return int(self.tree.depths.searchsorted(depth))

    def scale(self) -> str:
        """Each row's depth, down the left side."""
        deepest = {int(self.row[self.first_at(depth)]): depth for depth in range(self.tree.depth + 1)}
        return "".join(
            f'<span class="level" style="top:{100 * row / self.down:.1f}%">{depth}</span>'
            for row, depth in deepest.items()
        )

    def excess(self, depth: int, best: int) -> str:
        if depth <= best:
            return ""
        start, end = self.top(self.first_at(best)), self.top(self.first_at(depth))
        return f'<span class="excess" style="top:{start:.1f}%;height:{end - start:.1f}%"></span>'

    def branches(self, nodes: Array) -> str:
        """A branch is thicker the more rows go down it."""
        tree, parents = self.tree, self.tree.parent[nodes]
        thickness = np.ceil(THICKNESSES * np.sqrt(tree.weight[nodes] / tree.weight[0])).clip(1, THICKNESSES)
        lines = np.column_stack(
            [self.column[parents], self.row[parents], self.column[nodes], self.row[nodes]]
        )
        paths = ""
        for width in np.unique(thickness):
            distinct = np.unique(lines[thickness == width], axis=0).tolist()
            strokes = "".join(f"M{x0} {y0}L{x1} {y1}" for x0, y0, x1, y1 in distinct)
            paths += f'<path stroke-width="{1.5 * width:g}" d="{strokes}"/>'
        return f'<svg viewBox="0 0 {2 * self.across} {self.down}" preserveAspectRatio="none">{paths}</svg>'

    def names(self, splits: Array) -> str:
        """The features that are asked about, wherever a name has room above its own leaves."""
        html = ""
        roomy = (self.span[splits] * LAPTOP_EMS > 2 * NAME_ROOM) & (
            self.row[splits] == self.tree.depths[splits]
        )
        for node in splits[roomy].tolist():
            name = shortened(Node(self.tree, node).feature or "")
            needed = (text_width(name) + NAME_ROOM) / self.span[node]
            if needed <= LAPTOP_EMS:
                kind = "asks" if needed <= PHONE_EMS else "asks wide"
                html += f'<span class="{kind}" style="{self.place(node)}">{escape(name)}</span>'
        return html

    def leaves(self, ends: Array) -> str:
        """Each has its class's mark, as large as its room allows. In a shared place, the heaviest shows."""
        ends = ends[np.argsort(-self.tree.weight[ends], kind="stable")]
        places = self.column[ends] // 2 * (MOST_DOWN + 1) + self.row[ends]
        html = ""
        for node in ends[np.unique(places, return_index=True)[1]].tolist():
            leaf = Node(self.tree, node)
            looks = f"{self.place(node)};color:{colour_of(leaf)};--span:{self.span[node]:.3f}"
            html += f'<span class="mark" style="{looks}" data-mark="{mark_of(leaf)}"></span>'
        return html
