import io

import openpyxl

from id3.saving.spreadsheet import WIDEST, xlsx_bytes


def test_columns_are_wide_enough_for_chinese():
    rows = [["学号", "色泽", "ab", "评语"], ["202701010000000017", "稍微蜷缩", 0.5, "长" * 500]]
    sheet = openpyxl.load_workbook(io.BytesIO(xlsx_bytes({"one": rows}, text_columns=1))).active
    assert [int(sheet.column_dimensions[letter].width) for letter in "ABCD"] == [20, 10, 5, WIDEST]
    assert sheet.column_dimensions["A"].number_format == "@"
