"""The revision sheet as HTML, for the Concepts page and as a file that prints on one A4 page."""

from html import escape

from id3.assets import asset
from id3.draw.to_html import html
from id3.explain.revision import algorithms, formulas, procedure
from id3.explain.words import Words
from id3.writing.to_page import page


def sheet_html(words: Words) -> str:
    left, right = html(formulas(words), words), html([*algorithms(words), *procedure(words)], words)
    return f'<div class="sheet"><div class="formulas">{left}</div><div>{right}</div></div>'


def sheet_page(words: Words) -> str:
    title = words("revision.title")
    body = f'<section class="paper"><h1>{escape(title)}</h1>{sheet_html(words)}</section>'
    return page(title, body, words, asset("id3.export", "revision.css"))
