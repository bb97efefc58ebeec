"""Blocks set down a slide's column, and slides bound into a PowerPoint file of 16:9."""

import io
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from id3.draw.palette import ACCENT, QUIET
from id3.explain import blocks
from id3.explain.blocks import Block, Math
from id3.widths import around, shortened
from id3.writing.office.lines import (
    PADDING,
    ems,
    height,
    lines_of,
    natural_widths,
    set_width,
    shared_out,
    wrapped,
)
from id3.writing.office.shapes import Box
from id3.writing.office.slide import ROW, Cell, Slide
from id3.writing.office.units import FADED, INK, Area, Span, declared, emu
from id3.writing.office.word_styles import describe, drop

WIDTH, HEIGHT = 960, 540
TITLE, BODY = Area(24, 14, 912, 44), Area(24, 66, 912, 456)
SIZES = (18, 16, 15, 14, 13, 12)
TITLE_SIZE, LINE, GAP = 26, 1.35, 0.3
SMALLEST = 11  # In a table.
TITLE_ONLY = 5  # Among the layouts of python-pptx's template.


class Piece(NamedTuple):
    height: float
    place: Callable[[Slide, Area], None]


def columns(document: Sequence[Block], area: Area) -> list[Callable[[Slide], None]]:
    """In the largest type that fits one slide. What does not fit in the smallest goes on to further ones."""
    for size in SIZES:
        pieces = [piece for each in document for piece in pieces_of(each, area.width, size)]
        if sum(piece.height + GAP * size for piece in pieces) <= area.height:
            break
    pages: list[list[tuple[Piece, Area]]] = [[]]
    used = 0.0
    for piece in pieces:
        if used and used + piece.height > area.height:
            pages.append([])
            used = 0
        pages[-1].append((piece, Area(area.x, area.y + used, area.width, piece.height)))
        used += piece.height + GAP * size

    def place(page: list[tuple[Piece, Area]], slide: Slide) -> None:
        for piece, where in page:
            piece.place(slide, where)

    return [partial(place, page) for page in pages]


def pieces_of(each: Block, width: float, size: float) -> Iterator[Piece]:
    match each:
        case blocks.Formula():
            yield formula(lines_of(each, width / size - 1), size, each.key)
        case blocks.Grid(header, rows, [best], folded) if (
            folded
        ):  # A slide cannot unfold, so it has the gist.
            near = around(best, len(rows), 5)
            yield table(blocks.Grid(header, rows[near.start : near.stop], [best - near.start]), width, size)
        case blocks.Grid():
            yield from tables(each, width, size)
        case blocks.Heading(words):
            yield text(Span(words, bold=True), width, size)
        case blocks.Paragraph(words, "note"):
            yield text(Span(words, FADED), width, max(0.85 * size, 11))
        case blocks.Paragraph(words) | blocks.Code(words):
            yield text(Span(words), width, size)
        case blocks.Items(items):
            yield from (text(Span(f"{n}. {item}"), width, size) for n, item in enumerate(items, 1))


def text(span: Span, width: float, size: float) -> Piece:
    span = span._replace(text=shortened(span.text, 500))
    tall = wrapped(span.text, width / size) * LINE * size
    return Piece(tall, lambda slide, area: slide.add(Box(area, [[span]], size, align="l")))


def formula(lines: Sequence[Math], size: float, is_key: bool) -> Piece:
    def place(slide: Slide, area: Area) -> None:
        if is_key:
            slide.add(Box(area, tint=ACCENT, strength=0.12))
        y = area.y
        for line in lines:
            inside = Area(
                area.x + size / 3, y, min(ems(line) * size, area.width - size / 3), height(line) * size
            )
            slide.add_equation(inside, line, size)
            y += inside.height

    return Piece(sum(map(height, lines)) * size, place)


