"""A question as a frame for the player: on the projector, on a phone in class, and in the stand-alone page."""

from dataclasses import replace
from html import escape

from id3.draw.charts import step_bars
from id3.draw.rows import step_rows
from id3.draw.to_html import html, legend
from id3.draw.tree import draw
from id3.engine.steps import Step
from id3.explain.blocks import Paragraph
from id3.explain.criteria import wording
from id3.explain.regression import formulas_for
from id3.explain.sentences import terms
from id3.explain.words import Words, amount, figure
from id3.stage.film import Frame
from id3.stage.growing import Growing
from id3.stage.player import heading
from id3.tutor.practice.coaching import asking
from id3.tutor.questions import SPLIT, Question

LONGEST_ANSWER = 200


def posed(question: Question, growing: Growing) -> Frame:
    """It holds what is needed to find the answer, and no sign of the answer."""
    step, tree = question.step, growing.run.tree
    words = growing.words.on(tree)
    if step.kind == "leaf":
        step = replace(step, kind="node", scored=0)
    panes = {
        "sentence": heading(words.place(step.node), asking(question, words)),
        "rows": step_rows(step, words, grouped=step.kind == "score"),
        "working": limits(step, words)
        if question.topic == "stop"
        else so_far(step, words, step.kind == "choose"),
        "legend": legend(tree.classes),
        "tree": draw(tree, words, replace(growing.view(step, veiled=True), steps=None)),
    }
    return Frame("question", panes)


def so_far(step: Step, words: Words, with_scores: bool = True) -> str:
    if step.kind not in ("score", "choose") or not (bars := step_bars(step, words, veiled=True)):
        return ""
    impurity = replace(formulas_for(step, words).node_impurity(), stages=(), key=False)
    known = html([Paragraph(words("tutor.so_far"), "note"), impurity], words)
    scores = replace(bars, title=terms(step, words)["score"])  # The usual title says which wins.
    return known + (gains_to_filter(step, words) + scores.html()) * with_scores


def gains_to_filter(step: Step, words: Words) -> str:
    """C4.5 cannot choose by the ratios alone."""
    choice, options = step.choice, step.run.options
    if not choice or not wording(options).is_ratio or not options.average_filter:
        return ""
    gains = words.listed(f"{name} {figure(choice.gains[name])}" for name in choice.usable)
    return html([Paragraph(words("tutor.gains", gains=gains, average=figure(choice.average_gain)))], words)


def limits(step: Step, words: Words) -> str:
    options, said = step.run.options, []
    if options.max_depth is not None:
        said.append(words("tutor.depth_limit", most=options.max_depth, depth=step.node.depth))
    if options.min_rows:
        said.append(words("tutor.rows_limit", least=amount(options.min_rows * step.run.examples.usual_row)))
    return html(map(Paragraph, said), words)


def option_labels(question: Question, words: Words) -> list[str]:
    if question.topic != "stop":
        return list(question.options)
    words = words.on(question.step.run.tree)
    return [
        words("tutor.split") if each == SPLIT else words("tutor.leaf", label=each)
        for each in question.options
    ]


def reply_form(question: Question, words: Words, submit: str) -> str:
    """A choice is answered by its number among the options, which is the same in both languages."""
    if question.is_number:
        # An iPhone's keys for decimals have no minus.
        keys = (
            "text" if question.topic == "mean" and question.step.run.examples.labels.min() < 0 else "decimal"
        )
        fields = (
            f'<label for="answer">{escape(words("tutor.in_decimals"))}</label>'
            f'<input id="answer" inputmode="{keys}" maxlength="{LONGEST_ANSWER}" autocomplete="off">'
            f'<button class="key-button main">{escape(submit)}</button>'
        )
    else:
        fields = "".join(
            f'<button type="button" class="key-button" data-answer="{n}">{escape(label)}</button>'
            for n, label in enumerate(option_labels(question, words))
        )
    return f'<form class="reply">{fields}</form>'
