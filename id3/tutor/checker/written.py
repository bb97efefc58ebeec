"""A student's tree in their own words, whichever form it came in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from id3 import limits
from id3.engine.features import Feature, Form
from id3.engine.tree import NONE, Stop, Tree
from id3.errors import InputError

MOST_CHARACTERS = 200_000
MOST_NODES = 20_000


@dataclass(eq=False)
class Written:
    """One node."""

    text: str = ""  # Its feature, or its class.
    branches: dict[str, "Written"] = field(default_factory=dict)

    @property
    def ways(self) -> int:
        """How many nodes this may stand for. Only rules, which need not say what is asked first, have several."""
        return 1

    def way(self, number: int) -> "Written":
        return self


class Found(NamedTuple):
    """A tree found in a text."""

    root: Written
    # Why the text may hold more of the tree than was read. It is raised in place of a verdict of "wrong".
    doubt: InputError | None = None
    among: int = 1  # How many different trees the text holds.


def too_large() -> InputError:
    return InputError("check.too_large", nodes=MOST_NODES, characters=MOST_CHARACTERS)


def level_by_level(root: Written, way_taken: Callable[[Written], int] = lambda _: 0) -> list[Written]:
    nodes = [root.way(way_taken(root))]
    for node in nodes:  # The list grows as it is read.
        nodes += (child.way(way_taken(child)) for child in node.branches.values())
        if len(nodes) > MOST_NODES:
            raise too_large()
    return nodes


def as_tree(nodes: list[Written], target: str, classes: tuple[str, ...]) -> Tree:
    """Enough of a Tree to draw, from the nodes level by level. Its counts only carry each leaf's class."""
    classes = tuple(dict.fromkeys([*classes, *(node.text for node in nodes if not node.branches)]))
    if len(classes) > limits.CLASSES:
        raise InputError("errors.too_many_classes", target=target, count=len(classes), limit=limits.CLASSES)
    asking = [place for place, node in enumerate(nodes) if node.branches]
    features = [Feature(nodes[n].text, Form.MULTIWAY, tuple(nodes[n].branches)) for n in asking]
    feature, counts = np.full(len(nodes), NONE), np.zeros((len(nodes), len(classes)))
    feature[asking] = range(len(asking))
    counts[range(len(nodes)), [0 if node.branches else classes.index(node.text) for node in nodes]] = 1
    parent = np.array([NONE, *(place for place in asking for _ in nodes[place].branches)])
    branch = np.arange(len(nodes)) - parent.searchsorted(parent)
    stop = np.where(feature == NONE, Stop.PURE, Stop.NOT)
    weight, cut = np.ones(len(nodes)), np.zeros(len(nodes))
    return Tree(target, classes, tuple(features), parent, branch, weight, counts, feature, cut, stop)
