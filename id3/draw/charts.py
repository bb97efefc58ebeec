"""Plotly figures, as plain dicts: building them that way costs a hundredth of `plotly.express`."""

from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from id3.draw.palette import ACCENT, QUIET, colour, mark
from id3.draw.tree import FAMILY
from id3.engine.steps import Step
from id3.engine.tree import Node
from id3.explain.criteria import wording
from id3.explain.sentences import node_figure, terms
from id3.explain.words import Words, amount
from id3.widths import shortened, text_width

Figure = dict[str, Any]
MOST_BARS = 10
RULE = "rgba(138,147,163,0.3)"


def as_typed(text: str) -> str:
    """Plotly reads tags and entities in its labels."""
    return escape(shortened(text), quote=False)


def axis(title: str = "", **settings: Any) -> dict[str, Any]:
    if title:
        settings["title"] = {"text": escape(title, quote=False), "standoff": 10, "font": {"size": 14}}
    return {"zeroline": False, "gridcolor": RULE, "automargin": True, **settings}


def chart(traces: list[dict[str, Any]], height: int, **layout: Any) -> Figure:
    defaults = {
        "height": height,
        "margin": {"l": 8, "r": 12, "t": 8, "b": 8},
        "paper_bgcolor": "rgba(0,0,0,0)",
        "plot_bgcolor": "rgba(0,0,0,0)",
        "font": {"size": 14, "family": FAMILY},
        "showlegend": False,
        "legend": {"orientation": "h", "y": 1, "yanchor": "bottom"},
    }
    return {"data": traces, "layout": defaults | layout}


class Bar(NamedTuple):
    name: str
    value: float | None  # None until its step.
    text: str
    colour: str


@dataclass(frozen=True)
class Bars:
    title: str
    bars: list[Bar]
    top: float  # The end of the scale, which must not hint at the bars to come.
    slots: int  # The chart keeps its height from node to node.

    def figure(self) -> Figure:
        places = list(range(len(self.bars)))
        trace = {
            "type": "bar",
            "orientation": "h",
            "y": places,
            "x": [bar.value or 0 for bar in self.bars],
            "text": [bar.text for bar in self.bars],
            "textposition": "outside",
            "constraintext": "none",
            "cliponaxis": False,
            "marker": {"color": [bar.colour for bar in self.bars]},
        }
        names = [as_typed(bar.name) for bar in self.bars]
        left = 14 * max(text_width(shortened(bar.name)) for bar in self.bars) + 12
        slots = max(self.slots, len(places))
        return chart(
            [trace],
            height=(26 if slots <= 6 else 19) * slots + 4,
            margin={
                "l": round(left),
                "r": max(64, 8 * max(len(bar.text) for bar in self.bars)),
                "t": 2,
                "b": 2,
            },
            xaxis={"visible": False, "range": [0, self.top]},
            yaxis=axis(
                tickvals=places,
                ticktext=names,
                range=[slots - 0.5, -0.5],
                showgrid=False,
                automargin=False,
                showline=True,
                linecolor=QUIET,
                ticklabelstandoff=4,
            ),
        )

    def html(self) -> str:
        """The same bars with no script: for screen readers, paper and the stand-alone page."""
        rows = "".join(
            f'<tr><th>{escape(shortened(bar.name))}</th><td><span style="background:{bar.colour};'
            f'width:{75 * (bar.value or 0) / self.top:.0f}%"></span> {escape(bar.text)}</td></tr>'
            for bar in self.bars
        )
        return f'<p class="caption">{escape(self.title)}</p><table class="bars">{rows}</table>'


def step_bars(step: Step, words: Words, veiled: bool = False) -> Bars | None:
    """The scores so far at this node. A leaf that needed none shows its classes instead."""
    if step.kind == "summary":
        return None
    slots = min(len(step.run.tree.features), MOST_BARS)
    if step.kind == "leaf" and not step.scored:
        return None if step.run.tree.is_regression else class_bars(step.node, words, slots)
    return score_bars(step, words, slots, veiled)


def class_bars(node: Node, words: Words, slots: int) -> Bars:
    bars = [
        Bar(f"{mark(code)} {name}", count, amount(count), colour(code))
        for code, (name, count) in enumerate(node.counts.items())
        if count or len(node.counts) <= slots
    ]
    empty = [Bar(words("steps.rows"), 0, "0", QUIET)]
    return Bars(words("steps.class_counts"), bars[:MOST_BARS] or empty, node.weight or 1, slots)


def score_bars(step: Step, words: Words, slots: int, veiled: bool) -> Bars:
    node, run = step.node, step.run
    criterion, scores = wording(run.options), node.scores
    names = [run.tree.features[place].name for place in node.candidates]
    known = names[: step.scored - (veiled and step.kind == "score")]
    lit = step.candidate.feature.name if step.candidate and not veiled else None
    usable = dict(zip(names, run.separates[node.score_row, list(node.candidates)], strict=True))
    if len(names) > MOST_BARS:  # Keep the one in hand, then the leaders so far, then those to come.
        sign = 1 if criterion.lowest_wins else -1
        ranked = sorted(known, key=lambda name: (name != lit, sign * scores[name]))
        kept = (ranked + names[len(known) :])[:MOST_BARS]
        names = [name for name in names if name in kept]
    tied = step.choice.tied if step.choice and not veiled else ()
    bars = []
    for name in names:
        text = "—" if criterion.is_ratio and not usable[name] else criterion.written(scores[name])
        if name == lit and step.kind != "score":
            text += " ✓"
        elif name in tied and len(tied) > 1:
            text += " ="
        tint = ACCENT if name == lit else QUIET
        bars.append(Bar(name, scores[name], text, tint) if name in known else Bar(name, None, "", tint))
    title = words("steps.chart_title", **terms(step, words))
    return Bars(title, bars, 1 if criterion.is_ratio else node_figure(step) or 1, slots)


def upright(x: float) -> dict[str, Any]:
    return {
        "type": "line",
        "x0": x,
        "x1": x,
        "y0": 0,
        "y1": 1,
        "yref": "paper",
        "line": {"color": ACCENT, "dash": "dot"},
    }
