"""Starting the app, wherever it is installed."""

import os
import runpy
import signal
import socket
import sys
import time
import webbrowser
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from threading import Thread
from urllib.parse import quote

from id3.command.heap import share_one_heap
from id3.command.network import local_addresses
from id3.errors import InputError
from id3.explain.words import Words
from id3.samples import APP_FOLDER

PORTS = range(8501, 8600)
OWN, EVERY = "127.0.0.1", "0.0.0.0"
QUIET = ("--logger.hideWelcomeMessage=true", "--logger.level=warning")


def serve(port: int | None, classroom: bool, base_path: str, open_browser: bool, words: Words) -> None:
    """Run the app until Ctrl+C ends the process."""
    port, base_path = choose_port(port), base_path.strip("/")
    path = f"/{quote(base_path)}/" if base_path else "/"
    signal.signal(signal.SIGINT, lambda *_: stop(words))
    flags = [f"--server.port={port}", *QUIET]
    if base_path:
        flags.append(f"--server.baseUrlPath={base_path}")
    if classroom:
        flags.append(f"--server.address={EVERY}")
    share_one_heap()
    server = start_streamlit(flags)
    while server.is_alive() and not is_ready(port):
        time.sleep(0.05)
    if server.is_alive():
        address = f"http://localhost:{port}{path}"
        lines = invitation(port, path, words) if classroom else [words("start.own_only")]
        print(words("start.ready", address=address), *lines, sep="\n", flush=True)
        if open_browser:
            webbrowser.open(address)
    while server.is_alive():
        time.sleep(0.5)  # On Windows, Ctrl+C interrupts a sleep but not a join.
    raise InputError("start.failed")


def start_streamlit(flags: list[str]) -> Thread:
    """In a thread, which leaves Ctrl+C to us. The server would wait for every sleeping phone to hang up."""
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *flags]
    server = Thread(target=lambda: runpy.run_module("streamlit", run_name="__main__"), daemon=True)
    server.start()
    return server


def stop(words: Words) -> None:
    print(words("start.stopped"), flush=True)
    os._exit(0)  # The server has nothing to save, and need not wait for a tree that is still growing.


def is_ready(port: int) -> bool:
    """Whether the server answers. It takes connections some seconds before it can."""
    try:
        with closing(HTTPConnection(OWN, port, timeout=1)) as connection:
            connection.request("HEAD", "/")
            connection.getresponse()
    except (OSError, HTTPException):
        return False
    return True


def invitation(port: int, path: str, words: Words) -> list[str]:
    addresses = [f"http://{host}:{port}{path}" for host in local_addresses()]
    lines = [words("cli.join", address=addresses[0]) if addresses else words("cli.no_network")]
    if addresses[1:]:
        lines.append(words("start.other_addresses", addresses="  ".join(addresses[1:])))
    return [*lines, words("cli.open_to_all")]


def choose_port(wanted: int | None) -> int:
    if wanted is None:
        if free := next(filter(is_free, PORTS), None):
            return free
        raise InputError("start.no_free_port", first=PORTS[0], last=PORTS[-1])
    if not 0 < wanted < 2**16:
        raise InputError("cli.bad_port")
    if not is_free(wanted):
        raise InputError("start.port_taken", port=wanted)
    return wanted


def is_free(port: int) -> bool:
    """Windows and macOS let two programs share a port if only one of them serves every address. So try both."""
    for host in (OWN, EVERY):
        with socket.socket() as probe:
            # As the server does, so that it can restart at once. On Windows this would allow any port.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, os.name != "nt")
            try:
                probe.bind((host, port))  # Without listening, which would alarm the firewall.
            except OSError:
                return False
    return True
