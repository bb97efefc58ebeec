"""Which of a roster's columns hold the student numbers and the names."""

import re
from collections.abc import Sequence

from id3.table.column import fold
from id3.tutor.typed import shared_start

# Headers are matched in lower case and without blanks. Of two number columns, the earlier pattern's wins.
NUMBER_HEADERS = (
    re.compile(
        r".*(学号|學號|学工号|学/工号|学生编号|学籍号).*|(student|stu|matric\w*)(id|no|number)|idnumber|sid|sisuserid"
    ),
    re.compile(r".*(考号|准考证|工号|账号).*|编号|id|number"),
)
NAME_HEADER = re.compile(r".*姓名.*|名字|名|学生|同学|(student|stu|full|first|given)?name|student")
FAMILY_HEADER = re.compile(r"姓氏?|(last|family)name|surname")
OTHER_HEADER = re.compile(
    r".*(电话|手机|联系|邮箱|身份证|班级|班号|性别|专业|学院|院系|年级|宿舍|成绩|备注|日期|家长|导师|拼音|教师|老师|辅导员|微信|qq).*"
    r"|.*(phone|mobile|email|class|section|gender|grade|score|teacher|parent).*|tel|sex"
)
ROW_HEADER = re.compile("序号|序|座号|no|#")
# A phone, an identity card, a date or a mark.
NO_STUDENT_NUMBER = re.compile(
    r"(\+?86-?)?1[3-9][0-9]{9}|[0-9]{17}[0-9x]|[0-9]{4}[-/.][0-9]{1,2}[-/.][0-9]{1,2}|[0-9]+\.[0-9]+"
)
NO_NAME = re.compile(r"男|女|male|female|m|f|.*@.*|.*[0-9一二三四五六七八九十]班")


def guess_number(titles: Sequence[str], columns: Sequence[Sequence[str]]) -> int | None:
    """The column that its header names. Failing that, one of codes that tell the students apart and begin alike."""

    def likelihood(place: int) -> tuple[int, ...]:
        cells = columns[place]
        counting = list(cells) == [str(n) for n in range(1, len(cells) + 1)]
        return says_number(titles[place]), len(set(cells)), not counting, shared_start(cells), len(cells[0])

    def could_be(title: str, cells: Sequence[str]) -> bool:
        if says_number(title):
            return True
        # Eleven digits from 1 are a phone's, unless they begin alike, as a year and a class do.
        year_and_class = len(cells[0]) == 11 and shared_start(cells) > 3
        other = all(NO_STUDENT_NUMBER.fullmatch(fold(cell)) for cell in cells) and not year_and_class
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
    given, family = (
        [place for place in free if pattern.fullmatch(titles[place])][:1]
        for pattern in (NAME_HEADER, FAMILY_HEADER)
    )
    if given or family:  # Under a Chinese header the family name comes first.
        return tuple(family + given if family and not titles[family[0]].isascii() else given + family)
    worded = [place for place in free if any(map(may_be_name, columns[place]))]
    if all(cell.isascii() for place in worded for cell in columns[place]) and not any(titles):
        return tuple(worded[:2])  # Given names and family names.
    return tuple(sorted(worded, key=lambda place: -len(set(columns[place])))[:1])


def may_be_name(cell: str) -> bool:
    return not is_number(cell) and not NO_NAME.fullmatch(fold(cell))


def plain(title: str) -> str:
    return re.sub(r"[\s_.:*-]", "", fold(title))


def says_number(title: str) -> int:
    """How surely a header, made `plain`, stands above the student numbers: 2, 1 or 0."""
    return next((2 - rank for rank, pattern in enumerate(NUMBER_HEADERS) if pattern.fullmatch(title)), 0)


def is_header(cell: str) -> bool:
    patterns = (*NUMBER_HEADERS, NAME_HEADER, FAMILY_HEADER, ROW_HEADER)
    return any(pattern.fullmatch(plain(cell)) for pattern in patterns)


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def is_number(text: str) -> bool:
    return has_digit(text) and fold(text).isascii() and not re.search("[ @]", text)
