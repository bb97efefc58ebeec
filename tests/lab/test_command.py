"""`id3-classroom check`, on files as students hand them in."""

import json
import os
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from id3.command.cli import main
from tests.lab.programs import BUGS, BY_INDEX, RIGHT, TUTORIAL, edited

NOISY = f"""import matplotlib_that_is_not_installed as plt
import os, sys
print("你好"); os.write(1, b"raw")
data = open("lenses.txt").read()
{TUTORIAL}
name = input()
while True:
    pass
if __name__ == "__main__":
    sys.exit(3)
raise RuntimeError
"""


@pytest.fixture
def check(tmp_path, capfd, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(source, *flags, name="my_id3.py"):
        Path(name).write_bytes(source if isinstance(source, bytes) else source.encode())
        status = main(["check", name, "--lang", "en", *flags])
        return status, "".join(capfd.readouterr())

    return run


def test_a_file_that_prints_raises_and_loops_at_import_is_still_checked(check):
    status, said = check(NOISY.encode("gbk"))
    assert (status, "你好" in said or "raw" in said) == (0, False)
    assert "calcShannonEnt, splitDataSet, chooseBestFeatureToSplit, majorityCnt" in said
    assert "✓ The program is right" in said


def test_a_file_may_be_called_id3_beside_a_random_py(tmp_path):
    (tmp_path / "id3.py").write_text(f"import sibling\n{BY_INDEX}\nbuild_tree = sibling.same(build_tree)")
    (tmp_path / "sibling.py").write_text("def same(function): return function")
    (tmp_path / "random.py").write_text("raise SystemExit('the wrong random')")
    command = [Path(sys.executable).with_name("id3-classroom"), "check", "id3.py"]
    done = subprocess.run(
        command,
        cwd=tmp_path,
        capture_output=True,
        env=os.environ | {"LC_ALL": "zh_CN.UTF-8", "PYTHONUTF8": "1"},
    )
    assert (done.returncode, "程序正确" in done.stdout.decode()) == (0, True)


def test_the_first_wrong_helper_is_named_and_the_report_has_both_trees(check):
    status, said = check(edited(TUTORIAL, "ent -=", "ent +="), "-o", "report.html")
    assert status == 1
    assert "✗ calcShannonEnt is wrong" in said
    assert "chooseBestFeatureToSplit is wrong" not in said
    assert "smallest gain" in said
    assert Path("report.html").read_text(encoding="utf-8").count("<svg") == 2


def test_a_right_tree_passes_although_its_entropy_is_in_nats(check):
    status, said = check(edited(TUTORIAL, "log(prob, 2)", "log(prob)"))
    assert (status, "differs from its usual definition" in said, "Used ln" in said) == (0, True, True)


def test_a_function_of_another_name_is_listed_and_can_be_named(check):
    source = BY_INDEX.replace("build_tree", "shu")
    assert "The file defines: entropy, remainder, shu" in check(source)[1]
    assert check(source, "--function", "shu")[0] == 0


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ("print 'hello'", "Line 1 is not valid Python 3"),
        ("", "No function"),
        (b"\x00\x01\xff" * 50, "Not checked"),
        ("import time\ndef id3(rows, names):\n    time.sleep(99)", "after 2 s"),
        (
            "def spin():\n while 1: pass\ndef id3(rows, names):\n while 1:\n  try: spin()\n  except: pass",
            "after 2 s",
        ),
        ("import os\ndef id3(rows, names):\n    os._exit(0)", "ended Python"),
        (
            "from plotter import log\n" + TUTORIAL.replace("from math import log", ""),
            "Line 1 could not be run",
        ),
    ],
    ids=range(7),
)
def test_what_cannot_be_run_gets_no_verdict(check, source, why):
    status, said = check(source, "--seconds", "2" if "2 s" in why else "30")
    assert (status, said.startswith("Not checked"), why in said) == (1, True, True), said


def test_no_program_is_written_over(check):
    assert "must end in .html" in check(TUTORIAL, "-o", "my_id3.py")[1]


def test_a_folder_gives_a_line_for_each_student(tmp_path, monkeypatch):
    cells = [
        {"cell_type": "code", "source": ["%matplotlib inline\n", BUGS["shared_names"][0]]},
        {"cell_type": "markdown", "source": "# ?"},
    ]
    files = {
        "007.py": RIGHT["stops at zero gain"],
        "008 李四/画图.py": "def draw(): pass",
        "008 李四/代码/树.py": BUGS["unweighted"][0],
        "009.ipynb": json.dumps({"cells": cells}),
        "010.py": BUGS["endless"][0],
        "=1+1/报告.docx": "",
        ".git/a.py": "",
    }
    for name, text in files.items():
        (path := tmp_path / "实验" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    assert main(["check", "实验", "--lang", "zh"]) == 0
    _, *rows = openpyxl.load_workbook("实验-check.xlsx").active.values
    assert [row[:2] for row in rows] == [
        ("007", "正确"),
        ("008 李四", "有错"),
        ("009", "有错"),
        ("010", "有错"),
        ("=1+1", "没能检查"),
    ]
    for row, why in zip(
        rows, ("增益都为 0", "没有加权", "共用了同一个", "不能结束", "没有 .py"), strict=True
    ):
        assert why in row[2]
    assert rows[1][3] == "chooseBestFeatureToSplit"
