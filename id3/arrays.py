"""Small NumPy idioms that the engine shares."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
BLOCK = 200_000  # Numbers handled in one go: enough to spread NumPy's overhead, few enough to stay in cache.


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


def divide(keys: Array, by: int) -> tuple[Array, Array]:
    """Quotients and remainders. On long arrays this is several times as fast as `np.divmod`."""
    quotient = keys // by
    return quotient, keys - quotient * by


def spans(starts: Array, lengths: Array) -> Array:
    """Several ranges, end to end.

    >>> spans(np.array([10, 20]), np.array([2, 3]))
    array([10, 11, 20, 21, 22])
    """
    return np.repeat(starts - lengths.cumsum() + lengths, lengths) + np.arange(lengths.sum())


def slices(length: int, most: int) -> list[slice]:
    """A range, cut into pieces of at most `most`.

    >>> slices(5, 3)
    [slice(0, 3, None), slice(3, 6, None)]
    """
    step = max(most, 1)
    return [slice(start, start + step) for start in range(0, length, step)]


def in_pieces(measure: Callable[[Array], Array], counts: Array) -> Array:
    """A measure of each column of `counts`, without the working copies of them all."""
    return np.concatenate(
        [measure(counts[:, part]) for part in slices(counts.shape[1], BLOCK // len(counts))]
    )


def stretches(sizes: Array, most: int) -> list[slice]:
    """Runs of neighbours whose sizes add up to at most `most`. One that is larger stands alone.

    >>> [(part.start, part.stop) for part in stretches(np.array([2, 2, 9, 1]), 4)]
    [(0, 2), (2, 3), (3, 4)]
    """
    before, parts, start = np.append(0, sizes.cumsum()), [], 0
    while start < len(sizes):
        stop = max(int(before.searchsorted(before[start] + most, side="right")) - 1, start + 1)
        parts.append(slice(start, stop))
        start = stop
    return parts


def groups_of(keys: Array) -> tuple[Array, Array]:
    """Where each group of equal neighbours starts, and the group that each key is in.

    >>> groups_of(np.array([7, 7, 2]))
    (array([0, 2]), array([0, 0, 1]))
    """
    opens = np.ones(len(keys), dtype=bool)
    opens[1:] = keys[1:] != keys[:-1]
    return opens.nonzero()[0], opens.cumsum() - 1


def running_sums(amounts: Array, start: Array, group: Array) -> Array:
    """The sums so far along the last axis, afresh in each group. None of them may be below zero.

    >>> running_sums(np.array([1, 2, 5]), *groups_of(np.array([7, 7, 2])))
    array([1, 3, 5])
    """
    # Going back to zero at each group keeps one group's rounding from swamping a lighter one's sums.
    steps = amounts.copy()
    steps[..., start[1:]] -= np.add.reduceat(amounts, start, axis=-1)[..., :-1]
    running = steps.cumsum(axis=-1)
    drift = running.take(start, axis=-1) - amounts.take(start, axis=-1)
    return np.maximum(running - drift.take(group, axis=-1), 0)
