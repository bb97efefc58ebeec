"""Two exam papers of equal difficulty, each with its key and marking scheme, as Word files."""

from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import combinations, islice
from math import log2

from id3.engine.grow import grow_table
from id3.engine.run import Run
from id3.errors import InputError
from id3.explain.blocks import Block, Grid, Heading, Items, Paragraph
from id3.explain.words import Words
from id3.lesson.lesson import Lesson
from id3.saving.archive import file_name, zipped
from id3.tutor.questions import Question, working
from id3.tutor.setting.brief import MOST_TRIALS, Brief
from id3.tutor.setting.fairness import effort, leads_on_clearly
from id3.tutor.setting.sheet import answer_grid, full_title, problem, worked
from id3.tutor.setting.task import Item, Task
from id3.tutor.setting.variants import MOST_ROWS
from id3.tutor.tolerance import TOLERANCE
from id3.writing.office.to_word import word_document

CANDIDATES = 24
DRAWING = 2  # Points.
POINTS = {"branch": 1, "entropy": 2, "cut": 3, "gain": 2, "feature": 1, "accuracy": 2, "verdict": 1}
LIKELIEST = (
    "ln",
    "averaged",
    "stopped_early",
    "gain_for_ratio",
    "no_one_minus",
)  # For the marker to look out for.


@dataclass(frozen=True, eq=False)
class Exam:
    task: Task
    words: Words
    papers: dict[str, Run]  # A and B.


def make_exam(brief: Brief, seed: int) -> Exam:
    """Of a teacher's own table, paper A is that table where it can be."""
    task, own = as_it_stands(brief) or (brief.task, None)
    found = brief.runs(seed, task, [own] if own else [])
    runs = list(islice(found, 1 if own else 2))
    with suppress(InputError):  # A small table may have only a few more.
        runs.extend(islice(found, CANDIDATES))
    efforts = {run: effort(run, task) for run in (*runs, own) if run}

    def unlikeness(pair: tuple[Run, Run]) -> tuple[int, ...]:
        """Equal work comes first. Then a glance at a neighbour's paper should mislead."""
        one, other = pair
        same_root = one.full_tree.root.feature == other.full_tree.root.feature
        pruned = [sum(trial.pruned for trial in run.trials) for run in pair]
        idle = task.topic == "pruning" and not all(pruned)
        return idle, abs(efforts[one] - efforts[other]), same_root, abs(pruned[0] - pruned[1])

    pairs = ((own, run) for run in runs) if own else combinations(runs, 2)
    return Exam(
        task, Words(brief.language, brief.notation), dict(zip("AB", min(pairs, key=unlikeness), strict=True))
    )


def as_it_stands(brief: Brief) -> tuple[Task, Run] | None:
    """It may have ties, which a marker can settle. To prune, it needs validation rows of its own."""
    table, task = brief.own, brief.task
    if not table or not isinstance(brief.source, Lesson) or len(table) > MOST_ROWS:
        return None
    if task.topic == "pruning":
        if not table.held_out:
            return None
        run = grow_table(table, replace(task.options, choices=brief.source.options.choices))
        return (Task("pruning", len(run.trials)), run) if 0 < len(run.trials) <= MOST_TRIALS else None
    nodes = task.nodes(run := task.grow(table))
    return (task, run) if len(nodes) == task.depth and all(map(leads_on_clearly, nodes[:-1])) else None


def points(exam: Exam, run: Run) -> dict[Item, int]:
    return {item: POINTS[item.asks] for item, text in exam.task.key(run, exam.words).items() if text}


def total(exam: Exam, run: Run) -> int:
    return sum(points(exam, run).values()) + DRAWING * (exam.task.topic != "pruning")


