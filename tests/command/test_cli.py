import os
import signal
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace
from xml.etree import ElementTree

import pytest

import id3
from id3.command.arguments import FORMATS
from id3.command.cli import main
from id3.command.console import expected_encoding
from id3.saving.spreadsheet import xlsx_bytes
from tests.serving import ROOT

MARRY = str(ROOT / "sample_data" / "marry.csv")
linux = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's devices, signals and file names")


def test_solve_prints_the_working_in_the_tables_language(capsys):
    assert main(["solve", MARRY]) == 0
    printed = capsys.readouterr().out
    assert "H(D[矮]) = -6/7 log2 6/7 - 1/7 log2 1/7 = 0.592" in printed
    assert "1.000 - 0.345 = 0.655" in printed
    assert "{'是否高': {'矮': {'脾气是否好'" in printed


def test_a_refusal_is_one_line_and_a_failing_status(capsys):
    assert main(["solve", MARRY, "--target", "nothing", "--lang", "en"]) == 1
    assert capsys.readouterr().err.startswith("There is no column “nothing”")


def test_solve_imports_neither_streamlit_nor_plotly():
    program = f"import sys; from id3.command.cli import main; main(['solve', {MARRY!r}])"
    program += "; sys.exit('streamlit' in sys.modules or 'plotly' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True).returncode == 0


@pytest.mark.parametrize("name", [name for name in FORMATS if name != "png"])
def test_every_export_can_be_written(name, tmp_path):
    assert main(["solve", MARRY, "--format", name, "-o", str(tmp_path / "made")]) == 0
    content = (tmp_path / "made").read_bytes()
    assert content.startswith(b"PK") if name in ("xlsx", "docx", "pptx") else "是否高".encode() in content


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


def run(*arguments, encoding="utf-8", **options):
    """The command in a process of its own, whose streams Python sets up for `encoding`."""
    here = {**os.environ, "PYTHONIOENCODING": encoding, "LC_ALL": "C.UTF-8"}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": ROOT, "env": here, **options}
    return subprocess.Popen([sys.executable, "-m", "id3", *map(str, arguments)], **options)


def one_line(process):
    (line,) = process.communicate()[1].decode().splitlines()
    return process.returncode, line


@pytest.fixture
def saved(tmp_path):
    def save(content, name="table.csv"):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return str(tmp_path / name)

    return save


def test_an_import_names_its_class_and_any_doubt(saved, capsys):
    path = saved("size,class,colour\na,p,red\nb,q,red\na,q,blue\n")
    assert main(["solve", path, "--format", "dict", "--lang", "en"]) == 0
    assert capsys.readouterr().err.splitlines()[-2:] == [
        "The class column is “colour”, with 2 classes: red (2), blue (1).",
        "The class column could also be “class”. Name it with --target.",
    ]


def test_the_encoding_and_the_skipped_lines_can_be_told(saved, capsys):
    path = saved("x,y\n1,貓\n2,狗\n3,貓\n合計,\n".encode("big5"))
    assert main(["solve", path, "--format", "csv", "--encoding", "big5", "--keep-skipped"]) == 0
    assert capsys.readouterr().out.split()[-2:] == ["3,貓", "合計,"]


def test_the_last_column_of_the_cases_is_a_feature(saved, capsys):
    table, cases = saved("x;y\n0,5;low\n0,7;low\n2,5;high\n"), saved("who;x\np;2,4\nq;NA\n", "cases.csv")
    assert main(["predict", table, cases, "--lang", "en"]) == 0
    assert capsys.readouterr().out.splitlines()[1:] == ["p,2.4,high", "q,,low"]


@linux
def test_a_failed_write_leaves_the_old_file_whole(saved, tmp_path):
    import resource

    old = saved("old", "solution.txt")
    process = run(
        "solve", MARRY, "-o", old, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99))
    )
    assert one_line(process) == (1, f"Cannot write “{old}”: File too large.")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@linux
