"""Short files are the hard ones: a few Chinese characters could be a few Polish letters."""

import pytest

from id3.messages import LANGUAGES
from id3.reading.reader import read, read_table
from id3.reading.recognising import read_rectangle
from id3.reading.text.encoding import ENCODINGS, encoding_label
from tests.reading.helpers import cells, notes, refusal, rows_of


def table(classes, rows=8):
    return "x1,x2,y\n" + "".join(f"{n},Sunny,{classes.split()[n % 2]}\n" for n in range(rows))


@pytest.mark.parametrize(
    "classes", ["男 女", "正 负", "是 否", "买 不买", "猫 狗", "A类 B类", "鸢尾 玫瑰", "高 低"]
)
@pytest.mark.parametrize("rows", [4, 40])
def test_gbk_with_few_characters(classes, rows):
    text = table(classes, rows)
    assert cells(text.encode("gbk"), language="zh") == cells(text)
    assert rows_of(read_table(text.encode("gbk"))) == cells(text)


@pytest.mark.parametrize(
    "names", ["张三", "王堃\n黄磊", "刘珺", "2027001,李玥\n2027002,马超", "张喆\n何炅\n李四\n陈昊"]
)
def test_short_gbk_rosters(names):
    assert read_rectangle(names.encode("gbk")).rows == read_rectangle(names.encode()).rows


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("classes", "encoding"),
    [
        ("ação opção", "cp1252"),
        ("Größe klein", "cp1252"),
        ("pää sää", "cp1252"),
        ("солнце дождь", "cp1251"),
        ("通過 拒絕", "big5"),
    ],
)
def test_other_encodings_are_not_taken_for_gbk(classes, encoding, language):
    assert cells(table(classes, 40).encode(encoding), language=language) == cells(table(classes, 40))


def test_two_accented_capitals_within_a_word_are_no_chinese_character():
    assert read(table("AÇÃO SITUAÇÃO").encode("cp1252"), language="zh").encoding != "gb18030"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_encoding_on_offer_can_be_told(encoding):
    text = table("§ °")
    found = read(text.encode(encoding), encoding=encoding)
    assert (rows_of(found.table), found.encoding, found.notes) == (cells(text), encoding, ())
    assert all(encoding_label(encoding, language) for language in LANGUAGES)


def test_the_encoding_that_was_used():
    text = table("是 否")
    used = [read(text.encode(name)).encoding for name in ("gbk", "utf-8", "utf-8-sig", "utf-16")]
    assert used == ["gb18030", "utf-8", "utf-8", "utf-16"]
    assert read(text.encode("gbk"), encoding="GBK").encoding == "gb18030"
    assert read(table("a b").encode()).encoding is None
    assert notes(text.encode("gbk")) == ["encoding"]


def test_a_wrong_or_unknown_encoding_is_refused():
    assert refusal(table("是 否").encode("gbk"), encoding="utf-8") == ("bad_bytes", 2)
    for name in ("klingon", "hex", "", "a\0", 8):
        assert refusal(table("a b"), encoding=name) == ("unknown_encoding", None)
