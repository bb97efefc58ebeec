"""Markdown tables, and the tables that databases print with bars."""

import re

from id3.reading.rows import SHEET_COLUMNS
from id3.reading.splitting import Records, lines_of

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


def markdown_records(text: str) -> Records:
    seen = 0
    for line, content in enumerate(map(str.strip, lines_of(text)), 1):
        if content.startswith("```"):
            continue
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
