"""`id3-classroom check`: one student's program, or a folder of them."""

from argparse import Namespace
from pathlib import Path

from id3.command.console import say, show
from id3.draw.to_html import html
from id3.errors import InputError, bad_option
from id3.lab.files import check_file, check_folder, results_sheet
from id3.lab.showing import program_html
from id3.saving.whole import write_whole
from id3.writing.to_page import page
from id3.writing.to_text import plain_text


def check(asked: Namespace) -> int:
    """The exit status: 1 if one file's program is wrong."""
    if not asked.seconds > 0:
        raise bad_option("--seconds", asked.seconds, "> 0")
    return (a_folder if asked.file.is_dir() else a_file)(asked)


def require_ending(output: Path, ending: str) -> None:
    """So that no program is ever written over."""
    if output.suffix.lower() != ending:
        raise InputError("lab.output_ending", ending=ending)


def a_file(asked: Namespace) -> int:
    words = asked.words
    if asked.output:
        require_ending(asked.output, ".html")
    try:
        result = check_file(asked.file, words, asked.function, asked.seconds)
    except InputError as refusal:
        raise InputError("lab.no_verdict", why=refusal.text(words.language)) from refusal
    show(f"{plain_text(result.about_helpers(), words)}\n{result.program}\n".encode(errors="replace"), "txt")
    if asked.output:
        body = f'<div class="paper">{html(result.about_helpers(), words)}{program_html(result.program)}</div>'
        write_whole(asked.output, page(asked.file.name, body, words).encode(errors="replace"))
    return 0 if result.program.ok else 1


def a_folder(asked: Namespace) -> int:
    words, lines = asked.words, []
    output = asked.output or Path(f"{asked.file.resolve().name}-check.xlsx")
    require_ending(output, ".xlsx")
    for line in check_folder(asked.file, words, asked.function, asked.seconds):
        lines.append(line)
        say(f"{line[0]}\t{line[1]}")
    write_whole(output, results_sheet(lines, words))
    say(words("lab.written", count=len(lines), path=output))
    return 0
