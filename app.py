"""ID3 Classroom: the navigation, and what surrounds every page. Start it with `streamlit run app.py`."""

import streamlit as st

from pages.common import server, shell
from pages.common.desk import my_desk

PAGES = ("steps", "data", "concepts", "predict", "prune", "practice", "homework", "export")


def main() -> None:
    desk = my_desk()
    st.set_page_config(page_title=desk.words("app.title"), page_icon="🌳", layout="wide")
    pages = [
        st.Page(
            f"pages/{name}.py", title=desk.words(f"app.page_{name}"), url_path=name, default=name == PAGES[0]
        )
        for name in PAGES
    ]
    page = st.navigation(pages, position="top")
    shell.show_page(desk, page.run)


app = st.App(main, middleware=server.MIDDLEWARE, lifespan=server.lifespan, on_script_error=shell.apologise)
