"""What the server keeps for a learner, and when it lets go. The learners speak Streamlit's protocol."""

import asyncio
import re
import sys
import urllib.error

import psutil
import pytest
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState

from tests.benchmarks.client import Client
from tests.benchmarks.tables import made
from tests.serving import ID3, Server, eventually, fetch, play

SHORT_WAIT = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "2"}
# An app on our host that shows what becomes of its sessions.
WITNESS = """
import os, time, weakref
import streamlit as st
from streamlit import config
from streamlit.runtime.app_session import AppSession
from pages.host import delivery, server

delivery.HOLD_SECONDS = float(os.environ.get("HOLD_SECONDS", delivery.HOLD_SECONDS))

def flush(session, flush=AppSession.flush_browser_queue):
    print("visited", session.id)
    return flush(session)

def on_loop(session, work, on_loop=AppSession._call_soon_on_event_loop):
    print("woken")
    on_loop(session, work)

if os.environ.get("WATCH_DELIVERY"):
    AppSession.flush_browser_queue, AppSession._call_soon_on_event_loop = flush, on_loop

class Belongings:
    def __call__(self):
        return b"the handout"

@st.fragment
def controls(mine):
    st.download_button("download", mine, key="download")
    st.button("work", key="work", on_click=work, args=(mine,))
    if st.button("long", key="long"):
        for _ in range(2000):
            st.empty()
        st.button("last", key="last")

def work(mine):
    try:
        while True:
            st.progress(0.5)
            print("working")
            time.sleep(0.05)
    finally:
        print("stopped")

def main():
    if "mine" not in st.session_state:
        st.session_state.mine = Belongings()
        weakref.finalize(st.session_state.mine, print, "freed")
    controls(st.session_state.mine)
    print("searches saved:", config.get_options_for_section.cache_info().hits)

app = st.App(main, middleware=server.MIDDLEWARE, lifespan=server.lifespan)
"""


def in_thread(is_so):
    """Waiting leaves the learners' connections alive."""
    return asyncio.to_thread(eventually, is_so)


@pytest.fixture
def witness(tmp_path):
    def serve(**settings):
        (tmp_path / "witness.py").write_text(WITNESS)
        command = (sys.executable, "-m", "streamlit", "run", tmp_path / "witness.py")
        return Server(command=command, port_flag="--server.port", env=settings)

    return serve


class Downloader(Client):
    async def receive(self):
        reply = await super().receive()
        self.file = reply.delta.new_element.download_button.deferred_file_id or getattr(self, "file", "")
        return reply

    async def ask_for_download(self):
        message = BackMsg()
        request = message.backend_operation_request
        request.request_id, request.session_id, request.deferred_file.file_id = "1", self.session, self.file
        await self.socket.send(message.SerializeToString())
        while not (path := (await self.receive()).backend_operation_response.deferred_file.url):
            pass
        return self.url + path.lstrip("/")


def is_gone(url):
    try:
        fetch(url).close()
    except urllib.error.HTTPError as error:
        return error.code == 404
    return False


def test_a_learner_who_leaves_is_stopped_and_forgotten_while_another_stays(witness):
    async def scene(server):
        staying, leaving = await Client(server).open(), await Downloader(server).open()
        download = await leaving.ask_for_download()
        work = asyncio.create_task(leaving.press("work"))
        assert await in_thread(lambda: "working" in server.output())
        work.cancel()
        await leaving.close()
        assert await in_thread(lambda: "stopped" in server.output() and "freed" in server.output())
        assert await in_thread(lambda: is_gone(download))
        await staying.rerun()
        assert server.output().count("freed") == 1
        await staying.close()
        assert await in_thread(lambda: server.output().count("freed") == 2)

    with witness(**SHORT_WAIT) as server:
        play(scene(server))
        assert "Traceback" not in server.output()


def test_a_download_outlasts_the_steps_of_others(witness):
    async def scene(server):
        learner, other = await Downloader(server).open(), await Client(server).open()
        download = await learner.ask_for_download()
        for _ in range(5):
            await other.rerun()
        assert fetch(download).read() == b"the handout"

    with witness() as server:
        play(scene(server))


def test_each_run_is_still_spared_its_searches_for_the_theme(witness):
    async def scene(server):
        learner = await Client(server).open()
        for _ in range(2):  # A run may print before its own searches are made, but not before the last run's.
            await learner.rerun()

    with witness() as server:
        play(scene(server))
        first, _, third = map(int, re.findall(r"searches saved: (\d+)", server.output()))
    assert third > first


def test_a_run_wakes_the_server_for_few_of_its_messages_and_visits_no_idle_learner(witness):
    async def scene(server):
        idle, busy = await Client(server).open(), await Client(server).open()
        before = len(server.output())
        await busy.press("long")
        since = server.output()[before:]
        assert since.count(f"visited {busy.session}") > 2000
        assert f"visited {idle.session}" not in since
        assert 0 < since.count("woken") < 1000

    with witness(WATCH_DELIVERY="1") as server:
        play(scene(server))


def test_more_messages_than_may_wait_at_once_all_arrive(witness):
    async def scene(server):
        learner = await Client(server).open()
        await learner.press("long")
        assert "last" in learner.widgets

    with witness(HOLD_SECONDS="60") as server:
        play(scene(server))


def test_a_run_that_goes_on_shows_what_it_has_so_far(witness):
    async def scene(server):
        learner = await Client(server).open()
        message = BackMsg()
        message.rerun_script.widget_states.widgets.add(id=learner.widgets["work"][0], trigger_value=True)
        await learner.socket.send(message.SerializeToString())
        async with asyncio.timeout(60):
            while not (element := (await learner.receive()).delta.new_element).HasField("progress"):
                pass
        assert element.progress.value == 50

    with witness() as server:
        play(scene(server))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit.")
def test_a_low_limit_on_open_files_turns_nobody_away():
    async def scene(server):
        learners = [await Client(server).open() for _ in range(20)]
        assert not any(learner.errors for learner in learners)

    with Server(command=("sh", "-c", 'ulimit -Sn 64; exec "$@"', "sh", *ID3, "--no-browser")) as server:
        play(asyncio.wait_for(scene(server), 60))


def test_one_message_can_carry_the_largest_stored_table():
    async def scene(server):
        learner = await Client(server).open()
        await learner.rerun(WidgetState(id="$$ID-0-None", string_value="x" * 95_000_000))
        assert not learner.errors

    with Server() as server:
        play(scene(server))


@pytest.mark.skipif(
    sys.platform != "linux", reason="Each system has its own allocator; this is measured on Linux."
)
def test_memory_comes_back_on_an_idle_server():
    async def visit(server, seed, rows):
        learner = await Client(server, "data").open()
        await learner.upload(made(seed, rows, features=20).to_csv(index=False).encode())
        await learner.go("")
        await learner.go("export")
        assert not learner.errors
        return learner

    async def scene(server):
        process = psutil.Process(server.process.pid)
        await (await visit(server, 0, 100)).close()  # Whatever is loaded on first use stays loaded.
        before = process.memory_info().rss
        learners = await asyncio.gather(*(visit(server, seed, 100_000) for seed in range(3)))
        taken = process.memory_info().rss - before
        assert taken > 80e6
        for learner in learners:
            await learner.close()
        assert eventually(lambda: process.memory_info().rss - before < taken / 5)

    with Server(env=SHORT_WAIT) as server:
        play(scene(server))
