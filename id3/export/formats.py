"""Every file that can be made from a lesson. The Export page and the command line both offer this list."""

from collections.abc import Callable
from dataclasses import dataclass
from types import MappingProxyType

from id3.draw.tree import picture
from id3.engine.run import Run
from id3.explain.rules import dict_text, rules
from id3.explain.solution import solution
from id3.explain.words import Words
from id3.export.dot import dot
from id3.export.png import png
from id3.export.program import program
from id3.export.standalone import solution_page
from id3.lesson.lesson import Lesson
from id3.saving.lesson import lesson_bytes
from id3.saving.spreadsheet import csv_bytes, table_rows, xlsx_bytes
from id3.saving.tree import tree_bytes
from id3.writing.to_markdown import markdown
from id3.writing.to_text import plain_text


@dataclass(frozen=True)
class Export:
    file: str
    make: Callable[[Run, Words], str | bytes]

    def content(self, run: Run, words: Words) -> bytes:
        made = self.make(run, words)
        return made.encode() if isinstance(made, str) else made


@dataclass(frozen=True)
class LessonExport:
    """A file that needs no tree, so that even a half-typed table can be kept."""

    file: str
    content: Callable[[Lesson, int], bytes]


SOLUTIONS = MappingProxyType(
    {
        "html": Export("solution.html", solution_page),
        "md": Export("solution.md", lambda run, words: markdown(solution(run, words), words)),
        "txt": Export("solution.txt", lambda run, words: plain_text(solution(run, words), words)),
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
