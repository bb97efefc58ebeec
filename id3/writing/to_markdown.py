"""Blocks as Markdown with LaTeX, in the subset that KaTeX, MathJax and TeX all read."""

import re
from collections.abc import Iterable

from id3.explain import blocks
from id3.explain.blocks import Block, Math
from id3.explain.rules import outline
from id3.explain.words import Words

SYMBOLS = {
    "log₂": r"\log_2 ",
    "−": "-",
    "×": r"\times ",
    "÷": r"\div ",
    "²": "^2",
    "Σ": r"\sum ",
    "≈": r"\approx",
    "%": r"\%",
    "ρ": r"\rho ",
    "α": r"\alpha ",
    "…": r"\cdots ",
    "|": r"\vert ",
    "(": r"\left(",
    ")": r"\right)",
}
OUR_MATH = re.compile("|".join([*map(re.escape, SYMBOLS), "[A-Z]\u0303", "[A-Za-z_]{2,}"]))
# The engines disagree about escapes inside \text, so these characters are set outside it.
AWKWARD = {char: "\\" + char for char in "$%&#_{}"} | {
    "\\": r"\backslash ",
    "^": r"{}^{\wedge}",
    "~": r"{\sim}",
    "<": "{<}",
    ">": "{>}",
    "≤": r"{\le}",
    "≠": r"{\ne}",
    "[": r"\lbrack ",
    "]": r"\rbrack ",
    "*": r"{\ast}",
    "`": r"\grave{}",
}
USERS_MATH = re.compile(f"([{re.escape(''.join(AWKWARD))}])")


def symbol(match: re.Match[str]) -> str:
    text = match[0]
    if text.endswith("\u0303"):
        return rf"\tilde{{{text[0]}}}"
    return SYMBOLS.get(text) or r"\mathrm{" + text.replace("_", r"\_") + "}"


def latex(part: Math) -> str:
    match part:
        case str(text):
            return OUR_MATH.sub(symbol, text)
        case blocks.Name(text):
            pieces = USERS_MATH.split(" ".join(text.split()))
            return "".join(AWKWARD.get(piece) or rf"\text{{{piece}}}" for piece in pieces if piece)
        case blocks.Over(top, bottom):
            return rf"\frac{{{latex(top)}}}{{{latex(bottom)}}}"
        case blocks.Index(inner, raised):
            return f"{'^' if raised else '_'}{{{latex(inner)}}}"
        case blocks.Sum(index):
            return rf"\sum_{{{index}}} "
        case blocks.Stage(terms):
            return " ".join(map(latex, terms))
        case _:
            return "".join(map(latex, part))


def escaped(text: str) -> str:
    r"""Text that Markdown shows as typed.

    >>> print(escaped("![x](y) <b> $$$"))
    !\[x\](y) \<b\> \$\$\$
    """
    return re.sub(r"[\\`*_\[\]<>&$|#~^]|^[-+=]|(?<=\w):(?=\S)", r"\\\g<0>", " ".join(text.split()))


def fenced(text: str) -> str:
    fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", text))])
    return f"{fence}\n{text}\n{fence}"


def block(each: Block, words: Words) -> str:
    match each:
        case blocks.Formula():
            sides = "".join(f" {latex(sign)} {latex(side)}" for sign, side in each.sides)
            return f"$$\n{latex(each.left)}{sides}\n$$"
        case blocks.Grid(header, rows):
            lines = [map(escaped, header), ["---"] * len(header), *(map(escaped, row) for row in rows)]
            return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
        case blocks.Heading(text, level):
            return f"{'#' * level} {escaped(text)}"
        case blocks.Paragraph(text, tone):
            return ("> " if tone == "note" else "") + escaped(text)
        case blocks.Items(items):
            return "\n".join(f"{n}. {escaped(item)}" for n, item in enumerate(items, 1))
        case blocks.Code(text):
            return fenced(text)
        case blocks.Picture(tree):
            return fenced("\n".join(outline(tree, words, most=2000)))


def markdown(document: Iterable[Block], words: Words) -> str:
    return "\n\n".join(block(each, words) for each in document) + "\n"
