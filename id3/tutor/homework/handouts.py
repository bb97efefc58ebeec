"""What a teacher downloads: the papers to post or to print, worked keys, an answer sheet and the assignment file."""

from id3.assets import asset
from id3.explain.blocks import Block, Code, Heading, Paragraph
from id3.explain.words import Words
from id3.saving.archive import distinct_names, file_name, zipped
from id3.saving.spreadsheet import xlsx_bytes
from id3.tutor.homework.assignment import Assignment, Paper, assignment_bytes
from id3.tutor.homework.line import template
from id3.tutor.homework.posted import class_page, frame, own_page
from id3.tutor.setting.sheet import answer_grid, full_title, problem, worked
from id3.writing.to_page import page, paper


def headers(assignment: Assignment, words: Words) -> list[str]:
    return [f"Q{n} {full_title(item, assignment.task, words)}" for n, item in enumerate(assignment.items, 1)]


def key_answers(assignment: Assignment, each: Paper) -> list[str]:
    return list(assignment.task.key(each.run, assignment.words).values())


def top(assignment: Assignment, each: Paper) -> list[Block]:
    who = assignment.words("homework.who", student=each.student.label, code=each.code)
    return [Heading(assignment.name, 1), Paragraph(who)]


def sheet(assignment: Assignment, each: Paper) -> list[Block]:
    words, items = assignment.words, assignment.items
    return [
        *top(assignment, each),
        *problem(each.run, assignment.task, words),
        answer_grid(items, [""] * len(items), assignment.task, words),
        Paragraph(words("posted.on_paper"), "note"),
        Code(template(each, len(items))),
    ]


def key(assignment: Assignment, each: Paper) -> list[Block]:
    words, task = assignment.words, assignment.task
    return [
        *top(assignment, each),
        Heading(words("homework.key")),
        answer_grid(assignment.items, key_answers(assignment, each), task, words),
        *worked(each.run, task, words, short=True),
    ]


def answer_sheet(assignment: Assignment) -> bytes:
    words = assignment.words
    header = [words(f"homework.{title}") for title in ("number", "name", "code")] + headers(assignment, words)
    rows = [[*each.student, each.code] for each in assignment.papers]
    return xlsx_bytes({words("homework.sheet_answers"): [header, *rows]}, text_columns=len(header))


def named(assignment: Assignment, part: str, ending: str) -> str:
    """The name of a download."""
    return file_name(assignment.words(f"homework.file_{part}", title=assignment.name[:50]), ending)


def student_files(assignment: Assignment) -> list[str]:
    return distinct_names((each.student.number for each in assignment.papers), ".html")


def bundle(assignment: Assignment) -> bytes:
    words, shared = assignment.words, frame(assignment)
    files: dict[str, str | bytes] = {named(assignment, "class", ".html"): class_page(assignment)}
    for name, write, style in (("sheets", sheet, asset(__package__, "sheets.css")), ("keys", key, "")):
        pages = "".join(paper(write(assignment, each), words) for each in assignment.papers)
        files[words(f"homework.inside_{name}")] = page(assignment.name, pages, words, style)
    files[words("homework.inside_answers")] = answer_sheet(assignment)
    files[words("homework.inside_assignment")] = assignment_bytes(assignment)
    for name, each in zip(student_files(assignment), assignment.papers, strict=True):
        files[f"{words('homework.inside_students')}/{name}"] = own_page(assignment, each, shared)
    return zipped(files)
