"""The programming lab. The page only hands out its notebook: a student's code runs on their own computer."""

from functools import partial

from streamlit.delta_generator import DeltaGenerator

from id3.explain.blocks import Code, Heading, Paragraph
from id3.explain.words import Words
from id3.export.lab_notebook import lab_notebook
from pages.shared.desk import Desk
from pages.shared.files import download
from pages.shared.widgets import show


def lab(desk: Desk, _: DeltaGenerator) -> None:
    words = Words(desk.language)
    show(Heading(words("notebook.title"), 3), Paragraph(words("notebook.about")))
    download(
        "notebook", words("notebook.download"), "id3_lab.ipynb", partial(lab_notebook, words), primary=True
    )
    show(
        Paragraph(words("notebook.install"), "note"),
        Heading(words("notebook.have_one"), 3),
        Paragraph(words("notebook.command")),
        Code("id3-classroom check my_id3.py"),
        Paragraph(words("notebook.folder"), "note"),
    )
