"""The Export page: handouts, pictures, programs, and files to open again."""

import secrets
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from id3.draw.tree import MOST_ON_PAPER, picture
from id3.engine.run import Run
from id3.errors import InputError
from id3.explain.blocks import Heading, Paragraph
from id3.export.formats import SOLUTIONS, TABLES, TREES
from id3.export.png import LONGEST_SIDE
from id3.saving.tree import tree_bytes
from pages.host.markup import script
from pages.shared.desk import attempt, my_desk
from pages.shared.files import download, download_workbook
from pages.shared.panes import show_tree
from pages.shared.widgets import button, refuse, row, show, table_picker, warn

SURELY_SAVED = 200_000  # class counts

desk = my_desk()
words, run = desk.words, desk.run


def section(name: str) -> DeltaGenerator:
    show(Heading(words(f"export.{name}"), 3), Paragraph(words(f"export.about_{name}"), "note"))
    return row()


def unsavable(run: Run) -> InputError | None:
    """A download cannot be refused once it is pressed, so a tree that may be too large is tried first."""

    def try_saving() -> InputError | None:
        saved = attempt(tree_bytes, run.tree)
        return saved if isinstance(saved, InputError) else None

    return desk.keep("unsavable", (run,), try_saving) if run.tree.counts.size > SURELY_SAVED else None


def offer(run: Run, *names: str) -> None:
    for name in names:
        export, label = {**SOLUTIONS, **TREES}[name], words(f"export.{name}")
        if name == "json" and (refusal := unsavable(run)):
            refuse(refusal)
        elif name != "png":
            download(name, label, export.file, partial(export.content, run, words), primary=name == "html")
        elif button("export.png", key="download_png", icon="download"):
            request = {"svg": picture(run.tree, words), "name": export.file, "longest": LONGEST_SIDE}
            with st.container(key="offstage"):
                script("export/png.js", "png", request | {"request": secrets.token_hex(8)})


table_picker(desk)
left, right = st.columns([6, 5], gap="medium")
with left:
    if isinstance(run, InputError):
        refuse(run)
    else:
        with section("solution"):
            offer(run, *SOLUTIONS)
        with section("picture"):
            offer(run, "svg", "png", "dot")
        if len(run.tree.order) > MOST_ON_PAPER:
            warn(words("export.folded", nodes=len(run.tree.order), most=MOST_ON_PAPER))
        with section("model"):
            offer(run, "rules", "dict", "py", "json")
    with section("table"):
        for name, export in TABLES.items():
            label, make = words(f"export.{name}"), partial(export.content, desk.lesson, desk.step)
            if name == "xlsx":
                download_workbook(name, label, export.file, desk.table, make)
            else:
                download(name, label, export.file, make)
with right:
    if isinstance(run, Run):
        show_tree("export_tree", run.tree, words)
