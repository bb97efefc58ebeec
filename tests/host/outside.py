"""A stand-in for the world outside, and a server that can reach nothing else."""

import os
import sys
import tempfile
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from tests.serving import ROOT, Server

# Python runs this first in the server and in each of its children. It stops a call before the system hears of it.
GUARD = """
import os, sys

def guard(event, details):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg") and isinstance(details[1], tuple):
        host, port = details[1][:2]
        allowed = host == "127.0.0.1" and str(port) in os.environ["OPEN_PORTS"].split()
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        allowed = details[0] in (None, "127.0.0.1")
    else:
        return
    if not allowed:
        print("STOPPED", event, details, file=sys.stderr, flush=True)
        raise OSError("The test allows no such call.")

sys.addaudithook(guard)
"""
# Streamlit's two look-ups are pointed away from their real hosts, so that even unpatched they aim at none.
START = """
import os, runpy, sys
from streamlit import net_util
from pages.host import server

net_util._AWS_CHECK_IP = net_util._AWS_CHECK_IP_HTTPS = os.environ["HTTP_PROXY"] + "/my-address"
net_util._internal_ip = "inside.test"
if os.environ.get("UNPATCHED"):
    server.stay_offline = lambda: None
runpy.run_module(sys.argv.pop(1), run_name="__main__")
"""
WAYS_TO_START = {
    "id3": (("id3", "--no-browser"), "--port"),
    "streamlit": (("streamlit", "run", "app.py"), "--server.port"),
}


class Refuser(BaseHTTPRequestHandler):
    def refuse(self):
        self.server.asked.append(self.path)
        self.send_error(502)

    do_GET = do_POST = do_CONNECT = refuse

    def log_message(self, *_):
        pass


@contextmanager
def stand_in():
    """A web proxy on loopback that notes what it is `asked` for, and passes nothing on."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Refuser) as proxy:
        proxy.asked, proxy.url = [], f"http://127.0.0.1:{proxy.server_port}"
        Thread(target=proxy.serve_forever).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()


@contextmanager
def guarded(outside, *ports):
    """The environment of a Python that can reach only the stand-in and these ports."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sitecustomize.py").write_text(GUARD)
        names = ("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY")
        proxies = dict.fromkeys(names, outside.url) | {"NO_PROXY": ""}
        yield (
            proxies
            | {name.lower(): value for name, value in proxies.items()}
            | {
                "PYTHONPATH": os.pathsep.join([folder, str(ROOT)]),
                "OPEN_PORTS": " ".join(map(str, (outside.server_port, *ports))),
            }
        )


@contextmanager
def guarded_server(outside, way="id3", **settings):
    arguments, port_flag = WAYS_TO_START[way]
    server = Server(command=(sys.executable, "-c", START, *arguments), port_flag=port_flag)
    with guarded(outside, server.port) as environment:
        server.env |= environment | settings
        with server:
            yield server
