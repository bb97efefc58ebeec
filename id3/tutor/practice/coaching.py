"""What the tutor says: the question, the hints, and the line to work again."""

from dataclasses import replace

from id3.engine.features import Form
from id3.explain.blocks import Block, Formula, Paragraph
from id3.explain.criteria import wording
from id3.explain.regression import SquaredErrors, formulas_for
from id3.explain.sentences import sentence, terms
from id3.explain.words import Words
from id3.explain.working import class_grid
from id3.tutor.diagnosis import Verdict
from id3.tutor.questions import Question, Topic
from id3.writing.to_text import plain_text

HINTS = 2  # After these comes the answer.
# The line at which each mistake is made. The others are made at the line that was asked for.
MADE_AT: dict[str, Topic] = {
    **dict.fromkeys(("ln", "log10", "gini_for_entropy", "entropy_for_gini", "no_one_minus"), "entropy"),
    **dict.fromkeys(("accuracy_for_error", "other_for_error"), "entropy"),
    **dict.fromkeys(("old_entropy", "feature_column"), "entropy"),
    **dict.fromkeys(("averaged", "summed", "old_denominator"), "conditional"),
    **dict.fromkeys(("stopped_early", "forgot_known_share"), "gain"),
    "divided_by_entropy": "split",
}


def asking(question: Question, words: Words) -> str:
    step, candidate, words = question.step, question.step.candidate, words.on(question.step.run.tree)
    feature = branch = ""
    if step.kind == "score" and candidate:
        multiway = candidate.feature.form is Form.MULTIWAY
        feature = candidate.feature.name if multiway else words.condition(step.cut_at(candidate.best_cut))
        branch = words.condition(candidate.first_branches(question.branch + 1)[-1].condition)
    known = question.topic == "entropy" and step.kind == "score" and step.has_gaps
    key = "tutor.ask_known" if known else f"tutor.ask_{question.topic}"
    return words(key, feature=words.quoted(feature), branch=branch, **terms(step, words))


def line(question: Question, words: Words) -> Formula:
    formulas = formulas_for(question.step, words)
    match question.topic:
        case "mean":
            return SquaredErrors(question.step, words).node_mean()
        case "entropy":
            return formulas.known_impurity() if question.step.kind == "score" else formulas.node_impurity()
        case "branch":
            return formulas.branch_impurity(formulas.candidate.first_branches(question.branch + 1)[-1])
        case "gain" if "gain" not in formulas.wording.lines:
            return formulas.line("index")
        case topic:
            return formulas.line(topic)


def unfinished(question: Question, words: Words) -> Formula:
    return replace(line(question, words), result="?", key=False)


def answer(question: Question, words: Words) -> list[Block]:
    step, words = question.step, words.on(question.step.run.tree)
    if question.is_number:
        return [line(question, words)]
    if question.topic == "counts":
        return [class_grid(step.node, words)]
    if question.topic == "feature":
        return [Paragraph(sentence(step, words))]
    if not step.node.is_leaf:
        return [Paragraph(words("tutor.go_on", counts=words.counts(step.node.counts)))]
    last = step.run.steps.of_node(step.node.index)[-1]
    return [Paragraph(sentence(step.run.steps[last], words))]


def hints(question: Question, count: int, words: Words) -> list[Block]:
    """First the idea, then the line with its numbers in but no result."""
    if not count:
        return []
    step, words = question.step, words.on(question.step.run.tree)
    impurity = wording(step.run.options).impurity.name
    topic = {"entropy": impurity, "branch": f"branch_{impurity}"}.get(question.topic, question.topic)
    idea = Paragraph(words(f"tutor.hint_{topic}", **terms(step, words)), "warning")
    if count < HINTS:
        return [idea]
    if question.is_number:
        return [idea, unfinished(question, words)]
    if question.topic == "feature" and step.choice:
        names = words.both([name for name in step.node.scores if name in step.choice.shortlist])
        return [idea, Paragraph(words("tutor.hint_shortlist", names=names))]
    if question.topic == "stop" and not step.run.tree.is_regression:
        return [idea, class_grid(step.node, words)]
    return [idea, Paragraph(words("tutor.hint_rows", rows=words.listed(row + 1 for row in step.rows)))]


def feedback(question: Question, verdict: Verdict, words: Words) -> list[Block]:
    """A wrong answer leaves the question open, so nothing here may give its answer away."""
    words = words.on(question.step.run.tree)
    if verdict.outcome == "follow_up":
        return [Paragraph(words("tutor.follow_up"), "warning")]
    blocks = verdict.explained(words)
    if verdict.ok:
        return [*blocks, *answer(question, words)]
    if not question.is_number or not verdict.mistakes:
        return blocks
    made_at = MADE_AT.get(verdict.mistakes[0], question.topic)
    again = unfinished(question if question.topic == "branch" else Question(question.step, made_at), words)
    # The line for a gain of 0.918 may well read 0.918 − 0.
    gives_away = line(question, words).result in plain_text([again], words)
    return blocks if gives_away else [*blocks, Paragraph(words("tutor.work_again"), "note"), again]
