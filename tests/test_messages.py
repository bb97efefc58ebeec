import re
from string import Formatter

import pytest

from id3.messages import catalog
from tests.serving import ROOT

AREAS = [path.stem for path in (ROOT / "id3" / "messages").glob("*.toml") if path.stem != "terms"]
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for path in [ROOT / "app.py", *ROOT.glob("id3/**/*.py"), *ROOT.glob("pages/**/*.py")]
)


def blanks(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name} - catalog("terms")["plain"].keys()


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_fill_the_same_blanks(area):
    for key, texts in catalog(area).items():
        assert blanks(texts["zh"]) == blanks(texts["en"]), key
        assert blanks(texts.get("en_one", "")) <= blanks(texts["en"]), key


def test_every_key_in_the_source_has_a_message():
    used = set(re.findall(rf"""["']({"|".join(AREAS)})\.(\w+)["']""", SOURCE))
    assert len(used) > 100
    assert [
        (area, key)
        for area, key in used
        if key not in catalog(area) and key not in ("py", "css", "js", "json", "xlsx", "zip", "csv")
    ] == []
