"""A drawn tree as boxes and lines, which Word and PowerPoint both take as shapes that can be moved and edited."""

from collections.abc import Sequence
from dataclasses import dataclass

from id3.draw.palette import ACCENT, QUIET, colour, mark
from id3.draw.tree import BODY, CAPTION, FONT, MARGIN, Drawing
from id3.engine.tree import Tree
from id3.widths import shortened, text_width
from id3.writing.office.units import Area, Span, emu, fill, frame


@dataclass(frozen=True, eq=False)
class Box:
    area: Area
    lines: Sequence[Sequence[Span]] = ()
    size: float = 12
    tint: str = ""
    strength: float = 0.18
    outline: str = ""
    weight: float = 1
    rounded: bool = False
    dashed: bool = False
    align: str = "ctr"

    @property
    def properties(self) -> str:
        shape = "roundRect" if self.rounded else "rect"
        corners = '<a:gd name="adj" fmla="val 35000"/>' * self.rounded
        dashes = '<a:prstDash val="dash"/>' * self.dashed
        return (
            f'<a:xfrm>{frame(self.area)}</a:xfrm><a:prstGeom prst="{shape}"><a:avLst>{corners}</a:avLst></a:prstGeom>'
            f'{fill(self.tint, self.strength)}<a:ln w="{emu(self.weight)}">{fill(self.outline)}{dashes}</a:ln>'
        )


@dataclass(frozen=True)
class Link:
    """From the foot of one box to the head of another."""

    upper: Box
    lower: Box
    colour: str

    @property
    def properties(self) -> str:
        upper, lower = self.upper.area, self.lower.area
        start, end, top = upper.x + upper.width / 2, lower.x + lower.width / 2, upper.y + upper.height
        area, flip = Area(min(start, end), top, abs(end - start), lower.y - top), ' flipH="1"' * (end < start)
        return (
            f'<a:xfrm{flip}>{frame(area)}</a:xfrm><a:prstGeom prst="line"><a:avLst/></a:prstGeom>'
            f'<a:ln w="{emu(1)}">{fill(self.colour)}</a:ln>'
        )

    def glue(self, numbers: dict[Box, int]) -> str:
        """So that the line follows a box that is dragged. A box's sides count from its top, against the clock."""
        return f'<a:stCxn id="{numbers[self.upper]}" idx="2"/><a:endCxn id="{numbers[self.lower]}" idx="0"/>'


def scale_for(drawing: Drawing, width: float, height: float, size: float) -> float:
    """So that it fits, with type of at most this size."""
    return min(width / drawing.width, height / drawing.height, size / FONT)


def tree_shapes(drawing: Drawing, x: float, y: float, scale: float) -> list[Box | Link]:
    def area(n: int, width: float, down: float, height: float) -> Area:
        across, middle = drawing.layout.centres[n]
        top = middle - (BODY + CAPTION) / 2 + MARGIN - drawing.skip + down
        return Area(x + scale * (MARGIN + across - width / 2), y + scale * top, scale * width, scale * height)

    size, boxes, shapes = FONT * scale, dict[int, Box](), list[Box | Link]()
    for n, (parent, label) in enumerate(zip(drawing.parents, drawing.labels, strict=True)):
        if n and not (parent in boxes and drawing.view.has_opened(drawing.nodes[parent])):
            continue
        look = drawing.look(n)
        counts = [
            span
            for code, count in label.counts
            for span in (Span(mark(code), colour(code)), Span(f"{count} "))
        ]
        lines = [[Span(look.title, bold=True)], *[counts or [Span(label.plain or "0")]] * look.counted]
        tint, outline = look.tint if look.decided else "", ACCENT if look.lit else look.tint
        body, weight = area(n, label.width, CAPTION, BODY), 2.25 if look.lit else 1
        boxes[n] = Box(
            body, lines, size, tint, outline=outline, weight=weight, rounded=look.leaf, dashed=look.dashed
        )
        shapes.append(boxes[n])
        if n or label.branch:
            branch = Box(
                area(n, max(text_width(label.branch), 1) * FONT + 4, 0, CAPTION), [[Span(label.branch)]], size
            )
            shapes += [branch, *([Link(boxes[parent], branch, ACCENT if look.lit else QUIET)] if n else [])]
        if look.closed:
            shapes.append(Box(area(n, 2 * FONT, CAPTION + BODY, FONT), [[Span("…")]], size))
    return shapes


def legend(tree: Tree, most: int) -> list[Span]:
    pairs = (
        (Span(mark(code), colour(code)), Span(f"{shortened(name)}  "))
        for code, name in enumerate(tree.classes[:most])
    )
    return [span for pair in pairs for span in pair]
