"""The papers as pages with a form, which yields the line to hand in. They hold no key and need no server."""

import unicodedata
import zlib
from collections import Counter
from collections.abc import Sequence
from html import escape

from id3.assets import asset
from id3.draw.to_html import html
from id3.explain.blocks import Paragraph
from id3.explain.words import Words
from id3.tutor.homework.assignment import Assignment, Paper
from id3.tutor.homework.line import has_number, head_of, template, tokens
from id3.tutor.setting.sheet import answer_grid, item_title, problem
from id3.tutor.setting.task import Item
from id3.writing.to_page import json_element, page

PLACE = "<!-- paper -->"  # No text of a user's can spell this, since theirs is escaped.


def choices(assignment: Assignment, item: Item) -> list[str]:
    """What there is to pick from, on any of the papers. A number has nothing."""
    words, table = assignment.words, assignment.papers[0].table
    if item.asks == "verdict":
        return [words("homework.prune"), words("homework.keep")]
    if item.asks == "feature":
        return [column.name for column in table.features]
    if item.asks != "branch":
        return []
    values = {column.name: set[str]() for column in table.features}
    for paper in assignment.papers:
        for column in paper.table.features:
            values[column.name].update(column.values)
    return [f"{name} = {value}" for name in values for value in sorted(values[name])]


def form(assignment: Assignment) -> str:
    words, groups = assignment.words, dict[int, str]()
    for number, item in enumerate(assignment.items, 1):
        field = '<input inputmode="decimal" autocomplete="off" maxlength="60">'
        if assignment.task.topic == "pruning":  # An iPhone's keys for decimals have no stroke for a fraction.
            field = field.replace("decimal", "text")
        if options := tokens(choices(assignment, item)):
            listed = (
                f'<option value="{escape(token)}">{escape(each)}</option>' for token, each in options.items()
            )
            field = f'<select><option value=""></option>{"".join(listed)}</select>'
        title = escape(item_title(item, assignment.task, words))
        groups[item.node] = (
            groups.get(item.node, "") + f"<label><span><b>Q{number}</b> {title}</span>{field}</label>"
        )
    sets = "".join(
        f"<fieldset><legend>{escape(words('homework.node', number=node)) * bool(node)}</legend>{fields}</fieldset>"
        for node, fields in groups.items()
    )
    return f"""<form id="answers" hidden><div class="nodes">{sets}</div>
<h2><label for="line">{escape(words("posted.hand_in"))}</label></h2><p id="state" role="status"></p>
<textarea id="line" readonly rows="3"></textarea>
<button type="button" id="copy">{escape(words("posted.copy"))}</button></form>"""


def by_hand(assignment: Assignment) -> str:
    """For a viewer that runs no scripts, such as an iPhone's preview."""
    words, items = assignment.words, assignment.items
    grid = answer_grid(items, [""] * len(items), assignment.task, words)
    return f'<div class="by-hand">{html([grid, Paragraph(words("posted.by_hand"))], words)}</div>'


def sheet(assignment: Assignment, paper: Paper, words: Words) -> str:
    line = f'<pre class="by-hand">{escape(template(paper, len(assignment.items)))}</pre>'
    return html(problem(paper.run, assignment.task, words), words) + line


def posted(assignment: Assignment, top: str, papers: str, finding: object = None) -> str:
    words = assignment.words
    said = {
        name: words(f"posted.{name}")
        for name in ("ready", "unfinished", "unreadable", "copied", "select", "not_found")
    }
    unasked = assignment.task.depth * (assignment.task.depth - 1) // 2 * (assignment.task.topic != "pruning")
    data = {"words": said, "finding": finding, "unasked": unasked}
    body = f"""<div class="paper"><h1>{escape(assignment.name)}</h1>{top}{papers}
{by_hand(assignment)}{form(assignment)}</div>
{json_element("data", data)}<script type="module">{asset(__package__, "posted.js")}</script>"""
    return page(
        assignment.name, body, words, asset(__package__, "sheets.css") + asset(__package__, "posted.css")
    )


def own_page(assignment: Assignment, paper: Paper, shared: str) -> str:
    """`shared` is `frame(assignment)`, which is the same for a whole class."""
    words = assignment.words
    who = escape(words("homework.who", student=paper.student.label, code=paper.code))
    return shared.replace(
        PLACE,
        f'<article data-head="{escape(head_of(paper))}"><p>{who}</p>{sheet(assignment, paper, words)}</article>',
    )


def frame(assignment: Assignment) -> str:
    return posted(assignment, "", PLACE)


def class_page(assignment: Assignment) -> str:
    """Everyone's paper, and nobody's name. Where a roster has only names, they are found by their hashes."""
    words, papers = assignment.words, assignment.papers
    by_number = all(has_number(paper) for paper in papers)
    listed = "".join(
        f'<details data-head="{escape(head_of(paper))}"><summary>{escape(label(paper, words))}</summary>'
        f"{sheet(assignment, paper, words)}</details>"
        for paper in papers
    )
    asked = escape(words("posted.your_number" if by_number else "posted.your_name"))
    top = f"""<form id="finder" hidden><label>{asked}<input autocomplete="off" required></label>
<button>{escape(words("posted.find"))}</button></form><p id="lost" class="warning" role="status" hidden></p>
<p class="by-hand">{escape(words("posted.no_scripts" if by_number else "posted.no_scripts_names"))}</p>"""
    return posted(assignment, top, listed, index([paper.student.number for paper in papers], papers[0].code))


def label(paper: Paper, words: Words) -> str:
    code = f"{words('homework.code')} {paper.code}"
    return f"{paper.student.number} · {code}" if has_number(paper) else code


def index(numbers: Sequence[str], salt: str) -> dict[str, object]:
    """Each paper's place, by the hash of what its student will type. A spreadsheet may have lost leading zeros."""
    typed = ["".join(unicodedata.normalize("NFKC", number).lower().split()) for number in numbers]
    bare = Counter(each.lstrip("0") for each in typed)
    places = {each.lstrip("0"): n for n, each in enumerate(typed) if bare[each.lstrip("0")] == 1}
    places |= {each: n for n, each in enumerate(typed)}
    # Two texts of one length that share a CRC share it under any salt, so each is hashed twice, once backwards.
    return {
        "salt": salt,
        "places": {f"{crc(salt + each)}{crc(salt + each[::-1])}": n for each, n in places.items()},
    }


def crc(text: str) -> str:
    return f"{zlib.crc32(text.encode()) % 16**6:06x}"
