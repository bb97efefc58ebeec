"""The `id3-classroom` command: start the app, or print a worked solution."""

import argparse
import io
import locale
import os
import runpy
import sys
from collections.abc import Sequence

from id3.engine.grow import grow_table
from id3.engine.options import Options
from id3.errors import InputError
from id3.explain.solution import solution
from id3.explain.to_text import plain_text
from id3.explain.words import Words, language_of
from id3.messages import LANGUAGES
from id3.reading.reader import read
from id3.samples import APP_FOLDER


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Redirected, Windows would otherwise refuse Chinese.
    asked = parser(Words(system_language())).parse_args(arguments)
    try:
        asked.action(asked)
    except InputError as refusal:
        print(refusal.text(getattr(asked, "lang", None) or system_language()), file=sys.stderr)
        return 1
    except BrokenPipeError:  # As with `| head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0


def system_language() -> str:
    name = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def parser(words: Words) -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="id3-classroom", description=words("cli.about"))
    top.add_argument("--port", type=int, help=words("cli.port"))
    top.add_argument("--no-browser", action="store_true", help=words("cli.no_browser"))
    top.set_defaults(action=serve)
    commands = top.add_subparsers(metavar="COMMAND")

    solver = commands.add_parser("solve", help=words("cli.solve"), description=words("cli.solve"))
    solver.add_argument("file", help=words("cli.file"))
    solver.add_argument("--target", help=words("cli.target"))
    solver.add_argument("--lang", choices=LANGUAGES, help=words("cli.lang"))
    solver.set_defaults(action=solve)
    return top


def serve(asked: argparse.Namespace) -> None:
    flags = [f"--server.port={asked.port}"] * bool(asked.port) + ["--server.headless=true"] * asked.no_browser
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def solve(asked: argparse.Namespace) -> None:
    run = grow_table(read(asked.file, asked.target).table, Options())
    words = Words(asked.lang or ("zh" if system_language() == "zh" else language_of(run.tree)))
    sys.stdout.write(plain_text(solution(run, words), words))
