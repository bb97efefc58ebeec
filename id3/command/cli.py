"""The `id3-classroom` command: start the app, solve a table, predict, or check a program."""

import signal
from argparse import Namespace
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from id3 import limits
from id3.command.arguments import FORMATS, flag, parser, table_and_options
from id3.command.check import check
from id3.command.console import prepare_streams, say, show, tell
from id3.command.launch import serve
from id3.command.opening import OPENING
from id3.engine.grow import grow_table
from id3.engine.options import Options, read_for
from id3.engine.prediction.evaluate import Evaluation
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain.caveats import counts_taken, identifiers
from id3.explain.prediction import report, with_predictions
from id3.explain.words import Words, language_of
from id3.export.formats import OFFICE, SOLUTIONS, TABLES, TREES
from id3.lesson.lesson import Lesson
from id3.messages import system_language
from id3.reading.columns.target import class_note
from id3.reading.reader import Reading, case_kinds, check_training, read, read_cases
from id3.reading.source import Source, read_bytes
from id3.samples import samples, translated
from id3.saving.envelope import is_saved, kind_of
from id3.saving.lesson import load_lesson
from id3.saving.spreadsheet import csv_bytes, table_rows, xlsx_bytes
from id3.saving.tree import load
from id3.saving.whole import write_whole
from id3.table.kinds import KINDS
from id3.table.table import as_table
from id3.writing.to_text import plain_text

FOR_PROGRAMS = ("dict", "py", "json")  # These must keep the table's own wording.
OPTIONS = [field.name for field in fields(Options) if field.name != "choices"]  # Each has a flag.


def main(arguments: Sequence[str] | None = None) -> int:
    prepare_streams()
    asked = parser(Words(system_language())).parse_args(arguments)
    # --lang may translate an export. Without it, remarks and refusals are in the system's language.
    asked.words = words = Words(asked.lang or system_language())
    try:
        if asked.command == "check":
            return check(asked)
        {"solve": solve, "predict": predict, None: start}[asked.command](asked)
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


def start(asked: Namespace) -> None:
    if asked.open in samples():
        OPENING.use_sample(asked.open)
    elif asked.open is not None:
        open_file(asked.open, asked.words)
    serve(asked.port, asked.classroom, asked.base_path, not asked.no_browser, asked.words)


def open_file(name: str, words: Words) -> None:
    """Read it as a plain `solve` would. The name may be a misspelt sample's, so a refusal lists those."""
    plain = table_and_options(words).parse_args(["--", name], Namespace(words=words))
    try:
        lesson, step, remarks = lesson_of(read_bytes(name, limits.SAVED_BYTES), plain)
    except InputError as refusal:
        why, listing = refusal.text(words.language), ", ".join(samples())
        raise InputError("start.cannot_open", name=name[:200], why=why, samples=listing) from refusal
    OPENING.use_lesson(lesson, step)
    for remark in remarks:
        say(remark)


def lesson_of(content: bytes, asked: Namespace) -> tuple[Lesson, int, list[str]]:
    """The lesson that a file and the command's options make, its step, and the remarks on its columns."""
    kinds = {name: kind for kind in KINDS for name in getattr(asked, kind) or ()}
    if is_saved(content):
        lesson, step = load_lesson(content)
        table = read_for(as_table(lesson.table, asked.target, kinds), asked.criterion)
        lesson, remarks = replace(lesson, table=table), []
    else:
        told = {"target": asked.target, "sheet": asked.sheet, "header": asked.header, "kinds": kinds}
        reading = read_aloud(read, content, asked, **told)
        reading = replace(reading, table=read_for(reading.table, asked.criterion))
        check_training(reading)
        lesson, step, remarks = Lesson(reading.table), 0, about_columns(reading, asked.words)
    if asked.validation:
        if not all(0 < row <= len(lesson.table) for row in asked.validation):
            raise InputError("cli.no_such_row", rows=len(lesson.table))
        held_out = tuple(sorted({row - 1 for row in asked.validation}))
        lesson = replace(lesson, table=replace(lesson.table, held_out=held_out))
    given = {name: getattr(asked, name) for name in OPTIONS if getattr(asked, name) is not None}
    if "alpha" in given:
        given.setdefault("pruning", "loss")
    return replace(lesson, options=replace(lesson.options, **given)), step, remarks


