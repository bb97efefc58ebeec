"""Every file that can be made from a lesson. The Export page and the command line both offer this list."""

from collections.abc import Callable
from dataclasses import dataclass
from types import MappingProxyType

from id3.draw.tree import picture
from id3.engine.run import Run
from id3.errors import InputError
from id3.explain.blocks import Block
from id3.explain.rules import dict_text, rules
from id3.explain.solution import LENGTHS, Length, solution
from id3.explain.words import Words
from id3.export.dot import dot
from id3.export.png import png
from id3.export.program import program
from id3.export.slides.deck import slide_deck
from id3.export.standalone import solution_page
from id3.lesson.lesson import Lesson
from id3.saving.lesson import lesson_bytes
from id3.saving.spreadsheet import csv_bytes, table_rows, xlsx_bytes
from id3.saving.tree import tree_bytes
from id3.writing.office.to_word import word_document
from id3.writing.to_markdown import markdown
from id3.writing.to_text import plain_text


@dataclass(frozen=True)
class Export:
    file: str
    make: Callable[..., str | bytes]  # From a run and the words, and from a length if it has several.
    lengths: tuple[Length, ...] = ("full",)

    def content(self, run: Run, words: Words, length: Length = "full") -> bytes:
        if length not in self.lengths:
            raise InputError("export.one_length")
        made = self.make(run, words, length) if self.lengths[1:] else self.make(run, words)
        return made.encode() if isinstance(made, str) else made


def written_by(writer: Callable[[list[Block], Words], str | bytes], file: str) -> Export:
    return Export(file, lambda run, words, length: writer(solution(run, words, length), words), LENGTHS)


@dataclass(frozen=True)
class LessonExport:
    """A file that needs no tree, so that even a half-typed table can be kept."""

    file: str
    content: Callable[[Lesson, int], bytes]


SOLUTIONS = MappingProxyType(
    {
        "html": Export("solution.html", solution_page),
        "md": written_by(markdown, "solution.md"),
        "txt": written_by(plain_text, "solution.txt"),
    }
)
OFFICE = MappingProxyType(
    {
        "docx": written_by(word_document, "solution.docx"),
        "pptx": Export("slides.pptx", slide_deck, ("full", "short")),
    }
)
TREES = MappingProxyType(
    {
        "svg": Export("tree.svg", lambda run, words: picture(run.tree, words)),
        "png": Export("tree.png", lambda run, words: png(run.tree, words)),
        "dot": Export("tree.dot", lambda run, words: dot(run.tree, words)),
        "rules": Export("rules.txt", lambda run, words: "\n".join(rules(run.tree, words)) + "\n"),
        "dict": Export("dict.txt", lambda run, _: dict_text(run.tree) + "\n"),
        "py": Export("tree.py", lambda run, words: program(run.tree, words)),
        "json": Export("tree.json", lambda run, _: tree_bytes(run.tree)),
    }
)
TABLES = MappingProxyType(
    {
        "csv": LessonExport("table.csv", lambda lesson, _: csv_bytes(table_rows(lesson.table.columns))),
        "xlsx": LessonExport(
            "table.xlsx", lambda lesson, _: xlsx_bytes({"Sheet1": table_rows(lesson.table.columns)})
        ),
        "lesson": LessonExport("lesson.json", lesson_bytes),
    }
)
