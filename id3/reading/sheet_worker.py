"""A small program that reads one sheet: a workbook on standard input, lines of JSON on standard output.

Calamine sets memory aside for the whole rectangle that a sheet spans, up to 3 GB, so one stray cell far
from the table could take the app down. Here it takes down only this process. This file imports nothing
from `id3`, which keeps its start short.
"""

import datetime
import io
import json
import sys
from collections.abc import Iterator

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)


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
        case CellError():
            return cell.value
    return str(cell)


def load(book: CalamineWorkbook, name: str) -> tuple[CalamineSheet, list[list[int]]]:
    """A sheet, and its merged cells, as (top, left, bottom, right) counted from 0."""
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
    except MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False), []
    return sheet, [[*start, *end] for start, end in sheet.merged_cell_ranges]


def answers(content: bytes, wanted: str | None) -> Iterator[object]:
    """First what the workbook holds, then the rows of the chosen sheet."""
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    tabs = [tab for tab in book.sheets_metadata if tab.typ == SheetTypeEnum.WorkSheet]
    tabs.sort(key=lambda tab: tab.visible != SheetVisibleEnum.Visible)
    loaded = {tab.name: load(book, tab.name) for tab in tabs}
    sheets = {name: sheet for name, (sheet, _) in loaded.items() if sheet.start}
    tables = [name for name, sheet in sheets.items() if min(sheet.height, sheet.width) > 1]
    if wanted is None:  # A cover sheet with a line or two of text is not the table.
        wanted = next(iter(tables or sheets), None)
    if wanted not in sheets:
        yield {"sheets": list(sheets), "sheet": None}
        return
    sheet, merged = loaded[wanted]
    extent = {"start": sheet.start, "end": sheet.end, "merged": merged}
    yield {"sheets": list(sheets), "tables": tables, "sheet": wanted, **extent}
    for row in sheet.iter_rows(preserve_errors=True):
        yield list(map(shown, row)) if row.count("") < len(row) else []


def main() -> None:
    try:
        for answer in answers(sys.stdin.buffer.read(), json.loads(sys.argv[1])):
            print(json.dumps(answer), flush=isinstance(answer, dict))
    except PasswordError:
        print(json.dumps({"locked": True}))


if __name__ == "__main__":
    main()
