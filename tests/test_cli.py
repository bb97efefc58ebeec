import subprocess
import sys

import pytest

from id3.cli import FORMATS, main
from tests.serving import ROOT

MARRY = str(ROOT / "sample_data" / "marry.csv")


def test_solve_prints_the_working_in_the_tables_language(capsys):
    assert main(["solve", MARRY]) == 0
    printed = capsys.readouterr().out
    assert "H(矮) = -6/7 log2 6/7 - 1/7 log2 1/7 = 0.592" in printed
    assert "1.000 - 0.345 = 0.655" in printed
    assert "{'是否高': {'矮': {'脾气是否好'" in printed


def test_a_refusal_is_one_line_and_a_failing_status(capsys):
    assert main(["solve", MARRY, "--target", "nothing", "--lang", "en"]) == 1
    assert capsys.readouterr().err.startswith("There is no column “nothing”")


def test_solve_imports_neither_streamlit_nor_plotly():
    program = f"import sys, id3.cli; id3.cli.main(['solve', {MARRY!r}])"
    program += "; sys.exit('streamlit' in sys.modules or 'plotly' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True).returncode == 0


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "png"])
def test_every_export_can_be_written(name, tmp_path):
    assert main(["solve", MARRY, "--format", name, "-o", str(tmp_path / "made")]) == 0
    content = (tmp_path / "made").read_bytes()
    assert content.startswith(b"PK") if name == "xlsx" else "是否高".encode() in content


def test_a_saved_tree_predicts_and_is_judged(tmp_path, capsys):
    assert main(["solve", MARRY, "--max-depth", "1", "-o", str(tmp_path / "tree.json")]) == 0
    assert main(["predict", str(tmp_path / "tree.json"), MARRY]) == 0
    printed = capsys.readouterr()
    assert "帅,好,矮,上进,嫁,不嫁" in printed.out
    assert "11/12 = 91.7%" in printed.err


def test_the_input_is_never_overwritten(tmp_path):
    path = tmp_path / "mine.csv"
    path.write_bytes(b"A,y\np,yes\nq,no\n")
    assert main(["solve", str(path), "-o", str(path)]) == 1
    assert path.read_bytes() == b"A,y\np,yes\nq,no\n"
