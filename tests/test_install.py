"""The built wheel, unpacked far from the checkout."""

import subprocess
import sys
import zipfile

import psutil
import pytest

from tests.serving import ROOT, Server, fetch


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder], cwd=ROOT, check=True
    )
    zipfile.ZipFile(next(folder.glob("*.whl"))).extractall(folder / "site")
    return folder / "site"


def test_only_id3_reaches_the_import_path(installed):
    assert [path.name for path in installed.iterdir() if path.suffix != ".dist-info"] == ["id3"]
    assert "id3-classroom = id3.__main__:start" in next(installed.glob("*/entry_points.txt")).read_text()


def test_the_wheel_serves_this_computer_only(installed, tmp_path):
    with Server(folder=tmp_path, env={"PYTHONPATH": str(installed)}) as server:
        assert "below-floor" in fetch(server.url).read().decode()
        listening = [
            each.laddr.ip
            for each in psutil.Process(server.process.pid).net_connections()
            if each.status == "LISTEN"
        ]
        assert listening == ["127.0.0.1"]
