"""The Export page: Word, PowerPoint, the handout and the picture, with the rest folded away."""

import secrets
from functools import partial

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from id3.draw.tree import MOST_ON_PAPER, picture
from id3.engine.run import Run
from id3.errors import InputError
from id3.explain.blocks import Heading, Paragraph
from id3.export.formats import OFFICE, SOLUTIONS, TABLES, TREES
from id3.export.png import LONGEST_SIDE
from id3.saving.archive import file_name
from id3.saving.tree import tree_bytes
from pages.host.markup import script
from pages.shared.desk import attempt, my_desk
from pages.shared.files import download, download_workbook
from pages.shared.panes import show_tree
from pages.shared.widgets import button, pills, refuse, row, setting, show, table_picker, warn

SURELY_SAVED = 200_000  # class counts

desk = my_desk()
words, run = desk.words, desk.run


def section(name: str) -> DeltaGenerator:
    show(Heading(words(f"export.{name}"), 3), Paragraph(words(f"export.about_{name}"), "note"))
    return row(vertical_alignment="center")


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
            download(name, label, export.file, partial(export.content, run, words))
        elif button("export.png", key="download_png", icon="download"):
            request = {"svg": picture(run.tree, words), "name": export.file, "longest": LONGEST_SIDE}
            with st.container(key="offstage"):
                script("export/png.js", "png", request | {"request": secrets.token_hex(8)})


def offer_office(run: Run, name: str) -> None:
    export = OFFICE[name]
    with section(name):
        titles = {each: words(f"export.length_{name}_{each}") for each in export.lengths}
        label = words("export.length")
        length = setting(pills, label, f"{name}_length", "full", options=titles, label_visibility="collapsed")
        file = file_name(f"{desk.title(desk.entry)}-{titles[length]}", f".{name}")
        download(
            name,
            words(f"export.download_{name}"),
            file,
            partial(export.content, run, words, length),
            primary=True,
        )


def offer_table() -> None:
    with section("table"):
        for name, export in TABLES.items():
            label, make = words(f"export.{name}"), partial(export.content, desk.lesson, desk.step)
            if name == "xlsx":
                download_workbook(name, label, export.file, desk.table, make)
            else:
                download(name, label, export.file, make)


table_picker(desk)
left, right = st.columns([6, 5], gap="medium")
with left:
    if isinstance(run, InputError):
        refuse(run)
        offer_table()
    else:
        for name in OFFICE:
            offer_office(run, name)
        with section("handout"):
            offer(run, "html")
        with section("picture"):
            offer(run, "png", "svg")
        if len(run.tree.order) > MOST_ON_PAPER:
            warn(words("export.folded", nodes=len(run.tree.order), most=MOST_ON_PAPER))
        with st.expander(words("export.others"), key="other_exports"):
            offer_table()
            with section("model"):
                offer(run, "rules", "dict", "py", "json", "dot")
            with section("solution"):
                offer(run, "md", "txt")
with right:
    if isinstance(run, Run):
        show_tree("export_tree", run.tree, words)
