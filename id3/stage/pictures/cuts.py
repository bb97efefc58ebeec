"""A numeric feature: its sorted values along the bottom, and the score of a cut between each two."""

from html import escape

import numpy as np

from id3.engine.features import Form
from id3.engine.steps import Step
from id3.explain.criteria import wording
from id3.explain.words import Words
from id3.stage.pictures.plot import Axis, evenly, line, plot, points
from id3.table.column import MISSING
from id3.widths import shortened

MOST_DOTS = 60
ROOM_FOR_EXAMPLES = 0.25  # Of the scores' range, left free below them.


def cuts(step: Step, words: Words) -> str:
    candidate = step.candidate
    if step.kind != "score" or not candidate or candidate.feature.form is not Form.THRESHOLD:
        return ""
    if not candidate.separates:
        return ""
    run, scores, best = step.run, candidate.cut_scores, candidate.best_cut
    numbers = run.table.column(candidate.feature.name).ranked[0]
    values = numbers[candidate.value_codes]
    x = Axis(shortened(candidate.feature.name), float(values[0]), float(values[-1]))
    low, high = float(scores.min()), float(scores.max())
    floor = low - ROOM_FOR_EXAMPLES * (high - low or 1)
    y = Axis(words(f"steps.{wording(run.options).cut_score}"), floor, high, upwards=True, least_tick=0)

    shown = np.union1d(evenly(len(scores)), [best])
    tried = list(
        zip((values[shown] / 2 + values[shown + 1] / 2).tolist(), scores[shown].tolist(), strict=True)
    )
    drawn = line(x, y, tried)
    if len(tried) <= MOST_DOTS:
        drawn += "".join(f'<circle cx="{x.at(cut)}" cy="{y.at(score)}" r="3"/>' for cut, score in tried)

    at, side = x.at(candidate.cut), "start" if x.share(candidate.cut) < 0.5 else "end"
    drawn += (
        f'<line class="tried" x1="{at}" x2="{at}" y2="100%"/>'
        f'<circle class="best" cx="{at}" cy="{y.at(scores[best])}" r="6"/>'
        f'<text class="value" x="{at}" y="50%" dx="{9 if side == "start" else -9}" text-anchor="{side}">'
        f"{escape(step.cut_at(best).value)}</text>"
    )
    rows = step.visits.row[evenly(len(step.visits.row))]
    rows = rows[run.examples.codes[step.place, rows] != MISSING]
    places = ((x.at(value), y.at(floor)) for value in numbers[run.examples.codes[step.place, rows]].tolist())
    return plot("cuts", x, y, drawn + points(places, run.examples.labels[rows]), y_ticks=3)
