"""A path or bytes, within the size limit."""

from os import PathLike
from pathlib import Path

from id3.errors import InputError

Source = bytes | str | PathLike[str]
ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # How xlsx and ods begin, and how xls does.


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLE))


def read_bytes(source: Source, most_bytes: int) -> bytes:
    if isinstance(source, bytes | bytearray | memoryview):
        content = bytes(source)
    else:
        try:
            with Path(source).open("rb") as file:
                content = file.read(most_bytes + 1)
        except FileNotFoundError as error:
            raise InputError("reading.no_file", path=str(source)[:200]) from error
        except (OSError, ValueError, TypeError) as error:
            reason = getattr(error, "strerror", None) or error
            raise InputError("reading.cannot_open", path=str(source)[:200], reason=reason) from error
    if len(content) > most_bytes:
        raise InputError("reading.too_large", megabytes=most_bytes // 2**20)
    return content
