"""How much room a text takes, where Chinese characters are twice as wide as others."""

import unicodedata

MOST_COLUMNS = 11  # How many of a table's features fit on screen.


def columns(text: str) -> int:
    """How many terminal columns a text takes."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def text_width(text: str) -> float:
    """About how many ems a text takes, erring wide."""
    return sum(map(character_width, text))


def character_width(char: str) -> float:
    if char in "mwMW@%" or ord(char) > 0x2000:
        return 1
    if char in " .,:/iljtfr":
        return 0.33
    return 0.7 if char.isupper() else 0.6


def shortened(text: str, most: int = 24) -> str:
    """A label of at most so many columns. Both ends stay, since long values often differ only at the end."""
    text = " ".join(text.split())
    if columns(text) <= most:
        return text
    keep = most // 2 if text.isascii() else most // 4
    return f"{text[:keep]}…{text[1 - keep :]}"


def around(place: int, count: int, most: int) -> range:
    """Of `count` things, those to show where there is room for only so many.

    >>> around(5, 20, most=4), around(19, 20, most=4), around(1, 3, most=4)
    (range(3, 7), range(16, 20), range(0, 3))
    """
    first = max(0, min(place - most // 2, count - most))
    return range(first, min(first + most, count))
