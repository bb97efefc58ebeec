"""The `id3-classroom` command: start the app, solve a table, or predict."""

import argparse
import io
import locale
import os
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import get_args

from id3.engine import limits
from id3.engine.criteria import CRITERIA
from id3.engine.evaluate import Evaluation
from id3.engine.grow import grow_table
from id3.engine.kinds import KINDS
from id3.engine.options import PRUNINGS
from id3.engine.table import as_table
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain.exports import SOLUTIONS, TABLES, TREES
from id3.explain.prediction import report, with_predictions
from id3.explain.to_text import plain_text
from id3.explain.words import Words, language_of
from id3.launch import serve
from id3.messages import LANGUAGES
from id3.reading.reader import check_training, read
from id3.reading.source import read_bytes
from id3.samples import translated
from id3.saving.envelope import is_saved, kind_of
from id3.saving.lesson import Lesson, Notation, load_lesson
from id3.saving.spreadsheet import csv_bytes, table_rows, xlsx_bytes
from id3.saving.tree import load

FORMATS = (*SOLUTIONS, *TREES, *TABLES)
FOR_PROGRAMS = ("dict", "py", "json")  # These must keep the table's own wording.
OPTIONS = (
    "criterion",
    "binary",
    "average_filter",
    "empty_branches",
    "max_depth",
    "min_rows",
    "min_gain",
    "pruning",
    "alpha",
    "prune_ties",
)


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Redirected, Windows would otherwise refuse Chinese.
    asked = parser(Words(system_language())).parse_args(arguments)
    try:
        asked.action(asked)
    except InputError as refusal:
        print(refusal.text(asked.lang or system_language()), file=sys.stderr)
        return 1
    except BrokenPipeError:  # As with `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def system_language() -> str:
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def parser(words: Words) -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="id3-classroom", description=words("cli.about"))
    top.add_argument("--classroom", action="store_true", help=words("cli.classroom"))
    top.add_argument("--base-path", default="", metavar="PATH", help=words("cli.base_path"))
    top.add_argument("--port", type=int, help=words("cli.port"))
    top.add_argument("--no-browser", action="store_true", help=words("cli.no_browser"))
    top.set_defaults(action=start, lang=None)
    commands = top.add_subparsers(metavar="COMMAND")

    growing = argparse.ArgumentParser(add_help=False)
    growing.add_argument("file", help=words("cli.file"))
    growing.add_argument("-o", "--output", type=Path, help=words("cli.output"))
    growing.add_argument("--lang", choices=LANGUAGES, help=words("cli.lang"))
    growing.add_argument("--target", help=words("cli.target"))
    growing.add_argument("--sheet", help=words("cli.sheet"))
    growing.add_argument("--header", action=argparse.BooleanOptionalAction, help=words("cli.header"))
    for kind in KINDS:
        growing.add_argument(
            f"--{kind}", action="append", default=[], metavar="COLUMN", help=words(f"cli.{kind}")
        )
    growing.add_argument("--criterion", choices=CRITERIA, help=words("cli.criterion"))
    growing.add_argument("--pruning", choices=PRUNINGS, help=words("cli.pruning"))
    growing.add_argument("--validation", type=int, nargs="+", metavar="ROW", help=words("cli.validation"))
    for name in ("binary", "average_filter", "empty_branches", "prune_ties"):
        growing.add_argument(flag(name), action=argparse.BooleanOptionalAction, help=words(f"cli.{name}"))
    for name, number in (("max_depth", int), ("min_rows", float), ("min_gain", float), ("alpha", float)):
        growing.add_argument(flag(name), type=number, metavar="N", help=words(f"cli.{name}"))

    solver = commands.add_parser(
        "solve", parents=[growing], help=words("cli.solve"), description=words("cli.solve")
    )
    solver.add_argument("--format", choices=FORMATS, help=words("cli.format"))
    solver.add_argument("--notation", choices=get_args(Notation), help=words("cli.notation"))
    solver.set_defaults(action=solve)
    predictor = commands.add_parser(
        "predict", parents=[growing], help=words("cli.predict"), description=words("cli.predict")
    )
    predictor.add_argument("cases", help=words("cli.cases"))
    predictor.set_defaults(action=predict)
    return top


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def start(asked: argparse.Namespace) -> None:
    serve(asked.port, asked.classroom, asked.base_path, not asked.no_browser, Words(system_language()))


