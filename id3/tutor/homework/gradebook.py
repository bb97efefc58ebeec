"""A filled answer spreadsheet, marked. Whatever cannot be marked is listed, never scored as zero."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from id3.draw.charts import Bar, Bars
from id3.draw.palette import ACCENT
from id3.errors import InputError
from id3.explain.words import Words
from id3.messages.note import Note, listed
from id3.reading.recognising import read_rectangle
from id3.reading.rectangle import Rectangle
from id3.reading.source import Source
from id3.saving.spreadsheet import Rows, xlsx_bytes
from id3.table.column import fold
from id3.tutor.homework.assignment import Assignment, Paper
from id3.tutor.homework.handouts import headers
from id3.tutor.homework.marking import mark_paper
from id3.tutor.homework.marks import Mark, Scheme
from id3.tutor.homework.roster_columns import plain, says_number
from id3.tutor.typed import is_blank

ITEM_HEADER = re.compile(r"q([0-9]{1,3})(?![0-9])")
CODE = re.compile(r"p[0-9a-f]{5}")
Line = tuple[int, Sequence[str]]  # Its number in the file, and its cells.


@dataclass(frozen=True)
class Result:
    paper: Paper
    marks: Sequence[Mark] = ()  # One for each item, or none if the student could not be marked.
    status: str = "marked"

    @property
    def has_total(self) -> bool:
        return self.status in ("marked", "doubtful")

    def count(self, *outcomes: str) -> int:
        return sum(mark.outcome in outcomes for mark in self.marks)

    @property
    def score(self) -> int:
        return sum(mark.earned for mark in self.marks)

    @property
    def out_of(self) -> int:
        return len(self.marks) - self.count("not_asked")


@dataclass
class Gradebook:
    assignment: Assignment
    scheme: Scheme
    results: list[Result] = field(default_factory=list)
    problems: list[Note] = field(default_factory=list)

    def note(self, key: str, **details: object) -> None:
        self.problems.append(Note(f"homework.{key}", details))

    def rows(self, words: Words) -> list[list[str | float]]:
        """The marks, with a header. A score that is not final stays empty."""
        titles = ("number", "name", "score", "out_of", "first_error", "status")
        rows: list[list[str | float]] = [[words(f"homework.{title}") for title in titles]]
        for result in self.results:
            status = words(
                f"homework.status_{result.status}", score=result.score, count=result.count("unreadable")
            )
            score = result.score if result.has_total else ""
            rows.append(
                [*result.paper.student, score, result.out_of or "", self.first_error(result, words), status]
            )
        return rows

    def first_error(self, result: Result, words: Words) -> str:
        for title, mark in zip(headers(self.assignment, words), result.marks, strict=False):
            if mark.outcome in ("wrong", "close", "blank"):
                name = mistakes(mark, words) or words(f"homework.outcome_{mark.outcome}")
                return words("homework.error_at", item=title, name=name)
        return ""

    def rules(self, words: Words) -> list[str]:
        """How these marks were given, and what a wider tolerance could change."""
        close = sum(result.count("close") for result in self.results)
        return [
            words("homework.rule_tolerance", tolerance=f"{self.scheme.tolerance:g}"),
            words("homework.rule_follow_through" if self.scheme.follow_through else "homework.rule_key_only"),
            *([words("homework.close_cells", count=close)] if close else []),
        ]

    def commonest(self, words: Words) -> Bars | None:
        """How many students made each mistake. An answer that two mistakes explain equally counts for neither."""
        made = Counter(
            name
            for result in self.results
            for name in {
                mark.mistakes[0] if len(mark.mistakes) == 1 else "unexplained"
                for mark in result.marks
                if mark.outcome == "wrong"
            }
        )
        bars = [
            Bar(words(f"mistakes.{name}"), count, str(count), ACCENT) for name, count in made.most_common(10)
        ]
        return Bars(words("homework.commonest"), bars, max(made.values()), len(bars)) if bars else None

    def spreadsheet(self, words: Words) -> bytes:
        details = [
            [*result.paper.student, *(described(mark, words) for mark in result.marks)]
            for result in self.results
        ]
        header = [words("homework.number"), words("homework.name"), *headers(self.assignment, words)]
        problems = [
            [words("homework.sheet_problems")],
            *([note.text(words.language)] for note in self.problems),
        ]
        sheets: dict[str, Rows] = {
            "marks": self.rows(words),
            "details": [header, *details],
            "problems": problems,
            "rules": [[words("homework.sheet_rules")], *([rule] for rule in self.rules(words))],
        }
        return xlsx_bytes(
            {words(f"homework.sheet_{name}"): rows for name, rows in sheets.items()}, text_columns=2
        )


def mistakes(mark: Mark, words: Words) -> str:
    return words("homework.or").join(words(f"mistakes.{name}") for name in mark.mistakes)


def described(mark: Mark, words: Words) -> str:
    outcome = words(f"homework.outcome_{mark.outcome}")
    return words("homework.error_at", item=outcome, name=mistakes(mark, words)) if mark.mistakes else outcome


def mark_class(
    assignment: Assignment,
    source: Source,
    scheme: Scheme | None = None,
    progress: Callable[[float], object] | None = None,
) -> Gradebook:
    grid, book = read_rectangle(source), Gradebook(assignment, scheme or Scheme())
    book.problems += grid.notes
    header = [fold(cell) for cell in grid.rows[0]]
    columns = item_columns(header, len(assignment.items))
    number = number_column(assignment, grid, columns)
    lines = lines_by_student(book, list(zip(grid.lines[1:], grid.rows[1:], strict=True)), number)
    for paper in assignment.papers:
        book.results.append(mark_student(book, paper, lines[paper], columns, number))
        if progress:
            progress(len(book.results) / len(assignment.papers))
    return book


def item_columns(header: Sequence[str], items: int) -> list[int]:
    """Columns are found by their Q numbers, so they may be reordered or reworded."""
    numbers = [int(found[1]) if (found := ITEM_HEADER.match(cell)) else 0 for cell in header]
    if odd := [n for n in range(1, max(items, *numbers) + 1) if numbers.count(n) != (n <= items)]:
        raise InputError("homework.bad_columns", count=items, names=listed([f"Q{n}" for n in odd]))
    return [numbers.index(n) for n in range(1, items + 1)]


def number_column(assignment: Assignment, grid: Rectangle, answers: Sequence[int]) -> int:
    """Of the columns that hold the roster's numbers, the one that its header names, or else that holds most."""
    numbers = {fold(paper.student.number).lstrip("0") for paper in assignment.papers}

    def likelihood(place: int) -> tuple[int, ...]:
        found = len({fold(row[place]).lstrip("0") for row in grid.rows[1:]} & numbers)
        return found > 0, says_number(plain(grid.rows[0][place])), found

    return max(
        (place for place in range(len(grid.rows[0])) if place not in answers), key=likelihood, default=0
    )


