import re
import subprocess
import sys
from html import unescape
from xml.etree import ElementTree

import id3
from tests.serving import ROOT
from tests.tables import sample_run


def test_a_tree_and_a_run_show_as_a_picture_and_a_step_as_its_working():
    run = id3.grow(sample_run("marry").table)
    assert "是否高" in "".join(ElementTree.fromstring(run.tree._repr_svg_()).itertext())
    assert run._repr_svg_() == run.tree._repr_svg_()
    assert "1.000 − 0.345 = 0.655" in unescape(re.sub("<[^>]*>", "", run.steps[3]._repr_html_()))


def test_the_engine_alone_loads_nothing_above_it():
    listing = "import sys, id3.engine.grow; print(*(name for name in sys.modules if name.startswith('id3.')))"
    loaded = subprocess.check_output([sys.executable, "-c", listing], cwd=ROOT, text=True).split()
    assert {name.split(".")[1] for name in loaded} == {
        "engine",
        "table",
        "arrays",
        "limits",
        "errors",
        "messages",
    }
