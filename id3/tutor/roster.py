"""A class list: student numbers, names, or both, in any order and with or without a header."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from id3.engine.column import fold
from id3.errors import InputError
from id3.reading.grid import Grid, read_grid
from id3.reading.note import Note, excerpt, listed
from id3.reading.rows import Cells
from id3.reading.source import Source
from id3.tutor.typed import is_blank

MOST_STUDENTS = 1000
# Headers are matched in lower case and without blanks. Of two number columns, the earlier pattern's wins.
NUMBER_HEADERS = (
    re.compile(
        r".*(学号|學號|学工号|学/工号|学生编号|学籍号).*|(student|stu|matric\w*)(id|no|number)|idnumber|sid"
    ),
    re.compile(r".*(考号|准考证|工号|账号).*|编号|id|number"),
)
NAME_HEADER = re.compile(
    r".*姓名.*|名字|姓|名|学生|同学|(student|stu|full|first|last|given|family)?name|surname|student"
)
OTHER_HEADER = re.compile(
    r".*(电话|手机|联系|邮箱|身份证|班级|班号|性别|专业|学院|院系|年级|宿舍|成绩|备注|日期|家长|教师|老师|辅导员|微信|qq).*"
    r"|.*(phone|mobile|email|class|section|gender|grade|score|teacher|parent).*|tel|sex"
)
ROW_HEADER = re.compile("序号|序|座号|no|#")
TITLE = re.compile(
    r".*(名单|名單|名册|点名表|签到表|考勤表|信息表|roster|(class|student|name)list|listofstudents|students).*"
)
# A phone, an identity card or a date.
NO_STUDENT_NUMBER = re.compile(
    r"(\+?86-?)?1[3-9][0-9]{9}|[0-9]{17}[0-9x]|[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}"
)
NO_NAME = re.compile(r"男|女|male|female|m|f|.*@.*|.*[0-9一二三四五六七八九十]班")


class Student(NamedTuple):
    number: str  # Whatever tells the students apart: failing a number, the name.
    name: str = ""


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

    def students(self) -> list[Student]:
        if not 0 < len(self.body) <= MOST_STUDENTS:
            raise InputError("homework.roster_size", most=MOST_STUDENTS)
        students, lines = [], self.lines[self.header :]
        for line, row in zip(lines, self.body, strict=True):
            name = " ".join(row[place] for place in self.names if row[place])
            students.append(Student(name) if self.number is None else Student(row[self.number], name))
            if not students[-1].number:
                raise InputError("homework.roster_blank", line=line)
        repeated, uses = Counter(fold(student.number) for student in students).most_common(1)[0]
        if uses > 1:
            at = [
                line
                for line, student in zip(lines, students, strict=True)
                if fold(student.number) == repeated
            ]
            raise InputError("homework.roster_repeats", number=repeated, lines=listed(at))
        return students


def read_roster(source: Source) -> Roster:
    roster = as_list(read_grid(source))
    if not 0 < len(roster.rows) <= MOST_STUDENTS + 1:
        raise InputError("homework.roster_size", most=MOST_STUDENTS)
    roster = replace(roster, header=has_header(roster.rows))
    titles = [plain(cell) if roster.header else "" for cell in roster.rows[0]]
    columns = [[row[place] for row in roster.body if row[place]] for place in range(len(titles))]
    number = guess_number(titles, columns)
    return replace(roster, number=number, names=guess_names(titles, columns, number))


def as_list(grid: Grid) -> Roster:
    """A row for each student, without the title that a bare list of names may start with."""
    rows, lines, notes = list(grid.rows), list(grid.lines), grid.notes
    while len(rows) > 1 and is_title(rows[0]):
        notes += (Note("reading.titles", {"count": 1, "lines": lines.pop(0), "text": excerpt(rows.pop(0))}),)
    if len(rows[0]) == 1:  # Names with blanks in them leave the lines uncut.
        rows = [number_and_name(cell) for (cell,) in rows]
    elif len(rows) == 1 and not any(cell.isascii() or has_digit(cell) or is_header(cell) for cell in rows[0]):
        rows, lines = [(name,) for name in rows[0]], lines * len(rows[0])
    rows = [tuple("" if is_blank(cell) and not cell.isalpha() else cell for cell in row) for row in rows]
    filled = [place for place, row in enumerate(rows) if any(row)]
    return Roster(tuple(rows[place] for place in filled), tuple(lines[place] for place in filled), notes)


def number_and_name(line: str) -> Cells:
    """
    >>> number_and_name("007 Ann Lee"), number_and_name("20270001张三"), number_and_name("Li Ming")
    (('007', 'Ann Lee'), ('20270001', '张三'), ('', 'Li Ming'))
    """
    first, *rest = re.split(r"\s+|(?<=[0-9])[.、]?(?=[\u4e00-\u9fff])", line, maxsplit=1)
    return (
        (first.rstrip(".、"), "".join(rest)) if is_number(first) or says_number(plain(first)) else ("", line)
    )


def has_header(rows: Sequence[Cells]) -> bool:
    first, *rest = rows
    if any(map(is_header, first)):
        return not any(cell.isdigit() for cell in first) or sum(map(is_header, first)) > 1
    # Words above a column of numbers. A blank there is a student who lacks a number.
    return (
        bool(rest)
        and not any(map(is_number, first))
        and any(cell and all(is_number(row[place]) for row in rest) for place, cell in enumerate(first))
    )


def guess_number(titles: Sequence[str], columns: Sequence[Sequence[str]]) -> int | None:
    """The column that its header names. Failing that, one of codes that tell the students apart and begin alike."""

    def likelihood(place: int) -> tuple[int, ...]:
        cells = columns[place]
        counting = list(cells) == [str(n) for n in range(1, len(cells) + 1)]
        return (
            says_number(titles[place]),
            len(set(cells)),
            not counting,
            shared_start(cells),
            len(cells[0]),
        )

    def could_be(title: str, cells: Sequence[str]) -> bool:
        if says_number(title):
            return True
        # Eleven digits from 1 are a phone's, unless they begin alike, as a year and a class do.
        other = all(NO_STUDENT_NUMBER.fullmatch(fold(cell)) for cell in cells) and not (
            len(cells[0]) == 11 and shared_start(cells) > 3
        )
        return all(map(is_number, cells)) and not other and not OTHER_HEADER.fullmatch(title)

    places = [place for place, cells in enumerate(columns) if cells and could_be(titles[place], cells)]
    return max(places, key=likelihood, default=None)


def guess_names(
    titles: Sequence[str], columns: Sequence[Sequence[str]], number: int | None
) -> tuple[int, ...]:
    """The columns that their headers name. Failing that, the first whose words vary most."""
    free = [
        place
        for place, cells in enumerate(columns)
        if cells and place != number and not OTHER_HEADER.fullmatch(titles[place])
    ]
    if named := tuple(place for place in free if NAME_HEADER.fullmatch(titles[place])):
        return named
    worded = [
        place
        for place in free
        if not all(is_number(cell) or NO_NAME.fullmatch(fold(cell)) for cell in columns[place])
    ]
    if all(cell.isascii() for place in worded for cell in columns[place]) and not any(titles):
        return tuple(worded[:2])  # Given names and family names.
    return tuple(sorted(worded, key=lambda place: -len(set(columns[place])))[:1])


def shared_start(cells: Sequence[str]) -> int:
    """How many first characters are the same in every cell."""
    return sum(1 for _ in takewhile(lambda column: len(set(column)) == 1, zip(*cells, strict=False)))


def plain(title: str) -> str:
    return re.sub(r"[\s_.:*-]", "", fold(title))


def says_number(title: str) -> int:
    """How surely a header, made `plain`, stands above the student numbers: 2, 1 or 0."""
    return next((2 - rank for rank, pattern in enumerate(NUMBER_HEADERS) if pattern.fullmatch(title)), 0)


def is_title(row: Cells) -> bool:
    return (
        bool(TITLE.fullmatch(plain("".join(row)))) and not any(map(is_header, row)) and not row[0].isdigit()
    )


def is_header(cell: str) -> bool:
    return any(pattern.fullmatch(plain(cell)) for pattern in (*NUMBER_HEADERS, NAME_HEADER, ROW_HEADER))


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def is_number(text: str) -> bool:
    return has_digit(text) and fold(text).isascii() and not re.search("[ @]", text)
