"""One slide's shapes, as PresentationML."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from id3.draw.palette import QUIET
from id3.draw.tree import escape
from id3.explain.blocks import Math
from id3.writing.office.equations import Equations
from id3.writing.office.shapes import Box, Link
from id3.writing.office.units import INK, Area, Span, declared, emu, fill, frame
from id3.writing.to_text import math

FACES = '<a:latin typeface="Arial"/><a:ea typeface="微软雅黑"/>'
MATH_FACES = '<a:latin typeface="Cambria Math"/><a:ea typeface="微软雅黑"/>'
ROW = 1.55  # The height of a table's line, in ems.
NO_STYLE = "{2D5ABB26-0587-4C30-8999-92F81FD0307C}"  # PowerPoint's "No Style, No Grid".


class Cell(NamedTuple):
    spans: Sequence[Span]
    tint: str = ""


def hundredths(points: float) -> int:
    return max(round(100 * points), 100)


@dataclass
class Slide:
    title: str
    notes: str = ""
    language: str = "zh"
    parts: list[str] = field(default_factory=list)
    numbers: "count[int]" = field(default_factory=lambda: count(10))  # The first few are the layout's.

    def look(self, size: float, span: Span, tag: str = "rPr") -> str:
        language = "zh-CN" if self.language == "zh" else "en-US"
        settings = f'lang="{language}" sz="{hundredths(size)}" b="{span.bold:d}"'
        return f"<a:{tag} {settings}>{fill(span.colour)}{FACES}</a:{tag}>"

    def paragraph(self, spans: Sequence[Span], size: float, align: str = "l") -> str:
        runs = "".join(
            f"<a:r>{self.look(size, each)}<a:t>{escape(each.text)}</a:t></a:r>" for each in spans if each.text
        )
        return f'<a:p><a:pPr algn="{align}"/>{runs or self.look(size, Span(""), "endParaRPr")}</a:p>'

    def shape(self, number: int, box: Box, paragraphs: str, wrap: bool = False) -> str:
        name = escape("".join(each.text for line in box.lines[:1] for each in line)[:40])
        body = f'wrap="{"square" if wrap else "none"}" lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"'
        return (
            f'<p:sp><p:nvSpPr><p:cNvPr id="{number}" name="{name}"/><p:cNvSpPr/><p:nvPr/></p:nvSpPr>'
            f"<p:spPr>{box.properties}</p:spPr><p:txBody><a:bodyPr {body}/>{paragraphs or '<a:p/>'}</p:txBody></p:sp>"
        )

    def add(self, *shapes: Box | Link) -> None:
        numbers = {each: next(self.numbers) for each in shapes if isinstance(each, Box)}
        for each in shapes:
            if isinstance(each, Box):
                text = "".join(self.paragraph(line, each.size, each.align) for line in each.lines)
                self.parts.append(self.shape(numbers[each], each, text, wrap=each.align != "ctr"))
            else:
                named = f'<p:cNvPr id="{next(self.numbers)}" name=""/><p:cNvCxnSpPr>{each.glue(numbers)}</p:cNvCxnSpPr>'
                self.parts.append(
                    f"<p:cxnSp><p:nvCxnSpPr>{named}<p:nvPr/></p:nvCxnSpPr><p:spPr>{each.properties}</p:spPr></p:cxnSp>"
                )

    def add_equation(self, area: Area, line: Math, size: float) -> None:
        """A program that cannot set an equation shows the same line as text."""

        def look(italic: bool) -> str:
            return f'<a:rPr sz="{hundredths(size)}" i="{italic:d}">{fill(INK)}{MATH_FACES}</a:rPr>'

        text = [Span(math(line))]
        number, box = next(self.numbers), Box(area, [text])
        equation = f'<a:p><a:pPr algn="l"/><a14:m>{Equations(look).display(line)}</a14:m></a:p>'
        self.parts.append(
            f'<mc:AlternateContent><mc:Choice Requires="a14">{self.shape(number, box, equation)}</mc:Choice>'
            f"<mc:Fallback>{self.shape(number, box, self.paragraph(text, 0.8 * size), wrap=True)}</mc:Fallback>"
            "</mc:AlternateContent>"
        )

    def add_table(
        self,
        x: float,
        y: float,
        rows: Sequence[Sequence[Cell]],
        widths: Sequence[float],
        heights: Sequence[float],
        size: float,
    ) -> None:
        """The first row is the header."""
        rule = f'<a:lnB w="{emu(0.5)}">{fill(QUIET, 0.6)}</a:lnB>'
        margins = f'marL="{emu(0.35 * size)}" marR="0" marT="0" marB="0" anchor="ctr"'

        def cell(each: Cell) -> str:
            text = f"<a:txBody><a:bodyPr/>{self.paragraph(each.spans, size)}</a:txBody>"
            return f"<a:tc>{text}<a:tcPr {margins}>{rule}{fill(each.tint, 0.16)}</a:tcPr></a:tc>"

        columns = "".join(f'<a:gridCol w="{emu(width)}"/>' for width in widths)
        lines = "".join(
            f'<a:tr h="{emu(tall)}">{"".join(map(cell, row))}</a:tr>'
            for row, tall in zip(rows, heights, strict=True)
        )
        self.parts.append(
            f'<p:graphicFrame><p:nvGraphicFramePr><p:cNvPr id="{next(self.numbers)}" name=""/><p:cNvGraphicFramePr/>'
            f"<p:nvPr/></p:nvGraphicFramePr><p:xfrm>{frame(Area(x, y, sum(widths), sum(heights)))}</p:xfrm><a:graphic>"
            '<a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table"><a:tbl>'
            f'<a:tblPr firstRow="1"><a:tableStyleId>{NO_STYLE}</a:tableStyleId></a:tblPr>'
            f"<a:tblGrid>{columns}</a:tblGrid>{lines}</a:tbl></a:graphicData></a:graphic></p:graphicFrame>"
        )

    @property
    def xml(self) -> str:
        return f"<p:spTree {declared('a', 'a14', 'm', 'mc', 'p')}>{''.join(self.parts)}</p:spTree>"
