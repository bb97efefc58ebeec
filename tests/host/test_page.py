"""What a browser is sent before the app starts."""

import gzip
import re
from urllib.request import Request

import pytest

from pages.host.scripts import STATIC
from tests.serving import Server, fetch


@pytest.fixture(scope="module")
def server():
    with Server() as running:
        yield running


def test_our_title_scripts_and_notices_are_in_streamlits_page(server):
    page = fetch(server.url + "data").read().decode()
    assert re.findall("<title>(.*?)</title>", page) == ["ID3 课堂 · ID3 Classroom"]
    assert page.index("toSorted") < page.index(" src=")
    assert page.count("<noscript>") == page.count('<noscript><div class="cannot-start') == 1


def test_each_script_of_the_page_comes_compressed(server):
    addresses = re.findall(r'"\./([^"]+\.(?:js|css))"', fetch(server.url).read().decode())
    assert addresses
    for address in addresses:
        sent = fetch(Request(server.url + address, headers={"Accept-Encoding": "gzip"}))
        assert gzip.decompress(sent.read()) == (STATIC / address).read_bytes()
