"""Spreadsheets (xlsx, xls, ods), read by `sheet_worker` in a process that is ended if it swells."""

import json
import re
import subprocess
import sys
import threading
import time
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from id3 import limits
from id3.errors import InputError
from id3.reading.archive import unpacked_size
from id3.reading.merged import Block, fill_merged
from id3.reading.note import Note, listed
from id3.reading.rows import Row

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
WORKER = Path(__file__).with_name("sheet_worker.py")
LEAST_MEMORY = 250 * 2**20  # And more in proportion to what the file really holds.
MOST_SECONDS = 60
OUT_OF_ROOM = re.compile(rb"Cell limit exceeded|memory allocation|MemoryError")


class Sheet(NamedTuple):
    rows: list[Row]
    name: str
    names: tuple[str, ...]  # All the sheets that hold something.
    other_tables: bool
    notes: list[Note]


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLE))


def read_sheet(content: bytes, wanted: str | None) -> Sheet:
    size = unpacked_size(content) if content.startswith(ZIP) else len(content)
    with closing(ask_worker(content, wanted, LEAST_MEMORY + 3 * size)) as answers:
        book = next(answers)
        check_book(book, wanted)
        left = book["start"][1]
        blocks = [
            Block(top + 1, bottom + 1, first - left, last - left)
            for top, first, bottom, last in book["merged"]
        ]
        rows, filled = fill_merged(answers, blocks)
    names, notes = tuple(book["sheets"]), []
    if wanted is None and len(names) > 1:
        notes.append(Note("reading.sheet", {"name": book["sheet"], "count": len(names)}))
    if filled:
        notes.append(Note("reading.merged_cells", {"lines": listed(filled)}))
    return Sheet(rows, book["sheet"], names, any(name != book["sheet"] for name in book["tables"]), notes)


def check_book(book: dict[str, Any], wanted: str | None) -> None:
    if book.get("locked"):
        raise InputError("reading.locked")
    if not book["sheets"]:
        raise InputError("reading.empty")
    if book["sheet"] is None:
        raise InputError("reading.unknown_sheet", name=wanted, names=listed(book["sheets"], 20))
    (top, left), (bottom, right) = book["start"], book["end"]
    limits.check_size(bottom - top, right - left + 1)


def ask_worker(content: bytes, wanted: str | None, most_memory: int) -> Generator[Any, None, None]:
    command = [sys.executable, "-P", str(WORKER), json.dumps(wanted)]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as worker:
        assert worker.stdin and worker.stdout and worker.stderr
        stopped = threading.Event()
        threading.Thread(target=watch, args=(worker, most_memory, stopped), daemon=True).start()
        try:
            with suppress(OSError), worker.stdin:  # A worker that has died is dealt with below.
                worker.stdin.write(content)
            yield from (json.loads(line) for line in worker.stdout if line.endswith(b"\n"))
            complaint = worker.stderr.read()
            if worker.wait():
                raise failure(too_large=stopped.is_set() or bool(OUT_OF_ROOM.search(complaint)))
        finally:
            worker.kill()


def failure(too_large: bool) -> InputError:
    if not too_large:
        return InputError("reading.bad_workbook")
    return InputError("reading.sheet_too_large", rows=limits.ROWS, columns=limits.COLUMNS, cells=limits.CELLS)


def watch(worker: "subprocess.Popen[bytes]", most_memory: int, stopped: threading.Event) -> None:
    import psutil  # type: ignore[import-untyped, unused-ignore]

    deadline = time.monotonic() + MOST_SECONDS
    with suppress(psutil.Error):  # The worker may end at any moment.
        process = psutil.Process(worker.pid)
        while worker.returncode is None:
            # On Windows, a virtual environment's python.exe is a launcher with the real one as its child.
            family = [*process.children(), process] if sys.platform == "win32" else [process]
            if sum(one.memory_info().rss for one in family) > most_memory or time.monotonic() > deadline:
                stopped.set()
                worker.kill()
                return
            time.sleep(0.01)
