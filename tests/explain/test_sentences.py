import pytest

import id3
from id3.explain.caveats import problems
from id3.explain.sentences import sentence
from id3.explain.words import Words
from tests.tables import table

EN = Words("en")


@pytest.mark.parametrize(
    ("rows", "kind", "told"),
    [
        (
            "K,A,B,y / k,0,0,no / k,0,1,yes / k,1,0,yes / k,1,1,no",
            "choose",
            "No feature gains anything alone",
        ),
        (
            "x,y / 5,yes / 5,no / 5,yes",
            "leaf",
            "No feature separates these rows, so this is a leaf: it takes the majority class, “yes”",
        ),
        (
            "A,B,y / p,u,yes / q,v,no",
            "choose",
            "“A” and “B” tie for the largest information gain (1.000). A tie goes to the leftmost",
        ),
        ("A,y / p,yes / p,no", "leaf", "“yes” and “no” tie, so it takes “yes”"),
        ("A,y / p,yes / q,yes", "leaf", "All 2 rows here are “yes”"),
    ],
)
def test_hard_cases_are_told_with_their_reason(rows, kind, told):
    step = next(step for step in id3.grow(table(rows)).steps if step.kind == kind)
    assert told in sentence(step, EN)


def test_contradicting_and_half_typed_rows_are_pointed_out():
    found = problems(table("x,z,y / 5,a,yes / 5,a,no / 6,,yes / 7,b,"), EN)
    assert [text[:17] for text in found] == ["Rows 1, 2 contrad", "Row 4 has no “y” ", "Row 3 has empty c"]
