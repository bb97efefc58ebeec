"""`grow` and `predict` beside scikit-learn, from the same DataFrame of text."""

import statistics
from itertools import chain

import numpy as np
from sklearn.preprocessing import OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier

import id3
from tests.benchmarks.tables import CATEGORICAL, SHAPES, generated, given, made
from tests.benchmarks.timing import heading, row, side_by_side


class Peer:
    """Categories go through the encoder. Numbers are only parsed, which is quicker, and gaps in them are NaN."""

    def __init__(self, kinds):
        self.numbers = [name for name, kind in kinds.items() if kind == "number"]
        self.categories = [name for name, kind in kinds.items() if kind == "category"]
        self.encoder = OrdinalEncoder(handle_unknown="use_encoded_value", unknown_value=-1)

    def matrix(self, frame, encode):
        parts = [encode(frame[self.categories])] if self.categories else []
        parts += (
            [frame[self.numbers].replace(["?", ""], np.nan).to_numpy(dtype=float)] if self.numbers else []
        )
        return np.hstack(parts)

    def fit(self, frame):
        self.tree = DecisionTreeClassifier(criterion="entropy")
        self.tree.fit(self.matrix(frame, self.encoder.fit_transform), frame.iloc[:, -1])

    def predict(self, frame):
        return self.tree.predict(self.matrix(frame, self.encoder.transform))


def run(seed, files):
    heading(
        "grow, and predict on 100,000 rows (median ms)",
        *("Table", "grow", "scikit-learn", "Times as fast", "predict", "scikit-learn", "Times as fast"),
    )
    small = ((f"{shape}, 400", made(seed, 400, **SHAPES[shape])) for shape in CATEGORICAL)
    ratios = []
    for name, frame in chain(small, generated(seed), given(files)):
        grown = id3.grow(frame)
        peer, cases = Peer(grown.table.kinds), frame.sample(100_000, replace=True, random_state=seed)
        # Asking for the last step makes every step available.
        ours, theirs = side_by_side(lambda: id3.grow(frame).steps[-1], lambda: peer.fit(frame))  # noqa: B023
        our_cases, their_cases = side_by_side(lambda: grown.tree.predict(cases), lambda: peer.predict(cases))  # noqa: B023
        row(name, ours, theirs, theirs / ours, our_cases, their_cases, their_cases / our_cases)
        if not peer.numbers and not name.startswith("gaps"):
            ratios.append(theirs / ours)
    print(
        f"\nCategorical tables: least {min(ratios):.1f}, geometric mean {statistics.geometric_mean(ratios):.1f}"
    )
