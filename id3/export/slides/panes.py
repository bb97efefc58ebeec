"""The table, the bars and the tree on a slide, from the same groups, bars and drawing that the stage shows."""

from id3.draw.charts import Bars
from id3.draw.palette import ACCENT, QUIET, colour, mark
from id3.draw.rows import Group, step_groups, weight_text, window
from id3.draw.tree import Drawing
from id3.engine.steps import Step
from id3.explain.words import Words
from id3.table.column import MISSING
from id3.widths import shortened, text_width
from id3.writing.office.lines import set_width
from id3.writing.office.shapes import Box, legend, scale_for, tree_shapes
from id3.writing.office.slide import ROW, Cell, Slide
from id3.writing.office.units import FADED, INK, Area, Span

MOST_ROWS = 25
LARGEST, SMALLEST = 16, 9
BAR = 19  # The height of each.


def add_rows(slide: Slide, step: Step, words: Words, area: Area) -> None:
    """Where the features do not all fit, those furthest from the one in hand are left out."""
    header, *rows = lit_rows(step, words)
    in_hand = next((place for place, cell in enumerate(header) if cell.tint == ACCENT), 1)
    widths = {place: max(map(width_of, cells)) for place, cells in enumerate(zip(header, *rows, strict=True))}
    features = range(1, len(window(step.run.table, None)) + 1)
    for place in sorted(features, key=lambda place: -abs(place - in_hand))[:-1]:
        if sum(widths.values()) * SMALLEST > area.width:
            del widths[place]
    size = min(LARGEST, area.width / sum(widths.values()), area.height / ROW / (len(rows) + 1))
    shown = [[row[place] for place in widths] for row in (header, *rows)]
    slide.add_table(
        area.x, area.y, shown, [size * each for each in widths.values()], [size * ROW] * len(shown), size
    )


def width_of(cell: Cell) -> float:
    return set_width("".join(span.text for span in cell.spans)) + 0.7


def lit_rows(step: Step, words: Words) -> list[list[Cell]]:
    """The node's rows have dark type, and every other branch of the feature in hand is shaded."""
    table, groups = step.run.table, step_groups(step, words)
    in_hand = step.candidate.feature.name if step.candidate else None
    features = window(table, in_hand)
    weighted = table.weight_column or any(
        each.weights is not None and (each.weights != 1).any() for each in groups
    )
    names = [
        "#",
        *(column.name for column in features),
        *[words("steps.weight")] * bool(weighted),
        table.target,
    ]
    lit = [False, *(column.name == in_hand for column in features), False, False]
    lines = [
        [
            Cell([Span(shortened(name, 14), INK, True)], ACCENT if on else QUIET)
            for name, on in zip(names, lit, strict=False)
        ]
    ]

    def line(group: Group, n: int, tint: str) -> list[Cell]:
        row, ink = int(group.rows[n]), FADED if group.faded else INK
        texts = [str(row + 1), *(column.cell(row) or "?" for column in features)]
        texts += [weight_text(table, row, None if group.weights is None else group.weights[n])] * bool(
            weighted
        )
        cells = [
            Cell(
                [Span(shortened(text, 14), ink, on and not group.faded)],
                "" if group.faded else ACCENT if on else tint,
            )
            for text, on in zip(texts, lit, strict=False)
        ]
        code = MISSING if table.is_regression else table.labels.codes[row]
        sign = [] if code == MISSING else [Span(mark(code), colour(code))]
        return [
            *cells,
            Cell(
                [*sign, Span(shortened(table.labels.cell(row), 14) or "?", ink)], "" if group.faded else tint
            ),
        ]

    if sum(len(each.rows) for each in groups) > MOST_ROWS:
        groups = [each for each in groups if not each.faded]
    here = sum(len(each.rows) for each in groups)
    room = MOST_ROWS if here <= MOST_ROWS else max(1, 18 // len(groups))
    for place, group in enumerate(groups):
        lines += [line(group, n, QUIET * (place % 2)) for n in range(min(len(group.rows), room))]
    if here >= len(lines):
        lines.append([Cell([Span("…", FADED)])] * len(names))
    return lines


def bars_height(bars: Bars | None) -> float:
    return BAR * (len(bars.bars) + 1.3) if bars else 0


def add_bars(slide: Slide, bars: Bars, area: Area) -> None:
    names = [shortened(bar.name, 14) for bar in bars.bars]
    size = min(12, area.width / text_width(bars.title))
    left, right = (12 * max(map(text_width, texts)) + 8 for texts in (names, [bar.text for bar in bars.bars]))
    slide.add(Box(area._replace(height=BAR), [[Span(bars.title, FADED)]], size, align="l"))
    for n, (name, bar) in enumerate(zip(names, bars.bars, strict=True), 1):
        y, length = (
            area.y + BAR * n,
            max(area.width - left - right, 0) * min(max((bar.value or 0) / bars.top, 0), 1),
        )
        slide.add(Box(Area(area.x, y, left - 4, BAR), [[Span(name)]], align="r"))
        if bar.value is not None:
            slide.add(
                Box(Area(area.x + left, y + 3, length, BAR - 6), tint=bar.colour, strength=1),
                Box(Area(area.x + left + length + 4, y, right - 4, BAR), [[Span(bar.text)]], align="l"),
            )


def add_tree(slide: Slide, drawing: Drawing, area: Area) -> None:
    key = legend(drawing.tree, 5)
    size = min(12, area.width / (sum(text_width(span.text) for span in key) + 1))
    slide.add(Box(area._replace(height=BAR), [key], size, align="r"))
    scale = scale_for(drawing, area.width, area.height - BAR, LARGEST)
    slide.add(*tree_shapes(drawing, area.x + (area.width - drawing.width * scale) / 2, area.y + BAR, scale))
