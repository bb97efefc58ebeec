"""The Predict page: put the tree to work."""

import streamlit as st

from id3.draw.tree import View
from id3.engine.run import Run
from id3.engine.tree import Tree
from id3.saving.tree import load
from pages.host.markup import style
from pages.predict.many_cases import predict_many
from pages.predict.one_case import converse, describe
from pages.shared.desk import my_desk
from pages.shared.files import upload, uploads
from pages.shared.panes import show_tree
from pages.shared.widgets import button, refusals_shown, refuse, remark, row, table_picker, tabs

WAYS = {"describe": describe, "converse": converse, "many": predict_many}

desk = my_desk()
words = desk.words


def tree_in(content: bytes) -> Tree:
    return desk.keep("loaded", (content,), lambda: load(content))


def take_tree(content: bytes) -> None:
    title = tree_in(content).target  # A refusal comes before anything is replaced.
    desk.shelf.put_away("tree")
    desk.shelf.put_file("tree", content, title)


def predict_with(tree: Tree, run: Run | None) -> None:
    left, right = st.columns([6, 5], gap="medium")
    view = View()
    with left, refusals_shown():
        view = WAYS[way](desk, tree, run)
    with right, st.container(key="follows"):
        show_tree("path_tree", tree, words, view)


style("predict/follows.css")
loaded = tree_in(content) if (content := desk.shelf.file("tree")) else None
with row(vertical_alignment="center"):
    if loaded:
        button("predict.unload", desk.shelf.put_away, "tree", icon="close")
    else:
        table_picker(desk)
    way = tabs("predict_tab", "predict", tuple(WAYS))
    with st.popover(words("predict.load"), key=f"load_{uploads()}", icon=":material/folder_open:"):
        upload("tree", words("predict.tree_file"), take_tree)

if loaded:
    remark(words("predict.loaded", target=loaded.target, leaves=loaded.leaf_count))
    predict_with(loaded, None)
elif isinstance(run := desk.run, Run):
    predict_with(run.tree, run)
else:
    refuse(run)
