"""What a teacher downloads: printable sheets, worked keys, the answer spreadsheet and the assignment file."""

import io
import zipfile

from id3.assets import asset
from id3.explain.blocks import Block, Grid, Heading, Items, Paragraph, Picture
from id3.explain.model_answer import in_full as written
from id3.explain.solution import table_grid
from id3.explain.words import Words, figure
from id3.saving.spreadsheet import xlsx_bytes
from id3.tutor.homework.assignment import Assignment, Item, Paper, assignment_bytes
from id3.writing.to_page import page, paper


def item_title(item: Item, words: Words) -> str:
    return words(f"homework.item_{item.asks}", feature=item.feature)


def headers(assignment: Assignment, words: Words) -> list[str]:
    return [
        f"Q{number} {words('homework.node', number=item.node)} {item_title(item, words)}"
        for number, item in enumerate(assignment.items, 1)
    ]


def key_answers(assignment: Assignment, each: Paper) -> list[str]:
    """The right answer to each item. The gain of a feature used higher up is left blank."""
    answers = {}
    for number, node in enumerate(each.chain, 1):
        answers[Item(number, "branch")] = node.path[-1] if node.parent else ""
        answers[Item(number, "entropy")] = figure(float(each.run.impurity[node.index]))
        answers |= {Item(number, "gain", name): figure(gain) for name, gain in node.scores.items()}
        answers[Item(number, "feature")] = node.feature or ""
    return [answers.get(item, "") for item in assignment.items]


def answer_grid(assignment: Assignment, answers: list[str], words: Words) -> Grid:
    """A column for each node, with each item's number beside its answer."""
    cells = {
        item: f"Q{number}\u2003{text}"
        for number, (item, text) in enumerate(zip(assignment.items, answers, strict=True), 1)
    }
    nodes = range(1, assignment.depth + 1)
    last = [item for item in assignment.items if item.node == assignment.depth]
    rows = [
        [item_title(item, words), *(cells.get(item._replace(node=node), "—") for node in nodes)]
        for item in last
    ]
    return Grid(["", *(words("homework.node", number=node) for node in nodes)], rows)


def top(assignment: Assignment, each: Paper, words: Words) -> list[Block]:
    who = words("homework.who", student=each.student.label, code=each.code)
    return [Heading(assignment.title or words("homework.default_title"), 1), Paragraph(who)]


def sheet(assignment: Assignment, each: Paper, words: Words) -> list[Block]:
    tasks = [words(f"homework.task_{n}", target=each.table.target, count=assignment.depth) for n in (1, 2, 3)]
    return [
        *top(assignment, each, words),
        table_grid(each.table),
        Items(tasks),
        answer_grid(assignment, [""] * len(assignment.items), words),
    ]


def key(assignment: Assignment, each: Paper, words: Words) -> list[Block]:
    return [
        *top(assignment, each, words),
        Heading(words("homework.key")),
        answer_grid(assignment, key_answers(assignment, each), words),
        Picture(each.run.tree),
        *(block for step in each.run.steps[:-1] for block in written(step, words)),
    ]


def answer_sheet(assignment: Assignment, words: Words) -> bytes:
    header = [words(f"homework.{title}") for title in ("number", "name", "code")] + headers(assignment, words)
    rows = [[*each.student, each.code] for each in assignment.papers]
    return xlsx_bytes({words("homework.sheet_answers"): [header, *rows]}, text_columns=len(header))


def bundle(assignment: Assignment) -> bytes:
    words, file = Words(assignment.language), io.BytesIO()
    title = assignment.title or words("homework.default_title")
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, write, style in (("sheets", sheet, asset(__package__, "sheets.css")), ("keys", key, "")):
            pages = "".join(paper(write(assignment, each, words), words) for each in assignment.papers)
            archive.writestr(words(f"homework.file_{name}"), page(title, pages, words, style))
        archive.writestr(words("homework.file_answers"), answer_sheet(assignment, words))
        archive.writestr(words("homework.file_assignment"), assignment_bytes(assignment))
    return file.getvalue()
