"""Is an answer right, and if not, which mistake leads to it?"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from id3.engine.measures import TIE
from id3.engine.steps import Step
from id3.engine.tree import Node, Stop
from id3.tutor.questions import SPLIT, Question, intermediates
from id3.tutor.typed import Typed, read_number
from id3.tutor.worksheet import Quantity, Worksheet, rounded, slips

SLACK = 0.0015  # What rounding each line to three decimals can add up to.
Suspect = tuple[str, Worksheet]


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["right", "named", "follow_up", "unexplained", "imprecise"]
    mistakes: tuple[str, ...] = ()  # Several only if no line of the working tells them apart.
    follow_up: Question | None = None
    suspects: tuple[Suspect, ...] = ()


RIGHT, UNEXPLAINED = Verdict("right"), Verdict("unexplained")


def named(mistake: str) -> Verdict:
    return Verdict("named", (mistake,))


def judge(question: Question, answer: str | Sequence[str]) -> Verdict:
    """`answer` is a text, or for counts one text for each class. An unreadable number is an InputError."""
    if not isinstance(answer, str):
        return judge_counts(question.step, [read_number(text.strip() or "0") for text in answer])
    if question.kind == "number":
        return judge_number(question, read_number(answer))
    return (
        judge_feature(question.step, answer)
        if question.kind == "feature"
        else judge_stop(question.step.node, answer)
    )


def is_right(question: Question, typed: Typed) -> bool:
    if typed.near(question.number, SLACK):
        return True
    results = ((sheet[question.quantity], sheet.short) for sheet in rounded(question.step))
    return any(typed.shows(result) or typed.shows(short(result)) for result, short in results)


def suspects_for(question: Question, typed: Typed) -> list[Suspect]:
    """The slips that change this line, and change it into what was typed."""
    line, right = question.quantity, question.number
    return [
        (name, sheet)
        for name, sheet in slips(question.step)
        if abs(sheet[line] - right) > TIE and fits(sheet, line, typed)
    ]


def fits(sheet: Worksheet, quantity: Quantity, typed: Typed) -> bool:
    return typed.near(sheet[quantity], SLACK if typed.decimals > 2 else 5 * SLACK)


def judge_number(question: Question, typed: Typed) -> Verdict:
    if is_right(question, typed):
        return RIGHT
    if typed.roughly(question.number):
        return Verdict("imprecise")
    return narrow(question, suspects_for(question, typed))


def narrow(question: Question, suspects: Sequence[Suspect]) -> Verdict:
    """Name the one mistake that fits, or ask for the line of the working that best tells several apart."""
    names = tuple(dict.fromkeys(name for name, _ in suspects))
    if len(names) < 2:
        return Verdict("named", names) if names else UNEXPLAINED

    def pairs_told_apart(line: Quantity) -> int:
        return sum(
            a != b and abs(one[line] - other[line]) > 4 * SLACK
            for a, one in suspects
            for b, other in suspects
        )

    step = question.step
    lines = [Quantity("entropy"), *reversed(intermediates(step))] if step.kind == "score" else []
    lines += [Quantity("gain"), Quantity("split")] if question.quantity.name == "ratio" else []
    line = max((each for each in lines if each != question.quantity), key=pairs_told_apart, default=None)
    if line is None or not pairs_told_apart(line):
        return Verdict("named", names)
    return Verdict("follow_up", names, Question(step, "number", line), tuple(suspects))


def judge_follow_up(question: Question, earlier: Verdict, answer: str) -> Verdict:
    """`answer` is the student's own value for the line that `earlier` asked about."""
    assert earlier.follow_up
    typed, line = read_number(answer), earlier.follow_up.quantity
    left = [(name, sheet) for name, sheet in earlier.suspects if fits(sheet, line, typed)]
    if len(left) == len(earlier.suspects):  # Too vague to tell; asking again would not help.
        return Verdict("named", earlier.mistakes)
    return narrow(question, left)


def judge_counts(step: Step, typed: Sequence[Typed]) -> Verdict:
    def are(counts: Sequence[float]) -> bool:
        return len(typed) == len(counts) and all(
            each.shows(count) for each, count in zip(typed, counts, strict=True)
        )

    counts = list(step.node.counts.values())
    if are(counts):
        return RIGHT
    if are(counts[::-1]):
        return named("swapped_counts")
    above = step.node.lineage()[:-1]
    return named("old_counts") if any(are(list(node.counts.values())) for node in above) else UNEXPLAINED


def judge_stop(node: Node, answer: str) -> Verdict:
    if not node.is_leaf:
        return RIGHT if answer == SPLIT else named("stopped_mixed")
    if answer == SPLIT:
        return named({Stop.PURE: "split_pure", Stop.EMPTY: "split_empty"}.get(node.stop, "split_inseparable"))
    return RIGHT if answer in node.majority else named("minority")


def judge_feature(step: Step, answer: str) -> Verdict:
    choice = step.choice
    assert choice
    if answer in choice.tied:
        return RIGHT
    if answer not in choice.merits:
        return named("reused")
    if answer not in choice.usable:
        return named("one_value")
    merit, merits = choice.merits[answer], [choice.merits[name] for name in choice.usable]
    if merit >= max(merits) - TIE:
        return named("below_average")
    if choice.gains[answer] >= max(choice.gains.values()) - TIE:
        return named("gain_not_ratio")
    if merit <= min(merits) + TIE:
        return named("worst_feature")
    at_root = step.run.merit[0]
    leader = step.run.tree.features[max(step.node.candidates, key=lambda place: at_root[place])].name
    return named("old_ranking") if answer == leader else UNEXPLAINED
