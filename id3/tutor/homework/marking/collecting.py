"""What a teacher uploads to be marked, whatever its form, as a list of submissions."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from id3 import limits
from id3.errors import InputError
from id3.messages.note import Note, listed
from id3.reading.recognising import read_rectangle
from id3.reading.rectangle import Rectangle
from id3.reading.source import Source, is_workbook, read_bytes
from id3.reading.workbook.archive import DAMAGE
from id3.table.column import fold
from id3.tutor.homework.assignment import Assignment
from id3.tutor.homework.line import START, squeezed
from id3.tutor.homework.marking.grid import item_columns, rows_of, student_column, unique_names
from id3.tutor.homework.marking.scanning import Unzipping, as_text, is_bundle, lines_in, lines_in_sheet
from id3.tutor.homework.marking.submission import Submission, in_row

MOST_SHEETS = 30
SURE_LENGTH = 5  # A shorter student number could be a row's number or a mark.


@dataclass(frozen=True, eq=False)
class Collected:
    submissions: Sequence[Submission]
    notes: Sequence[Note] = ()
    columns: Sequence[str] = ()  # Of a grid: the headers taken for the student and for each item.


def collect(assignment: Assignment, source: Source) -> Collected:
    content = read_bytes(source, limits.SAVED_BYTES)
    if is_bundle(content):
        return from_zip(assignment, content)
    if is_workbook(content):
        first = read_rectangle(content)
        others = [name for name in first.sheets if name != first.sheet and first.other_tables]
        if len(others) >= MOST_SHEETS:
            raise InputError("homework.many_sheets", most=MOST_SHEETS)
        found = [line for sheet in (first, *sheets(content, others)) for line in lines_in_sheet(sheet)]
        return with_any_grid(assignment, found, lambda: first)
    found = list(lines_in(as_text(read_bytes(content, limits.FILE_BYTES)), in_row))
    return with_any_grid(assignment, found, lambda: read_rectangle(content))


def with_any_grid(
    assignment: Assignment, lines: list[Submission], read: Callable[[], Rectangle]
) -> Collected:
    """One student may have pasted a line into a form that the others filled in."""
    try:
        grid = from_grid(assignment, read())
    except InputError:
        if not lines:
            raise
        return Collected(with_owners(assignment, lines))
    rows = [each for each in grid.submissions if not START.search(fold("".join(each.answers)))]
    return replace(grid, submissions=[*rows, *with_owners(assignment, lines)])


def sheets(content: bytes, names: Sequence[str]) -> list[Rectangle]:
    """An export may have a sheet for each class, and others that are empty."""
    found = []
    for name in names:
        with suppress(InputError):
            found.append(read_rectangle(content, name))
    return found


def from_zip(assignment: Assignment, content: bytes) -> Collected:
    try:
        unzipped = Unzipping().read(content)
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError("homework.no_lines") from error
    if not unzipped.found:
        raise InputError("homework.no_lines")
    names = [name[-40:] for name in unzipped.empty]
    notes = [Note("homework.files_without", {"count": len(names), "names": listed(names)})] if names else []
    return Collected(with_owners(assignment, unzipped.found), notes)


def from_grid(assignment: Assignment, rectangle: Rectangle) -> Collected:
    header = rectangle.rows[0]
    columns = item_columns(header, len(assignment.items))
    student, names = student_column(assignment, rectangle, columns)
    titles = [header[place] for place in (student, *columns)]
    return Collected(list(rows_of(rectangle, student, names, columns)), rectangle.notes, titles)


def with_owners(assignment: Assignment, found: Sequence[Submission]) -> list[Submission]:
    """A line is the work of the student whose row or file it is in, even if it was copied from another's paper."""
    numbers = {squeezed(paper.student.number): paper.student.number for paper in assignment.papers}
    signs = {fold(each).lstrip("0"): each for each in numbers.values() if len(each) >= SURE_LENGTH}
    signs |= {name: number for name, number in unique_names(assignment).items() if not name.isdigit()}
    named = [{signs[word] for word in words_in(line.around) if word in signs} for line in found]
    # What stands beside most of the lines is a folder's name, or the teacher's.
    uses = Counter(
        number
        for _, number in {
            (min(line.codes), each) for line, own in zip(found, named, strict=True) for each in own
        }
    )
    common = {number for number, count in uses.items() if count > max(2, len(found) / 2)}

    def owner(line: Submission, students: set[str]) -> str:
        return students.pop() if len(students) == 1 else numbers.get(line.student, line.student)

    return [line._replace(student=owner(line, own - common)) for line, own in zip(found, named, strict=True)]


def words_in(around: str) -> set[str]:
    """A row's cells, and the parts of a name such as "作业/02027001张三.txt"."""
    cells = re.split(r'[\t,"/_]', around)
    parts = re.findall(r"[0-9a-z]+|[^\x00-\x7f\W]+", around)
    return {each.strip().lstrip("0") for each in (*cells, *parts)}
