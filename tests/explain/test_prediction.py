import pandas as pd

import id3
from id3.engine.prediction.evaluate import Evaluation, trace
from id3.engine.prediction.predict import table_answers
from id3.explain.prediction import report, story
from id3.explain.words import Words
from id3.saving.tree import tree_bytes
from id3.writing.to_text import plain_text
from tests.tables import sample_run, table

EN = Words("en")


def told(tree, case):
    return plain_text(story(trace(tree, table_answers(tree, pd.DataFrame([case]))[:, 0]), case, EN), EN)


def test_an_unseen_value_gets_an_answer_and_the_reason():
    text = told(id3.grow(table("A,y / p,yes / p,yes / q,no")).tree, {"A": "r"})
    assert "Prediction: y = yes" in text
    assert "“A” is “r”, but no training row here had that value" in text
    assert "(2 “yes”, 1 “no”)" in text


def test_a_gap_is_told_with_its_weights():
    text = told(sample_run("play_tennis").tree, {"Outlook": "?", "Humidity": "High", "Wind": "Strong"})
    assert "No 71.4%, Yes 28.6%" in text


def test_cases_are_matched_by_name_and_judged():
    cases = table(
        "playtennis,Wind,Humidity,Outlook / no,Weak,High,Sunny / No,Weak,High,Overcast"
        " / ,Weak,High,Rain / Maybe,Weak,High,Rain"
    )
    evaluation = Evaluation.of(sample_run("play_tennis").tree, cases)
    assert evaluation.classes == ("No", "Yes", "Maybe")
    assert evaluation.confusion.tolist() == [[1, 1], [0, 0], [0, 1]]
    assert evaluation.wrong.tolist() == [1, 3]
    text = plain_text(report(evaluation, EN), EN)
    assert all(
        part in text
        for part in ("1/3 = 33.3%", "2/3 = 66.7%", "One more row has no true class", "no class “Maybe”")
    )


def reported(tree, cases, words=EN):
    return plain_text(report(Evaluation.of(tree, table(cases)), words), words)


def test_values_that_the_tree_never_saw_are_counted_with_or_without_true_classes():
    tree = sample_run("play_tennis").tree
    cases = "Outlook,Humidity,Wind,Temperature / Suny,High,Weak,Hot / suny,High,Gale,Hot / Fog,High,Weak,Hot"
    for header in ("Temperature", "PlayTennis"):
        text = reported(tree, cases.replace("Temperature", header))
        assert "4 cells have a value that no training row had" in text
        assert "“Outlook”, in 3 rows: “Suny”, “Fog”" in text
        assert "“Wind”, in one row: “Gale”" in text
    assert "“Outlook”列有 3 行：“Suny”、“Fog”" in reported(tree, cases, Words("zh"))


def test_gaps_other_spellings_new_numbers_and_unasked_columns_are_not_unseen_values():
    tree = id3.grow(table("A,x,B,y / 1,0.5,k,yes / 1,1.5,k,no / b,0.5,k,no / b,0.5,k,no / b,1.5,k,no")).tree
    assert [feature.name for feature in tree.asked] == ["A", "x"]
    assert "no training row" not in reported(tree, "A,x,B / 1.0,2,new / B,7.5,new / ?,,new")


def test_a_value_that_only_a_row_without_a_class_has_is_unseen_even_after_saving():
    tree = id3.grow(table("A,y / p,yes / q,no / pp, / q,")).tree
    for each in (tree, id3.load(tree_bytes(tree))):
        assert "“A”, in one row: “pp”\n" in reported(each, "A / pp / q")
