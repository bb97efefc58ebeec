"""Is an answer right, and if not, which mistake leads to it?"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from math import ceil, log10
from typing import Literal

from id3.engine.measures import TIE
from id3.engine.steps import Step
from id3.engine.tree import Node, Stop
from id3.errors import InputError
from id3.explain.blocks import Block, Paragraph
from id3.explain.words import Words
from id3.tutor.mistakes import Slip, wrong_ranking
from id3.tutor.questions import SPLIT, Question, working
from id3.tutor.tolerance import TOLERANCE, fits, is_close, is_right, within
from id3.tutor.typed import Typed, read_number
from id3.writing.to_text import plain_text


@dataclass(frozen=True)
class Verdict:
    outcome: Literal["right", "close", "named", "follow_up", "unexplained"]
    mistakes: tuple[str, ...] = ()  # Several if the answer does not tell them apart.
    follow_up: Question | None = field(default=None, repr=False)
    suspects: tuple[Slip, ...] = field(default=(), repr=False)

    @property
    def ok(self) -> bool:
        return self.outcome == "right"

    def explained(self, words: Words) -> list[Block]:
        """The verdict in words, which never hold the answer."""
        if not self.mistakes:
            tone = {"right": "good", "close": "warning"}.get(self.outcome, "bad")
            return [Paragraph(words(f"tutor.{self.outcome}"), tone)]
        told = (words("tutor.named", **described(name, words)) for name in self.mistakes)
        either = [Paragraph(words("tutor.either"), "note")] if len(self.mistakes) > 1 else []
        return [*either, *(Paragraph(text, "bad") for text in told)]

    def __str__(self) -> str:
        return plain_text(self.explained(Words()), Words()).strip()


RIGHT, CLOSE, UNEXPLAINED = Verdict("right"), Verdict("close"), Verdict("unexplained")
LIMITS = (Stop.MAX_DEPTH, Stop.MIN_ROWS, Stop.MIN_GAIN, Stop.PRUNED)


def named(mistake: str) -> Verdict:
    return Verdict("named", (mistake,))


def described(mistake: str, words: Words) -> dict[str, str]:
    return {"name": words(f"mistakes.{mistake}"), "why": words(f"mistakes.{mistake}_why")}


def check_answer(step: Step, answer: str | float) -> Verdict:
    """The verdict on a node's impurity or, at a "score" step, on that feature's score."""
    if not isinstance(step, Step) or step.kind not in ("node", "score", "leaf"):
        raise InputError("tutor.no_number")
    question = working(step)[-1] if step.kind == "score" else Question(step, "entropy")
    return judge(question, str(answer))


def judge(question: Question, answer: str | Sequence[str]) -> Verdict:
    """`answer` is a text, or for counts one text for each class. An unreadable number is an InputError."""
    if not isinstance(answer, str):
        return judge_counts(question.step, [read_number(text.strip() or "0") for text in answer])
    if question.topic == "feature":
        return judge_feature(question.step, answer)
    if question.topic == "stop":
        return judge_stop(question.step.node, answer)
    return judge_number(question, read_number(answer))


def judge_number(question: Question, written: Typed, follow_up: bool = True) -> Verdict:
    """Where nobody can be asked a `follow_up`, each of the mistakes that fit is named."""
    typed = question.in_unit(written)
    if is_right(question, typed):
        return RIGHT
    if not (suspects := suspects_for(question, typed)):
        return CLOSE if is_close(question, typed) else UNEXPLAINED
    return narrow(question, suspects) if follow_up else Verdict("named", names_of(suspects))


def names_of(suspects: Sequence[Slip]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for name, _ in suspects))


def suspects_for(question: Question, typed: Typed) -> list[Slip]:
    """The mistakes that give this wrong answer. Two decimals are too few to blame one for a near miss."""
    if typed.decimals <= 2 and is_close(question, typed):
        return []
    return [
        slip
        for slip, number in zip(question.slips, question.wrong_numbers, strict=True)
        if fits(typed, number)
    ]


def narrow(question: Question, suspects: Sequence[Slip]) -> Verdict:
    """Name the one mistake that fits, or ask for the line of the working that best tells several apart."""
    names = names_of(suspects)

    def pairs_told_apart(line: Question) -> int:
        return sum(
            a != b and abs(line.on(one) - line.on(other)) > 3 * TOLERANCE
            for a, one in suspects
            for b, other in suspects
        )

    line = max(earlier_lines(question), key=pairs_told_apart, default=None)
    if line is None or not pairs_told_apart(line):
        return Verdict("named", names)
    return Verdict("follow_up", names, line, tuple(suspects))


def earlier_lines(question: Question) -> list[Question]:
    """The other lines that a follow-up may ask for, with those that we would rather ask first."""
    step = question.step
    if step.kind != "score":
        return []
    sums = [line for line in working(step) if line.topic in ("branch", "conditional")]
    ratio_parts = [Question(step, "gain"), Question(step, "split")] if question.topic == "ratio" else []
    return [line for line in (Question(step, "entropy"), *reversed(sums), *ratio_parts) if line != question]


def judge_follow_up(question: Question, earlier: Verdict, answer: str) -> Verdict:
    """`answer` is the student's own value for the line that `earlier` asked about."""
    assert earlier.follow_up
    typed, line = earlier.follow_up.in_unit(read_number(answer)), earlier.follow_up
    left = [(name, sheet) for name, sheet in earlier.suspects if fits(typed, line.on(sheet))]
    if len(left) == len(earlier.suspects):  # Too vague to tell; asking again would not help.
        return Verdict("named", earlier.mistakes)
    return narrow(question, left) if left else UNEXPLAINED


