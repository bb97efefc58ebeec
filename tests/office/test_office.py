"""Word and PowerPoint files, against their specification and against the text of the same solution."""

import io
import random
import re
import zipfile
from dataclasses import replace
from itertools import combinations

import pandas as pd
import pptx
import pytest

import id3
from id3.explain.blanks import BLANK
from id3.explain.blocks import Formula, Grid
from id3.explain.sentences import sentence
from id3.explain.solution import LENGTHS, solution
from id3.explain.words import Words
from id3.export.formats import OFFICE, SOLUTIONS
from id3.samples import sample_lesson, samples
from id3.writing.office.lines import lines_of
from id3.writing.office.to_slides import HEIGHT, WIDTH
from id3.writing.office.units import emu
from id3.writing.to_text import block, math
from tests.engine.tables import random_run
from tests.office.files import body, faults, find, slides, text
from tests.tables import deep_run, sample_run, syntax_run

EN, ZH = Words(), Words("zh", "zhou")


def made(kind, run, length="full", words=EN):
    return OFFICE[kind].content(run, words, length)


def pruned():
    lesson = sample_lesson("watermelon_split")
    return id3.grow(lesson.table, pruning="post")


RUNS = {
    "gaps": lambda: id3.grow(sample_run("watermelon_missing").table, criterion="gain_ratio", max_depth=1),
    "gini": lambda: sample_run("lihang_cart"),
    "regression": lambda: sample_run("lihang_stump"),
    "pruned": pruned,
    "syntax": lambda: syntax_run('<a>&"\x0b\x01'),
}


@pytest.mark.parametrize("name", RUNS)
@pytest.mark.parametrize(("kind", "length"), [("docx", "full"), ("docx", "blanks"), ("pptx", "short")])
def test_the_xml_keeps_to_the_specification(tmp_path, name, kind, length):
    assert faults(made(kind, RUNS[name](), length, ZH), tmp_path / f"a.{kind}") == []


@pytest.mark.parametrize(
    ("kind", "right", "wrong"),
    [("docx", b"m:den>", b"m:dem>"), ("pptx", b"m:den>", b"m:dem>"), ("pptx", b'algn="l"', b'algn="x"')],
)
def test_the_validator_would_notice(tmp_path, kind, right, wrong):
    whole, file = zipfile.ZipFile(io.BytesIO(made(kind, sample_run("fish"), "short"))), io.BytesIO()
    with zipfile.ZipFile(file, "w") as broken:
        for name in whole.namelist():
            broken.writestr(name, whole.read(name).replace(right, wrong))
    assert faults(file.getvalue(), tmp_path / f"a.{kind}")


def figures(said):
    return re.findall(r"\d", said)


@pytest.mark.parametrize("name", samples())
def test_word_has_every_formula_as_an_equation_and_every_grid_as_a_table(name):
    run = sample_run(name)
    blocks, document = solution(run, ZH, "short"), body(made("docx", run, "short", ZH))
    written = "".join(block(each, ZH) for each in blocks if isinstance(each, Formula))
    assert figures("".join(map(text, find(document, "//m:oMath")))) == figures(written)
    grids = [[list(row) for row in (each.header, *each.rows)] for each in blocks if isinstance(each, Grid)]
    assert [
        [list(map(text, find(row, "w:tc"))) for row in find(table, "w:tr")]
        for table in find(document, "//w:tbl")
    ] == grids
    if len(run.tree.order) < 20:
        assert len(find(document, "//wps:cNvCnPr")) == len(run.tree.order) - 1


def test_an_equation_has_the_structure_of_its_formula():
    first = find(body(made("docx", sample_run("watermelon"), words=ZH)), "//m:oMath")[0]
    assert [(text(find(each, "m:num")[0]), text(find(each, "m:den")[0])) for each in find(first, ".//m:f")][
        ::2
    ] == [("8", "17"), ("9", "17")]
    assert [text(each) for each in find(first, "m:nary/m:e/m:sSub")] == ["pk", "log2", "pk"]
    squares = find(body(made("docx", sample_run("lihang_cart"))), "//m:sSup[m:e/m:d/m:e/m:f]/m:sup")
    assert {text(each) for each in squares} == {"2"}


@pytest.mark.parametrize("room", [8, 20, 100])
def test_breaking_a_formula_loses_nothing(room):
    for each in solution(sample_run("watermelon_missing"), ZH):
        if isinstance(each, Formula):
            assert "".join(map(math, lines_of(each, room))).split() == block(each, ZH).split()


