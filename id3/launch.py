"""Starting the app, wherever it is installed."""

import runpy
import socket
import sys

from id3.errors import InputError
from id3.explain.words import Words
from id3.network import local_addresses
from id3.samples import APP_FOLDER

PORTS = range(8501, 8600)


def serve(port: int | None, classroom: bool, base_path: str, open_browser: bool, words: Words) -> None:
    if port is not None and not 0 < port < 2**16:
        raise InputError("cli.bad_port")
    # The port is settled here rather than by Streamlit, so that the address printed below is right.
    port = port or next(filter(is_free, PORTS), PORTS[0])
    flags = [f"--server.port={port}", *(["--server.headless=true"] if not open_browser else [])]
    if base_path := base_path.strip("/"):
        flags.append(f"--server.baseUrlPath={base_path}")
    if classroom:
        flags.append("--server.address=0.0.0.0")
        lines = [words("cli.join", address=f"http://{host}:{port}/{base_path}") for host in local_addresses()]
        print(*lines or [words("cli.no_network")], words("cli.open_to_all"), sep="\n", flush=True)
    sys.argv = ["streamlit", "run", str(APP_FOLDER / "app.py"), *flags]
    runpy.run_module("streamlit", run_name="__main__")


def is_free(port: int) -> bool:
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        return False
    return True
