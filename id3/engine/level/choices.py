"""The features that a learner picked in place of the best. Each is named by the path to its node."""

from id3.arrays import Array
from id3.engine.level.children import Children
from id3.engine.level.examples import Examples
from id3.engine.level.record import Batch, Nodes
from id3.engine.options import Options, Path


class Choices:
    """The grower knows nodes only by number, so this follows the paths down as the tree grows."""

    def __init__(self, examples: Examples, options: Options) -> None:
        self.features, self.picked = examples.features, options.choices
        self.ahead: dict[int, Path] = {0: ()}  # The nodes to come that lie on one of the paths,
        self.here: dict[int, Path] = {}  # and those in the batch in hand, by its own numbers.

    def impose(self, best: Array, batch: Batch, scored: Array, separates: Array) -> None:
        """Put the learner's features in place of the best, wherever they separate the rows."""
        reached = [node for node in self.ahead if node < batch.first + len(batch.parent)]
        self.here = {node - batch.first: self.ahead.pop(node) for node in reached}
        for node, path in self.here.items():
            for place, feature in enumerate(self.features):
                if feature.name == self.picked.get(path):
                    best[(scored == node) & separates[:, place]] = place

    def follow(self, nodes: Nodes, scored: Array, children: Children, first_child: int) -> None:
        """Note which of the batch's children lie on a path."""
        for node, path in self.here.items():
            depth = len(path)
            onward = {longer[depth] for longer in self.picked if longer[:depth] == path != longer}
            if not onward:
                continue
            feature = self.features[nodes.feature[node]]
            for child in (scored[children.parent] == node).nonzero()[0].tolist():
                if (label := feature.condition(children.branch[child], nodes.cut[node]).label) in onward:
                    self.ahead[first_child + child] = (*path, label)
