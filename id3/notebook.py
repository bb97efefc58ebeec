"""How runs, trees, steps and verdicts show themselves in a notebook."""

from html import escape

from id3.assets import asset
from id3.draw.to_html import html
from id3.draw.tree import View, picture
from id3.engine.run import Run
from id3.engine.steps import Step
from id3.engine.tree import Tree
from id3.explain.blocks import Paragraph
from id3.explain.sentences import sentence
from id3.explain.words import Words, language_of
from id3.explain.working import working
from id3.export.standalone import player_page
from id3.lab.checking import HelperCheck, ProgramCheck
from id3.lab.showing import program_html
from id3.tutor.checker.whole_tree import Check

MOST_STEPS = 120  # A notebook saves what it shows.
FRAME = "width:100%;height:640px;border:1px solid #8a93a3;border-radius:6px"


def tree_picture(tree: Tree) -> str:
    return picture(tree, Words(language_of(tree)), most=80)


def styled(body: str) -> str:
    return f'<style>{asset("id3.draw", "blocks.css")}</style><div class="id3">{body}</div>'


def step_working(step: Step) -> str:
    words = Words(language_of(step.run.tree))
    return styled(html([Paragraph(sentence(step, words)), *working(step, words)], words))


def run_player(run: Run) -> str:
    """In a frame of its own, so that neither its styles nor its keys reach the notebook."""
    words = Words(language_of(run.tree))
    title, content = escape(words("steps.tree")), escape(player_page(run, words, MOST_STEPS))
    return f'<div><iframe title="{title}" sandbox="allow-scripts" style="{FRAME}" srcdoc="{content}"></iframe></div>'


def checked_tree(check: Check) -> str:
    words = Words(language_of(check.tree))
    view = View(lit=[] if check.ok else [check.node], counts=False)
    return styled(html(check.explained(words), words) + picture(check.tree, words, most=80, view=view))


def add_displays() -> None:
    """A notebook looks for these methods. They are added from here, since the engine knows nothing of pictures."""
    Tree._repr_svg_ = tree_picture  # type: ignore[attr-defined]
    Run._repr_svg_ = lambda run: tree_picture(run.tree)  # type: ignore[attr-defined]
    Step._repr_html_ = step_working  # type: ignore[attr-defined]
    Run._repr_html_ = run_player  # type: ignore[attr-defined]
    Check._repr_html_ = checked_tree  # type: ignore[attr-defined]
    ProgramCheck._repr_html_ = lambda check: styled(program_html(check))  # type: ignore[attr-defined]
    HelperCheck._repr_html_ = lambda check: styled(html(check.explained(), check.words))  # type: ignore[attr-defined]
