"""Showing a film in the browser's player. A page sends the step in view, and the player fetches the rest."""

from collections.abc import Callable, Hashable
from functools import partial
from weakref import WeakValueDictionary

from id3.saving.lesson import fingerprint
from id3.stage.film import Film
from pages.host.markup import script
from pages.host.reels import Screening
from pages.host.scripts import plotly_url
from pages.shared.desk import Desk

MOST_CELLS = 5_000  # A larger table would take long to hash, and a hall does not share one.
# A large table's steps are slow to draw, so they come fewer at a time. The player stays ten reels ahead.
REEL_LENGTH, SHORT_REEL, SLOW_CELLS = 16, 4, 200_000
# A hall mostly looks at the same lesson, so its frames are drawn once. The key has a hash of the whole lesson,
# so only someone who has the lesson can find its film.
SHARED: WeakValueDictionary[Hashable, Screening] = WeakValueDictionary()
PLAIN = partial(script, "shared/screening.js")


def screening_for(desk: Desk, make: Callable[[], Film], variant: Hashable) -> Screening:
    """`variant` is all that the film depends on besides the lesson and the language."""
    lesson = desk.lesson

    def find() -> Screening:
        if (cells := len(lesson.table) * len(lesson.table.columns)) > MOST_CELLS:
            return Screening(make(), SHORT_REEL if cells > SLOW_CELLS else REEL_LENGTH)
        key = fingerprint(lesson), desk.language, variant
        return SHARED.get(key) or SHARED.setdefault(key, Screening(make(), REEL_LENGTH))

    return desk.keep("screening", (lesson, desk.language, variant), find)


def show_film(
    desk: Desk,
    screening: Screening,
    place: str,
    on_pick: Callable[[int, int], object],
    run_by: Callable[..., None] = PLAIN,
) -> None:
    """`place` names the learner's step in their entry. `on_pick` hears the step and the `data-pick` of a click.

    A page may have the player `run_by` a script of its own, which builds on `screen.js`.
    """
    film, entry = screening.film, desk.entry
    step = min(entry.place(place), film.length - 1)

    def picked(event: object) -> None:
        match event:
            case [screening.secret, int(at), int(number)] if 0 <= at < film.length and number >= 0:
                entry.note_place(place, at)
                on_pick(at, number)

    data = {
        "id": screening.secret,
        "length": film.length,
        "stage": film.stage,
        "reel": desk.keep("in view", (screening, step), lambda: film.reel([step])),
        "address": screening.address,
        "reelLength": screening.reel_length,
        "place": {"key": entry.key, "name": place, "cue": entry.cue, "step": step},
        "plotly": plotly_url(),
    }
    run_by("player", data, pick=picked)
