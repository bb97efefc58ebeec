"""The tables of verdicts, against the tutor itself."""

import random
from bisect import bisect_left

import pytest

import id3
from id3.tutor.diagnosis import judge
from id3.tutor.practice.lookup import MOST_DECIMALS, stretches
from id3.tutor.questions import questions
from tests.engine.tables import random_run
from tests.tables import sample_run

RUNS = {
    name: (sample_run, name) for name in ("marry", "watermelon_missing", "lihang_cart", "lihang_regression")
}
RUNS |= {seed: (random_run, seed) for seed in range(8)}
RUNS["ratio"] = (lambda name: id3.grow(sample_run(name).table, criterion="gain_ratio"), "watermelon_id")


@pytest.mark.parametrize("name", RUNS)
def test_a_looked_up_verdict_is_the_tutors(name):
    make, source = RUNS[name]
    rng, run = random.Random(1), make(source)
    asked = [each for step in run.steps for each in questions(step, "scores") if each.is_number]
    for question in rng.sample(asked, min(len(asked), 4)):
        for decimals in range(7):
            line = stretches(question, min(decimals, MOST_DECIMALS))
            ends = [end for end, _ in line]
            near = [end + nudge * 10.0**-decimals for end in ends[:-1] for nudge in (-1, 0, 1)]
            anywhere = [question.unit * (question.number + rng.gauss(0, spread)) for spread in (0.01, 1) * 20]
            for text in {f"{number:.{decimals}f}" for number in near + anywhere}:
                found, said = line[bisect_left(ends, float(text))][1], judge(question, text)
                assert (found.outcome, found.mistakes) == (
                    said.outcome.replace("follow_up", "named"),
                    said.mistakes,
                ), text
