"""A read in a child process gives what a read in this one does, and can be ended."""

import os
import subprocess
import sys
from types import MappingProxyType

import psutil
import pytest

from id3.errors import InputError
from id3.lesson.lesson import Lesson
from id3.reading import apart, child
from id3.reading.reader import read, read_cases
from id3.saving.lesson import lesson_bytes
from id3.saving.spreadsheet import xlsx_bytes
from tests.reading.helpers import rows_of, saved, workbook
from tests.serving import ROOT

CONTENT = ("大小;class;x\n" + "大;甲;0,5\n小;乙;1,5\n" * 20_000 + "合计;;9\n").encode("gbk")


class Left(BaseException):
    pass


@pytest.fixture(autouse=True)
def every_file_is_large(monkeypatch):
    monkeypatch.setattr(apart, "LARGE", 0)


def facts(reading):
    table = reading.table
    return vars(reading) | {
        "table": (rows_of(table), table.target, dict(table.kinds), dict(table.chosen_kinds))
    }


@pytest.mark.parametrize(
    "options",
    [
        {},
        {
            "encoding": "gbk",
            "keep_skipped": True,
            "target": "大小",
            "kinds": MappingProxyType({"x": "aside"}),
        },
    ],
)
def test_the_reading_is_the_same(options):
    assert facts(apart.read_apart(CONTENT, **options)) == facts(read(CONTENT, **options))


def test_cases_and_refusals():
    assert facts(apart.read_apart(CONTENT, cases=True)) == facts(read_cases(CONTENT))
    with pytest.raises(InputError, match="line 1 cannot be read as utf-8"):
        apart.read_apart(CONTENT, encoding="utf-8")


def test_leaving_ends_the_child():
    others, family = set(psutil.Process().children(recursive=True)), []

    def waiting():
        family[:] = set(psutil.Process().children(recursive=True)) - others
        for process in family:
            process.suspend()  # Now it cannot end by itself.
        raise Left

    with pytest.raises(Left):
        apart.read_apart(CONTENT, waiting=waiting)
    _, alive = psutil.wait_procs(family, timeout=3)
    assert family and not alive
    assert not apart.ONE_AT_A_TIME.locked()


def test_a_workbook_is_the_same_and_takes_only_one_child(monkeypatch):
    monkeypatch.setattr(child, "PATIENCE", 0.005)
    others, family = set(psutil.Process().children(recursive=True)), set()

    def waiting():
        family.update(set(psutil.Process().children(recursive=True)) - others)

    content = xlsx_bytes({"one": [["A", "y"], *[["p", "yes"], ["q", "no"]] * 2500]})
    assert facts(apart.read_apart(content, waiting=waiting)) == facts(read(content))
    # On Windows, a virtual environment's python.exe is a launcher that starts the real one.
    assert len(family) == 1 + (sys.platform == "win32" and sys.prefix != sys.base_prefix)


@pytest.mark.parametrize("stray", ["XFD1048576", "GR200000"])
def test_a_workbook_that_swells_is_refused(stray):
    book = workbook(one=[["A", "y"]])
    book["one"][stray] = "x"
    with pytest.raises(InputError, match="stray cell"):
        apart.read_apart(saved(book))


def test_a_script_needs_no_guard_and_may_stand_beside_modules_named_like_ours(tmp_path):
    for name in ("id3", "json"):
        (tmp_path / f"{name}.py").write_text(
            "raise SystemExit('The student’s own file ran.')", encoding="utf-8"
        )
    (tmp_path / "games.xlsx").write_bytes(xlsx_bytes({"one": [["A", "y"], ["p", "yes"], ["q", "no"]]}))
    (script := tmp_path / "script.py").write_text(
        "import pathlib, sys, id3.reading.reader\n"
        "sys.path[:0] = [pathlib.Path.cwd(), '']\n"
        "print(len(id3.reading.reader.read('games.xlsx').table))"
    )
    here = {**os.environ, "PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, "-P", script], cwd=tmp_path, env=here, capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("2\n", "")


def test_a_table_read_in_a_child_process_is_the_same_and_so_is_a_refusal():
    content = (
        "成绩单\n编号,天气,打球\n"
        + "".join(f"{n},{'晴雨'[n % 2]},{'是否'[n % 3 > 0]}\n" for n in range(120_000))
    ).encode()
    near, far = read(content, language="zh"), apart.read_apart(content, language="zh")
    assert lesson_bytes(Lesson(far.table)) == lesson_bytes(Lesson(near.table))
    assert [note.text("zh") for note in far.notes] == [note.text("zh") for note in near.notes] != []
    with pytest.raises(InputError, match="200,000 rows"):
        apart.read_apart(content * 2)


def test_one_can_leave_the_queue():
    def waiting():
        raise Left

    with apart.ONE_AT_A_TIME, pytest.raises(Left):
        apart.read_apart(CONTENT, waiting=waiting)


def test_a_child_that_dies_is_a_refusal():
    others = set(psutil.Process().children())

    def waiting():
        for process in set(psutil.Process().children()) - others:
            process.kill()

    with pytest.raises(InputError, match="broke off"):
        apart.read_apart(CONTENT, waiting=waiting)
