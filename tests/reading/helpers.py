"""What the reader makes of a text, in forms that are easy to compare."""

import io

import openpyxl
import pytest

from id3.errors import InputError
from id3.reading.reader import read, read_table


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def as_bytes(text):
    return text.encode() if isinstance(text, str) else text


def rows_of(table):
    return [list(table.names), *table.to_frame().to_numpy().tolist()]


def cells(text, **options):
    return rows_of(read(as_bytes(text), **options).table)


def notes(text, **options):
    return [note.key.removeprefix("reading.") for note in read(as_bytes(text), **options).notes]


def refusal(content, **options):
    with pytest.raises(InputError) as caught:
        read_table(as_bytes(content), **options)
    assert caught.value.text("zh") != caught.value.text("en")
    return caught.value.key.split(".")[1], caught.value.details.get("line")
