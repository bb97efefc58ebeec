"""Work on a user's file in a child process, which can swell, crash or be ended without harm to the caller.

The child is this module, run as a program. It gets a line of options in JSON and then the file, and writes
back JSON. `multiprocessing` would not do: it speaks pickle, and on Windows it runs the caller's script again.
"""

import json
import os
import pkgutil
import re
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from subprocess import PIPE, Popen, TimeoutExpired

from id3 import limits
from id3.errors import InputError
from id3.reading.source import is_workbook

Waiting = Callable[[], object]  # It is called now and then. If it raises anything, the work ends at once.

PATIENCE = 0.1  # The seconds between those calls.
IS_CHILD = "ID3_CLASSROOM_CHILD"  # An environment variable.
REFUSED, SWOLLEN = 10, 11  # Exit statuses that Python does not use itself.
OUT_OF_ROOM = re.compile(rb"Cell limit exceeded|memory allocation|MemoryError")


def in_child(
    work: str, content: bytes, options: Mapping[str, object], waiting: Waiting = lambda: None
) -> bytes:
    """The answer of `work`, which names a function as "module:function". A child does such work itself."""
    if IS_CHILD in os.environ:
        return pkgutil.resolve_name(work)(content, **options)
    # With -P and this order, a student's own random.py or id3.py cannot stand in for the real one.
    folders = [Path(os.__file__).parent, Path(__file__).parents[2], *filter(None, sys.path)]
    environment = {**os.environ, IS_CHILD: "1", "PYTHONPATH": os.pathsep.join(map(str, folders))}
    command = [sys.executable, "-P", "-m", __name__, work]
    with Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment) as child:
        try:
            answer, complaint = talk(
                child, json.dumps(options, default=dict).encode() + b"\n" + content, waiting
            )
        finally:
            child.kill()
    if child.returncode == REFUSED:
        key, details = json.loads(answer)
        raise InputError(key, **details)
    if child.returncode:
        raise failure(content, child.returncode, complaint)
    return answer


def talk(child: Popen[bytes], question: bytes, waiting: Waiting) -> tuple[bytes, bytes]:
    assert child.stdin
    # `communicate` does not go on writing after a timeout. The child reads first of all, so this is brief.
    with suppress(OSError):  # A child that has died is known by its exit status.
        child.stdin.write(question)
    while True:
        with suppress(TimeoutExpired):
            return child.communicate(timeout=PATIENCE)
        waiting()


def failure(content: bytes, status: int, complaint: bytes) -> InputError:
    """A workbook's reader says why it dies. A child that the system ends for lack of memory says nothing."""
    if status == SWOLLEN or (is_workbook(content) and OUT_OF_ROOM.search(complaint)):
        return InputError(
            "reading.sheet_too_large", rows=limits.ROWS, columns=limits.COLUMNS, cells=limits.CELLS
        )
    return InputError("reading.bad_workbook" if is_workbook(content) and complaint else "reading.broke_off")


if __name__ == "__main__":
    told = json.loads(sys.stdin.buffer.readline())
    try:
        sys.stdout.buffer.write(in_child(sys.argv[1], sys.stdin.buffer.read(), told))
    except InputError as refusal:
        print(json.dumps([refusal.key, refusal.details], default=str))
        sys.exit(REFUSED)
