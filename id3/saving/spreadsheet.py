"""Rows of text as CSV and xlsx that Excel opens rightly, with no cell taken for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import zip_longest
from math import isnan

from id3.errors import InputError
from id3.table.column import BLANKS, Column, as_number, as_text
from id3.widths import columns as width_of

Rows = Iterable[Sequence[str | float]]
FORMULA = re.compile(r"'*[=+\-@]")
MOST_DIGITS = 14
LONGEST_CELL = 32_767
TEXT_WIDTH, WIDEST = 14, 56  # Of a column, in digits.


def table_rows(columns: Sequence[Column]) -> Rows:
    yield [column.name for column in columns]
    yield from zip(*(column.cells() for column in columns), strict=True)


def protected(cell: str | float) -> str:
    """An apostrophe keeps a spreadsheet from running a cell. The table reader takes it off again.

    >>> protected("=1+1"), protected("-1.5")
    ("'=1+1", '-1.5')
    """
    text = as_text(cell)
    return f"'{text}" if FORMULA.match(text) and isnan(as_number(text)) else text


def csv_bytes(rows: Rows) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(protected, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles Chinese.


def xlsx_bytes(sheets: Mapping[str, Rows], text_columns: int = 0) -> bytes:
    """In the first `text_columns`, even what is typed later stays text: `007`, or `2/3`, which is no date."""
    import xlsxwriter  # Only needed here.

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        bold = book.add_format({"bold": True, "num_format": "@"})
        as_typed = book.add_format({"num_format": "@"})
        showing = cache(lambda digits: book.add_format({"num_format": "0." + "0" * digits}))
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for place, column in enumerate(zip_longest(*rows, fillvalue="")):
                numbers = numbers_in(column[1:]) if place >= text_columns else {}
                for line, cell in enumerate(column):
                    if line and cell in numbers:
                        number, digits = numbers[cell]
                        sheet.write_number(line, place, number, showing(digits) if digits else None)
                    elif cell != "":
                        text = whole_cell(cell, line, place)
                        sheet.write_string(line, place, text, as_typed if line else bold)
                if place < text_columns:
                    sheet.set_column(place, place, max(room_for(column), TEXT_WIDTH), as_typed)
                else:
                    sheet.set_column(place, place, room_for(column))
            sheet.freeze_panes(1, 0)
    return file.getvalue()


def room_for(column: Iterable[str | float]) -> int:
    """A column's width. XlsxWriter's `autofit` gives a Chinese character half the room that it needs."""
    return min(max(width_of(as_text(cell)[:WIDEST]) for cell in set(column)) + 2, WIDEST)


def numbers_in(column: Iterable[str | float]) -> dict[str | float, tuple[float, int]]:
    """The cells that a spreadsheet can show just as they are typed, each with the decimals to insist on.

    Where 1.10 stands beside 1.1 or beside words, it is a label and stays text.

    >>> numbers_in(["0.460", "2", ""])["0.460"], list(numbers_in(["1.1", "1.10", "007"]))
    ((0.46, 3), ['1.1'])
    """
    cells = {cell: as_number(cell) if isinstance(cell, str) else cell for cell in set(column) - BLANKS}
    measured = not any(map(isnan, cells.values())) and len(set(cells.values())) == len(cells)
    numbers = {}
    for cell, number in cells.items():
        if isnan(number) or (isinstance(cell, str) and len(cell) > MOST_DIGITS):
            continue
        if not isinstance(cell, str) or as_text(number) == cell:
            numbers[cell] = number, 0
        elif measured and f"{number:z.{(digits := len(cell.partition('.')[2]))}f}" == cell:
            numbers[cell] = number, digits
    return numbers


def whole_cell(cell: str | float, line: int, place: int) -> str:
    """Past Excel's limit, a cell would be cut without a word."""
    text = as_text(cell)
    if not fits_cell(text):
        raise InputError("reading.long_cell", row=line + 1, column=place + 1, limit=LONGEST_CELL)
    return text


def fits_cell(text: str) -> bool:
    return len(text) <= LONGEST_CELL // 2 or len(text.encode("utf-16-le")) <= 2 * LONGEST_CELL


def fits_workbook(columns: Sequence[Column]) -> bool:
    return all(fits_cell(text) for column in columns for text in (column.name, *column.texts))
