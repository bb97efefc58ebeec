"""A program's verdict as HTML, with the student's tree beside a right one."""

from html import escape

from id3.draw.to_html import html
from id3.draw.tree import View, picture
from id3.engine.tree import Tree
from id3.explain.words import Words
from id3.lab.checking import ProgramCheck


def program_html(check: ProgramCheck) -> str:
    words, trial = check.words, check.finding.trial
    if not trial or not trial.fault:
        return html(check.opening(), words)
    path = tuple(value for _, value in trial.fault.path)
    trees = {words("check.yours"): check.theirs, words("lab.a_right_tree"): check.run.tree}
    pictures = "".join(titled(title, tree, path, words) for title, tree in trees.items() if tree)
    link = f'<a href="{escape(check.link or "")}" target="_blank" rel="noopener">{escape(words("lab.open_link"))}</a>'
    return (
        f'{html(check.opening(), words)}<div style="display:flex;flex-wrap:wrap;gap:0 2em">{pictures}</div>'
        f"{html(check.working(), words)}<p>{link}</p>"
    )


def titled(title: str, tree: Tree, path: tuple[str, ...], words: Words) -> str:
    """The first wrong node is lit."""
    view = View(lit=[(tree.find(path) or tree.root).index], counts=False)
    return f"<figure><h3>{escape(title)}</h3>{picture(tree, words, view=view)}</figure>"
