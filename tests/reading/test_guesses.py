"""The header, the names, the class column and the kinds: each guess, and how to overrule it."""

import pytest

from id3.errors import InputError
from id3.reading.reader import read, read_table
from id3.samples import FOLDER

SAMPLES = sorted(FOLDER.glob("*.csv"))


def reading(text, **options):
    return read(text.replace(" / ", "\n").encode(), **options)


def keys(found):
    return [note.key.removeprefix("reading.") for note in found.notes]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_is_read_with_and_without_its_header(path):
    header, *rows = path.read_text(encoding="utf-8").splitlines()
    found = read(path)
    assert (found.header, found.notes, len(found.table)) == (True, (), len(rows))
    assert found.table.target == header.split(",")[-1]
    for first in range(len(rows)):
        bare = reading("\n".join(rows[first:] + rows[:first]))
        assert (keys(bare), len(bare.table)) == (["no_header"], len(rows))


@pytest.mark.parametrize(
    "text",
    [
        "A,B,y / a,b,yes / b,a,no",
        "x,y / 5,yes / 5,no / 5,yes",
        "0,1,2 / a,b,c / a,b,d",
        "2023,sky,play / 1,sun,yes / 2,sun,no / 3,rain,no / 3,rain,yes",
        "帅,身高,结果 / 帅,高,嫁 / 不帅,矮,不嫁 / 帅,矮,不嫁 / 不帅,高,嫁",
    ],
)
def test_headers_that_resemble_data(text):
    assert reading(text).header


def test_the_header_can_be_told():
    assert reading("p,yes / p,yes / q,no", header=True).table.names == ("p", "yes")
    found = reading("A,y / p,yes", header=False, language="zh")
    assert (found.table.names, len(found.table), found.notes) == (("列1", "列2"), 2, ())


def test_repeated_and_blank_names():
    found = reading("A,A,,A (2),y / p,q,r,s,yes / p,q,r,s,no")
    assert found.table.names == ("A", "A (3)", "Column 3", "A (2)", "y")
    assert keys(found) == ["blank_names", "repeated_names"]


@pytest.mark.parametrize(
    ("header", "target", "notes"),
    [
        ("label,size,colour", "label", ["target_named"]),
        ("类别,大小,颜色", "类别", ["target_named"]),
        ("Class,Sex,Survived", "Survived", []),
        ("类别,价格,是否购买", "是否购买", []),
        ("size,class,colour", "colour", ["maybe_target"]),
        ("label,target,colour", "colour", []),
        ("大小,好瓜,备注", "好瓜", ["extras"]),
    ],
)
def test_the_class_column(header, target, notes):
    found = reading(f"{header} / a,p,red / b,q,red / a,q,blue")
    assert (found.table.target, keys(found)) == (target, notes)


def test_a_stray_cell_beside_the_table_is_not_the_class():
    table = reading("A,y,, / p,yes,,check this / q,no,, / p,yes,,").table
    assert (table.target, dict(table.kinds)) == ("y", {"A": "category", "Column 3": "aside"})


def test_the_class_column_can_be_told():
    assert reading("y,A / yes,p / no,p", target="Y").table.target == "y"
    with pytest.raises(InputError, match="There is no column “z”"):
        reading("y,A / yes,p / no,p", target="z")


def test_kinds():
    rows = " / ".join(f"{n + 1},S{n},{n % 2},{n * n},yes" for n in range(9))
    kinds = reading(f"n,who,code,size,y / {rows}").table.kinds
    assert dict(kinds) == {"n": "aside", "who": "aside", "code": "category", "size": "number"}


def test_a_word_among_numbers_can_be_made_a_category():
    content = ("x,A,y\nNA,p,b\n" + "".join(f"{n}.5,p,a\n" for n in range(9))).encode()
    assert read(content).table.kinds["x"] == "category"
    assert read_table(content, kinds={"x": "category"}).column("x").cell(0) == "NA"
