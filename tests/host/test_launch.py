"""Starting and stopping the app from a terminal."""

import os
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from id3.command import launch
from id3.errors import InputError
from id3.explain.words import Words
from pages.host.scripts import plotly_name
from pages.host.speed import switch_interval
from tests.serving import ID3, ROOT, Server, eventually, fetch, free_port

posix_only = pytest.mark.skipif(
    sys.platform == "win32", reason="It needs a script as a program, or a signal."
)
CHINESE, ENGLISH = {"LC_ALL": "", "LANG": "zh_CN.UTF-8"}, {"LC_ALL": "", "LANG": "en_US.UTF-8"}
STAND_IN = """#!{python}
import pathlib, sys, urllib.request
page = urllib.request.build_opener(urllib.request.ProxyHandler({{}})).open(sys.argv[1])
pathlib.Path(__file__).with_name("opened").write_text(f"{{sys.argv[1]}} {{page.status}}")
"""


@pytest.fixture
def stand_in(tmp_path):
    """A browser that fetches its address at once, and notes how that went."""
    program = tmp_path / "browser"
    program.write_text(STAND_IN.format(python=sys.executable))
    program.chmod(0o755)
    return {"BROWSER": str(program)}, tmp_path / "opened"


@posix_only
def test_it_opens_the_browser_and_speaks_only_our_words(stand_in):
    browser, opened = stand_in
    with Server("--base-path=/id3/", command=ID3, env=browser | CHINESE) as server:
        address = f"http://localhost:{server.port}/id3/"
        assert eventually(lambda: opened.exists() and opened.read_text())
        assert opened.read_text() == f"{address} 200"
        # A phone that fell asleep in the middle of a download must not hold up Ctrl+C.
        with socket.create_connection(("127.0.0.1", server.port)) as phone:
            phone.sendall(f"GET /id3/{plotly_name()} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() * 5)
            assert phone.recv(12) == b"HTTP/1.1 200"
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(60) == 0
        assert server.output().splitlines() == [
            f"ID3 课堂已启动：{address}",
            Words("zh")("start.own_only"),
            "ID3 课堂已停止。",
        ]


@posix_only
def test_no_browser_opens_none(stand_in):
    browser, opened = stand_in
    with Server(env=browser | ENGLISH) as server:
        assert eventually(lambda: "ID3 Classroom is running at" in server.output())
        assert fetch(server.url).status == 200
        for child in psutil.Process(server.process.pid).children():
            child.wait(60)
    assert not opened.exists()


def test_streamlit_run_serves_the_same_app():
    with Server(
        command=(sys.executable, "-m", "streamlit", "run", "app.py"), port_flag="--server.port"
    ) as server:
        assert "<title>ID3 课堂" in fetch(server.url).read().decode()


def fails_to_start(port, **settings):
    command, env = [*ID3, "--no-browser", f"--port={port}"], os.environ | ENGLISH | settings
    ended = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, encoding="utf-8", timeout=60)
    assert (ended.returncode, ended.stdout) == (1, "")
    return ended.stderr.splitlines()


def test_a_port_in_use_is_one_line():
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        complaint = fails_to_start(port)
    assert complaint == [Words()("start.port_taken", port=port)]


def test_with_no_port_given_it_takes_the_first_free_one(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken, free = other.getsockname()[1], free_port()
        monkeypatch.setattr(launch, "PORTS", [taken, free])
        assert launch.choose_port(None) == free
        monkeypatch.setattr(launch, "PORTS", [taken])
        with pytest.raises(InputError, match="No port from"):
            launch.choose_port(None)


def test_a_server_that_cannot_run_is_not_announced():
    complaint = fails_to_start(free_port(), STREAMLIT_SERVER_MAX_UPLOAD_SIZE="plenty")
    assert complaint[-1] == Words()("start.failed")


def test_a_class_is_given_one_address(monkeypatch):
    monkeypatch.setattr(launch, "local_addresses", lambda: ["192.168.1.5", "10.8.0.2"])
    assert launch.invitation(8501, "/id3/", Words())[:2] == [
        "Students can open: http://192.168.1.5:8501/id3/",
        "If they are on another network, try: http://10.8.0.2:8501/id3/",
    ]
    monkeypatch.setattr(launch, "local_addresses", list)
    assert launch.invitation(8501, "/", Words())[0].startswith("This computer is on no network")


def test_windows_waits_a_whole_millisecond_between_threads():
    microseconds = int(1e6 * switch_interval("win32"))  # As sys.setswitchinterval stores it.
    assert microseconds // 1000 == 1  # As PyCOND_TIMEDWAIT passes it to Windows.
