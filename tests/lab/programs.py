"""Right programs in many styles, as source, and the edits that give each of them a classic bug."""

TUTORIAL = """
import operator
from math import log

def calcShannonEnt(dataSet):
    counts = {}
    for vec in dataSet:
        counts[vec[-1]] = counts.get(vec[-1], 0) + 1
    ent = 0.0
    for key in counts:
        prob = float(counts[key]) / len(dataSet)
        ent -= prob * log(prob, 2)
    return ent

def splitDataSet(dataSet, axis, value):
    kept = []
    for vec in dataSet:
        if vec[axis] == value:
            kept.append(vec[:axis] + vec[axis + 1:])
    return kept

def chooseBestFeatureToSplit(dataSet):
    base, bestGain, best = calcShannonEnt(dataSet), -1.0, -1
    for i in range(len(dataSet[0]) - 1):
        after = 0.0
        for value in set(vec[i] for vec in dataSet):
            part = splitDataSet(dataSet, i, value)
            after += len(part) / float(len(dataSet)) * calcShannonEnt(part)
        if base - after > bestGain:
            bestGain, best = base - after, i
    return best

def majorityCnt(classList):
    counts = {}
    for vote in classList:
        counts[vote] = counts.get(vote, 0) + 1
    return sorted(counts.items(), key=operator.itemgetter(1), reverse=True)[0][0]

def createTree(dataSet, labels):
    classList = [vec[-1] for vec in dataSet]
    if classList.count(classList[0]) == len(classList):
        return classList[0]
    if len(dataSet[0]) == 1:
        return majorityCnt(classList)
    best = chooseBestFeatureToSplit(dataSet)
    name = labels[best]
    tree = {name: {}}
    del labels[best]
    for value in set(vec[best] for vec in dataSet):
        tree[name][value] = createTree(splitDataSet(dataSet, best, value), labels[:])
    return tree
"""
BY_INDEX = """
from collections import Counter
from math import log2

def entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())

def remainder(rows, column):
    groups = [[row[-1] for row in rows if row[column] == value] for value in {row[column] for row in rows}]
    return sum(len(group) / len(rows) * entropy(group) for group in groups)

def build_tree(rows, names, left=None):
    left = list(range(len(names))) if left is None else left
    labels = [row[-1] for row in rows]
    if len(set(labels)) == 1:
        return labels[0]
    if not left:
        return Counter(labels).most_common(1)[0][0]
    best = min(left, key=lambda column: remainder(rows, column))
    rest = [column for column in left if column != best]
    values = sorted({row[best] for row in rows})
    return {names[best]: {v: build_tree([row for row in rows if row[best] == v], names, rest) for v in values}}
"""
WITH_PANDAS = """
import numpy as np
import pandas as pd

def ent(column):
    shares = column.value_counts(normalize=True).to_numpy()
    return -(shares * np.log2(shares)).sum()

def grow(frame):
    y = frame["_y"]
    if y.nunique() == 1 or frame.shape[1] == 1:
        return y.mode()[0]
    gains = {}
    for name in frame.columns[:-1]:
        gains[name] = ent(y) - sum(len(part) / len(y) * ent(part) for _, part in y.groupby(frame[name]))
    best = max(gains, key=gains.get)
    return {best: {value: grow(part.drop(columns=best)) for value, part in frame.groupby(best)}}

def id3(rows, names):
    return grow(pd.DataFrame(rows, columns=[*names, "_y"]))
"""
WITH_NUMPY = """
import numpy as np

def entropy(y):
    shares = np.unique(y, return_counts=True)[1] / len(y)
    return -np.sum(shares * np.log2(shares))

def make_tree(rows, names):
    data = np.array(rows)
    y = data[:, -1]
    classes, counts = np.unique(y, return_counts=True)
    if len(classes) == 1 or len(names) == 0:
        return classes[counts.argmax()]
    gains = [entropy(y) - sum(np.mean(x == v) * entropy(y[x == v]) for v in np.unique(x)) for x in data.T[:-1]]
    best = int(np.argmax(gains))
    below = np.delete(data, best, axis=1)
    x = data[:, best]
    return {names[best]: {v: make_tree(below[x == v], np.delete(names, best)) for v in np.unique(x)}}
"""
EMPTY_BRANCHES = """
from math import log

def info(rows):
    labels = [row["class"] for row in rows]
    return -sum(labels.count(c) / len(labels) * log(labels.count(c) / len(labels)) for c in set(labels))

def vote(rows):
    labels = [row["class"] for row in rows]
    return max(sorted(set(labels), reverse=True), key=labels.count)

def generate(rows, attributes, domains):
    if len({row["class"] for row in rows}) == 1 or all(row[a] == rows[0][a] for row in rows for a in attributes):
        return vote(rows)
    def gain(a):
        parts = [[row for row in rows if row[a] == v] for v in domains[a]]
        return info(rows) - sum(len(part) / len(rows) * info(part) for part in parts if part)
    best = max(reversed(attributes), key=gain)
    node = {}
    for v in domains[best]:
        part = [row for row in rows if row[best] == v]
        node[v] = generate(part, [a for a in attributes if a != best], domains) if part else vote(rows)
    return {best: node}

def TreeGenerate(rows, names):
    records = [dict(zip([*names, "class"], row)) for row in rows]
    return generate(records, list(names), {name: sorted({r[name] for r in records}) for name in names})
"""
WITH_A_QUEUE = """
import random
from collections import Counter, defaultdict
from math import log2

def spread(rows):
    return sum(n * log2(len(rows) / n) for n in Counter(row[-1] for row in rows).values())

def groups(rows, column):
    found = defaultdict(list)
    for row in rows:
        found[row[column]].append(row)
    return found

def grow_tree(rows, names):
    top = {}
    waiting = [(top, "root", rows, set(range(len(names))))]
    while waiting:
        parent, key, rows, free = waiting.pop(0)
        print("at", key)
        if not spread(rows) or not free:
            parent[key] = Counter(row[-1] for row in rows).most_common()[0][0]
            continue
        costs = {c: round(sum(map(spread, groups(rows, c).values())), 9) for c in free}
        best = random.choice([c for c in free if costs[c] == min(costs.values())])
        parent[key] = {names[best]: (branches := defaultdict(dict))}
        waiting += [(branches, value, part, free - {best}) for value, part in groups(rows, best).items()]
    return top["root"]
"""


