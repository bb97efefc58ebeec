import pytest

import id3
from id3.lesson.lesson import Lesson
from id3.samples import sample_lesson, samples
from id3.saving.lesson import lesson_bytes
from id3.saving.link import link_to, open_link
from id3.saving.packing import pack
from tests.benchmarks.tables import made

ADDRESS = "https://teaching.example.edu/id3/"


def value(name, step=0):
    return link_to(ADDRESS, sample_lesson(name), step).removeprefix(f"{ADDRESS}?lesson=")


@pytest.mark.parametrize("name", samples())
def test_every_sample_fits_in_a_link_and_comes_back_whole(name):
    assert lesson_bytes(*open_link(value(name, 5))) == lesson_bytes(sample_lesson(name), 5)


def test_no_cut_or_altered_link_opens_another_lesson():
    text = value("marry")
    for place in range(len(text) - 1):
        with pytest.raises(id3.InputError, match="cut off or altered"):
            open_link(text[:place])
        try:
            opened = open_link(text[:place] + "AB"[text[place] == "A"] + text[place + 1 :])
        except id3.InputError:
            continue
        assert lesson_bytes(*opened) == lesson_bytes(sample_lesson("marry"))  # Only padding bits changed.


def test_a_link_that_expands_too_far_is_refused():
    with pytest.raises(id3.InputError, match="unpacks to more"):
        open_link(pack(b" " * 400_000))


def test_a_large_table_gets_no_link():
    assert link_to(ADDRESS, Lesson(id3.Table.from_frame(made(1, 2000, features=8))), 0) is None
