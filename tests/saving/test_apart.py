"""A read in a child process gives what a read in this one does, and can be ended."""

import psutil
import pytest

from id3.errors import InputError
from id3.reading.reader import read, read_cases
from id3.saving import apart
from id3.saving.spreadsheet import xlsx_bytes
from tests.reading.helpers import rows_of

CONTENT = ("大小;class;x\n" + "大;甲;0,5\n小;乙;1,5\n" * 20_000 + "合计;;9\n").encode("gbk")


class Left(BaseException):
    pass


@pytest.fixture(autouse=True)
def every_file_is_large(monkeypatch):
    monkeypatch.setattr(apart, "LARGE", 0)


def facts(reading):
    table = reading.table
    return vars(reading) | {"table": (rows_of(table), table.target, dict(table.kinds))}


@pytest.mark.parametrize(
    "options", [{}, {"encoding": "gbk", "keep_skipped": True, "target": "大小", "kinds": {"x": "aside"}}]
)
def test_the_reading_is_the_same(options):
    assert facts(apart.read_apart(CONTENT, **options)) == facts(read(CONTENT, **options))


def test_cases_and_refusals():
    assert facts(apart.read_apart(CONTENT, cases=True)) == facts(read_cases(CONTENT))
    with pytest.raises(InputError, match="line 1 cannot be read as utf-8"):
        apart.read_apart(CONTENT, encoding="utf-8")


def test_leaving_ends_the_child_and_its_own_child(monkeypatch):
    monkeypatch.setattr(apart, "PATIENCE", 0.005)
    others, family = set(psutil.Process().children(recursive=True)), []

    def waiting():
        family[:] = set(psutil.Process().children(recursive=True)) - others
        if len(family) > 1:
            for process in family:
                process.suspend()  # Now neither can end by itself.
            raise Left

    with pytest.raises(Left):
        apart.read_apart(xlsx_bytes({"one": [["A", "y"]] * 5000}), waiting=waiting)
    _, alive = psutil.wait_procs(family, timeout=3)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
    assert not apart.ONE_AT_A_TIME.locked()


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
