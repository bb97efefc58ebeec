"""The phones in a class, and the stream of events that each listens to."""

import asyncio
import time
import zlib
from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec

from id3.errors import InputError
from id3.room import bounds


class Event(NamedTuple):
    """A frame is 13 kB, and a hall shares one access point. So an event is compressed, once for all the phones."""

    plain: bytes
    packed: bytes  # It refers to nothing before it, and so fits anywhere in any phone's gzip stream.

    @classmethod
    def of(cls, name: str, data: object) -> "Event":
        plain = b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(data))
        packer = zlib.compressobj(wbits=-zlib.MAX_WBITS, memLevel=4)
        return cls(plain, packer.compress(plain) + packer.flush(zlib.Z_FULL_FLUSH))


OPENING = Event(b"", b"\x1f\x8b\x08" + bytes(7))  # The header of a gzip stream (RFC 1952).
PULSE = Event.of("pulse", 0)  # A phone that stops hearing it connects again.


@dataclass(eq=False)
class Stream:
    wake: asyncio.Event = field(default_factory=asyncio.Event)
    is_open: bool = True

    def hang_up(self) -> None:
        self.is_open = False
        self.wake.set()


@dataclass
class Member:
    streams: list[Stream] = field(default_factory=list)
    pace: bounds.Pace = field(default_factory=lambda: bounds.Pace(burst=30, per_second=5))
    seen: float = field(default_factory=time.monotonic)


class Audience:
    def __init__(self) -> None:
        self.members: dict[str, Member] = {}
        self.streams: set[Stream] = set()

    @property
    def present(self) -> int:
        return sum(bool(member.streams) for member in self.members.values())

    def admit(self, phone: str) -> Member:
        if phone not in self.members and len(self.members) >= bounds.PHONES:
            self.forget(absent_for=0)
            if len(self.members) >= bounds.PHONES:
                raise InputError("room.full", limit=bounds.PHONES)
        self.members.setdefault(phone, Member())
        return self.heard_from(phone)

    def heard_from(self, phone: str) -> Member:
        if not (member := self.members.get(phone)):
            raise InputError("room.not_joined")
        member.pace.take()
        member.seen = time.monotonic()
        return member

    async def listen(
        self, member: Member, latest: Callable[[], list[Event]]
    ) -> AsyncGenerator[list[Event], None]:
        """What is new, whenever anything is. Nothing queues up for a slow phone: it skips to the latest."""
        stream, sent = Stream(), list[Event]()
        member.streams.append(stream)
        self.streams.add(stream)
        for old in member.streams[: -bounds.STREAMS_A_PHONE]:
            old.hang_up()
        try:
            while stream.is_open:
                stream.wake.clear()
                before, sent = sent, latest()
                yield [each for each in sent if each not in before]
                await stream.wake.wait()
        finally:
            member.streams.remove(stream)
            self.streams.remove(stream)
            member.seen = time.monotonic()

    def wake(self) -> None:
        for stream in self.streams:
            stream.wake.set()

    def hang_up(self) -> None:
        for stream in self.streams:
            stream.hang_up()

    def forget(self, absent_for: float) -> None:
        since = time.monotonic() - absent_for
        self.members = {
            phone: each for phone, each in self.members.items() if each.streams or each.seen > since
        }
