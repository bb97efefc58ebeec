"""A DataFrame as pandas or R prints it: a label starts each row, and no name stands above the labels."""

import re
from collections.abc import Sequence
from itertools import pairwise
from sys import intern

import numpy as np

from id3 import limits
from id3.errors import InputError
from id3.messages.note import Note
from id3.reading.records import Row, counts_up
from id3.reading.rectangle import Rectangle
from id3.reading.text.splitting import BLANKS, Line, lines_of, paragraphs

AROUND = re.compile(r">>> .*|> .*|(?:In ?|Out)\[\d+\]:.*|```\w*|\[\d+ rows x \d+ columns\]")
LABEL = re.compile(r"[^\s,;|，]++(?= )")
MISSING = frozenset({"NaN", "<NA>", "NaT"})
CUT_SHORT = re.compile(r"^\.\.++ [ .]*+$|\A.* \.\.\. ", re.MULTILINE)


def read_printed(text: str) -> Rectangle | None:
    """None if the text is no such print. A wide frame comes in parts, one below the other."""
    lines = enumerate((content.rstrip().removesuffix(" \\").rstrip() for content in lines_of(text)), 1)
    parts = paragraphs((line, content) for line, content in lines if not AROUND.fullmatch(content))
    frames = [frame_of(part) for part in parts]
    if not frames or not all(frames):
        return None
    if any(CUT_SHORT.search("\n".join(content for _, content in part)) for part in parts):
        raise InputError("reading.printed_cut")
    if len({tuple(row.cells[0] for row in frame) for frame in frames}) > 1:
        return None
    rows = []
    for pieces in zip(*frames, strict=True):
        cells = (cell for piece in pieces for cell in piece.cells[1:])
        rows.append(Row(pieces[0].line, tuple("" if cell in MISSING else cell for cell in cells)))
    return Rectangle.of(rows, guesses=(Note("reading.printed"),), declared=(None,) * len(rows[0].cells))


def frame_of(lines: list[Line]) -> list[Row]:
    """The rows with their labels, under a header that starts with an empty cell. Or none."""
    (_, header), *body = lines
    indented = header.startswith(" ")
    if indented and len(body) > 1 and " " not in body[0][1]:
        lines, body = [lines[0], *body[1:]], body[1:]  # The index has a name, on a line of its own.
    labels = [found[0] for _, content in body if (found := LABEL.match(content))]
    if not body or len(labels) < len(body) or any("\t" in content for _, content in lines):
        return []
    numbered = counts_up(labels) and len(labels) > 1
    if not (indented or numbered):  # Copying often loses the blanks that a header starts with.
        return []
    aligned = by_position(lines, max(map(len, labels))) if indented or labels[0] == "0" else []
    return aligned or by_blanks(lines)


def by_position(lines: Sequence[Line], label_width: int) -> list[Row]:
    """Each column is set flush right, so names and values may have blanks in them."""
    width = len(lines[1][1])
    texts = [lines[0][1].rjust(width), *(content for _, content in lines[1:])]
    if any(len(text) != width or text[label_width : label_width + 2] != "  " for text in texts):
        return []
    if texts[0][:label_width].strip():
        return []
    blank = np.array([text + " " for text in texts]).view("U1").reshape(len(texts), -1) == " "
    cell_ends = ~blank[:, :-1] & blank[:, 1:]
    ends = np.flatnonzero(cell_ends.all(axis=0)) + 1  # Where a cell ends in every line.
    limits.check_size(len(texts) - 1, len(ends))
    spans = list(pairwise([0, label_width, *ends.tolist()]))
    rows = [
        Row(line, tuple(intern(text[start:end].strip()) for start, end in spans))
        for (line, _), text in zip(lines, texts, strict=True)
    ]
    # Two blanks inside a cell are a border that was missed: an empty cell hid it.
    return [] if any("  " in cell for row in rows for cell in row.cells) else rows


def by_blanks(lines: Sequence[Line]) -> list[Row]:
    """The columns no longer line up, but each row has one word more than the header."""
    rows: list[Row] = []
    for line, content in lines:
        words = next((cells for _, cells in BLANKS(content)), [])
        rows.append(Row(line, tuple(map(intern, words)) if rows else ("", *words)))
        if len(rows[-1].cells) != len(rows[0].cells):
            return []
        limits.check_size(len(rows) - 1, len(words) - 1)
    return rows
