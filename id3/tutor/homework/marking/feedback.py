"""A page for each student: their answers beside the right ones, and their mistakes by name."""

from id3.assets import asset
from id3.explain.blocks import Block, Grid, Heading, Paragraph
from id3.saving.archive import zipped
from id3.tutor.homework.handouts import headers, key_answers, student_files, top
from id3.tutor.homework.marking.report import Report, Result, advice, described
from id3.tutor.setting.sheet import problem, worked
from id3.tutor.typed import is_blank
from id3.writing.to_page import page, paper


def feedback(report: Report, result: Result) -> list[Block]:
    assignment, own = report.assignment, result.paper
    words, task = assignment.words, assignment.task
    columns = zip(
        headers(assignment, words), result.answers, key_answers(assignment, own), result.marks, strict=True
    )
    asked = [each for each in columns if each[3].outcome != "not_asked"]
    rows = [
        [
            title,
            "—" if is_blank(given) else given[:60],
            right or "—",
            f"{'✓' if mark.earned else '✗'} {described(mark, words)}",
        ]
        for title, given, right, mark in asked
    ]
    header = ["", words("homework.your_answer"), words("homework.key"), words("homework.verdict")]
    lit = [n for n, (*_, mark) in enumerate(asked) if not mark.earned]
    named = dict.fromkeys(advice(mark, words) for mark in result.marks if len(mark.mistakes) == 1)
    tone = "good" if result.score == result.out_of else "warning"
    return [
        *top(assignment, own),
        Paragraph(words("homework.your_mark", score=result.score, total=result.out_of), tone),
        Grid(header, rows, lit),
        *(Paragraph(text, "bad") for text in named),
        *(Paragraph(rule, "note") for rule in report.rules(words)[:2]),
        Heading(words("homework.your_problem")),
        *problem(own.run, task, words),
        *worked(own.run, task, words, short=True),
    ]


def feedback_files(report: Report) -> bytes:
    """Only those who have their total get one, since it shows the key."""
    assignment, style = report.assignment, asset("id3.tutor.homework", "sheets.css")
    words = assignment.words
    return zipped(
        {
            name: page(assignment.name, paper(feedback(report, result), words), words, style)
            for name, result in zip(student_files(assignment), report.results, strict=True)
            if result.has_total
        }
    )
