"""Our own parsers on mangled input: each gives a usable result or an InputError.

The table reader has its own such test. FUZZ_ROUNDS sets how many inputs each parser gets.
"""

import json
import os
import random

import msgspec
import pytest

import id3
from id3.draw.tree import View, draw
from id3.engine.grow import grow_table
from id3.explain.rules import outline, rules
from id3.explain.words import Words
from id3.lesson.lesson import Lesson
from id3.room.lead import Asking, Lead, Memo
from id3.room.lecture import problem_of, showing_of
from id3.room.poll import Poll
from id3.room.room import Room
from id3.room.tally import Group, Tally
from id3.samples import sample_lesson
from id3.saving.archive import zipped
from id3.saving.lesson import lesson_bytes, load_lesson
from id3.saving.link import open_link
from id3.saving.packing import pack
from id3.saving.spreadsheet import csv_bytes
from id3.saving.tree import tree_bytes
from id3.stage.growing import Growing
from id3.table.table import Table
from id3.tutor.diagnosis import judge
from id3.tutor.homework.assignment import assignment_bytes, load_assignment, make_assignment
from id3.tutor.homework.handouts import headers, key_answers
from id3.tutor.homework.line import head_of
from id3.tutor.homework.marking.feedback import feedback_files
from id3.tutor.homework.marking.mark_class import Settled, mark_class
from id3.tutor.homework.roster import Student, read_roster
from id3.tutor.questions import Question
from id3.tutor.setting.brief import Brief
from tests.serving import play
from tests.tables import sample_run

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 150))
WORDS = Words("zh")
RUN = sample_run("watermelon_numeric")
ASSIGNMENT = make_assignment([Student("01", "A"), Student("02", "B")], Brief("loan", "hard", "zh"), seed=1)
ANSWERS = [
    ["学号", *headers(ASSIGNMENT, WORDS)],
    *([each.student.number, *key_answers(ASSIGNMENT, each)] for each in ASSIGNMENT.papers),
]
BITS = [
    *"{}[]():,'\"\\/.-=<> \n\0e%?１。",
    "1e999",
    "9" * 5000,
    "\ud800",
    "None",
    "np.str_(",
    "<=",
    "密度",
    "年龄",
    "0",
    "1",
    "Q1",
]
VALUES = [
    None,
    True,
    -1,
    0,
    1,
    2,
    7,
    2**31 - 1,
    10**30,
    0.5,
    1e308,
    "",
    " ",
    "x",
    "是",
    "number",
    "weight",
    "binary",
    "empty",
    [],
    {},
    [0],
    [[]],
]


def mangled_text(text, rng):
    for _ in range(rng.randint(1, 3)):
        place = rng.randrange(len(text) + 1)
        text = text[:place] + rng.choice(["", *BITS]) + text[place + rng.choice([0, 1, 1, 2, 9]) :]
    return text


def mangled_json(content, rng):
    """Mostly still JSON, so that the checks behind the decoder are reached."""
    if rng.random() < 0.15:
        return mangled_text(content.decode(), rng).encode(errors="surrogatepass")
    holders = [stored := json.loads(content)]
    for holder in holders:
        holders += (
            each
            for each in (holder.values() if isinstance(holder, dict) else holder)
            if each and isinstance(each, dict | list)
        )
    holder = rng.choice(holders)
    key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    if rng.random() < 0.25:
        del holder[key]
    else:
        holder[key] = rng.choice(VALUES)
    return json.dumps(stored).encode()


def use_lesson(lesson, step):
    steps = grow_table(lesson.table, lesson.options).steps
    return Growing(steps[0].run, Words.of(lesson, "en")).frames(min(step, len(steps) - 1))


def use_tree(tree):
    return draw(tree, WORDS, View()), tree.predict(RUN.table), tree.to_dict()


def use_check(check):
    return str(check), draw(check.tree, WORDS, View(check.node, counts=False))


def use_book(book):
    return book.rows(WORDS), book.commonest(WORDS), [note.text("en") for note in book.problems]


LESSON = lesson_bytes(sample_lesson("watermelon_split"), 8)
MEASURED = Table.from_frame(RUN.table.to_frame().assign(count=range(17)), "密度")
CUTS, PRUNINGS = (
    make_assignment([Student("01")], Brief("loan", topic=each), seed=1) for each in ("cut", "pruning")
)


def lines_of(made):
    rows = (
        f"2027-01-04 9:00,{head_of(each)}{';'.join(key_answers(made, each))}#" for each in made.papers * 2
    )
    return "\n".join(rows)