def edited(source, *changes):
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


FROM_ZERO = edited(TUTORIAL, "-1.0, -1", "0.0, -1")
STOPS = edited(
    FROM_ZERO,
    "    name = labels[best]",
    "    if best == -1:\n        return majorityCnt(classList)\n    name = labels[best]",
)
RIGHT = {
    "the tutorial, which changes its names": TUTORIAL,
    "by index": BY_INDEX,
    "pandas": WITH_PANDAS,
    "numpy": WITH_NUMPY,
    "empty branches, natural logarithms, last of a tie": EMPTY_BRANCHES,
    "a queue, printing, random ties": WITH_A_QUEUE,
    "stops at zero gain": STOPS,
    "a threshold": edited(STOPS, "0.0, -1", "0.05, -1"),
    "rounded gains": edited(TUTORIAL, "base - after", "round(base - after, 3)"),
    "a third list": edited(
        TUTORIAL, "dataSet, labels)", "dataSet, labels, featLabels)", "labels[:])", "labels[:], featLabels)"
    ),
    "it empties its rows": TUTORIAL
    + "\ninner = createTree\ndef ID3(rows, names):\n    return inner([rows.pop() for _ in range(len(rows))], names)",
}
BUGS = {
    "unweighted": [
        edited(TUTORIAL, "len(part) / float(len(dataSet)) * ", "", "-1.0, -1", "-99, -1"),
        edited(FROM_ZERO, "len(part) / float(len(dataSet)) * ", ""),
        edited(
            BY_INDEX,
            "len(group) / len(rows) * entropy(group) for group in groups)",
            "entropy(group) for group in groups) / len(groups)",
        ),
        edited(WITH_PANDAS, "len(part) / len(y) * ", ""),
    ],
    "smallest_gain": [
        edited(TUTORIAL, "-1.0, -1", "99, -1", "after > bestGain", "after < bestGain"),
        edited(FROM_ZERO, "base - after", "after - base"),
        edited(BY_INDEX, "best = min(", "best = max("),
        edited(WITH_NUMPY, "-np.sum", "np.sum"),
    ],
    "shifted_names": [
        edited(TUTORIAL, "    del labels[best]\n", ""),
        edited(FROM_ZERO, "vec[:axis] + vec[axis + 1:]", "vec"),
        edited(WITH_NUMPY, "np.delete(names, best)", "names[1:]"),
    ],
    "shared_names": [
        edited(TUTORIAL, "labels[:])", "labels)"),
        edited(FROM_ZERO, "labels[:])", "labels)"),
        edited(
            BY_INDEX,
            "rest = [column for column in left if column != best]",
            "left.remove(best)\n    rest = left",
        ),
    ],
    "skipped_column": [
        edited(TUTORIAL, "len(dataSet[0]) - 1)", "len(dataSet[0]) - 2)"),
        edited(STOPS, "range(len(dataSet[0]) - 1)", "range(1, len(dataSet[0]) - 1)"),
        edited(BY_INDEX, "list(range(len(names)))", "list(range(1, len(names)))"),
        edited(WITH_NUMPY, "data.T[:-1]", "data.T[:-2]"),
    ],
    "no_stop": [
        edited(TUTORIAL, "    if len(dataSet[0]) == 1:\n        return majorityCnt(classList)\n", ""),
        edited(BY_INDEX, "    if not left:\n        return Counter(labels).most_common(1)[0][0]\n", ""),
        edited(WITH_PANDAS, " or frame.shape[1] == 1", ""),
        edited(BY_INDEX, "rest = [column for column in left if column != best]", "rest = left"),
    ],
    "first_class": [
        edited(FROM_ZERO, "return majorityCnt(classList)", "return classList[0]"),
        edited(BY_INDEX, "Counter(labels).most_common(1)[0][0]", "list(Counter(labels))[0]"),
        edited(WITH_PANDAS, "y.mode()[0]", "y.iloc[0]"),
    ],
    "minus_one": [
        FROM_ZERO,
        edited(TUTORIAL, "-1.0, -1", "0, None"),
        edited(WITH_NUMPY, "int(np.argmax(gains))", "int(np.argmax(gains)) if max(gains) > 1e-12 else -1"),
    ],
    # The rest are not among the classics.
    "wrong_label": [edited(WITH_NUMPY, "counts.argmax()", "-1")],
    "lost_branch": [edited(TUTORIAL, "    return tree", "        return tree")],
    "split_pure": [edited(BY_INDEX, "    if len(set(labels)) == 1:\n        return labels[0]\n", "")],
    "no_comparison": [edited(FROM_ZERO, "bestGain, best = base - after, i", "best = i")],
    "not_a_class": [edited(BY_INDEX, "most_common(1)[0][0]", "most_common(1)[0]")],
    "empty_label": [edited(EMPTY_BRANCHES, "else vote(rows)", "else 'no'")],
    "nothing": [edited(TUTORIAL, "    return tree\n", "")],
    "used_ratio": [
        edited(
            BY_INDEX,
            "remainder(rows, column))",
            "(remainder(rows, column) - entropy(labels)) / (entropy([row[column] for row in rows]) or 9))",
        )
    ],
    "used_gini": [
        edited(BY_INDEX, "-sum(n / len(labels) * log2(n / len(labels))", "1 - sum((n / len(labels)) ** 2")
    ],
    "endless": [edited(BY_INDEX, "    if not left:", "    while left:\n        pass\n    if not left:")],
    "raised": [edited(TUTORIAL, "set(vec[best] for", "set(vec[bets] for")],
}
NAMES = ("ID3", "createTree", "build_tree", "id3", "make_tree", "TreeGenerate", "grow_tree", "create_tree")


def function_of(source):
    exec(compile(source, "student.py", "exec"), defined := {})
    return next(defined[name] for name in NAMES if name in defined)
