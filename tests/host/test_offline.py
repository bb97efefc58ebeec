"""The server calls no outside host. tests/browser/test_tour.py says the same of every page."""

import os
import subprocess
import sys

import pytest
from streamlit import net_util
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets import InvalidStatus
from websockets.sync.client import connect

from tests.host.outside import WAYS_TO_START, guarded, guarded_server, stand_in


@pytest.fixture
def outside():
    # Had Streamlit renamed these, the stand-in could not take its hosts' place.
    assert {"_AWS_CHECK_IP", "_AWS_CHECK_IP_HTTPS", "_internal_ip"} <= vars(net_util).keys()
    with stand_in() as proxy:
        yield proxy


def websocket(server, origin=None):
    address = server.url.replace("http", "ws") + "_stcore/stream"
    return connect(address, origin=origin, subprotocols=["streamlit"], proxy=None, open_timeout=60)


def lets_in(server, origin):
    try:
        with websocket(server, origin):
            return True
    except InvalidStatus:
        return False


def asks_for_statistics(server):
    """Whether the server tells a browser to report its use to Streamlit's makers."""
    with websocket(server) as socket:
        socket.send(BackMsg(rerun_script={}).SerializeToString())
        replies = map(ForwardMsg.FromString, socket)
        return next(
            each for each in replies if each.HasField("new_session")
        ).new_session.config.gather_usage_stats


@pytest.mark.parametrize("way", WAYS_TO_START)
def test_the_server_calls_nobody_even_for_a_foreign_websocket(outside, way):
    with guarded_server(outside, way) as server:
        assert not asks_for_statistics(server)
        assert not lets_in(server, "http://foreign.test")
        assert not lets_in(server, "http://inside.test")  # It has not looked up its own address either.
        assert outside.asked == []
        assert "STOPPED" not in server.output()


def test_without_our_patch_and_our_setting_it_would(outside):
    with guarded_server(outside, UNPATCHED="1", STREAMLIT_BROWSER_GATHER_USAGE_STATS="true") as server:
        assert asks_for_statistics(server)
        assert not lets_in(server, "http://foreign.test")
        assert lets_in(server, "http://inside.test")
        assert outside.asked == [f"{outside.url}/my-address"]


def test_the_guard_stops_a_call_that_passes_the_stand_in_by(outside):
    with stand_in() as other, guarded(outside) as environment:
        call = f"import http.client; http.client.HTTPConnection('127.0.0.1', {other.server_port}).request('GET', '/')"
        ended = subprocess.run(
            [sys.executable, "-c", call], env=os.environ | environment, capture_output=True
        )
    assert b"STOPPED socket.connect" in ended.stderr
    assert other.asked == []
