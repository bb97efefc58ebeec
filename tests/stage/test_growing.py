import re
from html import unescape
from xml.etree import ElementTree

import plotly.graph_objects as go
import pytest

import id3
from id3.draw.tree import View, draw, picture
from id3.explain.notation import NOTATIONS
from id3.explain.rules import dict_text, rules
from id3.explain.words import Words
from id3.samples import sample_lesson, samples
from id3.stage.growing import Growing
from tests.tables import SYNTAX, deep_run, random_run, sample_run, syntax_run, table

ZH, EN = Words("zh"), Words("en")


def text_of(html):
    return unescape(re.sub("<[^>]+>", "", html))


def frame(step, words, veiled=False):
    return Growing(step.run, words).frame(step, veiled)


def revealed(html):
    return re.sub('<section class="held">.*?</section>', "", html)


def screen(step, words=EN, veiled=False):
    return text_of("\n".join(frame(step, words, veiled).panes.values()))


def test_the_flagship_figures_with_their_fractions():
    steps = sample_run("marry").steps
    assert "−6/12 log2 6/12 − 6/12 log2 6/12 = 1.000" in screen(steps[0], ZH)
    shown = screen(steps[3], ZH)
    assert "H(D矮) = −6/7 log2 6/7 − 1/7 log2 1/7 = 0.592" in shown
    assert "H(D|是否高) = 7/12 × 0.592 + 3/12 × 0.000 + 2/12 × 0.000 = 0.345" in shown
    assert "1.000 − 0.345 = 0.655" in shown


def test_the_chart_gains_one_bar_a_step_on_a_fixed_scale():
    charts = [frame(step, EN).chart for step in sample_run("marry").steps[:5]]
    assert [sum(x > 0 for x in chart["data"][0]["x"]) for chart in charts] == [0, 1, 2, 3, 4]
    assert {tuple(chart["layout"]["xaxis"]["range"]) for chart in charts} == {(0, 1)}


@pytest.mark.parametrize("name", samples())
def test_the_tree_names_a_feature_only_from_its_choice_on(name):
    run, decided = sample_run(name), 0
    for step in run.steps:
        decided += step.kind in ("choose", "leaf")
        if len(run.tree.order) <= 28:
            titles = re.findall('font-weight="700">([^<]*)', draw(run.tree, ZH, View.at(step)))
            assert sum(title != "?" for title in titles) == decided
    assert decided == len(run.tree.order)


@pytest.mark.parametrize("name", samples())
def test_in_english_no_chinese_is_left(name):
    words = Words.of(sample_lesson(name, "en"), "en")
    for step in sample_run(name, "en").steps:
        assert not re.search("[\u4e00-\u9fff]", screen(step, words) + str(frame(step, words).chart))


@pytest.mark.parametrize("seed", range(40))
def test_every_step_of_any_run_shows(seed):
    run = random_run(seed)
    words = Words(("zh", "en")[seed % 2], list(NOTATIONS)[seed % len(NOTATIONS)])
    for step in run.steps:
        shown = frame(step, words)
        ElementTree.fromstring(shown.panes["tree"])
        assert not re.search(r"\bnan\b|\binf\b|-0\.000\b|None", text_of(" ".join(shown.panes.values())))
    if figure := frame(run.steps[1], words).chart:
        go.Figure(figure)  # Plotly refuses a figure that it does not understand.
    assert dict_text(run.tree) == repr(run.tree.to_dict())
    assert len(rules(run.tree, words)) == run.tree.leaf_count


@pytest.mark.parametrize("text", SYNTAX)
def test_users_text_stays_text(text):
    run = syntax_run(text)
    shown = frame(run.steps[1], EN)
    for pane in ("sentence", "rows", "working", "bars", "legend", "picture"):
        assert text in text_of(shown.panes[pane]), pane
    (label,) = shown.chart["layout"]["yaxis"]["ticktext"]
    assert "<" not in label
    assert unescape(label) == text
    drawn = ElementTree.fromstring(picture(run.tree, EN))
    assert [each.text for each in drawn.iterfind(".//{*}text")].count(text) == 3


def test_one_class_has_entropy_zero_and_draws():
    run = id3.grow(table("A,y / p,yes / q,yes"))
    assert "= 0.000" in screen(run.steps[0])
    assert picture(run.tree, EN).count('class="node') == 1


def test_a_class_tie_is_drawn_as_it_is_predicted():
    assert ">yes</text>" in draw(id3.grow(table("A,y / p,yes / p,no")).tree, EN, View())


def test_eleven_classes_can_be_told_apart():
    tree = id3.grow(table("A,y / " + " / ".join(f"v{n},c{n}" for n in range(11)))).tree
    drawn = draw(tree, EN, View())
    assert all(f">c{n}</text>" in drawn for n in range(11))
    assert len(set(re.findall(' fill="([^"]+)">(.)</tspan>', drawn))) == 11


def test_a_deep_tree_shows_a_window():
    run = deep_run()
    for index in (0, len(run.steps) // 2, -2, -1):
        assert 0 < frame(run.steps[index], EN).panes["tree"].count('class="node') < 30
    assert rules(run.tree, EN)[600] == "If x > 600.5 and x ≤ 601.5, then y = a"
    assert dict_text(run.tree).count("'x'") == 1199


@pytest.mark.parametrize(
    ("notation", "symbols", "term"),
    [
        ("zhou", ("Ent(D", "Gain(D, 是否高)", "IV(是否高)"), "属性"),
        ("li", ("H(D|是否高)", "g(D, 是否高)"), "信息增益比"),
    ],
)
def test_symbols_and_terms_follow_the_book(notation, symbols, term):
    shown = screen(
        id3.grow(sample_lesson("marry").table, criterion="gain_ratio").steps[3], Words("zh", notation)
    )
    assert all(text in shown for text in (*symbols, term))


@pytest.mark.parametrize("name", ["marry", "watermelon_missing", "watermelon_plane", "lihang_cart"])
@pytest.mark.parametrize("reveal", ["ask_first", "by_line"])
def test_a_score_is_held_back_until_its_last_frame(name, reveal):
    run = sample_run(name)
    *before, whole = Growing(run, ZH, reveal).frames(1)
    result = f"{run.steps[1].candidate.score:.3f}"
    assert result in text_of(whole.panes["working"])
    for each in before:
        shown = [revealed(pane) for pane in each.panes.values()]
        assert result not in text_of(" ".join(shown)) + str(each.chart)


def test_line_by_line_adds_one_formula_a_frame():
    frames = Growing(sample_run("marry"), ZH, "by_line").frames(1)
    shown = [revealed(each.panes["working"]).count('class="formula') for each in frames]
    assert shown == [1, 1, 2, 3, 4]  # The question comes first.
    assert len(Growing(sample_run("marry"), ZH, "by_line").frames(6)) == 1  # A split has nothing to guess.


def test_a_reel_stores_each_text_once_and_loses_none():
    film = Growing(sample_run("marry"), ZH).film()
    reel = film.reel(range(film.length))
    assert len(set(reel["pieces"])) == len(reel["pieces"])
    for step in range(film.length):
        (stored,), (drawn,) = reel["steps"][str(step)], film.frames(step)
        panes = {
            pane: "".join(reel["pieces"][n] for n in places)
            for pane, places in stored["panes"].items()
            if pane != "chart"
        }
        assert panes == {pane: text for pane, text in drawn.panes.items() if text}
