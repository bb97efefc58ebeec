import subprocess
import sys

from id3.cli import main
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
