"""A lecturer's tab and a phone, speaking plain HTTP on loopback, for the tests and the benchmark."""

import asyncio
import json
import secrets
import time
import zlib
from typing import NamedTuple

import msgspec

from id3.room.codes import code_of, fresh_key
from id3.room.lecture import showing_of
from id3.samples import sample_lesson


class Reply(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


async def begin(port, path, body=None, gzip=True, language="en"):
    reader, writer = await asyncio.open_connection("127.0.0.1", port, limit=2**23)
    body = body if body is None or isinstance(body, bytes) else msgspec.json.encode(body)
    lines = [f"{'GET' if body is None else 'POST'} {path} HTTP/1.1", "Host: 127.0.0.1", "Connection: close"]
    lines += [
        f"Content-Length: {len(body or b'')}",
        f"Accept-Language: {language}",
        *["Accept-Encoding: gzip"] * gzip,
    ]
    writer.write("\r\n".join([*lines, "", ""]).encode() + (body or b""))
    first, *rest = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    headers = {name.lower(): value for name, _, value in (line.partition(": ") for line in rest)}
    return int(first.split()[1]), headers, reader, writer


async def request(port, path, body=None, **settings):
    status, headers, reader, writer = await begin(port, path, body, **settings)
    content = await reader.readexactly(int(headers["content-length"]))
    writer.close()
    return Reply(status, headers, zlib.decompress(content, 31) if "content-encoding" in headers else content)


class Lecturer:
    def __init__(self, port, lesson=None, reveal="ask_first", base="/"):
        self.port, self.key = port, fresh_key()
        self.path = f"{base}r/{code_of(self.key)}"
        self.showing = showing_of(lesson or sample_lesson("marry", "en"), "en", reveal)
        self.state, self.memo = {"step": 0, "beat": 0}, {"revision": 0}

    async def lead(self, **changes):
        self.state |= changes
        message = {
            "key": self.key,
            "film": self.showing.name,
            "revision": self.memo["revision"],
            **self.state,
        }
        told = (await request(self.port, f"{self.path}/lead", message)).json
        if told.get("lacking"):
            message |= {"showing": self.showing, "memo": self.memo}
            told = (await request(self.port, f"{self.path}/lead", message)).json
        self.memo = told.get("memo", self.memo)
        return told

    def ask(self, phase, topic="", round=0, **changes):
        return self.lead(asking={"round": round, "topic": topic, "phase": phase}, **changes)

    def phone(self):
        return Phone(self.port, self.path)


class Phone:
    def __init__(self, port, path):
        self.port, self.path, self.name = port, path, secrets.token_hex(16)
        self.latest, self.heard_at, self.log, self.received = {}, {}, None, 0
        self.heard = asyncio.Event()

    async def join(self, seal="", gzip=True):
        self.latest = {}
        path = f"{self.path}/news?phone={self.name}&seal={seal}"
        _, headers, reader, self.writer = await begin(self.port, path, gzip=gzip)
        self.listening = asyncio.create_task(self.listen(reader, "content-encoding" in headers))
        await self.until(lambda: "own" in self.latest or "refusal" in self.latest)
        return self

    async def listen(self, reader, compressed):
        unpack, text = zlib.decompressobj(31).decompress if compressed else bytes, b""
        while size := int((await reader.readline()).strip() or b"0", 16):
            chunk = (await reader.readexactly(size + 2))[:-2]
            self.received += size
            *events, text = (text + unpack(chunk)).split(b"\n\n")
            for event in events:
                name, data = (line.partition(b": ")[2] for line in event.split(b"\n"))
                self.latest[name.decode()] = msgspec.json.decode(data)
                self.heard_at[name.decode()] = time.perf_counter()
                if self.log is not None:
                    self.log.append(data.decode())
            self.heard.set()

    async def until(self, is_so):
        async with asyncio.timeout(30):
            while not is_so():
                self.heard.clear()
                await self.heard.wait()

    async def sees(self, **wanted):
        await self.until(lambda: wanted.items() <= self.latest["news"].items())
        return self.latest["news"]

    async def verdict(self):
        await self.until(lambda: self.latest["own"]["verdict"])
        return self.latest["own"]["verdict"]

    async def answer(self, text, poll=None):
        body = {"phone": self.name, "poll": poll or self.latest["news"]["poll"], "text": text}
        return (await request(self.port, f"{self.path}/answer", body)).json

    def look_back(self, step):
        return request(
            self.port, f"{self.path}/steps/{self.latest['news']['film']['id']}/{step}?phone={self.name}"
        )

    def leave(self):
        self.listening.cancel()
        self.writer.close()
