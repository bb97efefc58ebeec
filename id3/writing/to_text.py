"""Blocks as plain text, for a terminal."""

from collections.abc import Iterable

from id3.explain import blocks
from id3.explain.blocks import Block, Math
from id3.explain.rules import outline
from id3.explain.words import Words
from id3.widths import columns

# A cell must not be able to give orders to the terminal.
CONTROLS = {code: " " for code in [*range(32), *range(127, 160)] if chr(code) != "\n"}


def math(part: Math) -> str:
    match part:
        case str(text):
            return text.replace("log₂", "log2").replace("²", "^2").replace("−", "-")
        case blocks.Name(text):
            return text
        case blocks.Over(top, bottom):
            return "/".join(f"({text})" if " - " in text else text for text in map(math, (top, bottom)))
        case blocks.Index(inner):
            return f"[{math(inner)}]"
        case blocks.Sum(index):
            return f"Σ[{index}] "
        case blocks.Stage(terms):
            return " ".join(map(math, terms))
        case _:
            return "".join(map(math, part))


def block(each: Block, words: Words) -> str:
    match each:
        case blocks.Formula():
            return f"    {math(each.left)}" + "".join(f" {sign} {math(side)}" for sign, side in each.sides)
        case blocks.Grid(header, rows):
            widths = [max(map(columns, cells)) for cells in zip(header, *rows, strict=True)]
            padded = (
                [cell + " " * (w - columns(cell)) for cell, w in zip(row, widths, strict=True)]
                for row in (header, *rows)
            )
            return "\n".join("    " + "  ".join(row).rstrip() for row in padded)
        case blocks.Heading(text, level):
            return f"\n{text}\n{'=-.'[level - 1] * min(columns(text), 78)}"
        case blocks.Paragraph(text, tone):
            return f"    ({text})" if tone == "note" else f"\n{text}"
        case blocks.Items(items):
            return "\n".join(f"{n}. {item}" for n, item in enumerate(items, 1))
        case blocks.Code(text):
            return text
        case blocks.Picture(tree):
            return "\n" + "\n".join(outline(tree, words, most=2000))


def plain_text(document: Iterable[Block], words: Words) -> str:
    return "\n".join(block(each, words) for each in document).translate(CONTROLS).strip() + "\n"
