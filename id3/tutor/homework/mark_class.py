"""Marking a filled answer spreadsheet. Whatever cannot be marked is listed, never scored as zero."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from id3.engine.effort import Progress
from id3.errors import InputError
from id3.messages.note import listed
from id3.reading.recognising import read_rectangle
from id3.reading.rectangle import Rectangle
from id3.reading.source import Source
from id3.table.column import fold
from id3.tutor.homework.assignment import Assignment, Paper
from id3.tutor.homework.mark_node import Scheme
from id3.tutor.homework.mark_paper import mark_paper
from id3.tutor.homework.report import Report, Result, Status
from id3.tutor.homework.roster_columns import plain, says_number
from id3.tutor.typed import is_blank

ITEM_HEADER = re.compile(r"q([0-9]{1,3})(?![0-9])")
CODE = re.compile(r"p[0-9a-f]{5}")


class Submission(NamedTuple):
    """One line of the spreadsheet."""

    number: int
    student: str
    codes: set[str]  # Its cells that look like a paper's code.
    answers: tuple[str, ...]


def mark_class(
    assignment: Assignment, source: Source, scheme: Scheme | None = None, progress: Progress | None = None
) -> Report:
    rectangle = read_rectangle(source)
    report = Report(assignment, scheme or Scheme(), list(rectangle.notes))
    lines = lines_by_paper(report, read_lines(assignment, rectangle))
    for paper in assignment.papers:
        report.results.append(mark_student(report, paper, lines[paper]))
        if progress:
            progress(len(report.results) / len(assignment.papers))
    return report


def read_lines(assignment: Assignment, rectangle: Rectangle) -> Iterator[Submission]:
    columns = item_columns(rectangle.rows[0], len(assignment.items))
    student = number_column(assignment, rectangle, columns)
    for number, cells in zip(rectangle.lines[1:], rectangle.rows[1:], strict=True):
        others = map(fold, cells[:student] + cells[student + 1 :])
        answers = tuple(cells[place] for place in columns)
        yield Submission(number, cells[student], set(filter(CODE.fullmatch, others)), answers)


def item_columns(header: Sequence[str], items: int) -> list[int]:
    """Columns are found by their Q numbers, so they may be reordered or reworded."""
    numbers = [int(found[1]) if (found := ITEM_HEADER.match(fold(cell))) else 0 for cell in header]
    # Each item must have one column, and a number past the last item none.
    seen = range(1, max(items, *numbers) + 1)
    if odd := [n for n in seen if numbers.count(n) != (1 if n <= items else 0)]:
        raise InputError("homework.bad_columns", count=items, names=listed([f"Q{n}" for n in odd]))
    return [numbers.index(n) for n in range(1, items + 1)]


def number_column(assignment: Assignment, rectangle: Rectangle, answers: Sequence[int]) -> int:
    """Of the columns that hold the roster's numbers, the one that its header names, or else that holds most."""
    numbers = {fold(paper.student.number).lstrip("0") for paper in assignment.papers}

    def likelihood(place: int) -> tuple[int, ...]:
        found = len({fold(row[place]).lstrip("0") for row in rectangle.rows[1:]} & numbers)
        return found > 0, says_number(plain(rectangle.rows[0][place])), found

    places = [place for place in range(len(rectangle.rows[0])) if place not in answers]
    return max(places, key=likelihood, default=0)


def lines_by_paper(report: Report, lines: Iterator[Submission]) -> dict[Paper, list[Submission]]:
    exact = {fold(paper.student.number): paper for paper in report.assignment.papers}
    # A spreadsheet saved as CSV and opened again has lost its leading zeros.
    unpadded = defaultdict(list)
    for number, paper in exact.items():
        unpadded[number.lstrip("0")].append(paper)
    found = defaultdict(list)
    for line in lines:
        number = fold(line.student)
        papers = [exact[number]] if number in exact else unpadded[number.lstrip("0")]
        if number and len(papers) == 1:
            found[papers[0]].append(line)
        else:
            report.note("unknown", line=line.number, number=line.student[:40])
    return found


def mark_student(report: Report, paper: Paper, lines: Sequence[Submission]) -> Result:
    note = partial(report.note, student=paper.student.label)
    answered = [line for line in lines if not all(map(is_blank, line.answers))]
    if not answered:
        note("missing")
        return Result(paper, "missing")
    line = answered[0]
    if len(answered) > 1:
        numbers = ", ".join(str(each.number) for each in answered[:6])
        if any(each.answers != line.answers for each in answered):
            note("repeated", lines=numbers)
            return Result(paper, "repeated")
        note("repeated_alike", lines=numbers)
    if line.codes and fold(paper.code) not in line.codes:
        note("other_paper", line=line.number, code=paper.code)
        return Result(paper, "other_paper")
    return mark_line(report, paper, line)


def mark_line(report: Report, paper: Paper, line: Submission) -> Result:
    note = partial(report.note, student=paper.student.label, line=line.number)
    answers = dict(zip(report.assignment.items, line.answers, strict=True))
    marks, doubts = mark_paper(paper, answers, report.scheme)
    status: Status = "doubtful" if doubts else "marked"
    for number, (item, mark) in enumerate(marks.items(), 1):
        if mark.outcome == "unreadable":
            note("unreadable", item=f"Q{number}", text=answers[item][:30])
            status = "unreadable"
    for doubt in doubts:
        note(doubt.why, node=doubt.node)
    return Result(paper, status, list(marks.values()))
