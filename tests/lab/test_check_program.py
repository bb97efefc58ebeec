"""Right programs pass, and each bug is caught and named, on a table that shows it."""

import copy

import pytest

import id3
from id3 import textbook
from id3.engine.grow import grow_table
from id3.saving.link import open_link
from tests.lab.programs import BUGS, BY_INDEX, RIGHT, TUTORIAL, edited, function_of

CLASSIC = list(BUGS)[:8]


@pytest.mark.parametrize("style", RIGHT)
def test_a_right_program_passes(style, capsys):
    check = id3.check_program(function_of(RIGHT[style]), "en")
    assert (check.ok, check.table, check.link) == (True, None, None)
    assert ("every gain is 0" in str(check), "threshold" in str(check)) == (
        style.startswith("stops"),
        "threshold" in style,
    )
    assert capsys.readouterr().out == ""


def test_the_textbook_passes():
    assert "187 tables" in str(id3.check_program(textbook.create_tree, "en"))


def is_wrong_on(function, table):
    """By the tree checker, which shares no code with the lab's judge."""
    *names, _ = table.names
    try:
        check = id3.check_tree(table, function(table.to_frame().to_numpy().tolist(), names))
        return not check.ok or bool(check.read_as)
    except Exception:
        return True


@pytest.mark.parametrize(("cause", "style"), [(cause, n) for cause in BUGS for n in range(len(BUGS[cause]))])
def test_a_bug_is_named_on_a_small_table_that_shows_it(cause, style):
    function = function_of(BUGS[cause][style])
    check = id3.check_program(function, "zh")
    assert (check.ok, check.cause) == (False, cause)
    assert len(check.table) <= 8
    assert cause == "endless" or is_wrong_on(function, check.table)
    lesson, step = open_link(check.link.partition("=")[2])
    assert lesson.table.to_frame().equals(check.table.to_frame())
    assert grow_table(lesson.table, lesson.options).steps[step].kind in ("node", "leaf")
    assert "一棵正确的树" in str(check)
    assert check._repr_html_().count("<svg") == 1 + (check.finding.trial.tree is not None)


def test_each_classic_bug_is_written_in_two_styles_or_more():
    assert len(RIGHT) >= 10
    assert min(len(BUGS[cause]) for cause in CLASSIC) >= 2


def test_a_threshold_must_be_one_number():
    """This one stops at some small gains and goes on at smaller ones."""

    def fickle(rows, names):
        gains = [textbook.gain(rows, n) for n in range(len(names))]
        labels = [row[-1] for row in rows]
        return (
            max(labels, key=labels.count)
            if 0.04 < max(gains, default=0) < 0.1
            else textbook.create_tree(rows, names)
        )

    assert id3.check_program(fickle).cause == "stopped_early"


def test_classes_that_are_swapped_are_not_taken_for_other_names():
    def swapping(rows, names):
        other = {"yes": "no", "no": "yes"}
        return textbook.create_tree(
            [[*row[:-1], other.get(row[-1], row[-1])] for row in copy.deepcopy(rows)], names
        )

    assert not id3.check_program(swapping).ok


def test_an_error_is_placed_in_the_students_own_code():
    said = str(id3.check_program(function_of(BUGS["raised"][0]), "en"))
    assert "NameError: name 'bets' is not defined" in said
    assert f"line {TUTORIAL[: TUTORIAL.index('set(vec[best]')].count(chr(10)) + 1}," in said


@pytest.mark.parametrize(
    ("program", "why"),
    [
        (lambda rows, names: object(), "nested dict"),
        (lambda rows, names: {"feature": names[0], "children": {}}, "nested dict"),
        (lambda rows: "yes", "must take"),
        ({"A": {}}, "function itself"),
    ],
)
def test_what_cannot_be_read_gets_no_verdict(program, why):
    with pytest.raises(id3.InputError, match=why):
        id3.check_program(program)


def test_a_tree_that_holds_itself_or_markup_is_shown_as_text():
    def circular(rows, names):
        tree = {names[0]: {}}
        tree[names[0]].update({"<b>": "<script>", rows[0][0]: tree})
        return tree

    shown = id3.check_program(circular)._repr_html_()
    assert "&lt;b&gt;" in shown
    assert "<script>" not in shown


def defined(source, name):
    exec(source, names := {})
    return names[name]


@pytest.mark.parametrize(
    ("kind", "source", "name", "change", "hint"),
    [
        ("entropy", TUTORIAL, "calcShannonEnt", ("log(prob, 2)", "log(prob)"), "Used ln"),
        ("entropy", BY_INDEX, "entropy", ("-sum(", "sum("), "Sign flipped"),
        ("split", TUTORIAL, "splitDataSet", ("axis + 1:", "axis + 2:"), "should give"),
        (
            "best_feature",
            TUTORIAL,
            "chooseBestFeatureToSplit",
            ("len(part) / float(len(dataSet))", "0.5"),
            "should give",
        ),
        ("majority", TUTORIAL, "majorityCnt", ("reverse=True", "reverse=False"), "should give"),
    ],
    ids=lambda each: each if isinstance(each, str) and len(each) < 30 else "",
)
def test_a_helper_is_judged_both_ways(kind, source, name, change, hint):
    assert id3.check_helper(kind, defined(source, name)).ok
    wrong = id3.check_helper(kind, defined(edited(source, *change), name), "en")
    assert not wrong.ok
    assert f"✗ {name} is wrong" in str(wrong)
    assert hint in str(wrong)


def test_a_helper_of_another_form_is_not_called_wrong():
    assert "was not checked" in str(id3.check_helper("entropy", lambda p, q: p * q, "en"))
    assert "returns nothing" in str(id3.check_helper("gain", lambda rows, feature: None, "en"))
