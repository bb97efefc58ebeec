import csv
import io
import random
import re
import runpy
from html import unescape
from xml.etree import ElementTree

import openpyxl
import pandas as pd
import pygraphviz
import pytest
from markdown_it import MarkdownIt

import id3
from id3.explain.blocks import Name
from id3.explain.words import Words
from id3.export.formats import SOLUTIONS, TABLES, TREES
from id3.export.png import can_draw
from id3.lesson.lesson import Lesson
from id3.writing.to_markdown import latex
from tests.tables import SYNTAX, deep_run, random_run, sample_run, syntax_run, table

EN = Words("en")


def exported(name, run, words=EN):
    return {**SOLUTIONS, **TREES}[name].content(run, words).decode()


def exported_function(run, folder):
    (folder / "tree.py").write_text(exported("py", run), encoding="utf-8")
    return runpy.run_path(str(folder / "tree.py"))["predict"]


def test_markdown_has_the_working_in_latex():
    text = exported("md", sample_run("marry"), Words("zh"))
    assert (
        r"H\left(D_{\text{矮}}\right) = -\frac{6}{7} \log_2  \frac{6}{7} - \frac{1}{7} \log_2  \frac{1}{7} = 0.592"
        in text
    )
    assert text.count("\n## ") == 10 + 1


def test_the_html_solution_asks_for_nothing_outside():
    text = exported("html", sample_run("marry"))
    assert "0.655" in text
    assert "<svg" in text
    assert re.findall(r"(?:src|href)=\"([^\"]*)|url\(|@import", text) == ["data:,"]


@pytest.mark.parametrize("seed", range(30))
def test_the_python_function_agrees_with_predict(seed, tmp_path):
    run, rng = random_run(seed), random.Random(seed)
    pools = {
        column.name: [
            *column.texts,
            "?",
            None,
            *(["0", 1.25] if run.table.kinds[column.name] == "number" else ["new", " P "]),
        ]
        for column in run.table.features
    }
    cases = [{name: rng.choice(pool) for name, pool in pools.items()} for _ in range(80)]
    predict = exported_function(run, tmp_path)
    assert [predict(case) for case in cases] == run.tree.predict(pd.DataFrame(cases, dtype=object))


def test_a_deep_tree_exports_in_every_form(tmp_path):
    run = deep_run()
    assert all(exported(name, run) for name in (*SOLUTIONS, *TREES) if name != "png")
    assert [exported_function(run, tmp_path)({"x": x}) for x in (1, 1199, 1200)] == ["a", "a", "b"]


def test_a_class_tie_is_settled_alike_in_every_export(tmp_path):
    run = id3.grow(table("A,y / p,yes / p,no"))
    assert exported("dict", run) == "'yes'\n"
    assert exported("rules", run) == "Always y = yes\n"
    assert 'label="yes\\n' in exported("dot", run)
    assert exported_function(run, tmp_path)({"A": "p"}) == "yes"
    assert id3.load(exported("json", run).encode()).root.label == "yes"


@pytest.mark.parametrize("text", SYNTAX)
def test_users_text_stays_text(text, tmp_path):
    run = syntax_run(text)
    drawn = ElementTree.fromstring(
        pygraphviz.AGraph(string=exported("dot", run)).draw(format="svg", prog="dot")
    )
    assert [each.text for each in drawn.iterfind(".//{*}text")].count(text) == 3

    prose = re.sub(r"\$\$\n.*\n\$\$", "", exported("md", run))
    page = MarkdownIt("commonmark", {"html": True}).enable(["table", "strikethrough"]).render(prose)
    assert text in [unescape(cell) for cell in re.findall("<td>([^<]*)</td>", page)]
    assert f"Splitting on “{text}”" in unescape(page)
    assert not re.search("<img|<b>|<a ", page)

    assert exported_function(run, tmp_path)({text: text}) == text
    assert text in [unescape(cell) for cell in re.findall("<td>([^<]*)</td>", exported("html", run))]


def test_latex_sets_awkward_characters_outside_text():
    assert latex(Name("50%_#")) == r"\text{50}\%\_\#"
    assert latex(Name("$$$")) == r"\$\$\$"
    assert latex(Name("a\\Nb")) == r"\text{a}\backslash \text{Nb}"
    assert latex(Name("![x](y)")) == r"\text{!}\lbrack \text{x}\rbrack \text{(y)}"


@pytest.mark.parametrize("name", ["csv", "xlsx"])
def test_a_table_survives_the_round_trip_and_runs_no_formula(name):
    cells = [*SYNTAX, "@x", "-a", "+", "'=2", "01", "None", "晴"]
    before = id3.Table.from_frame(
        pd.DataFrame({"=名称": cells, "n": ["-1.5", "0.460", "3"] * 7, "y": ["是", "否", "是"] * 7})
    )
    content = TABLES[name].content(Lesson(before), 0)
    as_numbers = (
        {"0.460": "0.46"} if name == "xlsx" else {}
    )  # A workbook holds the number, shown as it was typed.
    assert id3.read_table(content, header=True).to_frame().equals(before.to_frame().replace(as_numbers))
    if name == "csv":
        assert content.startswith(b"\xef\xbb\xbf")
        assert not any(
            row[0].startswith(tuple("=+-@")) for row in csv.reader(io.StringIO(content.decode("utf-8-sig")))
        )
    else:
        assert {cell.data_type for cell in openpyxl.load_workbook(io.BytesIO(content)).active["A"]} == {"s"}


def test_a_png_has_its_chinese_or_is_refused():
    def make():
        return TREES["png"].content(sample_run("marry"), Words("zh"))

    if can_draw("中", "文"):
        assert make().startswith(b"\x89PNG")
    else:
        with pytest.raises(id3.InputError, match="no font"):
            make()
    assert not can_draw("\U000f0000", "\U000f0001")  # No font has these.
