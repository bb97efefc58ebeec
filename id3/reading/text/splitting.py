"""The ways to cut lines of text into cells. Each gives (line number, cells)."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby, islice
from math import isnan

from id3.errors import InputError
from id3.reading.records import SHEET_COLUMNS, Records
from id3.table.column import as_number

Line = tuple[int, str]  # With its number.

QUOTED = r'"(?:[^"]++|"")*+"'
GUARDED = re.compile(r"'('*[=+\-@].*)", re.DOTALL)


def lines_of(text: str) -> Iterator[str]:
    """Line by line, without a second copy of a large text."""
    return (match[0] for match in re.finditer(r".*\n|.+", text))


def paragraphs(lines: Iterable[Line]) -> list[list[Line]]:
    return [list(group) for filled, group in groupby(lines, key=lambda each: bool(each[1])) if filled]


@dataclass(frozen=True)
class Delimited:
    """CSV and its kin. With two marks, either one separates: people switch keyboards as they type."""

    marks: str

    def __call__(self, text: str) -> Records:
        mark = self.marks[0]
        guarded = re.search(r"'[=+\-@]", text)
        reader = csv.reader(lines_of(self.tidy(text)), delimiter=mark, skipinitialspace=True, strict=True)
        line = 1
        try:
            for cells in reader:
                yield line, list(map(unguard, cells)) if guarded else cells
                line = reader.line_num + 1
        except csv.Error as error:
            too_long = "limit" in str(error) and reader.line_num == line
            raise InputError("reading.long_line" if too_long else "reading.open_quote", line=line) from error

    def tidy(self, text: str) -> str:
        """Leave `csv` one mark, and no blanks between a closing quote and the next mark."""
        marks = re.escape(self.marks)
        cell = rf"(?<![^{marks}\n]) *+({QUOTED})"
        if re.search(rf'" ++(?![^{marks}\n])', text):
            text = re.sub(rf"{cell} *+(?![^{marks}\n])", r"\1", text)
        for other in self.marks[1:]:
            pieces = re.split(cell, text)  # The quoted cells land in the odd places.
            pieces[::2] = [piece.replace(other, self.marks[0]) for piece in pieces[::2]]
            text = "".join(pieces)
        return text


def unguard(cell: str) -> str:
    """Take off the apostrophe with which our CSV export keeps a spreadsheet from running a cell.

    >>> [unguard(cell) for cell in ("'=1+1", "''=1+1", "'-5", "'tis")]
    ['=1+1', "'=1+1", "'-5", "'tis"]
    """
    match = GUARDED.fullmatch(cell)
    return match[1] if match and isnan(as_number(match[1])) else cell


@dataclass(frozen=True)
class Aligned:
    """Columns lined up by eye, where a run of blanks is one separator."""

    word: str  # The pattern of a cell that is not in quotes.

    def __call__(self, text: str) -> Records:
        cell = re.compile(rf"{QUOTED}(?!\S)|{self.word}")
        for line, content in enumerate(lines_of(text), 1):
            # One cell past the limit is enough to be refused.
            cells = [match[0] for match in islice(cell.finditer(content), SHEET_COLUMNS + 1)]
            if not is_rule(content):
                yield line, list(map(unquote, cells)) if '"' in content else cells


def unquote(cell: str) -> str:
    return cell[1:-1].replace('""', '"') if re.fullmatch(QUOTED, cell) else cell


def is_rule(line: str) -> bool:
    """A line drawn under a header or around a table, such as `|---|:-:|` or `===== ====`."""
    return not line.strip("-=+:| \t\n") and ("--" in line or "===" in line or ":-" in line or "-:" in line)


Splitter = Callable[[str], Records]

TAB_RUNS = Aligned(r"\S[^\t\n]*+")
WIDE_GAPS = Aligned(r"\S++(?: \S++)*+")  # One space stays inside a cell, as in "no lenses".
BLANKS = Aligned(r"\S++")
ONE_COLUMN = Aligned(r"\S.*+")
