"""A look inside a zipped workbook, to refuse one that is too large without waiting for it to load."""

import io
import re
import zipfile
import zlib
from typing import IO

from id3 import limits
from id3.errors import InputError

QUICK_BYTES = 8 * 2**20  # A smaller sheet loads in a moment, and is measured then.
CHUNK_BYTES = 2**20
# A cell with something in it; one that is only formatted ends in "/>".
FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})([0-9]{1,9})"[^<>/]*+>')
TAIL_BYTES = 2**14
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, RuntimeError)


def unpacked_size(content: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = archive.infolist()
            size = sum(part.file_size for part in parts)
            if size > limits.UNPACKED_BYTES:
                raise InputError("reading.unpacks_too_large", megabytes=limits.UNPACKED_BYTES // 2**20)
            for part in parts:
                if part.file_size > QUICK_BYTES and part.filename.startswith("xl/worksheets/"):
                    with archive.open(part) as sheet:
                        check_sheet(sheet)
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError("reading.bad_workbook") from error
    return size


def check_sheet(sheet: IO[bytes]) -> None:
    """Look at the last filled cells of each chunk of an xlsx sheet: it reaches at least as far as they do."""
    columns: set[bytes] = set()
    while chunk := sheet.read(CHUNK_BYTES):
        end = chunk.rfind(b"</c>")
        if cells := FILLED_CELL.findall(chunk, max(end - TAIL_BYTES, 0), max(end, 0)):
            columns.update(letters for letters, _ in cells)
            limits.check_size(int(cells[-1][1]) - 1, len(columns))
