"""A message that is held until its language is known, such as a guess that was made on the user's behalf."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from id3.messages import message


@dataclass(frozen=True)
class Note:
    key: str
    details: dict[str, object] = field(default_factory=dict)
    advice: str | None = None  # The key of a message that adds what to do about it.

    def text(self, language: str) -> str:
        details = {
            name: each.text(language) if isinstance(each, Note) else each
            for name, each in self.details.items()
        }
        text = message(self.key, language, **details)
        return message(self.advice, language, note=text) if self.advice else text


def listed(items: Sequence[object], most: int = 6) -> str:
    """The first few items, for a message.

    >>> listed([1, 2, 3], most=2)
    '1, 2, …'
    """
    return ", ".join(map(str, [*items[:most], "…"] if len(items) > most else items))


def excerpt(cells: Sequence[str], most: int = 60) -> str:
    """Enough of a row to know it by."""
    text = " | ".join(filter(None, cells))
    return text if len(text) <= most else text[:most] + "…"
