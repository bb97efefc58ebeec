"""Only pages/host knows Streamlit's insides, and what it names in Python is still there."""

import ast
import re
from pathlib import Path

import streamlit

from tests.serving import ROOT

HOST = ROOT / "pages" / "host"
MARKUP = re.compile(
    r"data-test|data-stale|st-key-|emotion|[.\"']st[A-Z]|gdg-|dvn-|glide-|#portal|#root|aria-colindex|\[kind="
)


def sources(*folders, suffixes=(".py", ".js", ".css")):
    found = [path for folder in folders for path in (ROOT / folder).rglob("*") if path.suffix in suffixes]
    assert found
    return {path: path.read_text(encoding="utf-8") for path in found}


def insides(source):
    """The private attributes that it uses, and the modules from within Streamlit."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Attribute(attr=name) if re.match("_[a-z]", name):
                yield name
            case ast.Import(names):
                yield from (each.name for each in names if each.name.startswith("streamlit."))
            case ast.ImportFrom(str(module), names) if module.startswith("streamlit"):
                if module != "streamlit.delta_generator":  # It has the public type of a container.
                    yield from (each.name for each in names)


def test_no_other_folder_names_streamlits_markup():
    naming = {path for path, text in sources("pages", "id3").items() if MARKUP.search(text)}
    assert naming
    assert [path for path in naming if HOST not in path.parents] == []


def test_the_tests_name_it_in_one_place():
    naming = {path for path, text in sources("tests").items() if MARKUP.search(text)}
    assert naming == {ROOT / "tests" / "browser" / "markup.py", Path(__file__)}


def test_no_other_folder_reaches_into_streamlits_python():
    texts = sources("pages", suffixes=[".py"]) | {
        ROOT / "app.py": (ROOT / "app.py").read_text(encoding="utf-8")
    }
    assert {path.parent for path, text in texts.items() if any(insides(text))} == {HOST}


def test_each_private_name_and_each_replaced_function_is_still_streamlits():
    """Python would let us assign to a name that has gone, and the patch would do nothing."""
    ours = "\n".join(sources(HOST, suffixes=[".py"]).values())
    names = {*re.findall(r"\.(_[a-z]\w*)", ours), *re.findall(r"(?<!self)\.(\w+) = ", ours)}
    assert {"_client_state", "get_external_ip"} <= names
    theirs = "\n".join(sources(Path(streamlit.__file__).parent, suffixes=[".py"]).values())
    assert [name for name in names if not re.search(rf"\.{name}\b", theirs)] == []
