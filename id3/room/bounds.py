"""How much a live class takes on. docs/deployment.md lists these for the lecturer."""

import time

from id3.errors import InputError

ROOMS = 100
PHONES = 2_000  # In one class, and so also the answers to one question.
STREAMS = 4_000  # On one server.
STREAMS_A_PHONE = 3  # A phone that slept leaves a dead one behind.
QUESTIONS = 200
CELLS = 200_000
LESSON_BYTES = 4 * 2**20  # Unpacked, and also the most that a lecturer's tab may send at once.
ANSWER_BYTES = 2_000

# In seconds.
SWEEP = 5
UNLED = 15  # The lecturer may now be at another copy of the server, so the phones are made to look again.
GONE = 60  # A phone without a stream has left.
IDLE = 30 * 60  # A class without its lecturer ends.


class Pace:
    """So many requests a second, after a first burst."""

    def __init__(self, burst: float, per_second: float) -> None:
        self.burst, self.per_second = burst, per_second
        self.left, self.at = burst, time.monotonic()

    def take(self) -> None:
        now = time.monotonic()
        self.left, self.at = min(self.burst, self.left + (now - self.at) * self.per_second), now
        if self.left < 1:
            raise InputError("room.too_fast")
        self.left -= 1
