"""Markdown tables, and the tables that databases print with bars."""

import re
from collections.abc import Iterator

from id3.messages.note import Note
from id3.reading.records import SHEET_COLUMNS, Cells, Records
from id3.reading.text.splitting import Line, lines_of, paragraphs

BAR = re.compile(r"(?<!\\)\|")
RULE = re.compile(r"^(?=[^\n]*[|+])(?=[^\n]*-)[-=+:| \t]{3,}$", re.MULTILINE)
ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
EMPHASIS = re.compile(r"\*\*([^*]+)\*\*|`([^`]+)`")


def is_markdown(opening: str) -> bool:
    """There is a rule, and a line of cells between bars just above or below it."""
    lines = opening.split("\n")
    return any(
        RULE.fullmatch(line) and any("|" in other and not RULE.fullmatch(other) for other in near)
        for line, *near in zip(lines, ["", *lines], [*lines[1:], ""], strict=False)
    )


def read_markdown(text: str) -> tuple[Records, tuple[Note, ...]]:
    """The longest table of a document. Tables with the same header are parts of one."""
    numbered = enumerate(map(str.strip, lines_of(text)), 1)
    lines = [(line, content) for line, content in numbered if not content.startswith("```")]
    tables: dict[Cells, list[Line]] = {}
    header: Cells = ()
    for block in blocks(lines):
        first = tuple(map(str.strip, next((cells for _, cells in records(block)), [])))
        if any(RULE.fullmatch(content) for _, content in block):
            header = first
        elif len(first) != len(header) and not (header and block[0][1].startswith("|")):
            continue  # A sentence with a bar in it, as in H(D|A).
        tables.setdefault(header, []).extend(block)
    table = max(tables.values(), key=len, default=[])
    if not table or len(table) == sum(bool(content) for _, content in lines):
        return records(table), ()
    extent: dict[str, object] = {"first": table[0][0], "last": table[-1][0]}
    return records(table), (Note("reading.only_table", extent),)


def blocks(lines: list[Line]) -> Iterator[list[Line]]:
    """Each paragraph, from its first line with a bar to its last."""
    for paragraph in paragraphs(lines):
        barred = [place for place, (_, text) in enumerate(paragraph) if "|" in text or RULE.match(text)]
        if barred:
            yield paragraph[barred[0] : barred[-1] + 1]


def records(lines: list[Line]) -> Records:
    seen = 0
    for line, content in lines:
        # Further down, `| - | - |` is a row of dashes.
        if RULE.fullmatch(content) and (not seen or "--" in content):
            seen += 1
            continue
        cells = BAR.split(content.removeprefix("|"), SHEET_COLUMNS + 1)
        if len(cells) > 1 and not cells[-1]:
            cells.pop()
        yield line, list(map(plain, cells)) if re.search(r"[\\*`]", content) else cells


def plain(cell: str) -> str:
    r"""The cell as it is shown.

    >>> plain(" **a\\|b** ")
    'a|b'
    """
    if match := EMPHASIS.fullmatch(cell.strip()):
        cell = match[1] or match[2]
    return ESCAPE.sub(r"\1", cell)
