"""Each topic's paper, solved as a student would, with none of the package's arithmetic."""

from collections import Counter
from itertools import pairwise
from math import log2

from id3.tutor.setting.task import Item, Task


def entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())


def gini(labels):
    return 1 - sum((n / len(labels)) ** 2 for n in Counter(labels).values())


def solved(task, table):
    """Numbers are exact, and a verdict is True for pruning."""
    rows, target = table.to_frame().to_dict("records"), table.target
    if task.topic == "pruning":
        return pruned(rows, table)
    impurity, answers, unused = gini if task.topic == "gini" else entropy, {}, list(table.names[:-1])

    def score(parts):
        left = sum(len(part) / len(rows) * impurity([row[target] for row in part]) for part in parts)
        gain, sizes = (
            impurity([row[target] for row in rows]) - left,
            [n for n, part in enumerate(parts) for _ in part],
        )
        return left if task.topic == "gini" else gain / entropy(sizes) if task.topic == "gain_ratio" else gain

    for node in range(1, task.depth + 1):
        answers[Item(node, "entropy")], scores = impurity([row[target] for row in rows]), {}
        for name in unused:
            if table.kinds[name] == "number":
                cuts = {cut: score(parts) for cut, parts in two_ways(rows, name)}
                answers[Item(node, "cut", name)], scores[name] = max(cuts, key=cuts.get), max(cuts.values())
            else:
                scores[name] = score(list(grouped(rows, name).values()))
            answers[Item(node, "gain", name)] = scores[name]
        taken = answers[Item(node, "feature")] = (min if task.topic == "gini" else max)(
            scores, key=scores.get
        )
        if node < task.depth:
            mixed = {
                value: part
                for value, part in grouped(rows, taken).items()
                if entropy([row[target] for row in part])
            }
            answers[Item(node + 1, "branch")], rows = max(mixed.items(), key=lambda each: len(each[1]))
            unused.remove(taken)
    return {item: answers.get(item, "") for item in task.items(table)}


def grouped(rows, name):
    return {
        value: [row for row in rows if row[name] == value]
        for value in dict.fromkeys(row[name] for row in rows)
    }


def two_ways(rows, name):
    for low, high in pairwise(sorted({float(row[name]) for row in rows})):
        yield (
            (low + high) / 2,
            [[row for row in rows if (float(row[name]) <= low) == side] for side in (True, False)],
        )


def pruned(rows, table):
    """The tree is given on the sheet, so this reads it from the package too. The pruning is its own."""
    tree, leaves, cases = Task("pruning").grow(table).full_tree, set(), [rows[n] for n in table.held_out]

    def accuracy(leaves):
        def answer(node, case):
            done = node.is_leaf or node.index in leaves
            return node.label if done else answer(node.children[case[node.feature]], case)

        return sum(answer(tree.root, case) == case[table.target] for case in cases) / len(cases)

    answers = {Item(0, "accuracy"): accuracy(set())}
    for tried, trial in enumerate(Task("pruning").grow(table).trials, 1):
        answers[Item(tried, "accuracy")] = accuracy(leaves | {trial.node})
        if verdict := accuracy(leaves | {trial.node}) > accuracy(leaves):
            leaves.add(trial.node)
        answers[Item(tried, "verdict")] = verdict
    return answers


def written(answers):
    def text(answer):
        if isinstance(answer, bool):
            return "剪枝" if answer else "保留"
        return answer if isinstance(answer, str) else f"{answer:z.4f}"

    return {item: text(answer) for item, answer in answers.items()}
