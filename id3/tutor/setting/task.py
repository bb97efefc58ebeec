"""What a paper asks, whatever its table: the topic, how many nodes, and the answers that are wanted."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from id3.engine.features import Form
from id3.engine.grow import grow_table
from id3.engine.options import Options
from id3.engine.run import Run
from id3.engine.tree import Node
from id3.explain.pruning import ends, result_with
from id3.explain.words import Words, figure, out_of
from id3.table.table import Table

Topic = Literal["gain", "gain_ratio", "gini", "cut", "pruning"]
TOPICS: tuple[Topic, ...] = get_args(Topic)


class Item(NamedTuple):
    """One answer. With another criterion, read its impurity for "entropy" and its score for "gain"."""

    node: int  # From 1, down the chain of nodes that split, or in the order of pruning. 0 is the whole tree.
    asks: Literal["branch", "entropy", "cut", "gain", "feature", "accuracy", "verdict"]
    feature: str = ""


@dataclass(frozen=True)
class Task:
    topic: Topic = "gain"
    depth: int = 2  # How many nodes are asked about.

    @property
    def options(self) -> Options:
        """These are part of the assignment's file format."""
        if self.topic == "pruning":
            return Options(empty_branches=True, pruning="post")
        criterion = "gain" if self.topic == "cut" else self.topic
        return Options(criterion, average_filter=False, max_depth=self.depth)

    def grow(self, table: Table) -> Run:
        return grow_table(table, self.options)

    def nodes(self, run: Run) -> list[Node]:
        if self.topic == "pruning":
            return [Node(run.full_tree, trial.node) for trial in run.trials]
        return chain(run.tree.root)

    def items(self, table: Table) -> tuple[Item, ...]:
        """Numbered Q1, Q2, … in this order, which is part of the file format too."""
        nodes, names = range(1, self.depth + 1), [column.name for column in table.features]
        if self.topic == "pruning":
            return Item(0, "accuracy"), *(
                Item(node, asks) for node in nodes for asks in ("accuracy", "verdict")
            )
        items: list[Item] = []
        for node in nodes:
            items += ([Item(node, "branch")] if node > 1 else []) + [Item(node, "entropy")]
            items += [Item(node, "cut", name) for name in names if table.kinds[name] == "number"]
            items += [Item(node, "gain", name) for name in names]
            items += [Item(node, "feature")] if names[1:] else []
        return tuple(items)

    def key(self, run: Run, words: Words) -> dict[Item, str]:
        """The right answer to each item. The gain of a feature used higher up is left blank."""
        answers = pruning_key(run, words) if self.topic == "pruning" else growing_key(run, self.nodes(run))
        return {item: answers.get(item, "") for item in self.items(run.table)}


def mixed_children(node: Node) -> list[Node]:
    """The largest first."""
    mixed = (child for child in node.children.values() if sum(map(bool, child.counts.values())) > 1)
    return sorted(mixed, key=lambda child: -child.weight)


def chain(node: Node) -> list[Node]:
    """The node, its largest branch that is still mixed, and so on for as long as they split."""
    if node.is_leaf:
        return []
    return [node, *(below for child in mixed_children(node)[:1] for below in chain(child))]


def growing_key(run: Run, nodes: list[Node]) -> dict[Item, str]:
    answers = {}
    for number, node in enumerate(nodes, 1):
        answers[Item(number, "branch")] = node.path[-1] if node.parent else ""
        answers[Item(number, "entropy")] = figure(float(run.impurity[node.index]))
        answers |= {Item(number, "gain", name): figure(gain) for name, gain in node.scores.items()}
        answers[Item(number, "feature")] = node.feature or ""
        for place in node.candidates:
            if (feature := run.tree.features[place]).form is Form.THRESHOLD:
                answers[Item(number, "cut", feature.name)] = feature.condition(
                    0, run.candidate(node, place).cut
                ).value
    return answers


def accuracies(run: Run) -> list[tuple[float, float]]:
    """The validation rows that are right, and all of them: before any pruning, and with each node as a leaf."""
    results = ends(run)[0], *(result_with(trial.as_leaf, run) for trial in run.trials)
    return [(each.amount, each.rows) for each in results]


def pruning_key(run: Run, words: Words) -> dict[Item, str]:
    answers = {Item(number, "accuracy"): out_of(*each) for number, each in enumerate(accuracies(run))}
    for number, trial in enumerate(run.trials, 1):
        answers[Item(number, "verdict")] = words("homework.prune" if trial.pruned else "homework.keep")
    return answers
