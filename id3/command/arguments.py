"""What can be typed after `id3-classroom`."""

from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import get_args

from id3.engine.criteria import CRITERIA
from id3.engine.options import PRUNINGS
from id3.explain.solution import LENGTHS
from id3.explain.words import Words
from id3.export.formats import OFFICE, SOLUTIONS, TABLES, TREES
from id3.lab.files import SECONDS
from id3.lesson.lesson import Notation
from id3.messages import LANGUAGES
from id3.table.kinds import KINDS

FORMATS = (*OFFICE, *SOLUTIONS, *TREES, *TABLES)


def parser(words: Words) -> ArgumentParser:
    top = ArgumentParser(prog="id3-classroom", description=words("cli.about"))
    top.add_argument("--classroom", action="store_true", help=words("cli.classroom"))
    top.add_argument("--open", metavar="TABLE", help=words("cli.open"))
    top.add_argument("--base-path", default="", metavar="PATH", help=words("cli.base_path"))
    top.add_argument("--port", type=int, help=words("cli.port"))
    top.add_argument("--no-browser", action="store_true", help=words("cli.no_browser"))
    top.set_defaults(lang=None)
    commands = top.add_subparsers(dest="command", metavar="COMMAND")

    growing = table_and_options(words)
    solver, predictor = (
        commands.add_parser(name, parents=[growing], help=about, description=about)
        for name, about in (("solve", words("cli.solve")), ("predict", words("cli.predict")))
    )
    solver.add_argument("--format", choices=FORMATS, help=words("cli.format"))
    solver.add_argument("--length", choices=LENGTHS, default="full", help=words("cli.length"))
    solver.add_argument("--notation", choices=get_args(Notation), help=words("cli.notation"))
    predictor.add_argument("cases", help=words("cli.cases"))
    checker = commands.add_parser("check", help=words("cli.check"), description=words("cli.about_check"))
    checker.add_argument("file", type=Path, help=words("cli.program"))
    checker.add_argument("--function", metavar="NAME", help=words("cli.function"))
    checker.add_argument(
        "--seconds", type=float, default=SECONDS, metavar="N", help=words("cli.seconds", count=SECONDS)
    )
    checker.add_argument("-o", "--output", type=Path, help=words("cli.check_output"))
    checker.add_argument("--lang", choices=LANGUAGES, help=words("cli.lang"))
    return top


def table_and_options(words: Words) -> ArgumentParser:
    """The arguments that `solve` and `predict` share."""
    growing = ArgumentParser(add_help=False)
    growing.add_argument("file", help=words("cli.file"))
    growing.add_argument("-o", "--output", type=Path, help=words("cli.output"))
    growing.add_argument("--lang", choices=LANGUAGES, help=words("cli.lang"))
    growing.add_argument("--target", help=words("cli.target"))
    growing.add_argument("--sheet", help=words("cli.sheet"))
    growing.add_argument("--header", action=BooleanOptionalAction, help=words("cli.header"))
    growing.add_argument("--encoding", metavar="NAME", help=words("cli.encoding"))
    growing.add_argument("--keep-skipped", action="store_true", help=words("cli.keep_skipped"))
    for kind in KINDS:
        growing.add_argument(flag(kind), action="append", metavar="COLUMN", help=words(f"cli.{kind}"))
    growing.add_argument("--criterion", choices=CRITERIA, help=words("cli.criterion"))
    growing.add_argument("--pruning", choices=PRUNINGS, help=words("cli.pruning"))
    growing.add_argument("--validation", type=int, nargs="+", metavar="ROW", help=words("cli.validation"))
    for name in ("binary", "average_filter", "empty_branches", "prune_ties"):
        growing.add_argument(flag(name), action=BooleanOptionalAction, help=words(f"cli.{name}"))
    for name, number in (("max_depth", int), ("min_rows", float), ("min_gain", float), ("alpha", float)):
        growing.add_argument(flag(name), type=number, metavar="N", help=words(f"cli.{name}"))
    return growing


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")