def logarithms(run: Run, task: Task, words: Words) -> list[Block]:
    """Those of the whole numbers that the working has in its fractions, so that no calculator is needed for them."""
    if task.topic in ("gini", "pruning"):
        return []
    numbers = set(range(1, len(run.table) + 1)) if task.topic == "cut" else set()
    for node in task.nodes(run):
        numbers |= {round(node.weight), *map(round, node.counts.values())}
        for candidate in (run.candidate(node, place) for place in node.candidates):
            numbers |= {round(each) for each in (*candidate.branch_counts.flat, *candidate.branch_weights)}
    needed = [number for number in sorted(numbers) if number & (number - 1)]  # Not the powers of 2.
    parts = (needed[start : start + 8] for start in range(0, len(needed), 8))
    grids = [
        Grid(["n", *map(str, part)], [["log₂ n", *(f"{log2(each):.4f}" for each in part)]]) for part in parts
    ]
    return [Paragraph(words("exam.logarithms")), *grids] if grids else []


def question_paper(exam: Exam, letter: str, title: str) -> list[Block]:
    task, words, run = exam.task, exam.words, exam.papers[letter]
    items = task.items(run.table)
    return [
        Heading(words("exam.paper", title=title, letter=letter), 1),
        Paragraph(words("written.name_line")),
        Paragraph(words("exam.opening", total=total(exam, run))),
        *problem(run, task, words),
        *logarithms(run, task, words),
        Heading(words("exam.answers"), 3),
        answer_grid(items, ["\u2003" * 5] * len(items), task, words),
        Heading(words("exam.working"), 3),
        Paragraph("", "space"),
    ]


def key(exam: Exam, letter: str, title: str) -> list[Block]:
    task, words, run = exam.task, exam.words, exam.papers[letter]
    marks, answers = points(exam, run), task.key(run, words)
    rows = [
        [f"Q{n}", full_title(item, task, words), answers[item], str(marks[item]), remark(exam, run, item)]
        for n, item in enumerate(answers, 1)
        if item in marks
    ]
    rows += [["", words("exam.drawing"), words("exam.see_below"), str(DRAWING), ""]] * (
        task.topic != "pruning"
    )
    header = ["", words("exam.item"), words("homework.answer"), words("exam.points"), words("exam.remark")]
    rules = [words("exam.rule_method"), words("exam.rule_follow")]
    rules += [words("exam.rule_digits", tolerance=TOLERANCE)] * (task.topic != "pruning")
    return [
        Heading(words("exam.key", title=title, letter=letter), 1),
        Heading(words("exam.scheme", total=total(exam, run))),
        Grid(header, rows),
        Items(rules),
        *worked(run, task, words),
    ]


def remark(exam: Exam, run: Run, item: Item) -> str:
    """What else is right, and the wrong numbers that a marker is likeliest to meet."""
    if item.asks not in ("entropy", "gain", "feature"):
        return ""
    words, steps = exam.words, run.steps.at_node(exam.task.nodes(run)[item.node - 1].index)
    if item.asks == "feature":
        tied = steps[-2].choice.tied if steps[-2].choice else ()
        return words("exam.tied", names=words.both(tied)) if tied[1:] else ""
    scoring = (step for step in steps if step.candidate and step.candidate.feature.name == item.feature)
    question = working(next(scoring))[-1] if item.feature else Question(steps[0], "entropy")
    wrong = dict(zip((name for name, _ in question.slips), question.wrong_numbers, strict=True))
    named = {
        question.written(wrong[name]): words(f"mistakes.{name}")
        for name in reversed(LIKELIEST)
        if name in wrong
    }
    return words("written.between").join(f"{number} {why}" for number, why in list(named.items())[:-3:-1])


def exam_files(exam: Exam, title: str) -> bytes:
    words, files = exam.words, {}
    for letter in exam.papers:
        for write in (question_paper, key):
            document = write(exam, letter, title)
            name = words("exam.key" if write is key else "exam.paper", title=title[:40], letter=letter)
            files[file_name(name, ".docx")] = word_document(document, words)
    return zipped(files)
