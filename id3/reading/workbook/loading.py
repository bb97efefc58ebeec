"""What a child process does with a workbook: it loads the sheets, and ends itself if that gets out of hand.

Calamine sets memory aside for the whole rectangle that a sheet spans, up to 3 GB, so one stray cell far
from the table could take the app down. This module must not import pandas, which is slow to start.
"""

import datetime
import io
import json
import os
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import psutil
import python_calamine as calamine

from id3 import limits
from id3.errors import InputError
from id3.messages.note import listed
from id3.reading.child import SWOLLEN

MOST_SECONDS = 60
GLANCE_SECONDS = 0.01


def load_to_json(content: bytes, wanted: str | None, most_memory: int) -> bytes:
    """What the workbook holds, and the chosen sheet's rows as places in a list of its distinct texts."""
    with watched(most_memory):
        sheets = load_sheets(content)
    if not sheets:
        raise InputError("reading.empty")
    tables = [name for name, sheet in sheets.items() if min(sheet.height, sheet.width) > 1]
    if wanted is None:  # A cover sheet with a line or two of text is not the table.
        wanted = next(iter(tables or sheets))
    if wanted not in sheets:
        raise InputError("reading.unknown_sheet", name=wanted, names=listed(list(sheets), 20))
    sheet = sheets[wanted]
    limits.check_size(sheet.height - 1, sheet.width)
    lines: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    places: dict[str, int] = {}  # One long text may fill a million cells, and must not swell the answer.
    rows = [
        (line, [places.setdefault(shown(cell), len(places)) for cell in row])
        for line, row in enumerate(lines, 1)
        if row.count("") < len(row)
    ]
    book = {"sheets": list(sheets), "tables": tables, "sheet": wanted, "merged": merged_blocks(sheet)}
    return json.dumps({**book, "texts": list(places), "rows": rows}).encode()


@contextmanager
def watched(most_memory: int) -> Iterator[None]:
    """End this process if it grows too much or takes too long. Calamine lets other threads run as it loads."""
    process, done = psutil.Process(), threading.Event()
    ceiling, deadline = process.memory_info().rss + most_memory, time.monotonic() + MOST_SECONDS

    def watch() -> None:
        while not done.wait(GLANCE_SECONDS):
            if process.memory_info().rss > ceiling or time.monotonic() > deadline:
                os._exit(SWOLLEN)

    threading.Thread(target=watch).start()
    try:
        yield
    finally:
        done.set()


def load_sheets(content: bytes) -> dict[str, calamine.CalamineSheet]:
    """The sheets that hold something, with the hidden ones last."""
    try:
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(content))
    except calamine.PasswordError as error:
        raise InputError("reading.locked") from error
    tabs = [tab for tab in book.sheets_metadata if tab.typ == calamine.SheetTypeEnum.WorkSheet]
    tabs.sort(key=lambda tab: tab.visible != calamine.SheetVisibleEnum.Visible)
    try:
        sheets = [book.get_sheet_by_name(tab.name, load_merged_cells=True) for tab in tabs]
    except calamine.MergedCellsNotSupported:
        sheets = [book.get_sheet_by_name(tab.name, load_merged_cells=False) for tab in tabs]
    return {sheet.name: sheet for sheet in sheets if sheet.start}


def merged_blocks(sheet: calamine.CalamineSheet) -> list[tuple[int, int, int, int]]:
    """As `merged.Merged` counts them: lines from 1, and places from the first column that holds something."""
    _, margin = sheet.start or (0, 0)
    try:
        ranges = sheet.merged_cell_ranges
    except (calamine.MergedCellsNotSupported, calamine.MergedCellsNotLoaded):
        return []
    return [(top + 1, bottom + 1, left - margin, right - margin) for (top, left), (bottom, right) in ranges]


def shown(cell: object) -> str:
    """A cell as a spreadsheet shows it, with at most 15 digits.

    >>> [shown(cell) for cell in (3.0, 0.1 + 0.2, True, datetime.datetime(2024, 3, 1))]
    ['3', '0.3', 'TRUE', '2024-03-01']
    """
    match cell:
        case str():
            return cell
        case bool():
            return str(cell).upper()
        case float():
            return f"{cell + 0:.15g}" if not 1e15 <= abs(cell) < 1e21 else f"{cell:.0f}"
        case datetime.datetime():
            return cell.isoformat(" ", "seconds").removesuffix(" 00:00:00")
        case datetime.time():
            return cell.isoformat("seconds" if cell.second else "minutes")
        case datetime.timedelta():
            minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
            return f"{'-' if cell.days < 0 else ''}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        case calamine.CellError():
            return cell.value
    return str(cell)
