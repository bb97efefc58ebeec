"""The shapes of table that cost the most. Classes are drawn at random, so trees grow as large as they can."""

from dataclasses import dataclass, field, replace
from itertools import product

import numpy as np
import pandas as pd

import id3
from id3 import limits
from id3.engine.pruning.prune import hold_out

# Every value is one character where it can be, so that the most rows fit.
LETTERS = [*"abcdefghijklmnopqrstuvwxyz", *map("".join, product("abcdefghijklmnopqrstuvwxyz", repeat=2))]
NAMES = np.array(LETTERS + [f"{one}{other}" for one in LETTERS[26:] for other in range(300)])


@dataclass(frozen=True)
class Shape:
    features: int = 10
    values: int = 4
    numeric: bool = False
    gaps: float = 0
    classes: int = 2
    chain: bool = False  # The classes take turns along the numbers, so each split peels off one row.
    repeated: bool = False  # A few rows over and over, which a link packs into almost nothing.
    unlabelled: float = 0  # The share of rows with no class, and no value for any feature but the last.
    held_out: float = 0.3  # When pruning needs validation rows.
    rows: int | None = None  # None is as many as fit.
    options: dict = field(default_factory=dict)

    def frame(self, seed, rows):
        rng = np.random.default_rng(seed)
        codes = rng.integers(self.values, size=(rows, self.features))
        labels = rng.integers(self.classes, size=rows)
        if self.chain:
            codes[:], labels = np.arange(rows)[:, None], np.arange(rows) % self.classes
        cells = (codes if self.numeric else NAMES[codes]).astype(str).astype(object)
        cells[rng.random(cells.shape) < self.gaps] = ""
        frame = pd.DataFrame(cells).add_prefix("f").assign(y=NAMES[labels])
        frame.loc[rng.random(rows) < self.unlabelled, frame.columns.delete(-2)] = ""
        return frame.iloc[np.arange(rows) % 30] if self.repeated else frame

    def csv(self, seed, most_bytes):
        most = min(limits.ROWS, limits.CELLS // (self.features + 1), most_bytes // (self.features + 1))
        content = self.frame(seed, self.rows or most).to_csv(index=False).encode()
        return content if self.repeated else content[: content.rindex(b"\n", 0, most_bytes) + 1]

    def table(self, path):
        kinds = {f"f{place}": "number" if self.numeric else "category" for place in range(self.features)}
        table = id3.read_table(path, "y", header=True, kinds=kinds)
        validates = self.options.get("pruning") in ("pre", "post")
        return replace(table, held_out=hold_out(table, self.held_out, 0)) if validates else table


def drawn(rng):
    """Any mix of what makes a tree costly."""
    return Shape(
        features=rng.choice([1, 2, 3, 5, 10, 20, 50, 199]),
        values=rng.choice([2, 4, 10, 26, 100, 700, 10_000]),
        numeric=rng.random() < 0.4,
        gaps=rng.choice([0, 0, 0.05, 0.2, 0.5, 0.8, 0.95]),
        classes=rng.choice([2, 2, 5, 20, 100, 100]),
        held_out=rng.choice([0.3, 0.3, 0.8]),
        options={
            "criterion": rng.choice(["gain", "gain_ratio", "gini"]),
            "binary": rng.random() < 0.3,
            "empty_branches": rng.random() < 0.3,
            "pruning": rng.choice(["none", "none", "pre", "post", "loss"]),
        },
    )


BINARY, EMPTY, POST = {"binary": True}, {"empty_branches": True}, {"pruning": "post"}
SMALL = {
    "500 rows, half gaps": Shape(gaps=0.5, classes=10, rows=500),
    "1,000 rows, gaps, 100 classes": Shape(gaps=0.4, classes=100, rows=1000),
    "half gaps": Shape(gaps=0.5),
    "half gaps, 100 classes": Shape(gaps=0.5, classes=100),
    "half gaps, 100 classes, post-pruned": Shape(gaps=0.5, classes=100, options=POST),
    "half gaps, 100 classes, mostly held out": Shape(
        20, 26, gaps=0.5, classes=100, held_out=0.8, options=POST
    ),
    "half gaps, binary": Shape(gaps=0.5, options=BINARY),
    "four fifths gaps": Shape(gaps=0.8),
    "200 columns, nine tenths gaps": Shape(199, gaps=0.9, classes=100),
    "200 columns of numbers, 100 classes": Shape(199, 100, True, classes=100),
    "numbers, 100 classes, gain ratio": Shape(
        3, 10_000, True, classes=100, options={"criterion": "gain_ratio"}
    ),
    "numbers, a fifth gaps, 100 classes": Shape(10, 100, True, 0.2, 100),
    "numbers, post-pruned": Shape(2, 1000, True, classes=100, options=POST),
    "700 values, half gaps": Shape(3, 700, gaps=0.5),
    "700 values, binary": Shape(3, 700, classes=100, options=BINARY),
    "empty branches, 100 classes": Shape(4, 26, classes=100, options=EMPTY),
    "empty branches, 700 values": Shape(2, 700, options=EMPTY),
    "empty branches, 700 values, 100 classes": Shape(2, 700, classes=100, options=EMPTY),
    "chain of 3,000": Shape(1, numeric=True, chain=True, rows=3000),
    "chain of 2,000, post-pruned": Shape(1, numeric=True, chain=True, rows=2000, options=POST),
    "chain": Shape(1, numeric=True, chain=True),
    "chain, binary, 100 classes": Shape(1, chain=True, classes=100, options=BINARY),
    "rows without class or values": Shape(2, 10_000, True, classes=100, unlabelled=0.7),
    "just within the memory, by nodes": Shape(2, 400, classes=100, options=EMPTY),
    "just within the memory, by gaps": Shape(3, 10, gaps=0.8),
    "just within the memory, pruned": Shape(3, 10, gaps=0.8, held_out=0.2, options=POST),
    "repeated rows, 200 columns": Shape(199, 2, gaps=0.8, classes=10, repeated=True),
    "link: repeated rows, binary": Shape(4, 26, gaps=0.6, classes=10, repeated=True, options=BINARY),
}
LARGE = {
    "200,000 x 25, 100 classes": Shape(24, classes=100),
    "200,000 x 25, half gaps": Shape(24, gaps=0.5),
    "200,000 x 25, few gaps, post-pruned": Shape(24, gaps=0.02, classes=20, options=POST),
    "25,000 x 200, gaps": Shape(199, 2, gaps=0.2),
    "numbers that never repeat": Shape(14, 10**6, True),
    "numbers, 100 classes": Shape(2, 10**6, True, classes=100),
    "numbers that never repeat, 100 classes": Shape(14, 10**6, True, classes=100, options={"min_rows": 12}),
    "identifiers, 50 classes": Shape(14, 200_000, classes=50),
    "100 classes, nearly all held out": Shape(5, classes=100, held_out=0.99, options=POST),
    "empty branches": Shape(6, 26, classes=20, options=EMPTY),
    "chain": Shape(1, numeric=True, chain=True),
}
