"""On numbers, ID3 with thresholds is CART, so scikit-learn must make the same splits."""

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeClassifier

import id3


def has_tie(run, node):
    step = run.steps[run.steps.of_node(node.index)[-1]]
    scores = step.candidate.cut_scores
    return len(step.choice.tied) > 1 or np.sum(abs(scores - step.candidate.score) < 1e-9) > 1


@pytest.mark.parametrize(("criterion", "theirs"), [("gain", "entropy"), ("gini", "gini")])
@pytest.mark.parametrize("seed", range(5))
def test_the_same_splits(seed, criterion, theirs):
    rng = np.random.default_rng(seed)
    # No number comes twice in a column, and all are exact in scikit-learn's float32.
    numbers = np.column_stack([rng.permutation(400) / 8 for _ in range(4)])
    classes = (numbers @ rng.normal(size=(4, 3)) / 50 + rng.normal(size=(400, 3)) / 2).argsort(axis=1)[:, 1]
    frame = pd.DataFrame(numbers, columns=list("abcd")).assign(y=classes)
    run = id3.grow(frame, criterion=criterion, min_rows=20)
    peer = DecisionTreeClassifier(criterion=theirs, min_samples_split=20, random_state=0)
    peer = peer.fit(numbers, classes).tree_

    waiting, compared = [(run.tree.root, 0)], 0
    while waiting:
        node, twin = waiting.pop()
        assert node.weight == peer.n_node_samples[twin]
        assert run.impurity[node.index] == pytest.approx(peer.impurity[twin])
        assert node.is_leaf == (peer.children_left[twin] < 0)
        if node.is_leaf:
            continue
        same = (node.feature, node.threshold) == ("abcd"[peer.feature[twin]], peer.threshold[twin])
        assert same or has_tie(run, node)  # scikit-learn breaks ties at random.
        if same:
            compared += 1
            twins = peer.children_left[twin], peer.children_right[twin]
            waiting += zip(node.children.values(), twins, strict=True)
    assert compared >= 10
