"""Starting the app and finding a browser, for the browser tests and the benchmarks."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parent.parent
ID3 = (sys.executable, "-m", "id3")
HALL_HOST = "hall.test"  # Loopback under another name, which a browser trusts no more than a hall's address.
BROWSERS = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "microsoft-edge",
    "msedge",
)
INSTALLED = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)


def find_browser():
    return next(filter(None, (shutil.which(os.path.expandvars(name)) for name in BROWSERS + INSTALLED)), None)


def launch(playwright):
    """A browser that can find no host but this computer."""
    hosts = f"MAP {HALL_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    flags = ["--disable-background-networking", f"--host-resolver-rules={hosts}"]
    return playwright.chromium.launch(executable_path=find_browser(), args=flags)


def play(scene):
    """Run a coroutine in a thread of its own, since Playwright keeps an event loop running in this one."""
    with ThreadPoolExecutor() as pool:
        return pool.submit(asyncio.run, scene).result()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def fetch(url):
    return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=60)


def eventually(is_so):
    """Whether something comes true. The deadline only keeps a failing test from waiting for ever."""
    deadline = time.monotonic() + 60
    while not is_so():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.1)
    return True


class Server:
    """The app in a process of its own, on loopback."""

    def __init__(self, *flags, command=(*ID3, "--no-browser"), port_flag="--port", folder=ROOT, env=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/"
        self.command = [*command, f"{port_flag}={self.port}", *flags]
        self.folder, self.env = (
            folder,
            {**os.environ, "PYTHONUNBUFFERED": "1", "STREAMLIT_LOGGER_ENABLE_RICH": "false", **(env or {})},
        )

    def __enter__(self):
        self.log = tempfile.TemporaryFile("a+b")  # Appending, so that reading cannot move the writer.
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        self.log.close()

    def start(self):
        self.process = subprocess.Popen(
            self.command, cwd=self.folder, env=self.env, stdout=self.log, stderr=self.log
        )
        deadline = time.monotonic() + 90
        while time.monotonic() < deadline and self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.02)
        self.kill()
        raise RuntimeError(f"The app did not start:\n{self.output()}")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def output(self):
        self.log.seek(0)
        return self.log.read().decode(errors="replace")
