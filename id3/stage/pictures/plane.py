"""With two numeric features, the rows are points in a plane, and the tree cuts the plane into boxes."""

from html import escape
from typing import NamedTuple

from id3.draw.palette import colour_of
from id3.draw.tree import View
from id3.engine.features import Form
from id3.engine.run import Run
from id3.engine.steps import Step
from id3.stage.pictures.plot import Axis, evenly, plot, points
from id3.table.column import MISSING
from id3.widths import shortened

MOST_BOXES = 80
MOST_VALUES = 8  # So many cuts have their number written beside them.


class Region(NamedTuple):
    """Its sides, as shares of the plot from the top left."""

    left: float = 0
    right: float = 1
    top: float = 0
    bottom: float = 1

    def halves(self, feature: int, at: float) -> tuple["Region", "Region"]:
        """The lower values first."""
        if feature == 0:
            return self._replace(right=at), self._replace(left=at)
        return self._replace(top=at), self._replace(bottom=at)

    def rect(self, look: str) -> str:
        size = f'width="{self.right - self.left:.1%}" height="{self.bottom - self.top:.1%}"'
        return f'<rect x="{self.left:.1%}" y="{self.top:.1%}" {size} {look}/>'

    def cut(self, feature: int, at: float, kind: str) -> str:
        x1, x2, y1, y2 = (at, at, self.top, self.bottom) if feature == 0 else (self.left, self.right, at, at)
        return f'<line class="{kind}" x1="{x1:.1%}" x2="{x2:.1%}" y1="{y1:.1%}" y2="{y2:.1%}"/>'

    def value(self, feature: int, at: float, text: str) -> str:
        """A cut's number, at the top or the right end of its line."""
        x, y, dy = (at, self.top, "1.1em") if feature == 0 else (self.right, at, "-.3em")
        return f'<text class="value" x="{x:.1%}" y="{y:.1%}" dx="-3" dy="{dy}" text-anchor="end">{escape(text)}</text>'


def has_plane(run: Run) -> bool:
    numeric = [feature.form for feature in run.tree.features] == [Form.THRESHOLD] * 2
    return (
        numeric and not run.tree.is_regression and all(len(column.ranked[0]) for column in run.table.features)
    )


def plane(step: Step, view: View, veiled: bool = False) -> str:
    run = step.run
    numbers = [column.ranked[0] for column in run.table.features]
    x, y = axes = [
        Axis(shortened(feature.name), float(values[0]), float(values[-1]), upwards)
        for feature, values, upwards in zip(run.tree.features, numbers, (False, True), strict=True)
    ]
    rows = run.table.training_rows[evenly(len(run.table.training_rows))]
    rows = rows[(run.examples.codes[:, rows] != MISSING).all(axis=0)]
    across, up = (
        values[codes].tolist() for values, codes in zip(numbers, run.examples.codes[:, rows], strict=True)
    )
    marks = points(zip(map(x.at, across), map(y.at, up), strict=True), run.examples.labels[rows])
    tints, lines = regions(step, view, axes, trying=step.kind in ("score", "choose") and not veiled)
    return plot("plane", x, y, tints + marks + lines)


def regions(step: Step, view: View, axes: list[Axis], trying: bool) -> tuple[str, str]:
    """What lies under the points and what over them: leaves are tinted, and the current region is outlined."""
    tree, tints, lines, values = step.run.tree, "", "", list[str]()
    found = [(tree.root, Region())]
    for node, region in found:  # The list grows as it is read.
        if node.index == view.focus:
            lines += region.rect('class="focus"')
            if trying and step.candidate and step.candidate.separates and step.place is not None:
                at = axes[step.place].share(step.candidate.cut)
                lines += region.cut(step.place, at, "tried")
                values.insert(0, region.value(step.place, at, step.cut_at(step.candidate.best_cut).value))
        if node.threshold is not None and view.has_opened(node) and len(found) < MOST_BOXES:
            feature, children = int(tree.feature[node.index]), list(node.children.values())
            at = axes[feature].share(node.threshold)
            found += zip(children, region.halves(feature, at), strict=True)
            lines += region.cut(feature, at, "cut")
            values.append(
                region.value(feature, at, tree.features[feature].condition(0, node.threshold).value)
            )
        elif node.is_leaf and view.has_decided(node):
            tints += region.rect(f'class="region" fill="{colour_of(node)}"')
    return tints, lines + "".join(values[:MOST_VALUES])
