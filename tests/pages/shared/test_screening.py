"""Who shares a film, who can fetch it, and for how long."""

import gc
import gzip
import json
import weakref
from types import SimpleNamespace

import pytest
from starlette.responses import Response

from id3.lesson.lesson import Lesson
from id3.stage.growing import Growing
from pages.host import reels
from pages.shared import screening
from pages.shared.desk import Desk
from pages.shared.memory import note_steps
from tests.serving import play
from tests.tables import table


def learner(cells="A,y / p,yes / q,no", language="en", **options):
    desk = Desk(language)
    desk.put_new(Lesson(table(cells)))
    desk.set_options(**options)
    return desk


def shown(desk, reveal="at_once"):
    return screening.screening_for(desk, Growing(desk.run, desk.words, reveal).film, reveal)


def fetch(path, encoding="gzip"):
    """Ask the route as a browser would, with no server."""
    sent = []

    async def send(message):
        sent.append(message)

    scope = {
        "type": "http",
        "method": "GET",
        "path": path,
        "headers": [(b"accept-encoding", encoding.encode())],
    }
    play(reels.Reels(Response("the app", status_code=418))(scope, None, send))
    headers, body = dict(sent[0]["headers"]), sent[1]["body"]
    assert encoding == "gzip" or b"content-encoding" not in headers
    text = (gzip.decompress(body) if b"content-encoding" in headers else body).decode()
    return SimpleNamespace(status_code=sent[0]["status"], headers=headers, text=text)


def test_learners_with_the_same_lesson_share_a_film():
    assert shown(learner()) is shown(learner())


@pytest.mark.parametrize(
    "other", [{"cells": "A,y / secret,yes / q,no"}, {"criterion": "gini"}, {"language": "zh"}, {}]
)
def test_any_difference_has_a_film_of_its_own(other):
    ours, theirs = shown(learner()), shown(learner(**other), "at_once" if other else "ask_first")
    assert fetch(ours.address + "0").text != fetch(theirs.address + "0").text
    assert "secret" not in fetch(ours.address + "0").text


def test_a_large_tables_film_is_not_shared(monkeypatch):
    monkeypatch.setattr(screening, "MOST_CELLS", 3)
    assert shown(learner()) is not shown(learner())


@pytest.mark.parametrize("encoding", ["gzip", "identity"])
def test_the_reels_hold_every_step_once(encoding, monkeypatch):
    monkeypatch.setattr(screening, "REEL_LENGTH", 2)
    monkeypatch.setattr(reels, "MOST_REELS", 2)
    film = shown(learner("A,y / r,yes / s,no"))
    answers = [fetch(f"{film.address}{reel}", encoding) for reel in range(5)]
    assert [step for answer in answers[:4] for step in json.loads(answer.text)["steps"]] == list("0123456")
    assert answers[4].status_code == 404
    assert answers[0].headers[b"cache-control"] == b"no-store"
    assert len(film.reels) == 2


def test_a_film_goes_with_the_lesson_that_it_showed():
    desk = learner("A,y / gone,yes / q,no")
    address, run = shown(desk).address, weakref.ref(desk.run)
    assert fetch(address + "0").status_code == 200
    desk.open("fish")
    assert desk.run.tree.target == desk.table.target
    gc.collect()
    assert run() is None
    assert fetch(address + "0").status_code == 404


def test_other_addresses_are_left_to_the_app():
    assert fetch("/reels/" + "0" * 32 + "/0").status_code == 404
    assert fetch("/reels/x/-1").status_code == fetch("/data").status_code == 418


def test_the_server_hears_a_step_unless_it_has_moved_the_learner_since():
    desk = learner()
    said = {"key": desk.entry.key, "name": "step", "cue": desk.entry.cue, "step": 3}
    note_steps(desk, [said, said | {"name": "trial_pre", "step": 2}])
    assert (desk.step, desk.entry.place("trial_pre")) == (3, 2)
    for nonsense in (
        "3",
        [said | {"step": -1}],
        [said | {"name": "code"}],
        [said | {"key": "other", "step": 5}],
    ):
        note_steps(desk, nonsense)
    assert (desk.step, desk.entry.settings) == (3, {"trial_pre": 2})
    desk.undo()
    note_steps(desk, [said])
    assert desk.step == 0
