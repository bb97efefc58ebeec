import datetime
import io
import zipfile
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

import openpyxl
import psutil
import pytest

from id3 import limits
from id3.errors import InputError
from id3.reading.reader import check_table, read
from id3.reading.recognising import read_rectangle
from id3.reading.workbook.loading import load_to_json
from id3.saving.spreadsheet import xlsx_bytes
from tests.reading.helpers import saved, workbook

ROWS = [["天气", "打球"], ["晴", "是"], ["雨", "否"]]


def zipped(parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def refusal(content, **options):
    with pytest.raises(InputError) as caught:
        read(content, **options)
    return caught.value.key.split(".")[1]


def test_cells_become_the_text_that_is_seen():
    row = [1, 0.1 + 0.2, True, "01", "'=1", datetime.date(2024, 3, 1), datetime.time(9), "#N/A", 20240001234]
    expected = ("1", "0.3", "TRUE", "01", "'=1", "2024-03-01", "09:00", "#N/A", "20240001234")
    assert read_rectangle(saved(workbook(one=[row]))).rows == (expected,)


def test_sheets():
    content = saved(workbook(cover=[["Read me"]], blank=[], data=ROWS, more=[["A", "y"], ["p", "q"]]))
    found = read(content)
    assert (found.sheets, found.sheet) == (("cover", "data", "more"), "data")
    assert [note.key for note in found.notes] == ["reading.sheet"]
    assert read(content, sheet="more").table.names == ("A", "y")
    assert refusal(content, sheet="blank") == "unknown_sheet"


def test_a_table_away_from_the_corner_with_merged_cells():
    rows = [[], [None, "Games"], [], [None, "sky", "wind", "play"], [None, "sun", "weak", "yes"]]
    book = workbook(one=[*rows, [None, None, "strong", "no"], [None, None, "weak", "no"]])
    book["one"].merge_cells("B2:D2")
    book["one"].merge_cells("B5:B6")
    rectangle = read_rectangle(saved(book))
    assert [row[0] for row in rectangle.rows] == ["sky", "sun", "sun", ""]
    assert rectangle.lines == (4, 5, 6, 7)
    assert [note.key for note in rectangle.notes] == ["reading.merged_cells", "reading.titles"]


def ods(rows):
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f'<document><table:table table:name="one">{rows}</table:table></document>',
    }
    return zipped(parts)


def test_ods():
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    rows = "".join(f"<table:table-row>{''.join(map(cell.format, row))}</table:table-row>" for row in ROWS)
    assert list(map(list, read_rectangle(ods(rows)).rows)) == ROWS


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_workbook_is_stopped_while_it_swells(kind):
    """Left alone, each would take more than 1,200 MB. The watch needs calamine to let other threads run."""
    book = workbook(one=ROWS)
    book["one"]["GR200000"] = "x"
    cells = (
        '<table:table-cell table:number-columns-repeated="200" office:value-type="float" office:value="1"/>'
    )
    rows = f'<table:table-row table:number-rows-repeated="200000">{cells}</table:table-row>'
    others, sizes = set(psutil.Process().children(recursive=True)), []
    with ThreadPoolExecutor() as pool:
        refused = pool.submit(refusal, saved(book) if kind == "xlsx" else ods(rows))
        while not wait([refused], 0.005).done:
            with suppress(psutil.Error):
                family = set(psutil.Process().children(recursive=True)) - others
                sizes += [process.memory_info().rss for process in family]
    assert refused.result() == "sheet_too_large"
    assert max(sizes) < 800 * 2**20


def test_a_long_text_in_many_cells_is_sent_once():
    book = saved(workbook(one=[["长" * 1000] * 10] * 100))
    assert len(load_to_json(book, None, most_memory=2**40)) < 20_000


def test_xls():
    assert list(map(list, read_rectangle(Path(__file__).with_name("games.xls")).rows)) == ROWS