def lesson_of(content: bytes, asked: argparse.Namespace) -> tuple[Lesson, int]:
    """A lesson file or a table, with the command's options on top."""
    kinds = {name: kind for kind in KINDS for name in getattr(asked, kind)}
    if is_saved(content):
        lesson, step = load_lesson(content)
        lesson = replace(lesson, table=as_table(lesson.table, asked.target, kinds))
    else:
        language = asked.lang or system_language()
        reading = read(
            content, asked.target, sheet=asked.sheet, header=asked.header, kinds=kinds, language=language
        )
        for note in reading.notes:
            print(note.text(language), file=sys.stderr)
        check_training(reading)
        lesson, step = Lesson(reading.table), 0
    if asked.validation:
        if not all(0 < row <= len(lesson.table) for row in asked.validation):
            raise InputError("cli.no_such_row", rows=len(lesson.table))
        held_out = tuple(sorted({row - 1 for row in asked.validation}))
        lesson = replace(lesson, table=replace(lesson.table, held_out=held_out))
    given = {name: getattr(asked, name) for name in OPTIONS if getattr(asked, name) is not None}
    if "alpha" in given:
        given.setdefault("pruning", "loss")
    return replace(lesson, options=replace(lesson.options, **given)), step


def format_of(path: Path) -> str:
    """By its ending, except for the names that the app gives to files that share one."""
    named = {"lesson.json": "lesson", "rules.txt": "rules", "dict.txt": "dict"}
    return named.get(path.name.lower(), path.suffix[1:].lower())


def language_for(tree: Tree, asked: argparse.Namespace) -> str:
    return asked.lang or ("zh" if system_language() == "zh" else language_of(tree))


def solve(asked: argparse.Namespace) -> None:
    name = asked.format or (format_of(asked.output) if asked.output else "txt")
    if name not in FORMATS:
        raise InputError("cli.unknown_format", path=asked.output, formats=", ".join(FORMATS))
    lesson, step = lesson_of(read_bytes(asked.file, limits.SAVED_BYTES), asked)
    lesson = replace(lesson, notation=asked.notation or lesson.notation)
    if name in TABLES:
        return write(TABLES[name].content(lesson, step), asked)
    if asked.lang and name not in FOR_PROGRAMS:
        lesson = translated(lesson, asked.lang)
    run = grow_table(lesson.table, lesson.options)
    words = Words.of(lesson, language_for(run.tree, asked))
    return write({**SOLUTIONS, **TREES}[name].content(run, words), asked)


def predict(asked: argparse.Namespace) -> None:
    content = read_bytes(asked.file, limits.SAVED_BYTES)
    if is_saved(content) and kind_of(content)[0] == "tree":
        for name in (*OPTIONS, *KINDS, "target", "validation"):
            if getattr(asked, name) not in (None, []):
                raise InputError("cli.already_grown", flag=flag(name))
        tree = load(content)
    else:
        lesson, _ = lesson_of(content, asked)
        tree = grow_table(lesson.table, lesson.options).tree
    words = Words(language_for(tree, asked))
    evaluation = Evaluation.of(tree, read(asked.cases, header=True).table)
    rows = table_rows(with_predictions(evaluation, words))
    excel = asked.output and asked.output.suffix.lower() == ".xlsx"
    write(xlsx_bytes({"Sheet1": rows}) if excel else csv_bytes(rows), asked)
    sys.stderr.write(plain_text(report(evaluation, words), words))


def write(content: bytes, asked: argparse.Namespace) -> None:
    path: Path | None = asked.output
    if path is None:
        sys.stdout.buffer.write(content)
        sys.stdout.flush()
        return
    try:
        if path.exists() and any(
            path.samefile(given) for given in (asked.file, getattr(asked, "cases", asked.file))
        ):
            raise InputError("cli.overwrite", path=path)
        path.write_bytes(content)
    except OSError as error:
        raise InputError("cli.cannot_write", path=path, reason=error.strerror) from error
