"""Checking students' files. Each runs in a child process with a time limit, which is no sandbox."""

import os
import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import msgspec

from id3.errors import InputError
from id3.explain.blocks import Block, Paragraph
from id3.explain.words import Words
from id3.lab.checking import HelperCheck, ProgramCheck, sample_cases
from id3.lab.testing.loading import Examined
from id3.reading.child import in_child
from id3.reading.source import read_bytes
from id3.reading.text.encoding import roughly_decoded
from id3.saving.spreadsheet import xlsx_bytes

SECONDS = 30
MOST_BYTES = 20 * 2**20  # A notebook carries its pictures.
ENDINGS = (".py", ".ipynb")
MAGIC = re.compile(r"^\s*[%!].*", re.MULTILINE)


class Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str]


class Notebook(msgspec.Struct):
    cells: list[Cell]


@dataclass(frozen=True)
class FileCheck:
    function: str
    program: ProgramCheck
    helpers: list[HelperCheck]

    @property
    def wrong_helper(self) -> HelperCheck | None:
        """The first, since the later ones build on it."""
        return next((each for each in self.helpers if each.helper.outcome == "wrong"), None)

    def about_helpers(self) -> list[Block]:
        """Beside a right tree, a helper that differs may only mean something else by its name."""
        words, wrong = self.program.words, self.wrong_helper
        right = [each.helper.name for each in self.helpers if each.ok]
        blocks: list[Block] = [Paragraph(words("lab.checked", name=self.function), "note")]
        if right:
            blocks.append(Paragraph(words("lab.helpers_right", names=words.listed(right)), "note"))
        if wrong and self.program.ok:
            blocks.append(Paragraph(words("lab.helper_differs"), "note"))
        return blocks + (wrong.explained() if wrong else [])


def source_of(path: Path) -> str:
    content = read_bytes(path, MOST_BYTES)
    text = roughly_decoded(content) if content else ""
    if path.suffix != ".ipynb":
        return text
    try:
        cells = msgspec.json.decode(text, type=Notebook).cells
    except msgspec.MsgspecError as error:
        raise InputError("lab.bad_notebook") from error
    return "\n".join(MAGIC.sub("", "".join(each.source)) for each in cells if each.cell_type == "code")


def check_file(path: Path, words: Words, function: str | None = None, seconds: float = SECONDS) -> FileCheck:
    deadline = time.monotonic() + seconds

    def waiting() -> None:
        if time.monotonic() > deadline:
            raise InputError("lab.too_slow", seconds=f"{seconds:g}")

    options = {"path": str(path.resolve()), "function": function, "samples": sample_cases()}
    try:
        answer = in_child("id3.lab.testing.loading:examine_file", source_of(path).encode(), options, waiting)
        name, finding, helpers = msgspec.json.decode(answer, type=Examined)
    except (InputError, msgspec.MsgspecError) as error:
        if isinstance(error, InputError) and error.key not in (
            "reading.broke_off",
            "reading.sheet_too_large",
        ):
            raise
        raise InputError("lab.ended") from error
    return FileCheck(name, ProgramCheck(finding, words), [HelperCheck(each, words) for each in helpers])


def students_in(folder: Path) -> Iterator[tuple[str, list[Path]]]:
    """Each has a file in the folder, or a folder of their own."""
    for entry in sorted(folder.iterdir()):
        inside = sorted(entry.rglob("*")) if entry.is_dir() else [entry]
        files = [
            each for each in inside if each.suffix in ENDINGS and not is_hidden(each.relative_to(folder))
        ]
        if (files or entry.is_dir()) and not is_hidden(Path(entry.name)):
            yield entry.name if entry.is_dir() else entry.stem, files


def is_hidden(path: Path) -> bool:
    return any(part.startswith((".", "__")) or part in ("venv", "site-packages") for part in path.parts)


def check_student(
    files: list[Path], words: Words, function: str | None, seconds: float
) -> FileCheck | InputError:
    """The first file that has the function. Failing that, the refusal that says most."""
    refusals = []
    for path in files:
        try:
            return check_file(path, words, function, seconds)
        except InputError as refusal:
            refusals.append(refusal)
    return min(refusals, key=lambda each: each.key == "lab.no_function", default=InputError("lab.no_files"))


def check_folder(folder: Path, words: Words, function: str | None, seconds: float) -> Iterator[list[str]]:
    """A line for each student, as each is done."""
    if not (students := list(students_in(folder))):
        raise InputError("lab.no_files")
    pool = ThreadPoolExecutor(os.cpu_count())
    try:
        checks = pool.map(
            partial(check_student, words=words, function=function, seconds=seconds),
            (files for _, files in students),
        )
        for (name, _), check in zip(students, checks, strict=True):
            yield [name, *line_for(check, words)]
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def line_for(check: FileCheck | InputError, words: Words) -> list[str]:
    if isinstance(check, InputError):
        return [words("lab.result_unchecked"), check.text(words.language), "", "", ""]
    program, helper, trial = check.program, check.wrong_helper, check.program.finding.trial
    said = [each.text for each in program.opening()[1:] if isinstance(each, Paragraph)]
    return [
        words("lab.result_right" if program.ok else "lab.result_wrong"),
        " ".join(said if program.ok else [program.verdict, *said]),
        helper.helper.name if helper else "",
        f"{trial.case.rows}, {trial.case.names}" if trial else "",
        program.link or "",
    ]


def results_sheet(lines: list[list[str]], words: Words) -> bytes:
    header = [
        words(f"lab.column_{name}") for name in ("student", "result", "cause", "helper", "table", "link")
    ]
    return xlsx_bytes({words("lab.column_result"): [header, *lines]}, text_columns=1)
