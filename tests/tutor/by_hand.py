"""What students write, rightly and wrongly, worked out from the rows without the engine's or the tutor's arithmetic.

The run says only which node and which feature a step is about.
"""

import random
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property
from math import e, log

import pandas as pd

import id3
from id3.samples import sample_lesson
from id3.tutor.questions import SPLIT
from id3.tutor.setting.task import Item
from tests.engine import naive
from tests.tables import class_samples

OF_ENTROPY = ["ln", "log10", "sign", "gini_for_entropy", "old_entropy"]
OF_BRANCHES = ["averaged", "summed", "old_denominator", "forgot_known_share"]
MISTAKES = {
    "entropy": OF_ENTROPY,
    "gain": [*OF_ENTROPY, *OF_BRANCHES, "stopped_early", "feature_column", "ratio_for_gain"],
    "ratio": ["old_entropy", *OF_BRANCHES, "divided_by_entropy", "gain_for_ratio"],
    "index": [*OF_BRANCHES[:3], "no_one_minus", "entropy_for_gini", "gave_fall"],
}


def impurity(counts, measure, base=2):
    shares = [count / sum(counts) for count in counts if count]
    if measure == "entropy":
        return -sum(share * log(share, base) for share in shares)
    return (
        sum(share**2 for share in shares) if measure == "squares" else 1 - sum(share**2 for share in shares)
    )


@dataclass
class Case:
    step: id3.Step
    asked: str
    node: list  # Class counts: of the node,
    root: list  # of the root,
    branches: list  # and of each branch.

    def lines(self, mistake=None, digits=12):
        """Each line that a student would write, keeping so many decimals of each."""
        measure = "gini" if self.step.run.options.criterion == "gini" else "entropy"
        measure = {"gini_for_entropy": "gini", "entropy_for_gini": "entropy", "no_one_minus": "squares"}.get(
            mistake, measure
        )
        base = {"ln": e, "log10": 10}.get(mistake, 2)

        def mix(counts, measure=measure):
            return round(impurity(counts, measure, base), digits)

        if not self.branches:
            entropy = mix(self.root if mistake == "old_entropy" else self.node)
            return {"entropy": -entropy if mistake == "sign" else entropy}
        sizes, known = list(map(sum, self.branches)), list(map(sum, zip(*self.branches, strict=True)))
        total = sum(known) * (sum(self.root) / sum(self.node) if mistake == "old_denominator" else 1)
        weights = [{"averaged": 1 / len(sizes), "summed": 1}.get(mistake, size / total) for size in sizes]
        column = mix([*sizes, max(round(sum(self.node) - sum(known), 9), 0)], "entropy")
        before = (
            column if mistake == "feature_column" else mix(self.root if mistake == "old_entropy" else known)
        )
        branches = list(map(mix, self.branches))
        after = round(sum(w * h for w, h in zip(weights, branches, strict=True)), digits)
        share = 1 if mistake == "forgot_known_share" else sum(known) / sum(self.node)
        fall = round(share * (before - after), digits)
        split = mix(self.node) if mistake == "divided_by_entropy" else column
        index = after if abs(share - 1) < 1e-9 else mix(self.node) - fall
        gain = {
            "stopped_early": after,
            "sign": -fall,
            "feature_column": column,
            "ratio_for_gain": fall / split,
        }
        return {
            "entropy": before,
            "branch": branches,
            "conditional": after,
            "gain": gain.get(mistake, fall),
            "split": split,
            "ratio": fall if mistake == "gain_for_ratio" else fall / split,
            "index": fall if mistake == "gave_fall" else index,
        }

    @cached_property
    def exact(self):
        return self.lines()[self.asked]

    @cached_property
    def interval(self):
        if self.asked != "ratio":
            return self.exact - 0.002, self.exact + 0.002
        gain, split = self.lines()["gain"], self.lines()["split"]
        low, high = (gain - 0.002) / (split + 0.002), (gain + 0.002) / (split - 0.002)
        return min(low, round(low, 3)), max(high, round(high, 3))

    def allows(self, text):
        """The rule, as the teacher's guide states it."""
        value, (low, high) = float(text), self.interval
        if low - 1e-9 <= value <= high + 1e-9:
            return True
        wrong = (self.lines(mistake)[self.asked] for mistake in MISTAKES[self.asked])
        shared = any(abs(each - self.exact) > 1e-9 and abs(each - value) < 0.005 for each in wrong)
        return len(text.partition(".")[2]) <= 2 and abs(value - self.exact) <= 0.005 + 1e-9 and not shared


def rows_of(table):
    """The training rows, as the naive ID3 takes them."""

    def cell(name, text):
        if text in ("", "?"):
            return None
        return float(text) if table.kinds.get(name) == "number" else text

    rows = table.to_frame().iloc[table.training_rows].to_dict("records")
    names = [*(column.name for column in table.features), table.target]
    return [{name: cell(name, row[name]) for name in names} for row in rows]