def read_aloud(reader: Callable[..., Reading], source: Source, asked: Namespace, **told: Any) -> Reading:
    """Read the table or the cases with the options that hold for both, and say what was guessed."""
    language = asked.words.language
    reading = reader(
        source, language=language, encoding=asked.encoding, keep_skipped=asked.keep_skipped, **told
    )
    for note in reading.notes:
        say(note.text(language))
    return reading


def about_columns(reading: Reading, words: Words) -> list[str]:
    others = [words.quoted(name) for name in reading.class_candidates if name != reading.table.target]
    doubt = [words("cli.other_classes", names=words.listed(others))] if others else []
    guesses = [*counts_taken(reading.table, words), *identifiers(reading.table, words)]
    return [*guesses, class_note(reading.table).text(words.language), *doubt]


def format_of(path: Path) -> str:
    """By its ending, except for the names that the app gives to files that share one."""
    named = {"lesson.json": "lesson", "rules.txt": "rules", "dict.txt": "dict"}
    return named.get(path.name.lower(), path.suffix[1:].lower())


def language_for(tree: Tree, asked: Namespace) -> str:
    return asked.lang or ("zh" if system_language() == "zh" else language_of(tree))


def solve(asked: Namespace) -> None:
    name = asked.format or (format_of(asked.output) if asked.output else "txt")
    if name not in FORMATS:
        raise InputError("cli.unknown_format", path=asked.output, formats=", ".join(FORMATS))
    lesson, step, remarks = lesson_of(read_bytes(asked.file, limits.SAVED_BYTES), asked)
    write(export(replace(lesson, notation=asked.notation or lesson.notation), step, name, asked), name, asked)
    for remark in remarks:  # Last, where a long solution does not scroll them away.
        say(remark)


def export(lesson: Lesson, step: int, name: str, asked: Namespace) -> bytes:
    if name in TABLES:
        return TABLES[name].content(lesson, step)
    if asked.lang and name not in FOR_PROGRAMS:
        lesson = translated(lesson, asked.lang)
    run = grow_table(lesson.table, lesson.options)
    words = Words.of(lesson, language_for(run.tree, asked))
    return {**OFFICE, **SOLUTIONS, **TREES}[name].content(run, words, asked.length)


def predict(asked: Namespace) -> None:
    content = read_bytes(asked.file, limits.SAVED_BYTES)
    if is_saved(content) and kind_of(content)[0] == "tree":
        for name in (*OPTIONS, *KINDS, "target", "validation"):
            if getattr(asked, name) is not None:
                raise InputError("cli.already_grown", flag=flag(name))
        tree, remarks = load(content), list[str]()
    else:
        lesson, _, remarks = lesson_of(content, asked)
        tree = grow_table(lesson.table, lesson.options).tree
    words = Words(language_for(tree, asked))
    cases = read_aloud(read_cases, asked.cases, asked, kinds=case_kinds(tree))
    evaluation = Evaluation.of(tree, cases.table)
    rows = table_rows(with_predictions(evaluation, words))
    name = "xlsx" if asked.output and asked.output.suffix.lower() == ".xlsx" else "csv"
    write(xlsx_bytes({"Sheet1": rows}) if name == "xlsx" else csv_bytes(rows), name, asked)
    for remark in remarks:
        say(remark)
    tell(plain_text(report(evaluation, words), words))


def write(content: bytes, name: str, asked: Namespace) -> None:
    if asked.output is None:
        return show(content, name)
    for given in (asked.file, getattr(asked, "cases", asked.file)):
        with suppress(OSError):  # There is no such file yet.
            if asked.output.samefile(given):
                raise InputError("cli.overwrite", path=asked.output)
    return write_whole(asked.output, content)
