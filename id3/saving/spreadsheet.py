"""Rows of text as CSV and xlsx that Excel opens rightly, with no cell taken for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from math import isnan

from id3.engine.column import Column, as_number, as_text

Rows = Iterable[Sequence[str | float]]
FORMULA = re.compile(r"'*[=+\-@]")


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
        bold, as_typed = (
            book.add_format({"bold": True, "num_format": "@"}),
            book.add_format({"num_format": "@"}),
        )
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for line, row in enumerate(rows):
                for place, cell in enumerate(row):
                    number = as_number(cell) if isinstance(cell, str) else cell
                    exact = not isinstance(cell, str) or (
                        as_text(number) == cell and len(cell) < 15 and not isnan(number)
                    )
                    if exact and line and place >= text_columns:
                        sheet.write_number(line, place, number)
                    elif cell != "":
                        sheet.write_string(line, place, as_text(cell), as_typed if line else bold)
            sheet.freeze_panes(1, 0)
            if text_columns:
                sheet.set_column(0, text_columns - 1, 14, as_typed)
            sheet.autofit(400)
    return file.getvalue()
