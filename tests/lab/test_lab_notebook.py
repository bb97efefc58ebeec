"""The lab notebook, run by a real kernel."""

import inspect
import re

import nbformat
import pytest
from nbclient import NotebookClient

from id3 import textbook
from id3.explain.words import Words
from id3.export.lab_notebook import lab_notebook


def executed(language, solved):
    notebook = nbformat.reads(lab_notebook(Words(language)).decode(), 4)
    nbformat.validate(notebook)
    for cell in notebook.cells:
        if solved and (stub := re.match(r"def (\w+)\(.*\n    \.\.\.", cell.source)):
            cell.source = (
                f"from id3.textbook import Any, Rows\n{inspect.getsource(getattr(textbook, stub[1]))}"
            )
    NotebookClient(notebook, timeout=120, allow_errors=not solved).execute()
    return {cell.source.split("\n")[-1]: cell.outputs[-1] for cell in notebook.cells if cell.get("outputs")}


@pytest.mark.parametrize(("language", "root"), [("zh", "纹理"), ("en", "Texture")])
def test_with_the_textbooks_solutions_every_check_passes(language, root):
    outputs = executed(language, solved=True)
    checks = [each.data["text/html"] for last, each in outputs.items() if last.startswith("id3.check_")]
    assert [each.count('<p class="good">') for each in checks] == [1] * 6
    assert f">{root}</text>" in checks[-1]
    assert "<iframe" in outputs["id3.grow(table)"].data["text/html"]
    assert f"|--- {root} <= " in list(outputs.values())[-1].text


def test_as_it_is_handed_out_no_check_passes():
    outputs = executed("en", solved=False)
    checks = [
        each.data["text/plain"]
        for last, each in outputs.items()
        if re.match("id3.check_(helper|program)", last)
    ]
    assert ["yet to be written" in each for each in checks] == [True] * 5
