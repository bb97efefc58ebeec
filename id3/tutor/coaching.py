"""What the tutor says: the question, the hints, and the one line put right."""

from dataclasses import replace

from id3.engine.features import Form
from id3.explain.document import Block, Formula, Paragraph
from id3.explain.formulas import Formulas
from id3.explain.sentences import sentence, terms
from id3.explain.words import Words
from id3.explain.working import class_grid, on_choose
from id3.tutor.diagnosis import Verdict
from id3.tutor.questions import Question
from id3.tutor.worksheet import Quantity

HINTS = 2  # After these comes the answer.
# The line at which each mistake is made. The others are made at the line that was asked for.
MADE_AT = {
    **dict.fromkeys(("ln", "log10", "gini_for_entropy", "entropy_for_gini", "no_one_minus"), "entropy"),
    **dict.fromkeys(("old_entropy", "feature_column"), "entropy"),
    **dict.fromkeys(("averaged", "summed", "old_denominator"), "conditional"),
    **dict.fromkeys(("stopped_early", "forgot_known_share"), "gain"),
    "divided_by_entropy": "split",
}


def asking(question: Question, words: Words) -> str:
    step, candidate = question.step, question.step.candidate
    feature = branch = ""
    if step.kind == "score" and candidate:
        plain = candidate.feature.form is Form.MULTIWAY
        feature = (
            words.quoted(candidate.feature.name)
            if plain
            else f"“{words.condition(step.cut_at(candidate.best_cut))}”"
        )
        branch = words.condition(candidate.first_branches(question.quantity.branch + 1)[-1].condition)
    known = question.topic == "entropy" and step.kind == "score" and step.has_gaps
    return words(
        "tutor.ask_known" if known else f"tutor.ask_{question.topic}",
        feature=feature,
        branch=branch,
        **terms(step, words),
    )


def line(question: Question, quantity: Quantity, words: Words) -> Formula:
    formulas = Formulas(question.step, words)
    match quantity.name:
        case "entropy":
            return formulas.known_impurity() if question.step.kind == "score" else formulas.node_impurity()
        case "branch":
            return formulas.branch_impurity(formulas.candidate.first_branches(quantity.branch + 1)[-1])
        case "split":
            return formulas.split_information()
        case "ratio":
            return formulas.gain_ratio()
        case "conditional":
            return formulas.conditional()
        case _:
            return formulas.conditional() if formulas.gini and not formulas.step.has_gaps else formulas.gain()


def answer(question: Question, words: Words) -> list[Block]:
    step = question.step
    if question.kind == "number":
        return [line(question, question.quantity, words)]
    if question.kind == "counts":
        return [class_grid(step.node, words)]
    if question.kind == "stop" and not step.node.is_leaf:
        return [Paragraph(words("tutor.go_on", counts=words.counts(step.node.counts)))]
    deciding = (
        step.run.steps[step.run.steps.of_node(step.node.index)[-1]] if question.kind == "stop" else step
    )
    return [Paragraph(sentence(deciding, words))]


def hints(question: Question, count: int, words: Words) -> list[Block]:
    """First the idea, then the line with its numbers in but no result."""
    step = question.step
    topic = (
        "gini"
        if step.run.options.criterion == "gini" and question.topic in ("entropy", "branch")
        else question.topic
    )
    idea = Paragraph(words(f"tutor.hint_{topic}", **terms(step, words)), "warning")
    if count < HINTS:
        return [idea] if count else []
    if question.kind == "number":
        return [idea, replace(line(question, question.quantity, words), result="?", key=False)]
    if question.kind == "feature" and step.choice:
        names = words.both([name for name in step.node.scores if name in step.choice.shortlist])
        return [idea, Paragraph(words("tutor.hint_shortlist", names=names))]
    if question.kind == "stop":
        return [idea, class_grid(step.node, words)]
    return [idea, Paragraph(words("tutor.hint_rows", rows=words.listed(row + 1 for row in step.rows[:12])))]


def feedback(question: Question, verdict: Verdict, words: Words) -> list[Block]:
    if verdict.outcome == "right":
        return [Paragraph(words("tutor.right"), "good"), *answer(question, words)]
    if verdict.outcome != "named":
        return [
            Paragraph(
                words(f"tutor.{verdict.outcome}"), "bad" if verdict.outcome == "unexplained" else "warning"
            )
        ]
    blocks: list[Block] = [Paragraph(words("tutor.either"), "note")] if len(verdict.mistakes) > 1 else []
    for mistake in verdict.mistakes:
        told = words("tutor.named", name=words(f"mistakes.{mistake}"), why=words(f"mistakes.{mistake}_why"))
        blocks.append(Paragraph(told, "bad"))
    if question.kind != "number":
        return [
            *blocks,
            *(on_choose(question.step, words) if question.kind == "feature" else answer(question, words)),
        ]
    made_at = Quantity(MADE_AT.get(verdict.mistakes[0], ""))
    quantity = made_at if made_at.name and question.topic != "branch" else question.quantity
    return [*blocks, Paragraph(words("tutor.put_right"), "note"), line(question, quantity, words)]
