import errno
import os
import stat
import sys

import pytest

from id3.errors import InputError
from id3.saving.whole import write_whole

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "tree.json"
    path.write_bytes(b"old")
    return path


@pytest.mark.parametrize(
    ("mishap", "raised"),
    [(OSError(errno.ENOSPC, "full"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failed_write_leaves_only_the_old_file(old, monkeypatch, mishap, raised):
    def fail(_):
        raise mishap

    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(raised):
        write_whole(old, b"new")
    assert (list(old.parent.iterdir()), old.read_bytes()) == ([old], b"old")


@posix
def test_links_and_permissions_stay(old):
    usual = old.stat().st_mode
    old.chmod(0o640)
    link, new = old.with_name("link"), old.with_name("n" * 255)
    link.symlink_to(old)
    write_whole(link, b"new")
    write_whole(new, b"new")
    assert (link.is_symlink(), old.read_bytes(), stat.S_IMODE(old.stat().st_mode)) == (True, b"new", 0o640)
    assert new.stat().st_mode == usual


@posix
def test_a_pipe_or_an_open_file_is_written_to_and_not_replaced(old):
    pipe = old.with_name("pipe")
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as end, old.open("ab") as log:
        write_whole(pipe, b"new")
        write_whole(f"/dev/fd/{log.fileno()}", b"new")
        assert (end.read(), old.read_bytes()) == (b"new", b"oldnew")


@pytest.mark.parametrize("name", ["", "missing/tree.json", "tree.json/x", "a\0b"])
def test_a_place_that_cannot_be_written_is_refused(old, name):
    with pytest.raises(InputError, match="Cannot write"):
        write_whole(old.parent / name, b"new")
