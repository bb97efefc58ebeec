"""Reading a large table in a child process, so that it does not hold up a server's other learners."""

import threading
from collections.abc import Mapping
from typing import Any

import msgspec
import numpy as np

from id3 import limits
from id3.arrays import Array, frozen
from id3.reading.child import PATIENCE, Waiting, in_child
from id3.reading.reader import Reading, read, read_cases
from id3.reading.source import is_workbook

LARGE = 1_500_000  # A file of fewer bytes is read in less time than Python takes to start.
PACKING = 5  # A workbook holds about this many times the cells of a text file of its size.
ONE_AT_A_TIME = threading.Lock()  # Each child can take some hundred MB.


def read_apart(
    content: bytes, *, cases: bool = False, waiting: Waiting = lambda: None, **options: Any
) -> Reading:
    """As `read`, or with `cases` as `read_cases`, and with the same options."""
    if len(content) * (PACKING if is_workbook(content) else 1) <= LARGE or len(content) > limits.FILE_BYTES:
        return (read_cases if cases else read)(content, **options)
    while not ONE_AT_A_TIME.acquire(timeout=PATIENCE):
        waiting()
    try:
        answer = in_child(f"{__name__}:read_to_json", content, {"cases": cases, **options}, waiting)
    finally:
        ONE_AT_A_TIME.release()
    return msgspec.json.decode(answer, type=Reading, dec_hook=restored)


def read_to_json(content: bytes, cases: bool, **options: Any) -> bytes:
    return msgspec.json.encode((read_cases if cases else read)(content, **options), enc_hook=plain)


def plain(part: Mapping[str, str] | Array) -> object:
    """JSON has no form for a table's read-only mapping of kinds, or for its columns' arrays."""
    return dict(part) if isinstance(part, Mapping) else part.tolist()


def restored(shape: type, part: object) -> object:
    return part if shape is object else frozen(np.array(part, dtype=np.int32))
