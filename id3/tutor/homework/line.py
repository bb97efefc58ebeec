"""The one line that a student hands in, such as  ID3#20270001#P1A2B3#0.954;0.266;…#K7F3A

After the student's number and the paper's code come the answers, in the order of their Q numbers. The form adds a
check at the end. A line that is typed by hand stops at the last #.
"""

import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from id3.table.column import fold
from id3.tutor.homework.assignment import Paper
from id3.tutor.homework.roster_columns import is_number

START = re.compile(r"id3\s*#")
BLANK = "-"
# In text that has been through `fold`. Platforms and mail break a long line anywhere.
HEAD = re.compile(r"id3\s*#(?:([^#;]{1,80})#)?\s*(p(?:\s*[0-9a-f]){5})\s*#")
BODY = re.compile(r"([^#]{0,3000})#(?:\s?(k(?:\s?[0-9a-f]){4})(?![0-9a-f]))?")
STRAY_CHECK = re.compile(r"[^#\s]{0,80}#k[0-9a-f]{4}")  # A # has slipped in ahead of the real end.
UNSAFE = str.maketrans("<>", "‹›", '#;,"&*')  # Ours, or such as a platform may rewrite.


class Line(NamedTuple):
    number: str  # Blank where the roster has only names.
    code: str
    answers: tuple[str, ...]
    intact: bool  # Whether it passes its check, if it has one.
    end: int  # In the text.


def squeezed(text: str) -> str:
    """A number or a name as it stands in a line.

    >>> squeezed("Very High"), squeezed("<=30")
    ('veryhigh', '‹=30')
    """
    return "".join(fold(text).translate(UNSAFE).split())


def tokens(choices: Sequence[str]) -> dict[str, str]:
    """The choices by how a line writes them.

    >>> tokens(["C", "C#", "*"])
    {'c': 'C', 'c~2': 'C#', '~3': '*'}
    """
    found: dict[str, str] = {}
    for n, choice in enumerate(choices, 1):
        token = squeezed(choice)
        found[token if token.strip(BLANK) and token not in found else f"{token}~{n}"] = choice
    return found


def has_number(paper: Paper) -> bool:
    """In a roster of names alone, a student's `number` is their name, which must not be posted."""
    return bool(paper.student.name) or is_number(paper.student.number)


def head_of(paper: Paper) -> str:
    number = squeezed(paper.student.number) if has_number(paper) else ""
    return "#".join(filter(None, ["ID3", number, paper.code])) + "#"


def template(paper: Paper, items: int) -> str:
    return head_of(paper) + ";".join(f"Q{n}" for n in range(1, items + 1)) + "#"


def check_of(text: str) -> str:
    """`posted.js` works out the same."""
    return f"k{zlib.crc32(text.encode(errors='replace')) % 16**4:04x}"


def read_line(text: str) -> Line | None:
    """From a folded text that begins with a line. One that has lost its end takes what is left of its row."""
    if not (head := HEAD.match(text)):
        return None
    number, code = (re.sub(r"\s", "", each or "") for each in head.groups())
    if body := BODY.match(text, head.end()):
        whole = re.sub(r"\s", "", text[: body.end(1) + 1])
        by_hand = not body[2] and not STRAY_CHECK.match(text, body.end())
        intact = by_hand or check_of(whole) == re.sub(r"\s", "", body[2] or "")
        return Line(number, code, answers_in(body[1]), intact, body.end())
    rest = re.split(r'[\n\t",]', text[head.end() : head.end() + 3000])[0]
    return Line(number, code, answers_in(rest), False, head.end() + len(rest))


def answers_in(body: str) -> tuple[str, ...]:
    return tuple(re.sub(r"\s", "", fold(body)).split(";"))