def lines_by_student(book: Gradebook, lines: Sequence[Line], number: int) -> dict[Paper, list[Line]]:
    exact = {fold(paper.student.number): paper for paper in book.assignment.papers}
    # A spreadsheet saved as CSV and opened again has lost its leading zeros.
    unpadded = defaultdict(list)
    for key, paper in exact.items():
        unpadded[key.lstrip("0")].append(paper)
    found = defaultdict(list)
    for line, cells in lines:
        key = fold(cells[number])
        papers = [exact[key]] if key in exact else unpadded[key.lstrip("0")] if key else []
        if len(papers) == 1:
            found[papers[0]].append((line, cells))
        else:
            book.note("unknown", line=line, number=cells[number][:40])
    return found


def mark_student(
    book: Gradebook, paper: Paper, lines: Sequence[Line], columns: Sequence[int], number: int
) -> Result:
    who = " ".join(filter(None, paper.student))
    answered = [
        (line, cells) for line, cells in lines if not all(is_blank(cells[place]) for place in columns)
    ]
    versions = {tuple(cells[place] for place in columns) for _, cells in answered}
    if len(answered) > 1:
        book.note(
            "repeated" if len(versions) > 1 else "repeated_alike",
            student=who,
            lines=", ".join(str(line) for line, _ in answered[:6]),
        )
    if not answered:
        book.note("missing", student=who)
    if len(versions) != 1:
        return Result(paper, status="repeated" if versions else "missing")
    line, cells = answered[0]
    codes = {fold(cell) for place, cell in enumerate(cells) if place != number and CODE.fullmatch(fold(cell))}
    if codes and fold(paper.code) not in codes:
        book.note("other_paper", student=who, line=line, code=paper.code)
        return Result(paper, status="other_paper")
    answers = dict(zip(book.assignment.items, versions.pop(), strict=True))
    marks, doubts = mark_paper(paper, answers, book.scheme)
    for number, (item, mark) in enumerate(marks.items(), 1):
        if mark.outcome == "unreadable":
            book.note("unreadable", student=who, line=line, item=f"Q{number}", text=answers[item][:30])
    for doubt in doubts:
        book.note(doubt.why, student=who, line=line, node=doubt.node)
    unreadable = any(mark.outcome == "unreadable" for mark in marks.values())
    return Result(
        paper, list(marks.values()), "unreadable" if unreadable else "doubtful" if doubts else "marked"
    )