def mangled_bytes(content, rng):
    place = rng.randrange(len(content))
    return content[:place] + rng.randbytes(rng.randint(0, 2)) + content[place + rng.choice([1, 2, 9999]) :]


def use_marks(made, content):
    report = mark_class(made, content, settled=Settled(latest=True))
    return use_book(report), feedback_files(report)


def use_lead(content):
    """As the route reads it."""
    try:
        lead = msgspec.json.decode(content, type=Lead)
    except (ValueError, msgspec.MsgspecError) as error:
        raise id3.InputError("room.unreadable") from error
    return play(Room("").lead(lead))


SHOWING = showing_of(sample_lesson("fish"), "zh", "by_line")
POLL = Poll(f"{problem_of(sample_lesson('fish'))} 0 stop 0", {"a": "1"})
MEMO = Memo(3, POLL, {1: Tally("p", "q", [Group("a", "w", 2, mistakes=("ln",))])})
LEADS = [
    msgspec.json.encode(Lead("k", SHOWING.name, 0, 0, Asking(0, "stop", "revealed"), ended, 3, SHOWING, MEMO))
    for ended in (False, True)
]
PARSERS = {
    "a lecturer's message": lambda rng: use_lead(mangled_json(rng.choice(LEADS), rng)),
    "lines": lambda rng: use_marks(
        made := rng.choice([ASSIGNMENT, CUTS, PRUNINGS]),
        mangled_text(lines_of(made), rng).encode(errors="replace"),
    ),
    "a zip of lines": lambda rng: use_marks(
        CUTS, mangled_bytes(zipped({"张.txt": lines_of(CUTS), "b.zip": zipped({"c.htm": "<html><p>"})}), rng)
    ),
    "an assignment of version 2": lambda rng: use_marks(
        load_assignment(mangled_json(assignment_bytes(made := rng.choice([CUTS, PRUNINGS])), rng)),
        lines_of(made).encode(),
    ),
    "regression tree": lambda rng: use_tree(id3.load(mangled_json(tree_bytes(id3.grow(MEASURED).tree), rng))),
    "regression lesson": lambda rng: use_lesson(
        *load_lesson(mangled_json(lesson_bytes(Lesson(MEASURED), 2), rng))
    ),
    "tree": lambda rng: use_tree(id3.load(mangled_json(tree_bytes(RUN.tree), rng))),
    "lesson": lambda rng: use_lesson(*load_lesson(mangled_json(LESSON, rng))),
    "link": lambda rng: use_lesson(
        *open_link(rng.choice([mangled_text(pack(LESSON), rng), pack(mangled_json(LESSON, rng))]))
    ),
    "assignment": lambda rng: use_book(
        mark_class(load_assignment(mangled_json(assignment_bytes(ASSIGNMENT), rng)), csv_bytes(ANSWERS))
    ),
    "answer sheet": lambda rng: use_book(
        mark_class(ASSIGNMENT, mangled_text(csv_bytes(ANSWERS).decode(), rng).encode(errors="replace"))
    ),
    "roster": lambda rng: read_roster(
        mangled_text("序号,学号,姓名\n1,007,张三\n2,008,李四\n", rng).encode(errors="replace")
    ).students(),
    "pasted rules": lambda rng: use_check(
        id3.check_tree(RUN.table, mangled_text("\n".join(rules(RUN.tree, WORDS)), rng))
    ),
    "pasted outline": lambda rng: use_check(
        id3.check_tree(RUN.table, mangled_text("\n".join(outline(RUN.tree, WORDS)), rng))
    ),
    "arithmetic": lambda rng: id3.check_answer(
        RUN.steps[0], mangled_text("H(D)=-8/17*log2(8/17)-(9/17)^1 ln 9/17", rng)
    ),
    "pasted tree": lambda rng: use_check(
        id3.check_tree(RUN.table, mangled_text(repr(RUN.tree.to_dict()), rng))
    ),
    "pasted JSON": lambda rng: use_check(
        id3.check_tree(
            RUN.table, mangled_json(json.dumps(RUN.tree.to_dict()).encode(), rng).decode(errors="replace")
        )
    ),
    "answer": lambda rng: judge(Question(RUN.steps[4], "gain"), mangled_text("0.381", rng)),
}


@pytest.mark.parametrize("name", PARSERS)
def test_a_result_or_a_refusal(name):
    refused = 0
    for seed in range(ROUNDS):
        try:
            PARSERS[name](random.Random(seed))
        except id3.InputError as refusal:
            refused += 1
            assert refusal.text("zh") != refusal.text("en")
    assert 0 < refused < ROUNDS
