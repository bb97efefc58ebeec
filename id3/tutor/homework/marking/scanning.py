"""Finding the students' lines anywhere in a platform's export, or in a zip of their own files."""

import html
import io
import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from id3 import limits
from id3.errors import InputError
from id3.messages.note import Note
from id3.reading.rectangle import Rectangle
from id3.reading.source import ZIP
from id3.reading.text.decoding import MARKUP
from id3.reading.text.encoding import roughly_decoded
from id3.reading.workbook.archive import DAMAGE
from id3.table.column import fold
from id3.tutor.homework.line import START, read_line
from id3.tutor.homework.marking.submission import Submission, in_row

MOST_FILES, MOST_LINES = 5_000, 20_000
MOST_NESTED = 3  # A platform zips the zip that a student made of a Word file, which is a zip too.
AROUND = 600  # So many characters of a row, on each side of a line, say whose it is and when it came.
TEXTS = (".txt", ".md", ".csv", ".html", ".htm", ".doc", ".json", ".text", ".log")
QUOTED_CELL = re.compile(
    r'(?<=[,\t])"(?:[^"]|""){0,5000}+"(?=[,\t\n]|\Z)'
)  # In a CSV, it may hold line breaks.
WORD_BODY = "word/document.xml"


def lines_in(text: str, where: Callable[[int], Note], about: str = "") -> Iterator[Submission]:
    """`where` is told the row's number. The sheet's own template, which an export may quote, is no answer."""
    text, row, counted = fold(text), 1, 0
    starts = [found.start() for found in START.finditer(text)]
    if len(starts) > MOST_LINES:
        raise InputError("homework.many_lines", most=MOST_LINES)
    for start, following in pairwise([*starts, len(text)]):
        row, counted = row + text.count("\n", counted, start), start
        if (line := read_line(text[start:following])) and line.answers[:2] != ("q1", "q2"):
            end = start + line.end
            before = text[max(start - AROUND, 0) : start].rpartition("\n")[2]
            after = text[end : end + AROUND].partition("\n")[0]
            # In a row with several lines, there is no telling what belongs to which.
            row_text = "" if START.search(before + after) else f"{before}\t{after}"
            yield Submission(
                where(row), line.number, {line.code}, line.answers, f"{fold(about)}\t{row_text}", line.intact
            )


def lines_in_sheet(rectangle: Rectangle) -> Iterator[Submission]:
    for number, cells in zip(rectangle.lines, rectangle.rows, strict=True):
        found = lines_in("\t".join(cells).replace("\n", " "), in_row)
        yield from (each._replace(where=in_row(number)) for each in found)


def as_text(content: bytes) -> str:
    """Many an export that is named .xls or .doc is a web page."""
    text = roughly_decoded(content)
    if MARKUP.match(text):
        return without_markup(text)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return QUOTED_CELL.sub(lambda cell: cell[0].replace("\n", " "), text)


def without_markup(text: str) -> str:
    """A table's row becomes one row of text, and so does each paragraph outside the tables."""
    rows, depth = [], 0
    for part in re.split(r"(<[^<>]*>)", re.sub(r"\s+", " ", text)):
        tag = found[1].lower().replace("w:", "") if (found := re.match(r"<(/?[\w:]+)", part)) else ""
        depth = max(depth + (tag == "tr") - (tag == "/tr"), 0)
        if tag in ("/tr", "/td", "/th", "/tc", "/p", "/div", "/li", "br"):
            rows.append("\t" if depth else "\n")
        elif not part.startswith("<"):
            rows.append(part)
    return html.unescape("".join(rows))


def is_bundle(content: bytes) -> bool:
    """A zip, but not a workbook."""
    with suppress(*DAMAGE):
        names = zipfile.ZipFile(io.BytesIO(content)).namelist() if content.startswith(ZIP) else []
        return bool(names) and not {"xl/workbook.xml", "xl/workbook.bin", "content.xml"} & set(names)
    return False


@dataclass
class Unzipping:
    """What one upload has yielded so far, and what is left of its limits."""

    found: list[Submission] = field(default_factory=list)
    empty: list[str] = field(default_factory=list)  # The files in which there was no line.
    files: int = 0
    size: int = 0

    def read(self, content: bytes, folder: str = "", depth: int = 0) -> "Unzipping":
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if WORD_BODY in archive.namelist():
                text = without_markup(
                    self.unpack(archive, archive.getinfo(WORD_BODY)).decode(errors="replace")
                )
                self.scan(text, folder)
                return self
            for member in archive.infolist():
                name = f"{folder}/{name_of(member)}".lstrip("/")
                if not member.is_dir() and "__MACOSX" not in name and not name.endswith(".DS_Store"):
                    self.read_member(archive, member, name, depth)
        return self

    def read_member(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, depth: int) -> None:
        before, self.files = len(self.found), self.files + 1
        if self.files > MOST_FILES:
            raise InputError("homework.many_files", most=MOST_FILES)
        nested = name.lower().endswith((".zip", ".docx")) and depth < MOST_NESTED
        try:
            if nested:
                self.read(self.unpack(archive, member), name, depth + 1)
            elif name.lower().endswith(TEXTS) or "." not in name.rpartition("/")[2]:
                self.scan(
                    as_text(self.unpack(archive, member)),
                    name,
                    "{}-{}-{} {}:{:02}:{:02}".format(*member.date_time),
                )
        except DAMAGE as error:  # One damaged file must not stop the others, but a limit does.
            if isinstance(error, InputError) and error.key != "reading.not_text":
                raise
        if len(self.found) == before:
            self.empty.append(name)

    def unpack(self, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
        self.size += member.file_size
        if self.size > limits.SAVED_BYTES:
            raise InputError("reading.unpacks_too_large", megabytes=limits.SAVED_BYTES // 2**20)
        return archive.read(member)

    def scan(self, text: str, name: str, date: str = "") -> None:
        where = Note("homework.in_file", {"name": name[-60:]})
        self.found += lines_in(text, (lambda _: where) if name else in_row, f"{name}\t{date}")
        if len(self.found) > MOST_LINES:
            raise InputError("homework.many_lines", most=MOST_LINES)


def name_of(member: zipfile.ZipInfo) -> str:
    """Chinese Windows writes the names in GBK, and zipfile takes any that are not marked for code page 437."""
    if member.flag_bits & 0x800 or member.filename.isascii():
        return member.filename
    written = member.filename.encode("cp437", errors="replace")
    return roughly_decoded(written)
