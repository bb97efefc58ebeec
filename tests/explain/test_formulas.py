"""The symbols, the folding of long workings, and the rows that each fraction counts."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

import id3
from id3.draw.to_html import html
from id3.engine.grow import grow_table
from id3.explain.blocks import Formula, Name
from id3.explain.formulas import Formulas
from id3.explain.notation import NOTATIONS
from id3.explain.pruning import pruning_section
from id3.explain.sentences import sentence
from id3.explain.solution import solution
from id3.explain.words import Words
from id3.explain.working import working
from id3.samples import sample_lesson
from id3.tutor.practice.coaching import asking, hints
from id3.tutor.questions import questions
from id3.writing.to_markdown import markdown
from id3.writing.to_text import plain_text
from tests.tables import class_samples, random_run, sample_run, table

EN = Words("en")


def grown(name, **options):
    lesson = sample_lesson(name)
    return grow_table(lesson.table, replace(lesson.options, **options))


def lines(step, notation="plain"):
    words = Words("en", notation)
    return [plain_text([block], words).strip() for block in working(step, words)]


def left_sides(step, notation):
    return [line.split(" = ")[0] for line in lines(step, notation) if " = " in line]


def step_with_branches(*branches):
    """The step that scores a feature whose branches hold these classes, one letter a row."""
    rows = (f"v{place},{label}" for place, labels in enumerate(branches) for label in labels)
    return id3.grow(table(" / ".join(["A,y", *rows]), kinds={"A": "category"}), criterion="gain_ratio").steps[
        1
    ]


@pytest.mark.parametrize(
    ("notation", "subset"),
    [
        ("plain", r"H\left(D_{\text{青绿}}"),
        ("zhou", r"\mathrm{Ent}\left(D^{\text{青绿}}"),
        ("li", r"H\left(D_{\text{青绿}}"),
        ("mitchell", r"\mathrm{Entropy}\left(S_{\text{青绿}}"),
        ("han", r"\mathrm{Info}\left(D_{\text{青绿}}"),
    ],
)
def test_a_branch_is_written_as_a_set(notation, subset):
    words = Words("zh", notation)
    assert subset in markdown(working(sample_run("watermelon").steps[1], words), words)


@pytest.mark.parametrize("notation", NOTATIONS)
@pytest.mark.parametrize("criterion", ["gain", "gain_ratio", "gini"])
def test_no_two_lines_differ_only_by_a_tilde(notation, criterion):
    step = grown("watermelon_missing", criterion=criterion).steps[1]
    symbols = [left.replace("\u0303", "") for left in left_sides(step, notation)]
    assert len(set(symbols)) == len(symbols) >= 7


def test_seventeen_identifiers_take_five_lines():
    assert lines(grown("watermelon_id", criterion="gain_ratio").steps[1], "zhou") == [
        "Ent(D[1]) = … = Ent(D[17]) = -1 log2 1 = 0.000",
        "Σ[v] |D[v]|/|D| Ent(D[v]) = 17 × 1/17 × 0.000 = 0.000",
        "Gain(D, 编号) = 0.998 - 0.000 = 0.998",
        "IV(编号) = -17 × 1/17 log2 1/17 = 4.087",
        "Gain_ratio(D, 编号) = 0.998/4.087 = 0.244",
    ]


def test_a_mixed_branch_ends_a_run():
    shown = lines(step_with_branches("a", "bb", "a", "ab", "b", "ab", "a", "b", "a", "b"))
    assert shown[:5] == [
        "H(D[v0]) = H(D[v1]) = H(D[v2]) = -1 log2 1 = 0.000",
        "H(D[v3]) = -1/2 log2 1/2 - 1/2 log2 1/2 = 1.000",
        "H(D[v4]) = -1/1 log2 1/1 = 0.000",
        "H(D[v5]) = -1/2 log2 1/2 - 1/2 log2 1/2 = 1.000",
        "H(D[v6]) = … = H(D[v9]) = -1 log2 1 = 0.000",
    ]
    assert shown[5].endswith("+ 2/13 × 1.000 + 4 × 1/13 × 0.000 = 0.308")


def test_branches_of_one_size_are_equal_terms_only_if_they_are_as_mixed():
    shown = lines(step_with_branches("aa", "ab", "bb", "aa"))
    assert "H(D|A) = 2/8 × 0.000 + 2/8 × 1.000 + 2/8 × 0.000 + 2/8 × 0.000 = 0.250" in shown
    assert "SplitInfo(D, A) = -4 × 2/8 log2 2/8 = 2.000" in shown


def test_the_branches_left_out_are_counted_after_folding():
    shown = lines(step_with_branches(*"ababa", *["ab", "aab"] * 6))
    assert shown[7].startswith("H(D[v11])")
    assert shown[8] == "(… 5 more branches)"
    assert (shown[9].count("+"), shown[9].count("…")) == (8, 1)


def test_hans_table_opens_in_his_notation():
    notation = sample_lesson("buys_computer").notation
    ratio = left_sides(grown("buys_computer", criterion="gain_ratio").steps[1], notation)
    assert ratio[2:] == [
        "Info(D[senior])",
        "Info[age](D)",
        "Gain(age)",
        "SplitInfo[age](D)",
        "GainRatio(age)",
    ]
    assert left_sides(grown("buys_computer", criterion="gini").steps[1], notation)[-1] == "Gini[age](D)"
    assert "Info(D) = -Σ[i] p[i] log2 p[i] = " in lines(sample_run("buys_computer").steps[0], notation)[1]


@pytest.mark.parametrize(("criterion", "terms"), [("gain", ["经验熵", "经验条件熵"]), ("gini", ["基尼指数"])])
def test_li_hangs_terms_reach_the_steps_the_tutor_and_pruning(criterion, terms):
    run, words = grown("lihang", criterion=criterion, pruning="loss"), Words("zh", "li")
    asked = [question for step in run.steps for question in questions(step, "everything")]
    tutor = "".join(asking(each, words) + plain_text(hints(each, 1, words), words) for each in asked)
    for said in (plain_text(solution(run, words), words), tutor):
        assert all(term in said for term in terms)
        assert not re.search("熵|基尼值", re.sub("经验(条件)?熵", "", said))
    assert terms[0] in plain_text(pruning_section(run, words), words)
    assert "经验" not in sentence(run.steps[0], Words("zh"))


def test_variables_lean_and_names_stand_upright():
    page = ElementTree.fromstring(html([Formula(["Gain_ratio(D, ", Name("x"), ")"], ["ρ log₂ p"])], EN))
    assert [each.text for each in page.iter("var")] == ["D", "ρ", "p"]
    assert page.find(".//*[@class='name']").text == "x"


def fractions(blocks):
    page = ElementTree.fromstring(f"<div>{html([b for b in blocks if isinstance(b, Formula)], EN)}</div>")
    return page.findall(".//*[@class='over']")


def rows_with_tokens(step):
    """Each row's weight and tokens, worked out from the table's own cells."""
    source, candidate = step.run.table, step.candidate
    for row, weight in zip(step.rows, step.visits.weight, strict=True):
        tokens = {"n", f"c{step.run.tree.classes.index(source.column(source.target).cell(row))}"}
        if candidate:
            cell = source.column(candidate.feature.name).cell(row)
            taken = (f"b{n}" for n, branch in enumerate(candidate.branches) if cell and holds(branch, cell))
            tokens |= {"k", *taken} if cell else {"m"}
        yield weight, tokens


def holds(branch, cell):
    sign, value = branch.condition.sign, branch.condition.value
    if sign in ("=", "!="):
        return (cell == value) == (sign == "=")
    return (float(cell) <= float(value)) == (sign == "<=")


def check_fractions(run):
    checked = 0
    for step in run.steps:
        rows = list(rows_with_tokens(step))
        for over in fractions(working(step, EN)):
            if "data-part" not in over.attrib:
                assert run.options.criterion != "gain", "".join(
                    over.itertext()
                )  # Only ratios and Σ count none.
                continue
            for side, tokens in ((over[0], over.get("data-part")), (over[2], over.get("data-whole"))):
                counted = sum(weight for weight, own in rows if own.issuperset(tokens.split()))
                assert float(side.text) == pytest.approx(counted, abs=0.00051), (step.index, tokens)
                checked += 1
    return checked


@pytest.mark.parametrize("name", class_samples())
def test_a_fraction_names_the_rows_that_it_counts(name):
    assert check_fractions(sample_run(name))


def test_fractions_in_random_tables():
    assert sum(check_fractions(random_run(seed)) for seed in range(60)) > 5000


def test_only_fractions_of_the_nodes_rows_carry_tokens():
    step = grown("watermelon_missing", criterion="gain_ratio").steps[1]
    marked = {"".join(over.itertext()): over.get("data-part") for over in fractions(working(step, EN))}
    assert [text for text, part in marked.items() if not part] == ["0.252/1.954"]
    assert (marked["14/17"], marked["3/17"]) == ("k", "m")
    pruning = fractions(pruning_section(grown("watermelon_split", pruning="post"), EN))
    assert {tuple(over.attrib) for over in pruning} == {("class",)}


def test_a_branch_that_is_asked_for_alone_knows_its_place():
    formulas = Formulas(sample_run("marry").steps[3], EN)
    shown = [fractions([formulas.branch_impurity(branch)])[0] for branch in formulas.candidate.branches]
    assert [over.get("data-whole") for over in shown] == ["b0", "b1", "b2"]
