"""Clocks and report tables."""

import statistics
import time

import numpy as np


def once(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def side_by_side(*works, seconds=1.0):
    """The median milliseconds of each, taking turns so that all meet the same noise."""
    times, deadline = [], time.monotonic() + seconds
    while len(times) < 3 or (time.monotonic() < deadline and len(times) < 40):
        times.append([once(work) for work in works])
    return [statistics.median(each) for each in zip(*times, strict=True)]


def p50_p95(times):
    return np.percentile(times, [50, 95]).tolist()


def heading(title, *columns):
    print(f"\n## {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells):
    texts = (f"{cell:,.{1 if cell < 20 else 0}f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("| " + " | ".join(texts) + " |", flush=True)