def tables(grid: blocks.Grid, width: float, size: float) -> Iterator[Piece]:
    """A table that is too tall for a slide is halved."""
    whole, half = table(grid, width, size), len(grid.rows) // 2
    if whole.height <= BODY.height or not half:
        yield whole
        return
    yield from tables(blocks.Grid(grid.header, grid.rows[:half], grid.lit), width, size)
    yield from tables(blocks.Grid(grid.header, grid.rows[half:], [n - half for n in grid.lit]), width, size)


def table(grid: blocks.Grid, width: float, size: float) -> Piece:
    grid = blocks.Grid(
        grid.header,
        [[cell if len(cell) < 120 else f"{cell[:119]}…" for cell in row] for row in grid.rows],
        grid.lit,
    )
    size = max(min(size, width / sum(natural_widths(grid))), SMALLEST)  # It shrinks before it wraps.
    widths, lines = shared_out(natural_widths(grid), width / size), [grid.header, *grid.rows]
    heights = [
        size
        * (
            ROW
            + LINE
            * (max(wrapped(cell, room - PADDING / 2) for cell, room in zip(line, widths, strict=True)) - 1)
        )
        for line in lines
    ]
    rows = [
        [
            Cell([Span(cell, INK, n < 0 or n in grid.lit)], QUIET if n < 0 else ACCENT * (n in grid.lit))
            for cell in line
        ]
        for n, line in enumerate(lines, -1)
    ]
    points = [size * each for each in widths]
    return Piece(
        sum(heights), lambda slide, area: slide.add_table(area.x, area.y, rows, points, heights, size)
    )


def presentation(slides: Iterable[Slide], title: str) -> bytes:
    from pptx.opc.constants import RELATIONSHIP_TYPE  # Only needed here.
    from pptx.oxml import parse_xml

    deck, file = blank_presentation(), io.BytesIO()
    for slide in slides:
        made = deck.slides.add_slide(deck.slide_layouts[TITLE_ONLY])
        heading = shortened(slide.title, 110)
        made.shapes.title.text = "".join(filter(str.isprintable, heading))
        if set_width(heading) * TITLE_SIZE > TITLE.width:
            made.shapes.title.text_frame.paragraphs[0].runs[0].font.size = emu(
                int(TITLE.width / set_width(heading))
            )
        made.shapes.element.extend(parse_xml(slide.xml))
        if slide.notes:
            made.notes_slide.notes_text_frame.text = slide.notes
    # python-pptx makes the notes' master, but does not list it.
    listed = f'<p:notesMasterId r:id="{deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)}"/>'
    deck.element.sldMasterIdLst.addnext(
        parse_xml(f"<p:notesMasterIdLst {declared('p', 'r')}>{listed}</p:notesMasterIdLst>")
    )
    describe(deck.core_properties, title)
    deck.save(file)
    return file.getvalue()


def blank_presentation() -> Any:
    """python-pptx's template is 4:3. Its layouts are widened, so that a slide added by hand matches ours."""
    import pptx
    from pptx.oxml.ns import qn

    deck: Any = pptx.Presentation()
    drop(deck.part, "printerSettings")
    stretch = emu(WIDTH) / deck.slide_width
    deck.slide_width, deck.slide_height = emu(WIDTH), emu(HEIGHT)
    del deck.element.sldSz.attrib["type"]
    for each in (deck.slide_master, *deck.slide_layouts):
        for name, path in (("x", "//a:off"), ("cx", "//a:xfrm/a:ext")):
            for found in each.element.xpath(path):
                found.set(name, str(round(int(found.get(name)) * stretch)))
    title = deck.slide_master.placeholders[0]
    title.left, title.top, title.width, title.height = map(emu, TITLE)
    title.text_frame.margin_left = title.text_frame.margin_right = 0
    (style,) = deck.slide_master.element.xpath("//p:titleStyle/a:lvl1pPr")
    style.set("algn", "l")
    look = style.find(qn("a:defRPr"))
    look.attrib.update({"sz": str(100 * TITLE_SIZE), "b": "1"})
    look.find(qn("a:latin")).set("typeface", "Arial")
    look.find(qn("a:ea")).set("typeface", "微软雅黑")
    return deck