def test_a_full_disk_under_standard_output():
    with Path("/dev/full").open("wb") as full:
        assert one_line(run("solve", MARRY, "--format", "dict", stdout=full)) == (
            1,
            "Cannot write “stdout”: the disk is full.",
        )


@linux
def test_ctrl_c(tmp_path):
    os.mkfifo(tmp_path / "slow.csv")
    process = run(
        "solve", tmp_path / "slow.csv", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    )
    with (tmp_path / "slow.csv").open("wb"):  # This returns once the command is reading.
        process.send_signal(signal.SIGINT)
    assert one_line(process) == (130, "Stopped.")


@linux
def test_a_file_name_in_gbk(saved, tmp_path, capsys):
    name = os.fsdecode("数据.csv".encode("gbk"))
    assert main(["solve", str(tmp_path / name), "--lang", "en"]) == 1
    assert capsys.readouterr().err.startswith("There is no file")
    assert main(["solve", saved("A,y\np,a\nq,b\n", name), "-o", str(tmp_path / f"{name}.txt")]) == 0


@pytest.mark.parametrize("name", ["svg", "png"])
def test_a_control_character_in_a_picture(saved, tmp_path, name):
    path = saved(xlsx_bytes({"one": [["A", "y"], ["p\x1bq", "a"], ["r", "b"]]}))
    assert main(["solve", path, "-o", str(picture := tmp_path / f"tree.{name}"), "--lang", "en"]) == 0
    if name == "svg":
        assert "p q" in "".join(ElementTree.parse(picture).getroot().itertext())
    else:
        assert picture.read_bytes().startswith(b"\x89PNG")


def test_a_cell_cannot_break_a_refusal_into_lines(saved, capsys):
    assert main(["solve", saved("A,y\np,a\n"), "--target", "a\nb\x1b[2J"]) == 1
    assert capsys.readouterr().err[:-1].isprintable()


@pytest.mark.parametrize(("stream", "read_as"), [("gbk", "gbk"), ("cp1252", "utf-8"), ("utf-8", "utf-8")])
def test_text_follows_the_stream_where_it_can(stream, read_as):
    gappy = ROOT / "sample_data" / "watermelon_2a.csv"
    out, err = run("solve", gappy, "--lang", "zh", encoding=stream).communicate()
    assert "纹理 = 清晰" in out.decode(read_as)
    assert "类别列是“好瓜”" in err.decode(read_as)


def test_a_format_that_names_its_encoding_keeps_it():
    out, _ = run("solve", MARRY, "--format", "json", encoding="gbk").communicate()
    assert id3.load(out).target == "结果"


@linux
def test_on_windows_a_pipe_gets_the_consoles_code_page_and_a_file_gets_utf8(tmp_path, monkeypatch):
    windows = SimpleNamespace(kernel32=SimpleNamespace(GetConsoleOutputCP=lambda: 936))
    monkeypatch.setattr("ctypes.windll", windows, raising=False)
    monkeypatch.setattr("id3.command.console.sys", SimpleNamespace(platform="win32"))
    monkeypatch.delenv("PYTHONIOENCODING", raising=False)
    out, into = os.pipe()
    with os.fdopen(out), os.fdopen(into, "w") as pipe, (tmp_path / "f").open("w", encoding="gbk") as file:
        assert (expected_encoding(pipe), expected_encoding(file)) == ("gbk", "utf-8")


def test_ctrl_c_while_the_libraries_load_is_one_line():
    interrupted = """if True:
        import runpy, sys
        class Keyboard:
            def find_spec(self, name, *_):
                if name == "numpy":
                    raise KeyboardInterrupt
        sys.meta_path.insert(0, Keyboard())
        runpy.run_module("id3", run_name="__main__")"""
    ended = subprocess.run([sys.executable, "-c", interrupted], capture_output=True, cwd=ROOT, check=False)
    assert (ended.returncode, len(ended.stderr.splitlines())) == (130, 1)
