"""A class list: student numbers, names, or both, in any order and with or without a header."""

import re
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from id3.engine.column import fold
from id3.errors import InputError
from id3.reading.grid import read_grid
from id3.reading.source import Source

MOST_STUDENTS = 1000
NUMBER_HEADER = re.compile(r"学号|學號|考号|学生编号|(student[ _]?)?(id|number)|student[ _]?no\.?")
NAME_HEADER = re.compile(
    r"(学生)?姓\s*名|名字|((student|full|first|last|given|family)[ _]?)?name|surname|student"
)


class Student(NamedTuple):
    number: str  # Whatever tells the students apart: failing a number, the name.
    name: str = ""


def read_roster(source: Source) -> list[Student]:
    grid = read_grid(source)
    if len(grid.rows[0]) == 1:  # Names with blanks in them leave the lines uncut.
        grid = replace(grid, rows=tuple(number_and_name(cell) for (cell,) in grid.rows))
    elif len(grid.rows) == 1 and not any(cell.isascii() or has_digit(cell) for cell in grid.rows[0]):
        grid = replace(
            grid, rows=tuple((name,) for name in grid.rows[0]), lines=grid.lines * len(grid.rows[0])
        )
    first, places = [fold(cell) for cell in grid.rows[0]], range(len(grid.rows[0]))
    numbers, names = (
        [place for place in places if pattern.fullmatch(first[place])]
        for pattern in (NUMBER_HEADER, NAME_HEADER)
    )
    unnamed_header = (
        len(grid.rows) > 1
        and not has_digit("".join(first))
        and all(has_digit("".join(row)) for row in grid.rows[1:])
    )
    start = int(bool(numbers or names) or unnamed_header)
    rows, lines = grid.rows[start:], grid.lines[start:]
    if not 0 < len(rows) <= MOST_STUDENTS:
        raise InputError("homework.roster_size", most=MOST_STUDENTS)

    filled = [place for place in places if any(row[place] for row in rows)]
    numbers = numbers or [
        place for place in filled if all(is_number(row[place]) for row in rows if row[place])
    ]
    names = names or [place for place in filled if place not in numbers]
    # A running number is shorter than a student number, and a class's number repeats.
    number = max(
        numbers, key=lambda place: (len({row[place] for row in rows}), len(rows[0][place])), default=None
    )
    students = []
    for line, row in zip(lines, rows, strict=True):
        name = " ".join(row[place] for place in names if row[place])
        students.append(Student(name) if number is None else Student(row[number], name))
        if not students[-1].number:
            raise InputError("homework.roster_blank", line=line)
    repeated, uses = Counter(fold(student.number) for student in students).most_common(1)[0]
    if uses > 1:
        at = [
            str(line)
            for line, student in zip(lines, students, strict=True)
            if fold(student.number) == repeated
        ]
        raise InputError("homework.roster_repeats", number=repeated, lines=", ".join(at[:6]))
    return students


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def is_number(text: str) -> bool:
    return has_digit(text) and fold(text).isascii() and " " not in text


def number_and_name(line: str) -> tuple[str, str]:
    first, *rest = line.split(maxsplit=1)
    return (first, "".join(rest)) if is_number(first) or NUMBER_HEADER.fullmatch(fold(first)) else ("", line)
