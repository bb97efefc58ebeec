"""A class's answers, judged and grouped. Nothing here is written as a student typed it."""

from collections import Counter
from collections.abc import Iterable, Mapping
from html import escape

from msgspec import Struct

from id3.explain.words import Words
from id3.tutor.diagnosis import CLOSE, RIGHT, UNEXPLAINED, Verdict, judge, judge_number
from id3.tutor.practice.coaching import asking
from id3.tutor.practice.posing import option_labels
from id3.tutor.questions import Question
from id3.tutor.typed import Typed, read_number

MOST_GROUPS = 8  # On the projector.
MANY = 3


class Group(Struct, frozen=True):
    """Those who gave one answer, or made one mistake."""

    answer: str
    why: str
    count: int
    right: bool = False
    mistakes: tuple[str, ...] = ()
    pick: int | None = None  # The feature's place, if the tree could be grown with it.


class Tally(Struct, frozen=True):
    place: str
    question: str
    groups: list[Group]

    @property
    def answered(self) -> int:
        return sum(group.count for group in self.groups)

    @property
    def right(self) -> int:
        return sum(group.count for group in self.groups if group.right)


def verdicts_on(texts: Iterable[str], question: Question) -> dict[str, Verdict]:
    if question.is_number:
        return {text: judge_number(question, read_number(text), follow_up=False) for text in set(texts)}
    return {text: judge(question, question.options[int(text)]) for text in set(texts)}


def tally_of(texts: Counter[str], verdicts: Mapping[str, Verdict], question: Question, words: Words) -> Tally:
    """The right answer comes first, and then the others by how many gave them."""
    groups = (
        by_mistake(texts, verdicts, question, words)
        if question.is_number
        else by_option(texts, question, words)
    )
    groups = [group for group in groups if group.count or group.right]
    groups.sort(key=lambda group: (not group.right, -group.count))
    return Tally(
        f"{question.step.run.tree.target} · {words.place(question.step.node)}",
        asking(question, words),
        groups,
    )


def named(verdict: Verdict, words: Words) -> str:
    return words("room.or").join(words(f"mistakes.{name}") for name in verdict.mistakes)


def by_option(texts: Counter[str], question: Question, words: Words) -> list[Group]:
    choice, groups = question.step.choice, []
    for n, (option, label) in enumerate(zip(question.options, option_labels(question, words), strict=True)):
        verdict = judge(question, option)
        growable = (
            question.topic == "feature" and choice and option in choice.usable and option != choice.feature
        )
        groups.append(
            Group(
                label,
                named(verdict, words),
                texts[str(n)],
                verdict.ok,
                verdict.mistakes,
                n if growable else None,
            )
        )
    return groups


def by_mistake(
    texts: Counter[str], verdicts: Mapping[str, Verdict], question: Question, words: Words
) -> list[Group]:
    counts, unknown = Counter({RIGHT: 0}), Counter[str]()
    example: dict[Verdict, Typed] = {}
    for text, count in texts.most_common():
        verdict, typed = verdicts[text], read_number(text)
        counts[verdict] += count
        example.setdefault(verdict, typed)
        if verdict == UNEXPLAINED and is_plausible(typed, question):
            unknown[question.written(typed.value)] += count
    # A number that many reach, by no mistake that the tutor knows, is worth the lecturer's look.
    shared = {number: count for number, count in unknown.items() if count >= max(MANY, texts.total() / 10)}
    counts[UNEXPLAINED] -= sum(shared.values())

    def group(verdict: Verdict, count: int) -> Group:
        if verdict.ok:
            return Group(question.written(question.line_of(question.sheet)), "", count, right=True)
        if not verdict.mistakes:
            return Group("", words("room.close" if verdict == CLOSE else "mistakes.unexplained"), count)
        number = mistaken_number(question, verdict, example[verdict])
        return Group(question.written(number), named(verdict, words), count, mistakes=verdict.mistakes)

    groups = [group(verdict, count) for verdict, count in counts.items()]
    return groups + [Group(number, words("room.unknown"), count) for number, count in shared.items()]


def is_plausible(typed: Typed, question: Question) -> bool:
    """A row of friends must not get a telephone number onto the projector."""
    return abs(typed.value) <= 10 * max(abs(question.line_of(question.sheet)), 1)


def mistaken_number(question: Question, verdict: Verdict, typed: Typed) -> float:
    """What the mistake comes to when the tutor makes it. One mistake may be made in several ways."""
    numbers = (question.line_of(sheet) for name, sheet in question.slips if name in verdict.mistakes)
    return min(numbers, key=lambda number: abs(number - typed.value))


def tally_html(tally: Tally, words: Words, pickable: bool = False) -> str:
    groups, total = tally.groups, tally.answered
    if len(groups) > MOST_GROUPS:
        rest = sum(group.count for group in groups[MOST_GROUPS - 1 :])
        groups = [*groups[: MOST_GROUPS - 1], Group("", words("room.the_rest"), rest)]

    def line(group: Group) -> str:
        count = escape(words("room.people", count=group.count))
        grow = f'<button class="action" data-pick="{group.pick}">{escape(words("room.grow"))}</button>'
        return (
            f'<li class="{"correct" * group.right}" style="--share:{group.count / (total or 1):.0%}">'
            f"<span><b>{'✓' if group.right else '✗'} {escape(group.answer)}</b> {escape(group.why)}</span>"
            f"{grow * (pickable and group.pick is not None)}<b>{count}</b></li>"
        )

    caption = escape(words("room.how_many_right", total=total, right=tally.right))
    return f'<p class="caption">{caption}</p><ul class="tally">{"".join(map(line, groups))}</ul>'
