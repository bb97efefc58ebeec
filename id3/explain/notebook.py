"""How trees and steps show themselves in a notebook."""

from id3.engine.steps import Step
from id3.engine.tree import Tree
from id3.explain.document import Paragraph
from id3.explain.drawing import picture
from id3.explain.sentences import sentence
from id3.explain.to_html import asset, html
from id3.explain.words import Words, language_of
from id3.explain.working import working


def tree_picture(tree: Tree) -> str:
    return picture(tree, Words(language_of(tree)), most=80)


def step_working(step: Step) -> str:
    words = Words(language_of(step.run.tree))
    body = html([Paragraph(sentence(step, words)), *working(step, words)], words)
    return f'<style>{asset("blocks.css")}</style><div class="id3">{body}</div>'
