"""Where the app is on its server: at the root, or under `--base-path`."""

import streamlit as st
from starlette.types import Scope


def base_path() -> str:
    return "/" + "".join(f"{part}/" for part in st.get_option("server.baseUrlPath").split("/") if part)


def asked_for(scope: Scope) -> str | None:
    """What a browser wants to fetch, by its address below the base path. None for any other request."""
    if scope.get("method") in ("GET", "HEAD") and scope["path"].startswith(base_path()):
        return scope["path"].removeprefix(base_path())
    return None
