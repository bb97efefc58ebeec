"""An assignment: each student's own table, and the questions that they all answer."""

import io
import secrets
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Literal, NamedTuple

import msgspec

from id3 import limits
from id3.engine.effort import Progress
from id3.engine.grow import grow_table
from id3.engine.options import Options
from id3.engine.run import Run
from id3.engine.tree import Node
from id3.errors import InputError
from id3.reading.source import Source
from id3.saving.envelope import PREFIX, Envelope, require, saved_bytes, unwrap
from id3.saving.lesson import StoredTable
from id3.table.table import Table
from id3.tutor.generator import DIFFICULTIES, fresh_runs
from id3.tutor.homework.roster import MOST_STUDENTS, Student

VERSION = 1
MOST_CELLS = 500  # In one student's table.


class Item(NamedTuple):
    """One cell of a student's line in the answer sheet."""

    node: int  # From 1, down the chain of nodes that split.
    asks: Literal["branch", "entropy", "gain", "feature"]
    feature: str = ""


@dataclass(frozen=True, eq=False)
class Paper:
    student: Student
    run: Run

    @property
    def table(self) -> Table:
        return self.run.table

    @property
    def chain(self) -> list[Node]:
        """The nodes that split: one at each depth."""
        return [node for node in self.run.tree.nodes() if not node.is_leaf]

    @cached_property
    def code(self) -> str:
        """Printed on the sheet and in the spreadsheet, so that answers cannot be marked against another table."""
        cells = "\n".join("\t".join(column.cells()) for column in self.table.columns)
        return f"P{zlib.crc32(cells.encode()) % 16**5:05X}"


@dataclass(frozen=True, eq=False)
class Assignment:
    title: str
    language: str
    depth: int
    papers: tuple[Paper, ...]

    @cached_property
    def items(self) -> tuple[Item, ...]:
        """Numbered Q1, Q2, … in this order, which is part of the file format."""
        items: list[Item] = []
        for node in range(1, self.depth + 1):
            items += ([Item(node, "branch")] if node > 1 else []) + [Item(node, "entropy")]
            items += [Item(node, "gain", column.name) for column in self.papers[0].table.features]
            items.append(Item(node, "feature"))
        return tuple(items)


def make_assignment(
    students: Sequence[Student],
    theme: str,
    difficulty: str,
    language: str,
    title: str = "",
    seed: int | None = None,
    progress: Progress | None = None,
    keep: Sequence[Paper] = (),
) -> Assignment:
    """A student who has one of the papers in `keep` keeps its table."""
    numbers = {student.number for student in students}
    kept = {paper.student.number: paper.run for paper in keep if paper.student.number in numbers}
    seed = secrets.randbits(64) if seed is None else seed
    runs = fresh_runs(theme, difficulty, language, seed, list(kept.values()))
    papers = []
    for student in students:
        papers.append(Paper(student, kept.get(student.number) or next(runs)))
        if progress and len(papers) % 10 == 0:
            progress(len(papers) / len(students))
    return Assignment(title, language, DIFFICULTIES[difficulty].depth, tuple(papers))


class StoredPaper(msgspec.Struct, frozen=True):
    number: str
    name: str
    table: StoredTable


class StoredAssignment(Envelope, frozen=True):
    title: str
    language: Literal["zh", "en"]
    depth: Annotated[int, msgspec.Meta(ge=1, le=10)]
    papers: Annotated[list[StoredPaper], msgspec.Meta(min_length=1, max_length=MOST_STUDENTS)]


def assignment_bytes(assignment: Assignment) -> bytes:
    """The tables themselves are stored, so marking never depends on the generator."""
    papers = [StoredPaper(*paper.student, StoredTable.of(paper.table)) for paper in assignment.papers]
    language: Literal["zh", "en"] = "zh" if assignment.language == "zh" else "en"
    return msgspec.json.encode(
        StoredAssignment(PREFIX + "assignment", VERSION, assignment.title, language, assignment.depth, papers)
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
    papers = tuple(
        Paper(Student(each.number, each.name), grow_table(each.table.table(), Options()))
        for each in stored.papers
    )
    require(len({paper.student.number for paper in papers}) == len(papers), "number")
    for paper in papers:
        kinds = paper.table.kinds
        require(kinds == papers[0].table.kinds and set(kinds.values()) == {"category"}, "table")
        require(len(paper.run.tree.scored) == paper.run.tree.depth == stored.depth, "depth")
    return Assignment(stored.title, stored.language, stored.depth, papers)
