"""Where Graphviz puts a tree's boxes. It sees only their sizes, since it measures Chinese too narrow."""

import threading
from functools import lru_cache
from typing import NamedTuple

POINTS = 72  # to the inch
ONE_AT_A_TIME = threading.Lock()  # Graphviz is not safe in threads, and each learner has one.


class Box(NamedTuple):
    parent: int  # Its place in the list of boxes, or -1.
    width: int
    height: int


class Layout(NamedTuple):
    width: float
    height: float
    centres: tuple[tuple[float, float], ...]


@lru_cache(maxsize=256)
def lay_out(boxes: tuple[Box, ...]) -> Layout:
    import pygraphviz  # Only drawing needs it.

    nodes = (
        f"{n} [width={box.width / POINTS:.3f} height={box.height / POINTS:.3f}]"
        for n, box in enumerate(boxes)
    )
    edges = (f"{box.parent} -> {n}" for n, box in enumerate(boxes) if box.parent >= 0)
    style = (
        'graph [ordering=out nodesep=0.11 ranksep=0.25 splines=none] node [shape=box fixedsize=true label=""]'
    )
    with ONE_AT_A_TIME:
        graph = pygraphviz.AGraph(string=f"digraph {{ {style} {' '.join(nodes)} {' '.join(edges)} }}")
        plain = graph.draw(format="plain", prog="dot").decode()
        graph.close()
    lines = [line.split() for line in plain.splitlines()]
    width, height = (float(size) * POINTS for size in lines[0][2:4])
    centres = {
        int(n): (float(x) * POINTS, height - float(y) * POINTS)
        for _, n, x, y, *_ in lines[1 : len(boxes) + 1]
    }
    return Layout(width, height, tuple(centres[n] for n in range(len(boxes))))
