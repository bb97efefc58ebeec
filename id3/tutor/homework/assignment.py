"""An assignment: each student's own table, and the questions that they all answer."""

import io
import secrets
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Annotated, Literal

import msgspec

from id3 import limits
from id3.engine.effort import Progress
from id3.engine.run import Run
from id3.errors import InputError
from id3.explain.words import Words
from id3.lesson.lesson import Notation
from id3.reading.source import Source
from id3.saving.envelope import PREFIX, Envelope, require, saved_bytes, unwrap
from id3.saving.lesson import StoredTable
from id3.table.table import Table
from id3.tutor.homework.roster import MOST_STUDENTS, Student
from id3.tutor.setting.brief import Brief
from id3.tutor.setting.task import Item, Task, Topic

# Version 2 adds the topic, the notation and the roster's other columns.
VERSION = 2
MOST_CELLS = 500  # In one student's table.


@dataclass(frozen=True, eq=False)
class Paper:
    student: Student
    run: Run
    others: tuple[str, ...] = ()  # The student's cells in the roster's other columns.

    @property
    def table(self) -> Table:
        return self.run.table

    @cached_property
    def code(self) -> str:
        """Printed on the sheet and in the spreadsheet, so that answers cannot be marked against another table."""
        cells = "\n".join("\t".join(column.cells()) for column in self.table.columns)
        return f"P{zlib.crc32(cells.encode()) % 16**5:05X}"


@dataclass(frozen=True, eq=False)
class Assignment:
    title: str
    language: str
    task: Task
    papers: tuple[Paper, ...]
    notation: Notation = "plain"
    others: tuple[str, ...] = ()  # The titles of the roster's other columns, such as 班级.

    @cached_property
    def items(self) -> tuple[Item, ...]:
        return self.task.items(self.papers[0].table)

    @property
    def words(self) -> Words:
        """As the students read it."""
        return Words(self.language, self.notation)

    @property
    def name(self) -> str:
        return self.title or self.words("homework.default_title")

    def with_others(self, titles: Sequence[str], rows: Sequence[Sequence[str]]) -> "Assignment":
        papers = (replace(each, others=tuple(row)) for each, row in zip(self.papers, rows, strict=True))
        return replace(self, papers=tuple(papers), others=tuple(titles))


def make_assignment(
    students: Sequence[Student],
    brief: Brief,
    title: str = "",
    seed: int | None = None,
    progress: Progress | None = None,
    earlier: Assignment | None = None,
) -> Assignment:
    """A student who has a paper in the `earlier` assignment keeps its table."""
    had = {paper.student.number: paper for paper in earlier.papers} if earlier else {}
    task, codes, papers = (
        earlier.task if earlier else brief.task,
        {each.code for each in had.values()},
        list[Paper](),
    )

    def report() -> None:
        if progress:
            progress(len(papers) / len(students))

    seed = secrets.randbits(64) if seed is None else seed
    runs = brief.runs(seed, task, [each.run for each in had.values()], report)
    for student in students:
        if student.number in had:
            papers.append(Paper(student, had[student.number].run))
        else:
            papers.append(next(each for each in map(partial(Paper, student), runs) if each.code not in codes))
            codes.add(papers[-1].code)
        if len(papers) % 10 == 0:
            report()
    return Assignment(title, brief.language, task, tuple(papers), brief.notation)


class StoredPaper(msgspec.Struct, frozen=True, omit_defaults=True):
    number: str
    name: str
    table: StoredTable
    others: tuple[str, ...] = ()


class StoredAssignment(Envelope, frozen=True):
    title: str
    language: Literal["zh", "en"]
    depth: Annotated[int, msgspec.Meta(ge=1, le=10)]
    papers: Annotated[list[StoredPaper], msgspec.Meta(min_length=1, max_length=MOST_STUDENTS)]
    topic: Topic = "gain"
    notation: Notation = "plain"
    others: tuple[str, ...] = ()


def assignment_bytes(assignment: Assignment) -> bytes:
    """The tables themselves are stored, so marking never depends on the generator."""
    papers = [
        StoredPaper(*each.student, StoredTable.of(each.table), each.others) for each in assignment.papers
    ]
    language: Literal["zh", "en"] = "zh" if assignment.language == "zh" else "en"
    task, later = assignment.task, (assignment.notation, assignment.others)
    return msgspec.json.encode(
        StoredAssignment(
            PREFIX + "assignment", VERSION, assignment.title, language, task.depth, papers, task.topic, *later
        )
    )


def out_of_zip(content: bytes) -> bytes:
    """The assignment file, if this is the whole download."""
    if not content.startswith(b"PK"):
        return content
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            name = next(name for name in archive.namelist() if name.endswith(".json"))
            with archive.open(name) as file:
                return file.read(limits.SAVED_BYTES + 1)
    except Exception as error:  # zipfile raises a dozen kinds on a damaged archive.
        raise InputError("homework.no_assignment") from error


def load_assignment(source: Source) -> Assignment:
    stored = unwrap(out_of_zip(saved_bytes(source)), "assignment", VERSION, StoredAssignment)
    for each in stored.papers:
        require(sum(len(column.cells) for column in each.table.columns) <= MOST_CELLS, "table")
    task = Task(stored.topic, stored.depth)
    papers = tuple(
        Paper(Student(each.number, each.name), task.grow(each.table.table()), each.others)
        for each in stored.papers
    )
    require(len({paper.student.number for paper in papers}) == len(papers), "number")
    allowed = {"category", "number"} if task.topic == "cut" else {"category"}
    require(task.topic != "cut" or task.depth == 1, "depth")
    for paper in papers:
        kinds = paper.table.kinds
        require(kinds == papers[0].table.kinds and set(kinds.values()) <= allowed, "table")
        require(not paper.table.is_regression and len(paper.others) == len(stored.others), "table")
        require(len(task.nodes(paper.run)) == task.depth, "depth")
    return Assignment(stored.title, stored.language, task, papers, stored.notation, stored.others)
