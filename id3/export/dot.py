"""The tree as a Graphviz file that anyone can restyle."""

from id3.draw.layout import POINTS
from id3.draw.palette import QUIET, colour_of
from id3.engine.tree import Stop, Tree
from id3.explain.words import Words, amount
from id3.widths import text_width

FONT = "Microsoft YaHei"  # Other systems substitute a Chinese font of their own; Windows does not.


def dot(tree: Tree, words: Words) -> str:
    import graphviz  # Only needed here.

    def label(*lines: str) -> str:
        """Graphviz reads backslashes and entities, and a label in angle brackets as HTML."""
        return graphviz.nohtml("\\n".join(graphviz.escape(line.replace("&", "&amp;")) for line in lines))

    graph = graphviz.Digraph(
        graph_attr={"ordering": "out"},
        node_attr={"shape": "box", "fontname": FONT},
        edge_attr={"fontname": FONT, "color": QUIET},
    )
    for node in tree.nodes():
        counts = ", ".join(f"{name} {amount(n)}" for name, n in node.counts.items() if n)
        lines = node.feature or node.label, counts or ("n = " * tree.is_regression + amount(node.weight))
        tint = colour_of(node) if node.is_leaf else QUIET
        style = (
            "filled" + (",rounded" if node.is_leaf else "") + (",dashed" if node.stop is Stop.EMPTY else "")
        )
        width = (max(map(text_width, lines)) + 1) * 14 / POINTS  # Graphviz measures Chinese too narrow.
        graph.node(
            f"n{node.index}",
            label(*lines),
            style=style,
            color=tint,
            fillcolor=f"{tint}30",
            width=f"{width:.2f}",
        )
        if condition := node.condition:
            graph.edge(f"n{tree.parent[node.index]}", f"n{node.index}", label(words.branch(condition)))
    return graph.source
