"""What a lecturer takes away from a class: how each question went, and the commonest mistakes."""

from collections import Counter
from collections.abc import Sequence

from id3.explain.blocks import Block, Grid, Heading, Items, Paragraph
from id3.explain.words import Words, percent
from id3.messages import catalog
from id3.room.tally import Tally
from id3.tutor.diagnosis import described

MOST_MISTAKES = 8


def summary(tallies: Sequence[Tally], words: Words) -> list[Block]:
    if not tallies:
        return [Paragraph(words("room.no_questions"))]
    header = [words("room.question"), words("room.answered"), words("room.share_right")]
    rows = [
        [
            title(n, each, words),
            str(each.answered),
            percent(each.right / each.answered) if each.answered else "—",
        ]
        for n, each in enumerate(tallies, 1)
    ]
    return [Grid(header, rows), *commonest_mistakes(tallies, words)]


def in_detail(tallies: Sequence[Tally], words: Words) -> list[Block]:
    blocks: list[Block] = []
    for n, each in enumerate(tallies, 1):
        header = [words("room.answer"), words("room.why"), words("room.count")]
        rows = [
            [group.answer or "—", "✓" if group.right else group.why or "✗", str(group.count)]
            for group in each.groups
        ]
        blocks += [Heading(title(n, each, words), 3), Grid(header, rows)]
    return blocks


def title(number: int, tally: Tally, words: Words) -> str:
    return words("room.numbered", number=number, place=tally.place, question=tally.question)


def commonest_mistakes(tallies: Sequence[Tally], words: Words) -> list[Block]:
    """An answer that fits two mistakes counts for both."""
    made = Counter[str]()
    for group in (group for each in tallies for group in each.groups):
        made.update(dict.fromkeys(group.mistakes, group.count))
    lines = [
        words("tutor.revise_mistake", count=count, **described(name, words))
        for name, count in made.most_common(MOST_MISTAKES)
        if f"{name}_why" in catalog("mistakes")  # The tallies may have come back from a browser.
    ]
    return [Heading(words("room.commonest"), 3), Items(lines)] if lines else []
