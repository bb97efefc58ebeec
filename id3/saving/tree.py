"""A tree as JSON. The nodes are a flat list, level by level, so depth is no obstacle."""

from os import PathLike
from pathlib import Path
from typing import Annotated

import msgspec
import numpy as np

from id3.engine import limits
from id3.engine.features import Feature, Form
from id3.engine.tree import NONE, Stop, Tree
from id3.reading.source import Source
from id3.saving.envelope import PREFIX, Envelope, Whole, require, unwrap

VERSION = 1
Count = Annotated[float, msgspec.Meta(ge=0, le=1e15)]


class StoredFeature(msgspec.Struct, frozen=True, omit_defaults=True):
    name: str
    form: str
    values: tuple[str, ...] = ()
    exact: bool = False


class StoredNode(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    counts: tuple[Count, ...]
    parent: Whole | None = None
    branch: Whole = 0
    feature: Whole | None = None
    cut: float = 0.0
    stop: str = "not"


class StoredTree(Envelope, frozen=True):
    target: str
    classes: tuple[str, ...]
    features: tuple[StoredFeature, ...]
    nodes: list[StoredNode]


def save(tree: Tree, path: str | PathLike[str]) -> None:
    Path(path).write_bytes(tree_bytes(tree))


def tree_bytes(tree: Tree) -> bytes:
    kept = np.sort(tree.order)  # Without whatever was pruned away.
    parents = [None, *kept.searchsorted(tree.parent[kept[1:]]).tolist()]
    stops = [stop.name.lower() for stop in Stop]
    fields = (array[kept].tolist() for array in (tree.counts, tree.branch, tree.feature, tree.cut, tree.stop))
    nodes = [
        StoredNode(
            counts,
            parent,
            branch,
            None if feature == NONE else feature,
            cut if cut and feature != NONE else 0.0,
            stops[stop],
        )
        for parent, counts, branch, feature, cut, stop in zip(parents, *fields, strict=True)
    ]
    features = tuple(
        StoredFeature(each.name, each.form.name.lower(), each.values, each.exact) for each in tree.features
    )
    return msgspec.json.encode(
        StoredTree(PREFIX + "tree", VERSION, tree.target, tree.classes, features, nodes)
    )


def load(source: Source) -> Tree:
    """A tree from a path or bytes. It draws and predicts, but has no steps or scores."""
    stored = unwrap(source, "tree", VERSION, StoredTree)
    require(all(each.form in ("multiway", "binary", "threshold") for each in stored.features), "form")
    nodes, classes = stored.nodes, stored.classes
    features = tuple(
        Feature(each.name, Form[each.form.upper()], each.values, each.exact) for each in stored.features
    )
    stops = {stop.name.lower(): stop for stop in Stop}
    require(0 < len(set(classes)) == len(classes) <= limits.CLASSES, "classes")
    require(0 < len({feature.name for feature in features}) == len(features) <= limits.COLUMNS, "features")
    require(all(len(set(feature.values)) == len(feature.values) for feature in features), "values")
    require(nodes and all(len(node.counts) == len(classes) and node.stop in stops for node in nodes), "nodes")
    tree = Tree(
        stored.target,
        classes,
        features,
        parent=np.array([NONE if node.parent is None else node.parent for node in nodes]),
        branch=np.array([node.branch for node in nodes]),
        counts=np.array([node.counts for node in nodes], dtype=float),
        feature=np.array([NONE if node.feature is None else node.feature for node in nodes]),
        cut=np.array([node.cut for node in nodes], dtype=float),
        stop=np.array([stops[node.stop] for node in nodes], dtype=np.int8),
    )
    check_shape(tree)
    return tree


def check_shape(tree: Tree) -> None:
    """Refuse nodes that do not form a tree that the grower could have left."""
    parent, branch, splits = tree.parent[1:], tree.branch[1:], tree.feature != NONE
    require(tree.parent[0] == NONE and ((parent >= 0) & (parent <= np.arange(len(parent)))).all(), "parent")
    require(((np.diff(parent) > 0) | ((np.diff(parent) == 0) & (np.diff(branch) > 0))).all(), "branch")
    require(
        (tree.feature < len(tree.features)).all() and (splits == (tree.stop == Stop.NOT)).all(), "feature"
    )
    children = np.diff(tree.first_child)
    require((np.where(splits, children >= 2, children == 0)).all(), "parent")
    values = np.array([len(feature.values) for feature in tree.features])[tree.feature]
    require((branch < np.where(tree.forms == Form.MULTIWAY, values, 2)[parent]).all(), "branch")
    binary = tree.forms == Form.BINARY
    require((((tree.cut >= 0) & (tree.cut < values) & (tree.cut % 1 == 0)) | ~binary).all(), "cut")
    weight = tree.counts.sum(axis=1)
    require(weight[0] > 0 and ((weight == 0) == (tree.stop == Stop.EMPTY)).all(), "counts")
    below = np.column_stack([np.bincount(parent, counts[1:], len(weight)) for counts in tree.counts.T])
    require(np.allclose(below[splits], tree.counts[splits]), "counts")
