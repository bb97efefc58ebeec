"""The `id3-classroom` command: start the app, solve a table, or predict."""

import argparse
import signal
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from id3 import limits
from id3.command.console import prepare_streams, say, show, system_language, tell
from id3.command.launch import serve
from id3.engine.criteria import CRITERIA
from id3.engine.grow import grow_table
from id3.engine.options import PRUNINGS
from id3.engine.prediction.evaluate import Evaluation
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain.caveats import identifiers
from id3.explain.prediction import report, with_predictions
from id3.explain.words import Words, language_of
from id3.export.formats import SOLUTIONS, TABLES, TREES
from id3.export.to_text import plain_text
from id3.lesson.lesson import Lesson, Notation
from id3.messages import LANGUAGES
from id3.reading.columns.target import class_note
from id3.reading.reader import Reading, case_kinds, check_training, read, read_cases
from id3.reading.source import read_bytes
from id3.samples import translated
from id3.saving.envelope import is_saved, kind_of
from id3.saving.lesson import load_lesson
from id3.saving.spreadsheet import csv_bytes, table_rows, xlsx_bytes
from id3.saving.tree import load
from id3.saving.whole import write_whole
from id3.table.kinds import KINDS
from id3.table.table import as_table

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
    prepare_streams()
    asked = parser(Words(system_language())).parse_args(arguments)
    words = Words(user_language(asked))
    try:
        asked.action(asked)
    except InputError as refusal:
        say(refusal.text(words.language))
        return 1
    except MemoryError:
        say(words("cli.no_memory"))
        return 1
    except KeyboardInterrupt:
        say(words("cli.stopped"))
        return 128 + signal.SIGINT
    return 0


def user_language(asked: argparse.Namespace) -> str:
    return asked.lang or system_language()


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
    growing.add_argument("--encoding", metavar="NAME", help=words("cli.encoding"))
    growing.add_argument("--keep-skipped", action="store_true", help=words("cli.keep_skipped"))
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


def lesson_of(content: bytes, asked: argparse.Namespace) -> tuple[Lesson, int, list[str]]:
    """A lesson file or a table, with the command's options on top; its step; and what to say of its columns."""
    kinds = {name: kind for kind in KINDS for name in getattr(asked, kind)}
    if is_saved(content):
        lesson, step = load_lesson(content)
        lesson, remarks = replace(lesson, table=as_table(lesson.table, asked.target, kinds)), []
    else:
        reading = read(
            content, asked.target, sheet=asked.sheet, header=asked.header, kinds=kinds, **text_options(asked)
        )
        tell_guesses(reading, asked)
        check_training(reading)
        lesson, step, remarks = Lesson(reading.table), 0, about_columns(reading, Words(user_language(asked)))
    if asked.validation:
        if not all(0 < row <= len(lesson.table) for row in asked.validation):
            raise InputError("cli.no_such_row", rows=len(lesson.table))
        held_out = tuple(sorted({row - 1 for row in asked.validation}))
        lesson = replace(lesson, table=replace(lesson.table, held_out=held_out))
    given = {name: getattr(asked, name) for name in OPTIONS if getattr(asked, name) is not None}
    if "alpha" in given:
        given.setdefault("pruning", "loss")
    return replace(lesson, options=replace(lesson.options, **given)), step, remarks


def text_options(asked: argparse.Namespace) -> dict[str, Any]:
    """These hold for the table and for the cases."""
    return {"language": user_language(asked), "encoding": asked.encoding, "keep_skipped": asked.keep_skipped}


def tell_guesses(reading: Reading, asked: argparse.Namespace) -> None:
    for note in reading.notes:
        say(note.text(user_language(asked)))


def about_columns(reading: Reading, words: Words) -> list[str]:
    others = [words.quoted(name) for name in reading.class_candidates if name != reading.table.target]
    doubt = [words("cli.other_classes", names=words.listed(others))] if others else []
    return [*identifiers(reading.table, words), class_note(reading.table).text(words.language), *doubt]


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
    lesson, step, remarks = lesson_of(read_bytes(asked.file, limits.SAVED_BYTES), asked)
    write(export(replace(lesson, notation=asked.notation or lesson.notation), step, name, asked), name, asked)
    for remark in remarks:  # Last, where a long solution does not scroll them away.
        say(remark)


def export(lesson: Lesson, step: int, name: str, asked: argparse.Namespace) -> bytes:
    if name in TABLES:
        return TABLES[name].content(lesson, step)
    if asked.lang and name not in FOR_PROGRAMS:
        lesson = translated(lesson, asked.lang)
    run = grow_table(lesson.table, lesson.options)
    return {**SOLUTIONS, **TREES}[name].content(run, Words.of(lesson, language_for(run.tree, asked)))


def predict(asked: argparse.Namespace) -> None:
    content = read_bytes(asked.file, limits.SAVED_BYTES)
    if is_saved(content) and kind_of(content)[0] == "tree":
        for name in (*OPTIONS, *KINDS, "target", "validation"):
            if getattr(asked, name) not in (None, []):
                raise InputError("cli.already_grown", flag=flag(name))
        tree, remarks = load(content), list[str]()
    else:
        lesson, _, remarks = lesson_of(content, asked)
        tree = grow_table(lesson.table, lesson.options).tree
    words = Words(language_for(tree, asked))
    cases = read_cases(asked.cases, kinds=case_kinds(tree), **text_options(asked))
    tell_guesses(cases, asked)
    evaluation = Evaluation.of(tree, cases.table)
    rows = table_rows(with_predictions(evaluation, words))
    name = "xlsx" if asked.output and asked.output.suffix.lower() == ".xlsx" else "csv"
    write(xlsx_bytes({"Sheet1": rows}) if name == "xlsx" else csv_bytes(rows), name, asked)
    for remark in remarks:
        say(remark)
    tell(plain_text(report(evaluation, words), words))


def write(content: bytes, name: str, asked: argparse.Namespace) -> None:
    if asked.output is None:
        return show(content, name)
    for given in (asked.file, getattr(asked, "cases", asked.file)):
        with suppress(OSError):  # There is no such file yet.
            if asked.output.samefile(given):
                raise InputError("cli.overwrite", path=asked.output)
    return write_whole(asked.output, content)
