"""The manual's examples, run as they stand."""

import doctest
import re
import shlex
import shutil

import pytest

from id3.command.cli import main
from tests.serving import ROOT

REFERENCE = ROOT / "docs" / "reference.md"


@pytest.fixture(autouse=True)
def among_the_samples(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "sample_data", tmp_path / "samples"))


def test_the_python_examples():
    failed, tried = doctest.testfile(str(REFERENCE), module_relative=False, encoding="utf-8")
    assert tried > 25
    assert not failed


def test_the_commands():
    commands = re.findall("^id3-classroom (.*)", REFERENCE.read_text(encoding="utf-8"), re.MULTILINE)
    assert [main(shlex.split(command)) for command in commands] == [0] * 9


def test_ci_runs_the_readmes_test_command():
    for readme in ("README.md", "README.zh-CN.md"):
        (command,) = re.findall(
            "^python3 .*pytest$", (ROOT / readme).read_text(encoding="utf-8"), re.MULTILINE
        )
        assert command in (ROOT / ".ci" / "run").read_text().replace(" -q", "")


def test_every_link_between_pages_leads_somewhere():
    pages = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
    links = [
        (page, link)
        for page in pages
        for link in re.findall(r"\]\(([^)#]+)", page.read_text(encoding="utf-8"))
    ]
    assert len(links) > 20
    assert [link for page, link in links if not (page.parent / link).exists()] == []


def test_every_file_that_the_manual_names_exists():
    text = "".join(page.read_text(encoding="utf-8") for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
    paths = set(re.findall(r"`((?:id3|pages|tests|sample_data)/[\w/.]+)`", text)) - {"id3/_app"}
    assert len(paths) > 30
    assert [path for path in paths if not (ROOT / path).exists()] == []

    architecture = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    files = {path.name for folder in ("id3", "pages") for path in (ROOT / folder).rglob("*")}
    assert set(re.findall(r"`(\w+\.(?:py|js))`", architecture)) - files == {"app.py"}
