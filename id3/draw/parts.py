"""A tree that is too large for a sheet of paper, as several pictures that can each be read."""

from collections import deque
from collections.abc import Iterator
from html import escape

from id3.draw.folding import Shown
from id3.draw.tree import MOST_ON_PAPER, Drawing, View, picture
from id3.engine.tree import Node, Tree
from id3.explain.words import Words

WIDEST, TALLEST = 1000, 1250  # In pixels. Shrunk to fit A4, the type is then above 7 pt.
MOST_ACROSS = 20  # More boxes than this never fit.


def figures(tree: Tree, words: Words) -> str:
    html = ""
    for each in with_captions(tree, words):
        if isinstance(each, str):
            html += f'<p class="note">{escape(each)}</p>'
        else:
            html += f"<figure>{picture(tree, words, shown=each)}</figure>"
    return html


def with_captions(tree: Tree, words: Words) -> Iterator[str | list[Shown]]:
    """The parts, each after any text that introduces it."""
    first, *rest = parts(tree, words)
    if rest:
        yield words("stage.in_parts")
    yield first
    for part in rest:
        yield from (words("stage.continued", place=words.place(Node(tree, part[0].index))), part)
    if left := len(tree.order) - len({each.index for part in (first, *rest) for each in part}):
        yield words("stage.more_parts", count=left)


def parts(tree: Tree, words: Words, widest: int = WIDEST, tallest: int = TALLEST) -> Iterator[list[Shown]]:
    """From the root down. A node that a part leaves closed begins a later one."""
    waiting, drawn = deque([(0, tree.root.child_indexes)]), 0
    while waiting and drawn < MOST_ON_PAPER:
        top, children = waiting.popleft()
        part = fitting(tree, words, top, children, (widest, tallest))
        yield [Shown(index) for index in part]
        drawn += len(part) - 1
        if rest := children[sum(index in children for index in part) :]:
            waiting.appendleft((top, rest))
        for index in part[1:]:
            if (below := Node(tree, index).child_indexes) and below[0] not in part:
                waiting.append((index, below))


def fitting(tree: Tree, words: Words, top: int, children: range, room: tuple[int, int]) -> list[int]:
    """As many of a node's children as fit, and then as many whole families below them."""

    def fits(indexes: list[int]) -> bool:
        drawing = Drawing(tree, words, View(), shown=[Shown(index) for index in indexes])
        return drawing.width <= room[0] and drawing.height <= room[1]

    part = [top, *children[:MOST_ACROSS]]
    while len(part) > 2 and not fits(part):
        part.pop()
    for place, index in enumerate(part):  # The list grows as it is read.
        family = Node(tree, index).child_indexes
        if place and 0 < len(family) <= MOST_ACROSS and fits([*part, *family]):
            part += family
    return part
