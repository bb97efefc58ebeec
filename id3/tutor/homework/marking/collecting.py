"""What a teacher uploads to be marked, whatever its form, as a list of submissions."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from id3 import limits
from id3.errors import InputError
from id3.messages.note import Note, listed
from id3.reading.recognising import read_rectangle
from id3.reading.rectangle import Rectangle
from id3.reading.source import Source, is_workbook, read_bytes
from id3.reading.workbook.archive import DAMAGE
from id3.table.column import fold
from id3.tutor.homework.assignment import Assignment
from id3.tutor.homework.line import squeezed
from id3.tutor.homework.marking.grid import item_columns, number_column, rows_of
from id3.tutor.homework.marking.scanning import Unzipping, as_text, is_bundle, lines_in, lines_in_sheet
from id3.tutor.homework.marking.submission import Submission, in_row

MOST_SHEETS = 8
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
        others = [name for name in first.sheets[:MOST_SHEETS] if name != first.sheet and first.other_tables]
        found = [line for sheet in (first, *sheets(content, others)) for line in lines_in_sheet(sheet)]
        return Collected(with_owners(assignment, found)) if found else from_grid(assignment, first)
    if found := list(lines_in(as_text(read_bytes(content, limits.FILE_BYTES)), in_row)):
        return Collected(with_owners(assignment, found))
    return from_grid(assignment, read_rectangle(content))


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
    student = number_column(assignment, rectangle, columns)
    titles = [header[place] for place in (student, *columns)]
    return Collected(list(rows_of(rectangle, student, columns)), rectangle.notes, titles)


def with_owners(assignment: Assignment, found: Sequence[Submission]) -> list[Submission]:
    """A line is the work of the student whose row or file it is in, even if it was copied from another's paper."""
    numbers = {squeezed(paper.student.number): paper.student.number for paper in assignment.papers}
    sure = {fold(number) for number in numbers.values() if len(number) >= SURE_LENGTH}

    def owner(line: Submission) -> str:
        named = sure.intersection(re.findall(r"[0-9a-z]+", line.around))
        return named.pop() if len(named) == 1 else numbers.get(line.student, line.student)

    return [line._replace(student=owner(line)) for line in found]
