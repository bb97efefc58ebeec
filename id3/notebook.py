"""How trees and steps show themselves in a notebook."""

from id3.assets import asset
from id3.draw.to_html import html
from id3.draw.tree import picture
from id3.engine.run import Run
from id3.engine.steps import Step
from id3.engine.tree import Tree
from id3.explain.blocks import Paragraph
from id3.explain.sentences import sentence
from id3.explain.words import Words, language_of
from id3.explain.working import working


def tree_picture(tree: Tree) -> str:
    return picture(tree, Words(language_of(tree)), most=80)


def step_working(step: Step) -> str:
    words = Words(language_of(step.run.tree))
    body = html([Paragraph(sentence(step, words)), *working(step, words)], words)
    return f'<style>{asset("id3.draw", "blocks.css")}</style><div class="id3">{body}</div>'


def add_displays() -> None:
    """A notebook looks for these methods. They are added from here, since the engine knows nothing of pictures."""
    Tree._repr_svg_ = tree_picture  # type: ignore[attr-defined]
    Run._repr_svg_ = lambda run: tree_picture(run.tree)  # type: ignore[attr-defined]
    Step._repr_html_ = step_working  # type: ignore[attr-defined]
