"""Every feature through Python, and through the command line where it has one."""

import subprocess
import sys
import tempfile
from itertools import chain
from pathlib import Path

import id3
from id3.explain.comparison import first_difference
from id3.explain.words import Words
from id3.export.formats import SOLUTIONS, TABLES, TREES
from id3.lesson.lesson import Lesson
from id3.samples import FOLDER
from id3.saving.spreadsheet import csv_bytes
from id3.table.edits import edit_rows
from id3.tutor.generator import DIFFICULTIES
from id3.tutor.homework.assignment import make_assignment
from id3.tutor.homework.handouts import bundle, headers, key_answers
from id3.tutor.homework.mark_class import mark_class
from id3.tutor.homework.roster import Student
from id3.tutor.practice.progress import Practice
from tests.benchmarks.tables import generated, given
from tests.benchmarks.timing import heading, once, row
from tests.serving import ROOT

WORDS = Words()


def in_python(frame, content):
    table, cases = id3.read_table(content), frame.sample(min(len(frame), 1000), random_state=1)
    run = id3.grow(table)
    other = id3.grow(table, criterion="gain_ratio", max_depth=8)
    saved = TREES["json"].content(run, WORDS)
    practice = Practice(table, run.options, "scores")
    practice.submit("")
    works = {
        "read": lambda: id3.read_table(content),
        "edit, regrow": lambda: id3.grow(edit_rows(table, {0: {table.target: table.labels.values[-1]}})),
        "gain ratio": lambda: id3.grow(table, criterion="gain_ratio"),
        "Gini": lambda: id3.grow(table, criterion="gini"),
        "CART": lambda: id3.grow(table, criterion="gini", binary=True),
        "pre-prune": lambda: id3.prune(run, cases, "pre"),
        "post-prune": lambda: id3.prune(run, cases, "post"),
        "by loss": lambda: id3.prune(run, method="loss", alpha=2),
        "compare": lambda: first_difference(run.tree, other.tree),
        "practice": lambda: practice.submit("9.9"),
        "check": lambda: id3.check_tree(table, run.tree.to_dict()),
        "load": lambda: id3.load(saved),
    }
    exports = {
        name: lambda export=export: export.content(run, WORDS)
        for name, export in {**SOLUTIONS, **TREES}.items()
    }
    exports |= {
        name: lambda export=export: export.content(Lesson(table), 0) for name, export in TABLES.items()
    }
    return {name: timed(work) for name, work in works.items()}, {
        name: timed(work) for name, work in exports.items()
    }


def timed(work):
    try:
        return once(work)
    except id3.InputError:
        return "past a limit"


def command(*arguments):
    return once(
        lambda: subprocess.run(
            [sys.executable, "-m", "id3", *arguments], cwd=ROOT, capture_output=True, check=True
        )
    )


def on_the_command_line(content):
    with tempfile.TemporaryDirectory() as folder:
        table, tree, page = (Path(folder, name) for name in ("table.csv", "tree.json", "solution.html"))
        table.write_bytes(content)
        return {
            "solve": command("solve", table),
            "solve -o .html": command("solve", table, "-o", page),
            "solve -o .json": command("solve", table, "-o", tree),
            "predict": command("predict", tree, table),
        }


def homework(seed):
    heading("Homework for 200 students (ms)", "Difficulty", "Make the tables", "Write the zip", "Mark")
    students = [Student(f"{number:04}") for number in range(200)]
    for difficulty in DIFFICULTIES:
        made = []
        making = once(
            lambda made=made, level=difficulty: made.append(
                make_assignment(students, "loan", level, "en", seed=seed)
            )
        )
        (assignment,) = made
        writing = once(lambda assignment=assignment: bundle(assignment))
        # Every number is wrong, which is the slowest to mark.
        lines = [
            [each.student.number, *(text.replace("0.", "1.") for text in key_answers(assignment, each))]
            for each in assignment.papers
        ]
        filled = csv_bytes([["id", *headers(assignment, WORDS)], *lines])
        row(
            difficulty,
            making,
            writing,
            once(lambda assignment=assignment, filled=filled: mark_class(assignment, filled)),
        )


def run(seed, files):
    results = {}
    for name, frame in chain(
        given([FOLDER / "marry.csv", FOLDER / "watermelon_3.csv"]), generated(seed), given(files)
    ):
        content = frame.to_csv(index=False).encode()
        results[name] = *in_python(frame, content), on_the_command_line(content)
    for part, title in enumerate(("In Python (ms)", "Exports (ms)", "On the command line (ms)")):
        heading(title, "Table", *results["marry"][part])
        for name, times in results.items():
            row(name, *times[part].values())
    homework(seed)
