"""The array work that grows a whole level of the tree at once: `tally`, `sides`, `splits`, `children`.

Here is the way to a gain, for the five fish of `id3/textbook.py`. `codes` has one list for each feature.

>>> import numpy as np
>>> from id3.engine.features import Form
>>> from id3.engine.level import sides, splits, tally
>>> from id3.engine.measures import entropy
>>> from id3.engine.visits import Visits
>>> codes, labels = np.array([[1, 1, 1, 0, 0], [1, 1, 0, 1, 1]]), np.array([0, 0, 1, 1, 1])
>>> counted = tally.tally(codes, labels, classes=2, visits=Visits.at_root(np.arange(5)), nodes=1)

The tally has one list for each class, with a count for each value. The second feature's values start at 2.

>>> counted.counts.tolist(), counted.start.tolist()
([[0.0, 2.0, 0.0, 2.0], [2.0, 1.0, 1.0, 2.0]], [0, 2])

Each value's branch has a mixture: its rows times its entropy, such as 3 × 0.918.

>>> sides.sides(counted, Form.MULTIWAY, entropy).mixture.round(3).tolist()
[0.0, 2.755, 0.0, 4.0]

A feature's mixtures, summed and divided by the 5 rows, are its conditional entropy. The gain is 0.971 less that.

>>> found = splits.find_splits(counted, Form.MULTIWAY, entropy, node_weight=np.array([5]))
>>> found.after.round(3).tolist(), found.gain.round(3).tolist()
([0.551, 0.8], [0.42, 0.171])
"""
