"""Where two trees first part ways."""

from typing import Literal, NamedTuple

from id3.engine.tree import Node, Tree


class Difference(NamedTuple):
    what: Literal["stops", "label", "feature", "branches"]
    left: Node
    right: Node


def first_difference(left: Tree, right: Tree) -> Difference | None:
    """The highest node that asks or answers something else. Counts and the order of branches do not matter."""
    pairs = [(left.root, right.root)]
    for one, other in pairs:  # The list grows as it is read, a level at a time.
        if one.is_leaf != other.is_leaf:
            return Difference("stops", one, other)
        if one.is_leaf and one.label != other.label:
            return Difference("label", one, other)
        if one.feature != other.feature:
            return Difference("feature", one, other)
        ours, theirs = one.children, other.children
        if ours.keys() != theirs.keys():
            return Difference("branches", one, other)
        pairs += ((child, theirs[label]) for label, child in ours.items())
    return None
