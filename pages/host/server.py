"""What `app.py` hands to Streamlit's server."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware
from streamlit.runtime import Runtime

from pages.host.classes import ROOMS, Classes
from pages.host.downloads import hold_downloads
from pages.host.offline import stay_offline
from pages.host.page import OurPage
from pages.host.reels import Reels
from pages.host.scripts import CompressedScripts
from pages.host.speed import tune
from pages.host.sweeping import keep_sweeping

MIDDLEWARE = [Middleware(Classes), Middleware(Reels), Middleware(CompressedScripts), Middleware(OurPage)]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    runtime = Runtime.instance()
    stay_offline()
    hold_downloads(runtime.media_file_mgr)
    tune()
    sweepers = [asyncio.create_task(each) for each in (keep_sweeping(runtime), ROOMS.keep_sweeping())]
    yield
    for sweeper in sweepers:
        sweeper.cancel()
