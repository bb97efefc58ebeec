"""A lesson inside a link, so that it needs nothing kept on any server."""

from id3.errors import InputError
from id3.lesson.lesson import Lesson
from id3.saving.lesson import lesson_bytes, load_lesson
from id3.saving.packing import pack, unpack

PARAMETER = "lesson"
LONGEST = 2900  # The characters in the whole link, about the most that a QR code holds.
MOST_BYTES = 200_000  # When it is unpacked.


def link_to(address: str, lesson: Lesson, step: int) -> str | None:
    """A link that holds the whole lesson file, or None if that is too large."""
    cells = len(lesson.table) * len(lesson.table.columns)  # Quicker to count than to write out.
    if cells > MOST_BYTES or len(content := lesson_bytes(lesson, step)) > MOST_BYTES:
        return None
    link = f"{address}?{PARAMETER}={pack(content)}"
    return link if len(link) <= LONGEST else None


def open_link(text: str) -> tuple[Lesson, int]:
    """From the value of the link's parameter."""
    if len(text) > LONGEST:
        raise InputError("saving.link_expands")
    return load_lesson(unpack(text, MOST_BYTES))
