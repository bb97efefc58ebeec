"""Gaps and percentages in columns of numbers, in a training table and in cases to predict."""

import pandas as pd
import pytest

import id3
from id3.reading.reader import case_kinds, read, read_cases, read_table
from tests.reading.helpers import cells, notes, rows_of


def column(*values):
    return "x;y\n" + "".join(f"{value};{'ab'[place % 2]}\n" for place, value in enumerate(values))


@pytest.mark.parametrize("gap", ["NA", "NaN", "nan", "n/a", "N/A", "#N/A", "-", "—", "－", "null"])
@pytest.mark.parametrize("place", [0, 5])
def test_a_gap_among_numbers(gap, place):
    values = [f"{n}.5" for n in range(9)]
    values.insert(place, gap)
    table = read_table(column(*values).encode())
    assert (table.kinds["x"], len(table), table.column("x").cell(place)) == ("number", 10, "")
    assert notes(column(*values)) == ["number_gaps"]


@pytest.mark.parametrize(
    "values",
    [("+", "-", "+"), ("EU", "NA", "AS"), ("1", "-", "1"), ("1", "2", "many", "-"), ("1", "2", "None")],
)
def test_elsewhere_the_same_words_are_values(values):
    assert tuple(row[0] for row in cells(column(*values))[1:]) == values


def test_a_category_keeps_them():
    assert cells(column(1, 2, "NA"), kinds={"x": "category"})[3][0] == "NA"


def test_gaps_beside_decimal_commas():
    assert [row[0] for row in cells(column("0,5", "NA", "1,5"))[1:]] == ["0.5", "", "1.5"]


def test_percentages_are_measurements():
    text = column("0", "12.5%", "7,5 %", "100％", "-3%", "NA", *(f"{n}%" for n in range(20, 26)))
    table = read_table(text.encode())
    assert table.kinds["x"] == "number"
    assert table.column("x").values[:5] == ("0", "0.125", "0.075", "1", "-0.03")


def test_a_few_percentages_that_recur_are_categories():
    assert cells(column(*["10%", "20%"] * 4))[1][0] == "10%"


def test_percentages_in_a_frame_are_no_identifier():
    frame = pd.DataFrame({"rate": [f"{n}%" for n in range(12)], "A": "p", "y": "yes"})
    assert id3.Table.from_frame(frame).kinds["rate"] != "aside"


def test_the_last_column_of_cases_is_like_any_other():
    found = read_cases("label;备注;x\np;u;0,5\nq;v;NA\nq;v;1,5\n".encode())
    assert [row[2] for row in rows_of(found.table)] == ["x", "0.5", "", "1.5"]
    assert [note.key for note in found.notes] == ["reading.number_gaps", "reading.decimal_commas"]
    assert found.class_candidates == ()


def test_cases_are_read_as_the_trees_table_was():
    rows = "".join(f"{n * 7}%,{n}.5,{('1', '2', 'many', '-')[n % 4]},{'ab'[n % 2]}\n" for n in range(12))
    tree = id3.grow(read(f"rate,size,legs,y\n{rows}".encode()).table).tree
    cases = b"Rate,size,legs\n5%,NA,1\n5%,NA,2\n5%,NA,-\n"
    assert rows_of(read_cases(cases, kinds=case_kinds(tree)).table)[3] == ["0.05", "", "-"]
