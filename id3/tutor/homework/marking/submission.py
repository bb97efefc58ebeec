"""One student's answers as they were handed in, in a line or in a row of a spreadsheet."""

import re
from typing import NamedTuple

import pandas as pd

from id3.messages.note import Note

# A date, perhaps without its year; anything but digits, such as the day of the week; and a time.
MOMENT = re.compile(
    r"(?<![0-9])(\d{1,4}[-/.年 ] ?(?:\d{1,2}|[a-z]{3,9})[-/.月 ] ?\d{1,4}|\d\d?[-月]\d\d?)"
    r"([^0-9\t]{1,14})(\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)"
)


class Submission(NamedTuple):
    where: Note
    student: str  # Blank if only a paper's code tells.
    codes: set[str]  # What it has that looks like a paper's code.
    answers: tuple[str, ...]
    around: str = ""  # The rest of its row, or its file's name and date, folded.
    intact: bool = True

    @property
    def moments(self) -> set[pd.Timestamp]:
        """The times that its row gives."""
        found = set()
        for date, between, time in MOMENT.findall(self.around):
            date = re.sub("[年月]", "-", date)
            half = " pm" if "下午" in between or "晚上" in between else " am" * ("上午" in between)
            found.add(
                pd.to_datetime(
                    f"{'2000-' * (len(date) <= 5)}{date} {time}{half}", errors="coerce", format="mixed"
                )
            )
        return {each for each in found if pd.notna(each)}


def in_row(number: int) -> Note:
    return Note("homework.in_row", {"line": number})
