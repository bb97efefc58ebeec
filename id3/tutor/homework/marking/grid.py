"""Answers that were collected as a grid: in our own spreadsheet, or in a form's export with its own headers."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from id3.errors import InputError
from id3.messages.note import listed
from id3.reading.rectangle import Rectangle
from id3.table.column import fold
from id3.tutor.homework.assignment import Assignment
from id3.tutor.homework.marking.submission import Submission, in_row
from id3.tutor.homework.roster_columns import OTHER_HEADER, ROW_HEADER, is_header, plain, says_number

CODE = re.compile(r"p[0-9a-f]{5}")
# The ways in which a header gives its item's number. A form may put a number of its own before ours: "3、Q1".
NUMBERINGS = (
    re.compile(r"q([0-9]{1,3})(?![0-9])"),
    re.compile(r".*(?<![a-z])q([0-9]{1,3})(?![0-9])"),
    re.compile(r"(?:.*[^a-z ])?(?:response|answer|blank|答案|回答|作答|填空|空) ?([0-9]{1,3})(?![0-9])"),
    re.compile(r"(?:.*第|题目?|问题|question) ?([0-9]{1,3})(?![0-9])"),
)
LEFT_OUT = ("(空)", "(跳过)", "未作答", "未填写")  # What forms write for a question with no answer.
OWN_NUMBER = re.compile(r"[0-9]{1,3} ?[、.:)] ?(.*)")


def item_columns(header: Sequence[str], items: int) -> list[int]:
    """The place of each item's column. Each item must have one, and a number past the last item none."""
    titles, wanted = [fold(cell) for cell in header], list(range(1, items + 1))
    numberings = [
        [int(found[1]) if (found := way.match(each)) else 0 for each in titles] for way in NUMBERINGS
    ]
    for numbers in numberings:
        if sorted(filter(None, numbers)) == wanted:
            return [numbers.index(n) for n in wanted]
    # Failing all those, a form's questions in their order, less those that ask who the student is.
    asked = [
        place
        for place, each in enumerate(titles)
        if (found := OWN_NUMBER.match(each)) and not is_about_student(found[1])
    ]
    if len(asked) == items and not any(numberings[1]):
        return asked
    numbers = max(numberings, key=lambda each: sum(map(bool, each)))
    seen = range(1, max(items, *numbers) + 1)
    odd = [f"Q{n}" for n in seen if numbers.count(n) != (1 if n <= items else 0)]
    raise InputError("homework.bad_columns", count=items, names=listed(odd))


def is_about_student(title: str) -> bool:
    return is_header(title) or bool(OTHER_HEADER.fullmatch(plain(title))) or "卷号" in title


def student_column(
    assignment: Assignment, rectangle: Rectangle, answers: Sequence[int]
) -> tuple[int, dict[str, str]]:
    """The column that says whose a row is. If it has names rather than numbers, also each name's number.

    Of the columns that hold the roster's numbers, it is the one that its header names, or else that holds most.
    """
    header, *rows = rectangle.rows
    numbers = {fold(paper.student.number).lstrip("0") for paper in assignment.papers}
    names = unique_names(assignment)

    def likelihood(place: int) -> tuple[int, ...]:
        cells, title = {fold(row[place]) for row in rows}, plain(header[place])
        found = 0 if ROW_HEADER.fullmatch(title) else len({each.lstrip("0") for each in cells} & numbers)
        named = len(cells & names.keys())
        return found > 0 and says_number(title), max(found, named), found

    place = max((place for place in range(len(header)) if place not in answers), key=likelihood, default=0)
    return place, {} if likelihood(place)[-1] else names


def unique_names(assignment: Assignment) -> dict[str, str]:
    """Each name that only one student has, folded, with their number."""
    students = [paper.student for paper in assignment.papers]
    uses = Counter(fold(each.name or each.number) for each in students)
    return {name: each.number for each in students if uses[name := fold(each.name or each.number)] == 1}


def rows_of(
    rectangle: Rectangle, student: int, names: Mapping[str, str], columns: Sequence[int]
) -> Iterator[Submission]:
    for number, cells in zip(rectangle.lines[1:], rectangle.rows[1:], strict=True):
        others = [fold(cell) for place, cell in enumerate(cells) if place != student and place not in columns]
        answers = tuple("" if cells[place] in LEFT_OUT else cells[place] for place in columns)
        yield Submission(
            in_row(number),
            names.get(fold(cells[student]), cells[student]),
            set(filter(CODE.fullmatch, others)),
            answers,
            "\t".join(others),
        )
