"""Every page and tab on tables that an editor can leave behind: a message or a result, never a fault."""

import pytest
from streamlit.testing.v1 import AppTest

from app import PAGES
from id3.lesson.lesson import Lesson
from id3.table.edits import blank_table, edit_rows, set_kind
from pages.shared.desk import Desk
from tests.serving import ROOT
from tests.tables import deep_run, random_run, syntax_run, table

TABLES = {
    "blank": blank_table(["A", "y"]),
    "no rows": edit_rows(table("A,y / p,yes"), {}, deleted=[0]),
    "one column": table("y / yes / no"),
    "one row": table("A,y / p,yes"),
    "only gaps": table("A,B,y / ,,yes / ,?,no / ,,no"),
    "a word among numbers": set_kind(table("x,y / 1,yes / two,no"), "x", "number"),
    "contradictions": table("x,y / 5,yes / 5,no / 5,yes / 5,no"),
    "syntax": syntax_run("![x](y)").table,
    "mixed": random_run(3).table,
    "deep": deep_run(300).table,
}
SCREENS = {
    "grow": [{}, {"projecting": True}],
    "data": [{}, {"typing": True}],
    "concepts": [{"concept_tab": tab} for tab in ("questions", "impurity", "gain", "revision")],
    "predict": [{}, {"predict_tab": "converse"}, {"predict_tab": "many", "cases": "training"}],
    "prune": [
        *({"prune_tab": tab} for tab in ("loss", "overfit")),
        *({"prune_tab": tab, f"trial_{tab}": at} for tab in ("pre", "post") for at in (0, 1, 999)),
        *({"prune_tab": "compare", "pair": pair} for pair in ("criteria", "edit", "forced", "pruned")),
    ],
    "practice": [{"level": "feature"}, {"level": "everything"}, {"practice_tab": "check"}],
    "homework": [{}, {"homework_tab": "mark"}, {"homework_tab": "exam"}],
    "export": [{}],
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize("page", PAGES)
def test_no_screen_fails(page, name, monkeypatch):
    # A page on its own has nowhere to link to.
    monkeypatch.setattr("streamlit.page_link", lambda *_, **__: None)
    for settings in SCREENS[page]:
        screen = AppTest.from_file(ROOT / "pages" / page / "page.py", default_timeout=60)
        desk = screen.session_state.desk = Desk("en", settings=dict(settings))
        desk.put_new(Lesson(TABLES[name]), step=1)
        desk.entry.settings.update(settings)
        screen.run()
        assert not screen.exception, (
            settings,
            screen.exception[0].value,
            screen.exception[0].stack_trace[-2:],
        )
        for key in (
            key for key in settings if key.endswith("_tab")
        ):  # An unknown tab would give way to the first.
            assert screen.session_state[desk.widgets[key][1]] == settings[key]
        needs_tree = page in ("grow", "predict", "export") or "level" in settings
        if name in ("blank", "no rows") and needs_tree:
            assert "nothing to learn from" in screen.error[0].value
