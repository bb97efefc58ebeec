"""A line is skipped only with a way to bring it back."""

import pytest

from id3.reading.reader import read, read_cases
from id3.reading.recognising import read_rectangle
from tests.reading.helpers import cells, rows_of

HEAD, BODY = "sky,heat,play\n", "sun,30,no\nrain,12,yes\nsun,25,no\nrain,15,yes\n"


@pytest.mark.parametrize(
    ("text", "line", "row"),
    [
        (HEAD + ",°C,\n" + BODY, 2, ["", "°C", ""]),
        (HEAD + ",-,\n" + BODY, 2, ["", "", ""]),
        (HEAD + "-,degrees,-\n" + BODY, 2, ["-", "degrees", "-"]),
        (HEAD + "天气,温度,打球\n" + BODY, 2, ["天气", "温度", "打球"]),
        (HEAD + BODY + "total,82,\n", 6, ["total", "82", ""]),
        (HEAD + BODY + "\nsnow\n", 7, ["snow", "", ""]),
        (HEAD + BODY + "Note: a, b, c, d\n", 6, ["Note: a", "b", "c d"]),
        (HEAD + BODY + "# wet\n" + BODY, 6, ["# wet", "", ""]),
        (HEAD + BODY + HEAD + BODY, 6, ["sky", "heat", "play"]),
        ("Li, spring\n\n" + HEAD + BODY, 1, ["Li", "spring", ""]),
        ("snow,,\n" + BODY, 1, ["snow", "", ""]),
        ((HEAD + BODY + "total,82,\n").replace(",", ",,"), 6, ["total", "82", ""]),
    ],
)
def test_a_skipped_line_comes_back_in_its_place(text, line, row):
    without, kept = read(text.encode()), read(text.encode(), keep_skipped=True)
    assert (without.skipped, kept.skipped) == ((line,), ())
    assert sum("--keep-skipped" in note.text("zh") for note in without.notes) == 1
    assert kept.lines == tuple(sorted((*without.lines, line)))
    rows = rows_of(kept.table)
    assert rows.pop(1 + kept.lines.index(line)) == row
    assert rows == rows_of(without.table)


def test_a_caption_above_the_header_is_no_row():
    text = "Games\n" + HEAD + BODY
    assert read(text.encode()).skipped == ()
    assert cells(text, keep_skipped=True) == cells(HEAD + BODY)


def test_cases_have_the_way_back_and_rosters_are_not_promised_it():
    content = (HEAD + BODY + "total,82,\n").encode()
    assert len(read_cases(content, keep_skipped=True).table) == 5
    assert "keep" not in read_rectangle(content).notes[0].text("en")


@pytest.mark.parametrize("cell", ["-", "—", "/", "NA", "未测"])
def test_a_first_row_without_its_number_is_a_row(cell):
    text = f"纹理,密度,好瓜\n清晰,{cell},好\n模糊,0.2,坏\n模糊,0.3,坏\n稍糊,0.4,坏\n"
    assert read(text.encode()).lines == (2, 3, 4, 5)
