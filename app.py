"""ID3 Classroom: the navigation, and what surrounds every page. Start it with `streamlit run app.py`."""

import streamlit as st

from pages.host import server
from pages.shared import shell
from pages.shared.desk import my_desk
from pages.shared.sharing import came_by_link

# Each has a folder in `pages`. The first is the home page.
PAGES = ("grow", "data", "concepts", "predict", "prune", "practice", "homework", "export")
ADDRESSES = {"grow": "steps"}


def main() -> None:
    desk = my_desk()
    st.set_page_config(page_title=desk.words("app.title"), page_icon="🌳", layout="wide")
    pages = [
        st.Page(
            f"pages/{name}/page.py",
            title=desk.words(f"app.page_{name}"),
            url_path=ADDRESSES.get(name, name),
            visibility="hidden" if name == "homework" and came_by_link(desk) else "visible",
        )
        for name in PAGES
    ]
    page = st.navigation(pages, position="top")
    shell.show_page(desk, page.run)


app = st.App(main, middleware=server.MIDDLEWARE, lifespan=server.lifespan, on_script_error=shell.apologise)