def judge_counts(step: Step, typed: Sequence[Typed]) -> Verdict:
    unit = min(1, 10.0 ** ceil(log10(step.run.examples.one_example)))  # Weights may be tiny.

    def are(counts: Sequence[float]) -> bool:
        return len(typed) == len(counts) and all(map(partial(is_count, unit), typed, counts))

    counts = list(step.node.counts.values())
    if are(counts):
        return RIGHT
    if are(counts[::-1]):
        return named("swapped_counts")
    above = step.node.lineage()[:-1]
    return named("old_counts") if any(are(list(node.counts.values())) for node in above) else UNEXPLAINED


def is_count(unit: float, typed: Typed, count: float) -> bool:
    """Whole rows are counted exactly. Gaps leave parts of rows, which are judged as any other number is."""
    if float(count).is_integer():
        return abs(typed.value - count) <= TIE * unit
    return within(typed.value / unit, count / unit) or (unit == 1 and typed.is_rounded(count, 2))


def judge_stop(node: Node, answer: str) -> Verdict:
    if not node.is_leaf:
        return RIGHT if answer == SPLIT else named("stopped_mixed")
    if answer == SPLIT:
        why = {Stop.PURE: "split_pure", Stop.EMPTY: "split_empty", Stop.UNDER_ONE_ROW: "split_light"}
        return named("split_past_limit" if node.stop in LIMITS else why.get(node.stop, "split_inseparable"))
    return RIGHT if node.tree.is_regression or answer in node.majority else named("minority")


def judge_feature(step: Step, answer: str) -> Verdict:
    choice = step.choice
    assert choice
    if answer in choice.tied:
        return RIGHT
    if answer not in choice.merits:
        return named("reused")
    if answer not in choice.usable:
        return named("one_value")
    features, at_root = step.run.tree.features, step.run.merit[0]
    mistake = wrong_ranking(
        answer,
        below_average=choice.merits,
        gain_not_ratio=choice.gains,
        worst_feature={name: -choice.merits[name] for name in choice.usable},
        old_ranking={features[place].name: at_root[place] for place in step.node.candidates},
    )
    return named(mistake) if mistake else UNEXPLAINED
