"""Reading a large table in a child process, so that it does not hold up a server's other learners.

The child is this module, run as a program. It answers in JSON.
"""

import os
import subprocess
import sys
import threading
from pathlib import Path

import msgspec

from id3.engine import limits
from id3.errors import InputError
from id3.reading.note import Note
from id3.reading.reader import Reading, read
from id3.saving.lesson import StoredTable

LARGE = 1_500_000  # bytes; a smaller file is read in less time than Python takes to start
ONE_AT_A_TIME = threading.Lock()  # Each child can take some hundred MB.


class Answer(msgspec.Struct):
    notes: tuple[Note, ...]  # Without a table, the one note is the refusal.
    table: StoredTable | None = None
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    header: bool = True


def read_apart(content: bytes, sheet: str | None, header: bool | None, language: str) -> Reading:
    if not LARGE < len(content) <= limits.FILE_BYTES:
        return read(content, sheet=sheet, header=header, language=language)
    command = [sys.executable, "-P", "-m", __name__, msgspec.json.encode([sheet, header, language]).decode()]
    here = {
        **os.environ,
        "PYTHONPATH": os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)]),
    }
    with ONE_AT_A_TIME:
        written = subprocess.run(command, input=content, stdout=subprocess.PIPE, env=here, check=True).stdout
    answer = msgspec.json.decode(written, type=Answer)
    if answer.table is None:
        raise InputError(answer.notes[0].key, **answer.notes[0].details)
    return Reading(answer.table.table(), answer.sheets, answer.sheet, answer.header, answer.notes)


def answer(content: bytes, sheet: str | None, header: bool | None, language: str) -> Answer:
    try:
        found = read(content, sheet=sheet, header=header, language=language)
    except InputError as refusal:
        return Answer((Note(refusal.key, refusal.details),))
    return Answer(found.notes, StoredTable.of(found.table), found.sheets, found.sheet, found.header)


if __name__ == "__main__":
    asked = msgspec.json.decode(sys.argv[1])
    sys.stdout.buffer.write(msgspec.json.encode(answer(sys.stdin.buffer.read(), *asked), enc_hook=str))
