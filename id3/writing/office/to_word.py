"""Blocks as a Word document on A4, with equations, tables and shapes that Word itself can edit."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count

from id3.draw.palette import ACCENT
from id3.draw.parts import with_captions
from id3.draw.tree import Drawing, View, escape
from id3.engine.tree import Tree
from id3.explain import blocks
from id3.explain.blocks import Block
from id3.explain.words import Words, has_chinese
from id3.writing.office.equations import Equations
from id3.writing.office.lines import lines_of, natural_widths, shared_out
from id3.writing.office.shapes import Box, Link, legend, scale_for, tree_shapes
from id3.writing.office.units import NAMESPACES, Area, Span, declared, emu, frame, rgb
from id3.writing.office.word_styles import HEIGHT, SIZE, WIDTH, blank_document

EQUATIONS = Equations(lambda _: '<w:rPr><w:rFonts w:ascii="Cambria Math" w:hAnsi="Cambria Math"/></w:rPr>')
MOST_COLUMNS = 14  # A wider table goes on in another.
EQUATION_EMS = (WIDTH - 1.5 * SIZE) / 12.5  # LibreOffice sets every equation in 12 points.
SMALLEST = 7.5
SPACE = 210  # For a student to write in.


def word_document(document: Sequence[Block], words: Words) -> bytes:
    from docx.oxml import parse_xml  # Only needed here.

    title = next((each.text for each in document if isinstance(each, blocks.Heading)), "")
    made, file = blank_document(title), io.BytesIO()
    body = "".join(map(Writer(words).block, document))
    prefixes = declared("a", "m", "mc", "w", "wp", "wpg", "wps")
    for element in parse_xml(f"<w:body {prefixes}>{body}</w:body>"):
        made.element.body.sectPr.addprevious(element)
    made.save(file)
    return file.getvalue()


def twips(points: float) -> int:
    return round(20 * points)


def run(text: str, look: str = "") -> str:
    look = (
        '<w:rFonts w:hint="eastAsia"/>' * has_chinese(text) + look
    )  # So that its quotation marks are Chinese too.
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r>'


def sized(points: float) -> str:
    return f'<w:sz w:val="{max(int(2 * points), 2)}"/>'


def paragraph(content: str, style: str = "Normal", settings: str = "") -> str:
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/>{settings}</w:pPr>{content}</w:p>'


def spans(line: Iterable[Span], size: float) -> str:
    return "".join(
        run(each.text, f'{"<w:b/>" * each.bold}<w:color w:val="{rgb(each.colour)}"/>{sized(size)}')
        for each in line
    )


@dataclass
class Writer:
    words: Words
    numbers: "count[int]" = field(default_factory=lambda: count(1))  # Each shape in a document needs its own.

    def block(self, each: Block) -> str:
        match each:
            case blocks.Formula():
                return "".join(
                    paragraph(EQUATIONS.display(line), "Equation") for line in lines_of(each, EQUATION_EMS)
                )
            case blocks.Grid():
                return "".join(map(table, narrowed(each)))
            case blocks.Heading(text, level):
                return paragraph(run(text), f"Heading{level}")
            case blocks.Paragraph(_, "space"):
                return paragraph("", settings=f'<w:spacing w:after="{twips(SPACE)}"/>')
            case blocks.Paragraph(text, tone):
                leads_on = "<w:keepNext/>" * text.endswith((":", "："))
                return paragraph(run(text), "Remark" if tone == "note" else "Normal", leads_on)
            case blocks.Items(items):
                return "".join(
                    paragraph(f"{run(f'{n}.')}<w:r><w:tab/></w:r>{run(text)}", "Item")
                    for n, text in enumerate(items, 1)
                )
            case blocks.Code(text):
                return "".join(paragraph(run(line), "Code") for line in text.splitlines())
            case blocks.Picture(tree):
                return self.picture(tree)

    def picture(self, tree: Tree) -> str:
        parts = (
            paragraph(run(each), "Remark", "<w:keepNext/>")
            if isinstance(each, str)
            else self.drawing(Drawing(tree, self.words, View(), shown=each))
            for each in with_captions(tree, self.words)
        )
        return "".join(parts) + paragraph(spans(legend(tree, 20), SIZE - 1), "Figure")

    def drawing(self, drawing: Drawing) -> str:
        scale = scale_for(drawing, WIDTH, HEIGHT - 70, SIZE - 0.5)
        whole, shapes = (
            Area(0, 0, drawing.width * scale, drawing.height * scale),
            tree_shapes(drawing, 0, 0, scale),
        )
        numbers = {each: next(self.numbers) for each in shapes if isinstance(each, Box)}
        size, name = f'cx="{emu(whole.width)}" cy="{emu(whole.height)}"', escape(self.words("steps.tree"))
        group = (
            f"<wpg:wgp><wpg:cNvGrpSpPr/><wpg:grpSpPr><a:xfrm>{frame(whole)}"
            f'<a:chOff x="0" y="0"/><a:chExt {size}/></a:xfrm>'
            f"</wpg:grpSpPr>{''.join(self.shape(each, numbers) for each in shapes)}</wpg:wgp>"
        )
        inline = (
            f'<wp:inline><wp:extent {size}/><wp:docPr id="{next(self.numbers)}" name="{name}" descr="{name}"/>'
            f'<a:graphic><a:graphicData uri="{NAMESPACES["wpg"]}">{group}</a:graphicData></a:graphic></wp:inline>'
        )
        choice = f'<mc:Choice Requires="wpg"><w:drawing>{inline}</w:drawing></mc:Choice>'
        return paragraph(
            f"<w:r><mc:AlternateContent>{choice}<mc:Fallback/></mc:AlternateContent></w:r>",
            "Figure",
            "<w:keepNext/>",
        )

    def shape(self, each: Box | Link, numbers: dict[Box, int]) -> str:
        properties = f"<wps:spPr>{each.properties}</wps:spPr>"
        if isinstance(each, Link):
            named = f'<wps:cNvPr id="{next(self.numbers)}" name=""/><wps:cNvCnPr>{each.glue(numbers)}</wps:cNvCnPr>'
            return f"<wps:wsp>{named}{properties}<wps:bodyPr/></wps:wsp>"
        spacing = f'<w:spacing w:line="{twips(1.25 * each.size)}" w:lineRule="exact"/>'
        text = "".join(paragraph(spans(line, each.size), "Label", spacing) for line in each.lines)
        return (
            f'<wps:wsp><wps:cNvPr id="{numbers[each]}" name=""/><wps:cNvSpPr/>{properties}'
            f"<wps:txbx><w:txbxContent>{text}</w:txbxContent></wps:txbx>"
            '<wps:bodyPr lIns="0" tIns="0" rIns="0" bIns="0" anchor="ctr"><a:noAutofit/></wps:bodyPr></wps:wsp>'
        )


def narrowed(grid: blocks.Grid) -> list[blocks.Grid]:
    """Each part keeps the first column, which names the rows."""
    lines = [grid.header, *grid.rows]
    starts = range(1, max(len(grid.header), 2), MOST_COLUMNS - 1)
    parts = ([[line[0], *line[start : start + MOST_COLUMNS - 1]] for line in lines] for start in starts)
    return [blocks.Grid(header, rows, grid.lit) for header, *rows in parts]


def table(grid: blocks.Grid) -> str:
    widths = [max(each, 3) for each in natural_widths(grid)]
    to_write_in = bool(grid.rows) and not any(row[1] for row in grid.rows if row[1:])
    if to_write_in:
        widths[1] = (
            WIDTH / (SIZE - 1) - sum(widths) + widths[1] if sum(widths) < WIDTH / (SIZE - 1) else widths[1]
        )
    size = min(SIZE - 1, max(WIDTH / sum(widths), SMALLEST if len(widths) > 6 else SIZE - 1))
    points = [twips(size * each) for each in shared_out(widths, WIDTH / size)]

    def row(place: int, cells: Sequence[str]) -> str:
        lit, heads = place in grid.lit, place < 0
        shade = (
            f'<w:shd w:val="clear" w:color="auto" w:fill="{rgb(ACCENT if lit else "#808080", 0.14)}"/>'
            * (lit or heads)
        )
        together = "<w:keepNext/>" * (place < len(grid.rows) - 1 and (len(grid.rows) <= 20 or heads))
        look = "<w:b/>" * (lit or heads) + sized(size)
        settings = "<w:tblHeader/>" if heads else '<w:trHeight w:val="420"/>' * to_write_in
        content = "".join(
            f'<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/>{shade}<w:vAlign w:val="center"/></w:tcPr>'
            f"{paragraph(run(text, look), 'Cell', together)}</w:tc>"
            for text, width in zip(cells, points, strict=True)
        )
        return f"<w:tr><w:trPr><w:cantSplit/>{settings}</w:trPr>{content}</w:tr>"

    columns = "".join(f'<w:gridCol w:w="{width}"/>' for width in points)
    rows = "".join(row(place, cells) for place, cells in enumerate([grid.header, *grid.rows], -1))
    margins = "".join(f'<w:{side} w:w="60" w:type="dxa"/>' for side in ("left", "right"))
    return (
        f'<w:tbl><w:tblPr><w:tblStyle w:val="TableGrid"/><w:tblW w:w="{sum(points)}" w:type="dxa"/>'
        f'<w:jc w:val="center"/><w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr>'
        f"<w:tblGrid>{columns}</w:tblGrid>{rows}</w:tbl>"
        + paragraph("", "Cell", '<w:spacing w:line="120" w:lineRule="exact"/>')
    )
