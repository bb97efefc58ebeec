"""What every saved file shares: a format name and a version, checked before anything else is believed."""

from typing import Annotated, TypeVar

import msgspec

from id3 import limits
from id3.errors import InputError
from id3.reading.source import Source, read_bytes

Stored = TypeVar("Stored", bound="Envelope")
Whole = Annotated[int, msgspec.Meta(ge=0, lt=2**31)]
KINDS = ("tree", "lesson", "assignment")
PREFIX = "id3-classroom/"
BOM = b"\xef\xbb\xbf"  # Notepad starts a file with this mark.


class Envelope(msgspec.Struct, frozen=True):
    format: str
    version: int


def decoded(content: bytes, shape: type[Stored], refusal: str = "saving.damaged") -> Stored:
    try:
        return msgspec.json.decode(content, type=shape)
    except (ValueError, RecursionError, msgspec.DecodeError) as error:
        raise InputError(refusal, detail=error) from error


def kind_of(content: bytes) -> tuple[str, int]:
    """Which of our formats a file claims to be, and its version."""
    content = content.removeprefix(BOM)
    if content.startswith(b"\x80"):
        raise InputError("saving.pickle")
    ours = PREFIX.encode() in content[:200]
    envelope = decoded(content, Envelope, "saving.damaged" if ours else "saving.foreign")
    kind = envelope.format.removeprefix(PREFIX)
    if kind not in KINDS or kind == envelope.format:
        raise InputError("saving.foreign")
    return kind, envelope.version


def saved_bytes(source: Source) -> bytes:
    return read_bytes(source, limits.SAVED_BYTES).removeprefix(BOM)


def unwrap(source: Source, kind: str, version: int, shape: type[Stored]) -> Stored:
    """`version` is the newest that is known. `shape` must fit the earlier ones too."""
    content = saved_bytes(source)
    found, found_version = kind_of(content)
    if found != kind:
        raise InputError(f"saving.is_{found}")
    if found_version > version:
        raise InputError("saving.newer", found=found_version, known=version)
    require(found_version >= 1, "version")
    return decoded(content, shape)


def require(holds: object, field: str) -> None:
    """Refuse a file whose parts do not fit together."""
    if not holds:
        raise InputError("saving.damaged", detail=field)


def is_saved(content: bytes) -> bool:
    """Whether this is JSON. If it is somebody else's, loading will say so."""
    start = content[:400].removeprefix(BOM).lstrip()
    return start.startswith(b"{") and (PREFIX.encode() in start or start[1:].lstrip().startswith(b'"'))
