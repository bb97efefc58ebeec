"""Every feature through Python, and through the command line where it has one."""

import statistics
import subprocess
import sys
import tempfile
import time
from itertools import chain
from pathlib import Path

import id3
from id3.explain.comparison import first_difference
from id3.explain.words import Words
from id3.export.formats import OFFICE, SOLUTIONS, TABLES, TREES
from id3.lesson.lesson import Lesson
from id3.samples import FOLDER, sample_lesson, samples
from id3.table.edits import edit_rows
from id3.tutor.homework.assignment import make_assignment
from id3.tutor.homework.handouts import bundle, key_answers
from id3.tutor.homework.line import head_of
from id3.tutor.homework.marking.feedback import feedback_files
from id3.tutor.homework.marking.mark_class import mark_class
from id3.tutor.homework.roster import Student
from id3.tutor.practice.progress import Practice
from id3.tutor.setting.brief import Brief
from id3.tutor.setting.exam import exam_files, make_exam
from id3.tutor.setting.task import TOPICS
from tests.benchmarks.tables import generated, given
from tests.benchmarks.timing import heading, once, row
from tests.serving import ROOT
from tests.tables import sample_run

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
        for name, export in {**OFFICE, **SOLUTIONS, **TREES}.items()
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
    heading(
        "Homework for 200 students (ms)",
        "Brief",
        "Make",
        "Write the zip",
        "Mark",
        "Feedback",
        "An exam's four files",
    )
    students = [Student(f"2027{number:04}") for number in range(200)]
    briefs = {
        f"{topic}, {level}": Brief("loan", level, "en", topic)
        for topic in TOPICS
        for level in ("easy", "hard")
    }
    own = {"cut": "watermelon_numeric", "pruning": "watermelon_split"}
    briefs |= {
        f"{topic}, own table": Brief(sample_lesson(own.get(topic, "watermelon")), topic=topic)
        for topic in TOPICS
    }
    for name, brief in briefs.items():
        assignment, making = clocked(make_assignment, students, brief, "", seed)
        # Every number is wrong, which is the slowest to mark.
        lines = (
            head_of(each) + ";".join(key_answers(assignment, each)).replace("0.", "1.") + "#"
            for each in assignment.papers
        )
        report, marking = clocked(mark_class, assignment, "\n".join(lines).encode())
        exam = clocked(lambda brief=brief: exam_files(make_exam(brief, seed), "Exam"))[1]
        row(name, making, clocked(bundle, assignment)[1], marking, clocked(feedback_files, report)[1], exam)


def clocked(work, *arguments):
    start = time.perf_counter()
    return work(*arguments), (time.perf_counter() - start) * 1000


def office():
    heading("Word and PowerPoint, over all the samples (ms)", "File", "Median", "Slowest", "Which")
    for name, export in OFFICE.items():
        for length in export.lengths:
            times = {each: clocked(export.content, sample_run(each), WORDS, length)[1] for each in samples()}
            row(
                f"{name}, {length}",
                statistics.median(times.values()),
                max(times.values()),
                max(times, key=times.get),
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
    office()
    homework(seed)
