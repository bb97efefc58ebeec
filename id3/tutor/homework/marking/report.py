"""A class's marks as the teacher sees and exports them."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from id3.draw.charts import Bar, Bars
from id3.draw.palette import ACCENT
from id3.explain.words import Words
from id3.messages.note import Note
from id3.saving.spreadsheet import Rows, xlsx_bytes
from id3.tutor import diagnosis
from id3.tutor.homework.assignment import Assignment, Paper
from id3.tutor.homework.handouts import headers
from id3.tutor.homework.marking.mark_node import Mark, Scheme

Status = Literal["marked", "doubtful", "unreadable", "missing", "repeated", "other_paper", "damaged"]


class Query(NamedTuple):
    """Something that a student wrote, which only the teacher can say how to read."""

    paper: Paper
    item: int | None  # Its Q number, or None for a whole line.
    text: str

    @property
    def key(self) -> str:
        """The teacher's reading holds for the same text in a later upload too."""
        return f"{self.paper.code} {self.item} {self.text}"


@dataclass(frozen=True)
class Result:
    paper: Paper
    status: Status
    marks: Sequence[Mark] = ()  # One for each item, or none if the student could not be marked.
    answers: Sequence[str] = ()

    @property
    def has_total(self) -> bool:
        return self.status in ("marked", "doubtful")

    def count(self, outcome: str) -> int:
        return sum(mark.outcome == outcome for mark in self.marks)

    @property
    def score(self) -> int:
        return sum(mark.earned for mark in self.marks)

    @property
    def out_of(self) -> int:
        return len(self.marks) - self.count("not_asked")


@dataclass
class Report:
    assignment: Assignment
    scheme: Scheme
    problems: list[Note]
    results: list[Result] = field(default_factory=list)
    queries: list[Query] = field(default_factory=list)
    readings: list[tuple[Query, str]] = field(default_factory=list)  # Those that the teacher has settled.

    def note(self, key: str, **details: object) -> None:
        self.problems.append(Note(f"homework.{key}", details))

    def rows(self, words: Words) -> list[list[str | float]]:
        """The marks, with a header. A score that is not final stays empty."""
        titles = ("number", "name", "score", "out_of", "first_error", "status")
        rows: list[list[str | float]] = [[words(f"homework.{title}") for title in titles]]
        for result in self.results:
            unread = result.count("unreadable")
            status = words(f"homework.status_{result.status}", score=result.score, count=unread)
            score, error = result.score if result.has_total else "", self.first_error(result, words)
            rows.append([*result.paper.student, score, result.out_of or "", error, status])
        return rows

    def sheet_rows(self, words: Words) -> list[list[str | float]]:
        """The marks with a comment for each student, and the roster's other columns."""
        extras = [[words("homework.comment"), *self.assignment.others]]
        extras += [[self.comment(result, words), *result.paper.others] for result in self.results]
        return [[*row, *extra] for row, extra in zip(self.rows(words), extras, strict=True)]

    def comment(self, result: Result, words: Words) -> str:
        """To be pasted back to the student: each kind of error once, with where it was made and how to put it right."""
        if not result.has_total:
            return ""
        places = defaultdict(list)
        for number, mark in enumerate(result.marks, 1):
            if mark.outcome in ("wrong", "close", "blank", "repeated"):
                places[advice(mark, words)].append(f"Q{number}")
        said = (
            words("homework.error_at", item=words.listed(items), name=text) for text, items in places.items()
        )
        return " ".join(said) or words("homework.all_right")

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
        made: Counter[str] = Counter()
        for result in self.results:
            wrong = [mark.mistakes for mark in result.marks if mark.outcome == "wrong"]
            made.update({names[0] if len(names) == 1 else "unexplained" for names in wrong})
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
        problems = [words("homework.sheet_problems"), *(note.text(words.language) for note in self.problems)]
        problems += [reading_text(query, text, words) for query, text in self.readings]
        sheets: dict[str, Rows] = {
            "marks": self.sheet_rows(words),
            "details": [header, *details],
            "problems": [[line] for line in problems],
            "rules": [[line] for line in (words("homework.sheet_rules"), *self.rules(words))],
        }
        titled = {words(f"homework.sheet_{name}"): rows for name, rows in sheets.items()}
        return xlsx_bytes(titled, text_columns=2)


def mistakes(mark: Mark, words: Words) -> str:
    return words("homework.or").join(words(f"mistakes.{name}") for name in mark.mistakes)


def described(mark: Mark, words: Words) -> str:
    outcome = words(f"homework.outcome_{mark.outcome}")
    return words("homework.error_at", item=outcome, name=mistakes(mark, words)) if mark.mistakes else outcome


def advice(mark: Mark, words: Words) -> str:
    if len(mark.mistakes) == 1:
        return words("quiz.mistake", **diagnosis.described(mark.mistakes[0], words))
    return words("homework.sentence", text=mistakes(mark, words) or words(f"homework.outcome_{mark.outcome}"))


def reading_text(query: Query, reading: str, words: Words) -> str:
    item = f"Q{query.item}" if query.item else ""
    return words(
        "homework.read_as",
        student=query.paper.student.label,
        item=item,
        text=query.text[:200],
        reading=reading,
    )
