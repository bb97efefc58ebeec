"""One student's answers as they were handed in, in a line or in a row of a spreadsheet."""

import re
from typing import NamedTuple

import pandas as pd

from id3.messages.note import Note

MOMENT = re.compile(
    r"(?<![0-9])\d{1,4}[-/.年 ] ?(?:\d{1,2}|[a-z]{3,9})[-/.月 ] ?\d{1,4}日?[ ,t]+\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?"
)


class Submission(NamedTuple):
    where: Note
    student: str  # Blank if only a paper's code tells.
    codes: set[str]  # What it has that looks like a paper's code.
    answers: tuple[str, ...]
    around: str = ""  # The rest of its row, or its file's name and date, folded.
    intact: bool = True

    @property
    def moment(self) -> pd.Timestamp | None:
        """The last time that its row gives. An export may also say when the student began."""
        texts = (
            re.sub("[年月]", "-", each).replace("日", " ").upper() for each in MOMENT.findall(self.around)
        )
        return max(
            (
                each
                for text in texts
                if pd.notna(each := pd.to_datetime(text, errors="coerce", format="mixed"))
            ),
            default=None,
        )


def in_row(number: int) -> Note:
    return Note("homework.in_row", {"line": number})
