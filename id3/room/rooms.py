"""All the classes on one server."""

import asyncio
import time

from id3.errors import InputError
from id3.room import bounds
from id3.room.codes import code_of, seal_of
from id3.room.room import Room


class Rooms(dict[str, Room]):
    """By code."""

    def find(self, code: str, seal: str = "") -> Room:
        """A phone that has been in a class gives its `seal`, and is never let into another with the same code."""
        if not (room := self.get(code)) or not room.scene or seal not in ("", room.seal):
            raise InputError("room.no_class")
        return room

    def led_with(self, key: str, code: str) -> Room:
        """The key's class, which is opened if need be."""
        if code != code_of(key) or (code in self and self[code].seal != seal_of(key)):
            raise InputError("room.not_yours")
        if code not in self:
            self.make_room()
            self[code] = Room(seal_of(key))
        return self[code]

    def make_room(self) -> None:
        if len(self) < bounds.ROOMS:
            return
        unled = time.monotonic() - bounds.UNLED
        spare = [code for code, room in self.items() if room.led_at < unled and not room.audience.streams]
        if not spare:
            raise InputError("room.many_classes", limit=bounds.ROOMS)
        del self[min(spare, key=lambda code: self[code].led_at)]

    def check_streams(self) -> None:
        if sum(len(room.audience.streams) for room in self.values()) >= bounds.STREAMS:
            raise InputError("room.full", limit=bounds.STREAMS)

    def sweep(self) -> None:
        now = time.monotonic()
        for code, room in list(self.items()):
            room.audience.forget(bounds.GONE)
            ended = room.scene and room.scene.ended
            if now - room.led_at > bounds.IDLE:
                self.pop(code).audience.hang_up()
            elif now - max(room.led_at, room.hung_up_at) > bounds.UNLED and not ended:
                room.hung_up_at = now
                room.audience.hang_up()

    async def keep_sweeping(self) -> None:
        while True:
            await asyncio.sleep(bounds.SWEEP)
            self.sweep()