@pytest.mark.parametrize(
    ("stray", "key"),
    [("XFD1048576", "sheet_too_large"), ("GR200000", "sheet_too_large"), ("A200002", "too_many_rows")],
)
def test_a_stray_cell_far_away(stray, key):
    book = workbook(one=ROWS)
    book["one"][stray] = "x"
    assert refusal(saved(book)) == key


def test_formatting_far_away_does_no_harm():
    book = workbook(one=ROWS)
    book["one"]["XFD1048576"].number_format = "0.00"
    assert len(read(saved(book)).table) == 2


def test_a_small_file_that_unpacks_to_a_huge_one():
    assert refusal(zipped({"xl/sharedStrings.xml": bytes(limits.UNPACKED_BYTES + 1)})) == "unpacks_too_large"


def test_a_long_sheet_is_refused_before_it_is_loaded():
    rows = "".join(f'<row r="{n}"><c r="A{n}"><v>1</v></c></row>' for n in range(1, limits.ROWS + 3))
    assert refusal(zipped({"xl/worksheets/sheet1.xml": rows})) == "too_many_rows"


def test_damaged_foreign_and_empty_files():
    assert refusal(saved(workbook(one=ROWS))[:900]) == "bad_workbook"
    assert refusal(zipped({"word/document.xml": "<w/>"})) == "bad_workbook"
    assert refusal(b"\xd0\xcf\x11\xe0" + bytes(600)) == "bad_workbook"
    assert refusal(saved(workbook(one=[]))) == "empty"


def merged(rows, *ranges):
    book = workbook(one=rows)
    for each in ranges:
        book["one"].merge_cells(each)
    return list(map(list, read_rectangle(saved(book)).rows))


def test_a_block_merged_both_ways_fills_all_its_cells():
    rows = [["A", "B", "y"], ["p", "p", "a"], ["p", "p", "b"], ["q", "r", "a"], ["r", "r", "b"]]
    assert merged(rows, "A2:B3", "A5:B5") == rows


def test_merged_titles_totals_and_layout_are_not_spread():
    rows = [["A", "B", "x"], ["p", "u", "1"], ["q", "v", "2"], ["p", "v", "2"]]
    assert merged([["Games"], [], *rows, ["合计", None, 5]], "A1:C2", "A7:B7") == rows
    wide = [[first, None, *rest] for first, *rest in rows]
    assert merged(wide, "A1:B1", "A2:B2", "A3:B4") == [*rows[:3], ["q", "v", "2"]]


def test_only_a_workbook_with_a_table_somewhere_opens():
    cover = [["Homework", None], [None, None], ["Li", "May"]]
    check_table(read(saved(workbook(cover=[["Read me"]], data=ROWS)), sheet="cover"))
    check_table(read(saved(workbook(cover=cover, data=ROWS))))
    for book in (workbook(one=[["Read me"]], two=[["Later"]]), workbook(one=ROWS[:1], two=[])):
        with pytest.raises(InputError):
            check_table(read(saved(book)))


def exported(*column):
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_bytes({"one": [["x"], *zip(column)]}))).active
    return [(cell.value, cell.number_format) for cell in sheet["A"][1:]]


def test_the_export_stores_numbers_as_numbers_and_shows_them_as_typed():
    assert exported("0.460", "0.697", "2", "-1.0", "0.00001") == [
        (0.46, "0.000"),
        (0.697, "General"),
        (2, "General"),
        (-1, "0.0"),
        (0.00001, "0.00000"),
    ]


@pytest.mark.parametrize(
    "column", [("1.10", "1.1"), ("1.10", "beta"), ("007", "1"), ("20240001234567891", "1")]
)
def test_the_export_keeps_labels_as_text(column):
    assert exported(*column)[0] == (column[0], "@")


def test_the_export_never_cuts_a_cell():
    assert exported("长" * 32_767) == [("长" * 32_767, "@")]
    with pytest.raises(InputError, match="Row 3, column 1"):
        exported("short", "长" * 32_768)
