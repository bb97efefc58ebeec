"""A node's examples in one bag, and where their mix lies between pure and even."""

from html import escape

import numpy as np

from id3.engine.options import criterion_of
from id3.engine.steps import Step
from id3.explain.sentences import terms
from id3.explain.words import Words, figure
from id3.stage.pictures.areas import ceiling
from id3.stage.pictures.examples import all_examples
from id3.stage.pictures.plot import Axis, line, plot
from id3.widths import shortened

SHARES = np.sin(np.linspace(0, np.pi / 2, 41)) ** 2  # Closer at the ends, where it is steep.


def bag(step: Step) -> str:
    return f'<figure class="bag"><div class="bin">{all_examples(step)}</div></figure>'


def mixing(step: Step, words: Words) -> str:
    present = [name for name, count in step.node.counts.items() if count]
    return bag(step) + (curve(step, words, present[0]) if len(present) == 2 else gauge(step, words))


def curve(step: Step, words: Words, label: str) -> str:
    """With two classes, the impurity depends on one share alone."""
    x = Axis(words("stage.share_of", label=words.quoted(shortened(label))), 0, 1)
    y = Axis(terms(step, words)["impurity"], 0, ceiling(step), upwards=True)
    heights = criterion_of(step.run.options).impurity(np.array([SHARES, 1 - SHARES]))
    across, up = x.at(step.node.counts[label] / step.node.weight), y.at(step.entropy)
    here = (
        f'<line class="tried" x1="{across}" x2="{across}" y1="{up}" y2="100%"/>'
        f'<circle class="best" cx="{across}" cy="{up}" r="8"/>'
        f'<text class="value" x="{across}" y="{up}" dy="1.7em">{figure(step.entropy)}</text>'
    )
    return plot("curve", x, y, line(x, y, zip(SHARES, heights, strict=True)) + here, y_ticks=2)


def gauge(step: Step, words: Words) -> str:
    top = ceiling(step)
    title = escape(f"{terms(step, words)['impurity']} {figure(step.entropy)}")
    ends = (escape(words("stage.pure")), escape(words("stage.even", value=figure(top))))
    return (
        f'<figure class="gauge"><b>{title}</b><div><i style="width:{step.entropy / top:.1%}"></i></div>'
        f"<figcaption><span>{ends[0]}</span><span>{ends[1]}</span></figcaption></figure>"
    )
