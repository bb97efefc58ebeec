"""Finding what separates the cells: try each way on the first lines, and keep the most even result."""

import re
from contextlib import suppress
from typing import NamedTuple

from id3.errors import InputError
from id3.reading.records import commonest
from id3.reading.text.splitting import BLANKS, ONE_COLUMN, TAB_RUNS, WIDE_GAPS, Delimited, Splitter

TABS = Delimited("\t")
COMMAS = Delimited(",")
SEMICOLONS = Delimited(";")
OTHERS = tuple(map(Delimited, ("，", "；", "|", ",，", ";；", "、")))


class Fit(NamedTuple):
    splitter: Splitter
    even: float  # The share of lines that have the usual number of cells.
    width: int  # That usual number.
    cut: float  # The share of lines that were cut at all.


def find_splitter(opening: str) -> Splitter:
    lines = [line for line in opening.split("\n") if line.strip()]
    uncommented = [line for line in lines if not line.startswith(("# ", "```"))]
    sample = "\n".join(uncommented or lines)
    marked = best_mark(sample)
    if marked.cut == 1 and marked.even and marked.splitter != TABS:
        return marked.splitter  # A mark on every line is meant, even if some line is ragged.
    aligned = max((fit(way, sample) for way in (TAB_RUNS, WIDE_GAPS, BLANKS)), key=lambda tried: tried.even)
    if aligned.splitter == BLANKS and aligned.even < 1 and (aligned.width == 2 or aligned.even < 0.6):
        aligned = aligned._replace(even=0)  # Most likely a list of names or phrases.
    padded = aligned.splitter == TAB_RUNS and aligned.even == 1 and re.match(r".*\S\t\t+\S", sample)
    best = aligned if padded or aligned.even > marked.even else marked
    return best.splitter if best.even and best.cut >= 0.5 else ONE_COLUMN


def best_mark(sample: str) -> Fit:
    # Commas that only ever stand between digits may be part of the numbers.
    in_numbers = not re.search(r"(?<!\d),|,(?!\d)", sample)

    def merit(tried: Fit) -> tuple[float, bool, bool, int]:
        return tried.even, tried.splitter == TABS, not (in_numbers and tried.splitter == COMMAS), tried.width

    ways = [way for way in (TABS, COMMAS, SEMICOLONS, *OTHERS) if all(mark in sample for mark in way.marks)]
    best = max((fit(way, sample) for way in ways), key=merit, default=Fit(COMMAS, 0, 0, 0))
    # Two marks are a last resort: where one does as well, the other belongs to the cells.
    if isinstance(best.splitter, Delimited) and len(best.splitter.marks) > 1:
        singles = (fit(Delimited(mark), sample) for mark in best.splitter.marks)
        return next((single for single in singles if single.even == best.even), best)
    return best


def fit(splitter: Splitter, sample: str) -> Fit:
    rows: list[list[str]] = []
    try:
        rows.extend(cells for _, cells in splitter(sample))
    except InputError:
        # A quote is left open, perhaps only by the end of the sample. The full reading will tell.
        rows.clear()
        with suppress(InputError):
            rows.extend(cells for _, cells in splitter(sample.replace('"', "")))
    cut = [cells for cells in rows if len(cells) > 1]
    width = commonest(map(len, cut))
    # A first cell that ends in a comma was cut at the padding, not at the separator.
    even = sum(len(cells) == width and not cells[0].endswith((",", "，", ";")) for cells in cut)
    return Fit(splitter, even / max(len(rows), 1), width, len(cut) / max(len(rows), 1))
