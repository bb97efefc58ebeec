"""A class list: student numbers, names, or both, in any order and with or without a header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from id3.errors import InputError
from id3.messages.note import Note, excerpt, listed
from id3.reading.recognising import read_rectangle
from id3.reading.records import Cells
from id3.reading.source import Source
from id3.table.column import fold
from id3.tutor.homework.roster_columns import (
    guess_names,
    guess_number,
    has_digit,
    is_header,
    is_number,
    plain,
    says_number,
)
from id3.tutor.typed import is_blank

MOST_STUDENTS = 1000
MOST_TITLES = 10
TITLE = re.compile(
    r".*(名单|名單|名册|点名表|签到表|考勤表|信息表|roster|(class|student|name)list|listofstudents|students).*"
)
CHINESE_NAME = re.compile(r"[\u4e00-\u9fff]{2,4}")
FOOTER = re.compile(r"(合计|总计|共计?[0-9]|.*(签字|签名|制表|打印时间)|total(?![a-z])|pointspossible).*")


class Student(NamedTuple):
    number: str  # Whatever tells the students apart: failing a number, the name.
    name: str = ""

    @property
    def label(self) -> str:
        return " ".join(filter(None, self))


@dataclass(frozen=True)
class Roster:
    """A file's cells, with what is taken for the header and the two columns. The teacher can change each."""

    rows: tuple[Cells, ...]
    lines: tuple[int, ...]
    notes: tuple[Note, ...] = ()
    header: bool = False
    number: int | None = None
    names: tuple[int, ...] = ()  # A name may be spread over several columns.

    @property
    def body(self) -> tuple[Cells, ...]:
        return self.rows[self.header :]

    def others(self) -> tuple[list[str], list[list[str]]]:
        """The titles and the rows of the other columns, which go along to the marks. A mere count of rows does not."""
        counting = [str(n) for n in range(1, len(self.body) + 1)]
        columns = {place: [row[place] for row in self.body] for place in range(len(self.rows[0]))}
        places = [
            place
            for place, cells in columns.items()
            if place not in (self.number, *self.names) and any(cells) and cells != counting
        ]
        titles = [self.rows[0][place] * self.header for place in places]
        return titles, [[row[place] for place in places] for row in self.body]

    def students(self) -> list[Student]:
        if not 0 < len(self.body) <= MOST_STUDENTS:
            raise InputError("homework.roster_size", most=MOST_STUDENTS)
        students, lines = [], self.lines[self.header :]
        for line, row in zip(lines, self.body, strict=True):
            name = " ".join(row[place] for place in self.names if row[place])
            students.append(Student(name) if self.number is None else Student(row[self.number], name))
            if not students[-1].number:
                raise InputError("homework.roster_blank", line=line)
        numbers = [fold(student.number) for student in students]
        repeated, uses = Counter(numbers).most_common(1)[0]
        if uses > 1:
            at = [line for line, number in zip(lines, numbers, strict=True) if number == repeated]
            raise InputError("homework.roster_repeats", number=repeated, lines=listed(at))
        return students


def read_roster(source: Source) -> Roster:
    rectangle = read_rectangle(source)
    rows = list(map(tidied, rectangle.rows))
    header = next((place for place, row in enumerate(rows[:MOST_TITLES]) if names_columns(row)), None)
    skipped = odd_rows(rows, header)
    kept = [
        (rectangle.lines[place], row) for place, row in enumerate(rows) if place not in skipped and any(row)
    ]
    kept = unfolded(kept, header is not None) if kept else []
    if not 0 < len(kept) <= MOST_STUDENTS + 1:
        raise InputError("homework.roster_size", most=MOST_STUDENTS)
    notes = [
        Note("homework.roster_skipped", {"line": rectangle.lines[place], "text": excerpt(rows[place])})
        for place in skipped[:MOST_TITLES]
    ]
    lines, cells = zip(*kept, strict=True)
    return with_columns(Roster(cells, lines, (*rectangle.notes, *notes), has_header(cells)))


def with_columns(roster: Roster) -> Roster:
    titles = [plain(cell) if roster.header else "" for cell in roster.rows[0]]
    columns = [[row[place] for row in roster.body if row[place]] for place in range(len(titles))]
    number = guess_number(titles, columns)
    return replace(roster, number=number, names=guess_names(titles, columns, number))


def tidied(row: Cells) -> Cells:
    """A lone cell may hold a number and a name. A dash is an empty cell, but a word such as 无 may be a name."""
    cells = number_and_name(*row) if len(row) == 1 else row
    return tuple("" if is_blank(cell) and not cell.isalpha() else cell for cell in cells)


def odd_rows(rows: Sequence[Cells], header: int | None) -> list[int]:
    """The places of the titles, of the header where it is repeated, and of footers."""
    start = header if header is not None else len(list(takewhile(is_title, rows[:-1])))
    return [
        place
        for place, row in enumerate(rows)
        if place < start or (place != header and (names_columns(row) or is_footer(row)))
    ]


def unfolded(lines: list[tuple[int, Cells]], header: bool) -> list[tuple[int, Cells]]:
    """To save paper, a line may hold several students: under a header that repeats, or as bare names."""
    (top, first), cells = lines[0], [cell for _, row in lines for cell in row if cell]
    if header and first[0] and first[0] in first[1:]:
        width, body = first.index(first[0], 1), lines[1:]
        lines = [(top, first[:width])]
    elif not header and len(set(cells)) == len(cells) and all(map(CHINESE_NAME.fullmatch, cells)):
        width, body, lines = 1, lines, []
    else:
        return lines
    padding = ("",) * width
    blocks = (
        (line, (row + padding)[left : left + width])
        for line, row in body
        for left in range(0, len(row), width)
    )
    return lines + [(line, row) for line, row in blocks if any(row)]


def names_columns(row: Cells) -> bool:
    count = sum(map(is_header, row))
    return count > 1 or (count == 1 and not any(has_digit(cell) or ":" in fold(cell) for cell in row))


def is_title(row: Cells) -> bool:
    text = plain("".join(row))
    return bool(TITLE.fullmatch(text)) and not any(map(is_header, row)) and not row[0].isdigit()


def is_footer(row: Cells) -> bool:
    return bool(FOOTER.fullmatch(plain(next(filter(None, row), ""))))


def number_and_name(line: str) -> Cells:
    """
    >>> number_and_name("007 Ann Lee"), number_and_name("20270001张三"), number_and_name("Li Ming")
    (('007', 'Ann Lee'), ('20270001', '张三'), ('', 'Li Ming'))
    """
    first, *rest = re.split(r"\s+|(?<=[0-9])[.、]?(?=[\u4e00-\u9fff])", line, maxsplit=1)
    numbered = is_number(first) or says_number(plain(first))
    return (first.rstrip(".、"), "".join(rest)) if numbered else ("", line)


def has_header(rows: Sequence[Cells]) -> bool:
    first, *rest = rows
    if names_columns(first):
        return True
    if not rest or any(map(is_number, first)):
        return False
    # A word above a column of numbers is a header, but a blank there is a student who lacks a number.
    return any(cell and all(is_number(row[place]) for row in rest) for place, cell in enumerate(first))