def naive_node(root, step):
    """The naive tree's node that a step is about, and the naive path to it."""
    node, path = root, ()
    for condition in step.node.conditions:
        path += (condition.value if node.split.cut is None else condition.sign,)
        node = node.children[path[-1]]
    return node, path


class Learner:
    """Answers every question rightly, from a naive tree of their own. In a tie they take the last."""

    def __init__(self, table, options):
        self.rows, self.target = rows_of(table), table.target
        self.options = {name: getattr(options, name) for name in ("criterion", "binary", "empty_branches")}
        self.measure = "gini" if options.criterion == "gini" else "entropy"
        self.choices = {}
        self.root = self.grow()

    def grow(self):
        return naive.grow(self.rows, self.target, choices=self.choices, **self.options)

    def answer(self, question):
        node, path = naive_node(self.root, question.step)
        if question.topic == "counts":
            return [f"{count:.3f}" for count in node.counts.values()]
        if question.topic == "stop":
            return SPLIT if node.split else naive.first_best(list(node.mix)[::-1], node.mix.get)
        if question.topic == "feature":
            offers = list(node.offers.values())[::-1]
            self.choices[path] = naive.Grower(self.rows, self.target, **self.options).choose(offers).feature
            self.root = self.grow()
            return self.choices[path]
        return f"{self.number(question, node):.3f}"

    def number(self, question, node):
        if question.topic == "entropy":
            return impurity(node.counts.values(), self.measure)
        offer = node.offers[question.step.candidate.feature.name]
        if question.topic == "branch":
            branches = [counts.values() for counts in offer.counts.values() if any(counts.values())]
            return impurity(branches[question.branch], self.measure)
        lines = {"conditional": offer.conditional, "gain": offer.gain, "split": offer.split_information}
        return lines.get(question.topic, offer.score)


def cases_of(table, most, rng, **options):
    """Some of a run's numbers, each with the counts that the naive ID3 finds behind it."""
    run, root = id3.grow(table, **options), naive.grow(rows_of(table), table.target, **options)
    steps = [
        step
        for step in run.steps
        if step.kind == "node" or (step.kind == "score" and step.candidate.separates)
    ]
    for step in rng.sample(steps, min(most, len(steps))):
        node, _ = naive_node(root, step)
        counts = list(node.counts.values()), list(root.counts.values())
        if step.kind == "node":
            if options["criterion"] != "gini":
                yield Case(step, "entropy", *counts, [])
            continue
        branches = [list(each.values()) for each in node.offers[step.candidate.feature.name].counts.values()]
        asked = {"gain": "gain", "gain_ratio": "ratio", "gini": "index"}[options["criterion"]]
        yield Case(step, asked, *counts, [each for each in branches if sum(each)])


@cache
def cases():
    """From every sample and 60 seeded tables, under each criterion."""
    rng = random.Random(2027)
    tables = [
        sample_lesson(name).table for name in class_samples() if sample_lesson(name).table.counted is None
    ]
    for _ in range(60):
        count, classes = rng.randint(8, 24), rng.choice(["ny", "ny", "nym"])
        columns = {name: rng.choices("pqr"[: 2 + n % 2], k=count) for n, name in enumerate("ABCD")}
        tables.append(id3.Table.from_frame(pd.DataFrame({**columns, "y": rng.choices(classes, k=count)})))
    return [
        case
        for table in tables
        for criterion, most in (("gain", 12), ("gain_ratio", 4), ("gini", 4))
        for case in cases_of(table, most, rng, criterion=criterion)
    ]


def worked(assignment, paper, taking=(), mistake=None, last_branch=False):
    """A student's line of answers. They take the features in `taking`, and after those the best by their own gains."""
    rows, target = paper.table.to_frame().to_dict("records"), paper.table.target
    unused, answers, taking = list(paper.table.names[:-1]), dict.fromkeys(assignment.items, ""), list(taking)
    base = {"ln": e, "log10": 10}.get(mistake, 2)

    def entropy(rows):
        return round(impurity(list(Counter(row[target] for row in rows).values()), "entropy", base), 3)

    def parts(feature):
        values = dict.fromkeys(row[feature] for row in rows)
        return {value: [row for row in rows if row[feature] == value] for value in values}

    def gain(feature):
        groups = parts(feature).values()
        weight = {"averaged": 1 / len(groups), "summed": 1}.get(mistake)
        return entropy(rows) - sum((weight or len(part) / len(rows)) * entropy(part) for part in groups)

    for node in range(1, assignment.task.depth + 1):
        taken = taking.pop(0) if taking else max(unused, key=gain)
        answers |= {Item(node, "gain", name): f"{gain(name):.3f}" for name in unused}
        answers |= {Item(node, "entropy"): f"{entropy(rows):.3f}", Item(node, "feature"): taken}
        mixed = [(value, part) for value, part in parts(taken).items() if entropy(part)]
        if not mixed or node == assignment.task.depth:
            break
        answers[Item(node + 1, "branch")], rows = mixed[-last_branch]
        unused.remove(taken)
    return answers
