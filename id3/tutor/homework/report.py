"""A class's marks as the teacher sees and exports them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from id3.draw.charts import Bar, Bars
from id3.draw.palette import ACCENT
from id3.explain.words import Words
from id3.messages.note import Note
from id3.saving.spreadsheet import Rows, xlsx_bytes
from id3.tutor.homework.assignment import Assignment, Paper
from id3.tutor.homework.handouts import headers
from id3.tutor.homework.mark_node import Mark, Scheme

Status = Literal["marked", "doubtful", "unreadable", "missing", "repeated", "other_paper"]


@dataclass(frozen=True)
class Result:
    paper: Paper
    status: Status
    marks: Sequence[Mark] = ()  # One for each item, or none if the student could not be marked.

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
        sheets: dict[str, Rows] = {
            "marks": self.rows(words),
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
