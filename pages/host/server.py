"""What `app.py` hands to Streamlit's server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.middleware import Middleware

from pages.host.offline import stay_offline
from pages.host.scripts import CompressedScripts
from pages.host.speed import tune

MIDDLEWARE = [Middleware(CompressedScripts)]


@asynccontextmanager
async def lifespan(_: st.App) -> AsyncIterator[None]:
    stay_offline()
    tune()
    yield
