"""Reading a large table in a child process, so that it does not hold up a server's other learners.

The child is this module, run as a program. It gets a line of JSON and then the file, and answers in JSON.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from id3 import limits
from id3.errors import InputError
from id3.reading.note import Note
from id3.reading.reader import Reading, read, read_cases
from id3.reading.workbook import is_workbook
from id3.saving.lesson import StoredTable
from id3.table.kinds import Kind

LARGE = 1_500_000  # bytes; a smaller file is read in less time than Python takes to start
PACKING = 5  # A workbook holds about this many times the cells of a text file of its size.
ONE_AT_A_TIME = threading.Lock()  # Each child can take some hundred MB.
PATIENCE = 0.1  # seconds


class Request(msgspec.Struct):
    cases: bool
    options: dict[str, Any]

    def reading(self, content: bytes) -> Reading:
        return read_cases(content, **self.options) if self.cases else read(content, **self.options)


class Answer(msgspec.Struct):
    notes: tuple[Note, ...]  # Without a table, the one note is the refusal.
    table: StoredTable | None = None
    rest: dict[str, Any] = {}  # The reading's other fields.


def read_apart(
    content: bytes,
    sheet: str | None = None,
    header: bool | None = None,
    language: str = "en",
    *,
    target: str | None = None,
    kinds: Mapping[str, Kind] | None = None,
    encoding: str | None = None,
    keep_skipped: bool = False,
    cases: bool = False,
    waiting: Callable[[], object] = lambda: None,
) -> Reading:
    """As `read`, or with `cases` as `read_cases`. If `waiting` raises anything, the work ends at once."""
    options = {
        "sheet": sheet,
        "kinds": dict(kinds or {}),
        "language": language,
        "encoding": encoding,
        "keep_skipped": keep_skipped,
    }
    request = Request(cases, options if cases else {**options, "target": target, "header": header})
    if len(content) * (PACKING if is_workbook(content) else 1) <= LARGE or len(content) > limits.FILE_BYTES:
        return request.reading(content)
    while not ONE_AT_A_TIME.acquire(timeout=PATIENCE):
        waiting()
    try:
        written = ask_child(msgspec.json.encode(request) + b"\n" + content, waiting)
    finally:
        ONE_AT_A_TIME.release()
    answer = msgspec.json.decode(written, type=Answer)
    if answer.table is None:
        raise InputError(answer.notes[0].key, **answer.notes[0].details)
    rest: dict[str, Any] = {
        name: tuple(each) if isinstance(each, list) else each for name, each in answer.rest.items()
    }
    return Reading(table=answer.table.table(), notes=answer.notes, **rest)


def ask_child(question: bytes, waiting: Callable[[], object]) -> bytes:
    folders = os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)])
    command, here = [sys.executable, "-P", "-m", __name__], {**os.environ, "PYTHONPATH": folders}
    pipe = subprocess.PIPE
    # A thread does the talking, since writing to a pipe cannot be given a time limit on Windows.
    # Ctrl-C reaches the child too, which must not print a traceback of its own.
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=here) as child,
        ThreadPoolExecutor(1) as pool,
    ):
        try:
            talk = pool.submit(child.communicate, question)
            while not wait([talk], PATIENCE).done:
                waiting()
        except BaseException:
            end_family(child)
            raise
    if child.returncode:
        raise InputError("reading.broke_off")
    return talk.result()[0]


def end_family(child: "subprocess.Popen[bytes]") -> None:
    import psutil

    if child.poll() is None:
        with suppress(psutil.NoSuchProcess):  # Any of them may end by itself meanwhile.
            parent = psutil.Process(child.pid)
            parent.suspend()  # Or it could start a child after they have been listed.
            for process in parent.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        child.kill()


def answer(request: Request, content: bytes) -> Answer:
    try:
        found = request.reading(content)
    except InputError as refusal:
        return Answer((Note(refusal.key, refusal.details),))
    rest = {name: each for name, each in vars(found).items() if name not in ("table", "notes")}
    return Answer(found.notes, StoredTable.of(found.table), rest)


if __name__ == "__main__":
    asked = msgspec.json.decode(sys.stdin.buffer.readline(), type=Request)
    sys.stdout.buffer.write(msgspec.json.encode(answer(asked, sys.stdin.buffer.read()), enc_hook=str))
