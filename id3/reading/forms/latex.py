"""A LaTeX `tabular` of plain cells."""

import re

from id3.errors import InputError
from id3.reading.records import Records
from id3.reading.text.decoding import line_at

GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
BEGIN = re.compile(rf"^[^%\n]*?\\begin\{{(tabular[x*]?|longtable|array)\}}(?:\[\w\]|{GROUP})++", re.MULTILINE)
COMMENT = re.compile(r"(?<!\\)%.*")
RULE = re.compile(r"\\(?:hline|(?:top|mid|bottom)rule|c(?:line|midrule)(?:\(\w*\))?\{[\d-]*\})")
ROW_END = re.compile(r"\\\\(?:\[[\d.]+\w\w\])?")
STYLE = re.compile(r"\\(?:text(?:bf|it|tt|rm)?|emph|math(?:rm|bf))\{([^{}]*)\}|(?<!\\)\$")
SIGN = re.compile(r"\\(leq?|geq?|l?dots|sim)(?![a-z])")
SIGNS = {"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "dots": "…", "ldots": "…", "sim": "~"}


def is_latex(opening: str) -> bool:
    return bool(BEGIN.search(opening))


def latex_records(text: str) -> Records:
    begin = BEGIN.search(text)
    assert begin
    body = text[begin.end() :].partition(rf"\end{{{begin[1]}}}")[0]
    line = line_at(text, begin.end())
    for row in ROW_END.split(RULE.sub("", COMMENT.sub("", body))):
        first = line + line_at(row, len(row) - len(row.lstrip())) - 1
        yield first, [plain(cell, first) for cell in re.split(r"(?<!\\)&", row)]
        line += row.count("\n")


def plain(cell: str, line: int) -> str:
    r"""The cell as it is typeset. Any other command could mean anything, so it is refused.

    >>> plain(r" \textbf{wind\_speed} ", 1), plain(r"$\leq$ 30", 1)
    ('wind_speed', '≤ 30')
    """
    cell = SIGN.sub(lambda sign: SIGNS[sign[1]], STYLE.sub(r"\1", cell))
    if command := re.search(r"\\[a-zA-Z]+", cell):
        raise InputError("reading.latex", line=line, command=command[0][:30])
    return " ".join(re.sub(r"\\([%&_#$ ])", r"\1", cell).split())
