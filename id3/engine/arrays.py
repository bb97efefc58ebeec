"""Small NumPy idioms that the engine shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def frozen(array: Array) -> Array:
    """Make an array read-only: runs are shared between learners."""
    array.setflags(write=False)
    return array


def renumber(keys: Array, size: int) -> tuple[Array, Array]:
    """The distinct keys (each below `size`) in order, and every key's place among them.

    >>> renumber(np.array([7, 2, 7]), 8)
    (array([2, 7]), array([1, 0, 1]))
    """
    if size > 8 * len(keys) + 4096:  # Ticking off a list this long would be slower than sorting.
        return np.unique(keys, return_inverse=True)
    seen = np.zeros(size, dtype=bool)
    seen[keys] = True
    distinct = seen.nonzero()[0]
    place = np.empty(size, dtype=np.intp)
    place[distinct] = np.arange(len(distinct))
    return distinct, place[keys]


def spans(starts: Array, lengths: Array) -> Array:
    """Several ranges, end to end.

    >>> spans(np.array([10, 20]), np.array([2, 3]))
    array([10, 11, 20, 21, 22])
    """
    return np.repeat(starts - lengths.cumsum() + lengths, lengths) + np.arange(lengths.sum())
