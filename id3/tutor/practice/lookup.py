"""The tutor's verdict on every possible answer, as a table, for a page that has no Python behind it."""

from itertools import pairwise
from math import inf

from id3.tutor.diagnosis import Verdict, judge_number
from id3.tutor.questions import Question
from id3.tutor.tolerance import turning_points
from id3.tutor.typed import EXACT, Typed

MOST_DECIMALS = 3  # Answers with more are judged as those with three are.
Stretch = tuple[float, Verdict]  # The verdict on the numbers below this one, and above the stretch before.


def stretches(question: Question, decimals: int) -> list[Stretch]:
    """The number line, cut wherever the verdict changes. Between two turning points, one number speaks for all."""
    unit = question.unit
    points = {unit * point for point in turning_points(question, decimals if unit == 1 else EXACT)}
    if question.step.run.tree.is_regression:
        points |= {end_of_print(question, way) for way in (-1, 1)}
    ends = sorted(points)
    reach = ends[-1] - ends[0]
    found: list[Stretch] = []
    for low, high in pairwise([ends[0] - reach, *ends, ends[-1] + reach]):
        verdict = judge_number(question, Typed((low + high) / 2, decimals), follow_up=False)
        if found and found[-1][1] == verdict:
            found.pop()
        found.append((high, verdict))
    return [*found[:-1], (inf, found[-1][1])]


def end_of_print(question: Question, way: int) -> float:
    """In a regression, whatever prints as the answer does is right. Halve the way to where that ends."""
    near = question.line_of(question.sheet)
    far = near + way * max(abs(near), question.unit)
    for _ in range(45):
        middle = (near + far) / 2
        near, far = (middle, far) if question.prints_as_answer(middle) else (near, middle)
    return far
