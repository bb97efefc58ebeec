"""The web server's side of things: compressed scripts, and no calls to the outside."""

import gc
import gzip
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache
from importlib.resources import files
from pathlib import Path

import streamlit as st
from anyio import CapacityLimiter, to_thread
from starlette.datastructures import Headers
from starlette.middleware import Middleware
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send
from streamlit import config, net_util

from id3.explain.layout import Box, lay_out

PLOTLY = Path(str(files("plotly") / "package_data" / "plotly.min.js"))


def base_path() -> str:
    return "/" + "".join(f"{part}/" for part in st.get_option("server.baseUrlPath").split("/") if part)


def plotly_url() -> str:
    return base_path() + plotly_name()


@cache
def plotly_name() -> str:
    """The size in the name tells browsers when their cached copy is of another release."""
    return f"static/js/plotly.{PLOTLY.stat().st_size}.js"


@cache
def scripts() -> dict[str, Path]:
    """Every script and style sheet that a browser may ask for, by its address below the base path."""
    root = Path(st.__file__).parent / "static"
    found = (path for path in (root / "static").rglob("*") if path.suffix in (".js", ".css"))
    return {path.relative_to(root).as_posix(): path for path in found} | {plotly_name(): PLOTLY}


@cache  # Bounded by the list of scripts.
def compressed(path: Path) -> bytes:
    return gzip.compress(path.read_bytes(), compresslevel=7)


class CompressedScripts:
    """Streamlit sends its scripts uncompressed, and a hall on one access point cannot afford that.

    Starlette's GZipMiddleware would compress them again for each learner; this does it once.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.one_at_a_time = CapacityLimiter(1)  # So that sixty first visits share one compression.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        path = scripts().get(scope["path"].removeprefix(base_path())) if scope["type"] == "http" else None
        if path is None:
            return await self.app(scope, receive, send)
        headers = {"Cache-Control": "public, max-age=31536000, immutable", "Vary": "Accept-Encoding"}
        read = Path.read_bytes
        if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
            read, headers["Content-Encoding"] = compressed, "gzip"
        body = await to_thread.run_sync(read, path, limiter=self.one_at_a_time)
        kind = "text/javascript" if path.suffix == ".js" else "text/css"
        return await Response(body, headers=headers, media_type=kind)(scope, receive, send)


MIDDLEWARE = [Middleware(CompressedScripts)]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    # Faced with a websocket from a foreign origin, Streamlit looks up this machine's addresses through
    # outside hosts, and no setting turns that off.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    # At every step Streamlit searches all its settings six times for the theme, which never changes here.
    config.get_options_for_section = cache(config.get_options_for_section)
    # While one learner reads a large table, each message of the others waits out this interval, many times over.
    sys.setswitchinterval(0.0005)
    lay_out((Box(-1, 1, 1),))  # Load Graphviz now, not in the first learner's time.
    gc.freeze()  # The libraries loaded so far are not garbage; no collection need ever look at them again.
    gc.set_threshold(5_000, 5, 3)  # A full collection stops everyone for 80 ms; let garbage die young.
    yield
