import pandas as pd

import id3
from id3.engine.evaluate import Evaluation, trace
from id3.engine.predict import table_answers
from id3.explain.prediction import report, story
from id3.explain.to_text import plain_text
from id3.explain.words import Words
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
