"""With two numeric features, the rows are points in a plane, and the tree cuts the plane into boxes."""

from typing import Any

from id3.draw.charts import Figure, axis, chart, class_markers, evenly
from id3.draw.palette import ACCENT, QUIET, colour
from id3.draw.tree import View
from id3.engine.features import Form
from id3.engine.steps import Step
from id3.engine.tree import Node
from id3.explain.widths import shortened
from id3.table.column import MISSING

MOST_BOXES = 80


def regions_chart(step: Step, view: View) -> Figure | None:
    run, tree = step.run, step.run.tree
    if [feature.form for feature in tree.features] != [Form.THRESHOLD] * 2:
        return None
    rows = run.table.training_rows[evenly(len(run.table.training_rows))]
    rows = rows[(run.examples.codes[:, rows] != MISSING).all(axis=0)]
    if not len(rows):
        return None
    numbers = [column.ranked[0] for column in run.table.features]
    x, y = (
        values[codes].tolist() for values, codes in zip(numbers, run.examples.codes[:, rows], strict=True)
    )
    plane = [float(end) for values in numbers for end in padded(values[0], values[-1])]
    points = {
        "x": x,
        "y": y,
        "mode": "markers",
        "marker": class_markers(run.examples.labels[rows].tolist()),
    }
    names = [shortened(feature.name) for feature in tree.features]
    return chart(
        [points],
        height=250,
        margin={"l": 62, "r": 12, "t": 8, "b": 46},
        xaxis=axis(names[0], range=plane[:2], showgrid=False, automargin=False),
        yaxis=axis(names[1], range=plane[2:], showgrid=False, automargin=False),
        shapes=boxes(tree.root, plane, view),
    )


def padded(low: float, high: float) -> tuple[float, float]:
    margin = (high / 16 - low / 16) or 1
    return low - margin, high + margin


def boxes(root: Node, plane: list[float], view: View) -> list[dict[str, Any]]:
    """The regions so far, each as [left, right, bottom, top]: tinted once a leaf, outlined while current."""
    tree, regions, shapes = root.tree, [(root, plane)], list[dict[str, Any]]()
    for node, region in regions:
        box = dict(zip(("x0", "x1", "y0", "y1"), region, strict=True)) | {"type": "rect", "layer": "below"}
        if node.index == view.focus:
            shapes.append(box | {"line": {"color": ACCENT, "width": 3}, "layer": "above"})
        if node.threshold is not None and view.has_opened(node) and len(regions) < MOST_BOXES:
            side = 2 * tree.feature[node.index]
            for child, edge in zip(node.child_indexes, (side + 1, side), strict=True):
                regions.append((Node(tree, child), [*region[:edge], node.threshold, *region[edge + 1 :]]))
        else:
            if node.is_leaf and view.has_decided(node):
                tint = colour(tree.classes.index(node.label))
                shapes.append(box | {"fillcolor": tint, "opacity": 0.22, "line": {"width": 0}})
            shapes.append(box | {"line": {"color": QUIET, "width": 1}})
    return shapes