def test_the_fill_in_version_gives_no_result_away():
    for name in (
        "watermelon",
        "watermelon_missing",
        "lihang_cart",
        "watermelon_numeric",
        "lihang_regression",
    ):
        run = sample_run(name)
        said = SOLUTIONS["txt"].content(run, ZH, "blanks").decode().partition("结点 1")[2]
        assert BLANK in said
        assert not re.search(r"\d\.\d{3}|✓|叶结点", said), name
    ratio = (
        SOLUTIONS["txt"]
        .content(id3.grow(sample_run("loan").table, criterion="gain_ratio"), EN, "blanks")
        .decode()
    )
    assert f"= {BLANK}/{BLANK} = {BLANK}" in ratio


def test_the_short_version_has_the_books_figures_in_half_the_room():
    full, short = (
        SOLUTIONS["txt"].content(sample_run("watermelon"), ZH, each).decode() for each in LENGTHS[:2]
    )
    assert all(each in short for each in ("0.998", "0.381", "0.289", "0.458", "清晰\u00a0(7,\u00a02)"))
    assert short.count("\n") < full.count("\n") / 2
    assert not re.search("看看|试着|不用再问|来到", full + short)


def test_a_slide_for_each_step_has_its_sentence_its_tree_and_its_bars():
    run = sample_run("marry")
    deck = pptx.Presentation(io.BytesIO(content := made("pptx", run)))
    assert deck.slide_width * 9 == deck.slide_height * 16
    notes = [each.notes_slide.notes_text_frame.text for each in list(deck.slides)[:29]]
    assert notes == [sentence(step, EN) for step in run.steps]
    scoring, splitting = (slides(content)[n] for n in (3, 6))
    assert "=1.000−0.345=0.655" in "".join(map(text, find(scoring, "//a14:m"))).replace("\u2003", "")
    assert "0.230" in map(text, find(scoring, "//p:sp"))
    assert len(find(scoring, "//a:tr")) == 13
    assert [len(find(each, "//p:cxnSp")) for each in (scoring, splitting)] == [0, 3]
    assert len(slides(made("pptx", run, "short"))) == 4 + 2


def areas(slide):
    for frame in find(
        slide, "//p:sp[not(ancestor::mc:Fallback)][p:txBody//a:t or p:txBody//m:t]//a:xfrm | //p:xfrm"
    ):
        (x, y), (width, height) = (map(int, each.attrib.values()) for each in frame)
        yield x, y, x + width, y + height


def check_room(content):
    for slide in slides(content):
        found = list(areas(slide))
        assert all(
            0 <= x <= right <= emu(WIDTH) and 0 <= y <= foot <= emu(HEIGHT) for x, y, right, foot in found
        )
        for one, other in combinations(found, 2):
            across, down = (min(one[n + 2], other[n + 2]) - max(one[n], other[n]) for n in (0, 1))
            assert min(across, down) <= emu(4), text(slide)[:80]


@pytest.mark.parametrize("name", samples())
def test_nothing_on_a_samples_slides_overlaps_or_leaves_the_slide(name):
    run = sample_run(name)
    check_room(made("pptx", run, "full" if len(run.steps) < 30 else "short", ZH))


def awkward_runs():
    rng = random.Random(1)
    wide = pd.DataFrame(
        {f"{'很长的列名' * 9}{n}": rng.choices(["甲" * 50, "b", "c"], k=60) for n in range(40)}
    )
    yield id3.grow(wide, max_depth=1)
    yield id3.grow(
        pd.DataFrame({"A": [f"v{n // 2}" for n in range(200)], "y": [f"c{n % 30}" for n in range(200)]})
    )
    yield id3.grow(pd.DataFrame({"A": ["p", "q"], "y": ["a", "a"]}))
    yield deep_run(100)
    yield id3.grow(replace(pruned().table, held_out=()), alpha=1)
    yield id3.grow(pruned().table, pruning="pre")
    yield from map(random_run, range(6))


@pytest.mark.parametrize("run", awkward_runs(), ids=lambda _: "")
def test_any_table_makes_its_files(run):
    assert all(find(body(made("docx", run, length)), "//w:tbl") for length in LENGTHS)
    for length in LENGTHS[:2]:
        check_room(made("pptx", run, length))


def test_a_length_that_a_format_lacks_is_refused():
    with pytest.raises(id3.InputError, match="Only docx, md and txt"):
        made("pptx", sample_run("fish"), "blanks")
