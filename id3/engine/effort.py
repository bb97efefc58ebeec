"""Keeping count of long work, so that it can show progress, be stopped, and be refused if it runs away."""

from collections.abc import Callable
from math import inf

from id3.errors import InputError
from id3.limits import Allowance

# Hears what share of the work is done. It may raise, which stops the work.
Progress = Callable[[float], object]

# Work is counted rather than timed, so that every computer refuses the same tables.
# Each cost is about the nanoseconds that one of these takes.
LEVEL = 450_000  # a batch of nodes grown, however few its rows
ROUND = 100_000  # any other round of NumPy calls, however short its arrays
TRIAL = 10_000  # a node put to the test by pruning
NODE = 500  # a node of the tree
TEXT = 300  # a cell read as a number or a value
STRIDE = 45  # a case passing through a node
VOTE = 3  # a node's share of one class, given to a case
CELL = 4  # a cell looked at
KNOWN = 10  # a cell counted
VALUE = 20  # a value of a feature scored at a node, for each side of a cut
COUNT = 8  # a count of one class, likewise, or kept in the tree
# A tree is of little use until its own rows have been judged and predicted, so growing pays for that too.
VISIT = 40 + STRIDE  # a training row passing through a node
BALLOT = 5  # and, for each class, stopping there

REPORT_EVERY = 20_000_000
NO_LIMIT = Allowance(work=inf, memory=inf)


class Effort:
    def __init__(self, progress: Progress | None = None, allowed: Allowance = NO_LIMIT) -> None:
        self.progress, self.allowed = progress, allowed
        self.spent = self.kept = self.next_report = 0.0
        self.start, self.end, self.done = 0.0, 1.0, 0.0

    def stage(self, share: float) -> None:
        """The work that follows is this share of all that is left."""
        self.start = self.so_far
        self.end, self.done = self.start + share * (1 - self.start), 0.0

    @property
    def so_far(self) -> float:
        return self.start + (self.end - self.start) * min(float(self.done), 1.0)

    def keep(self, size: int) -> None:
        """Count some bytes that will stay in use until the work ends."""
        self.kept += size
        if self.kept > self.allowed.memory:
            raise InputError("errors.tree_too_heavy", megabytes=round(self.allowed.memory / 2**20))

    def spend(self, cost: float, done: float = 0) -> None:
        """`done` is the share of the stage that this piece of work finishes."""
        self.spent += cost
        self.done += done
        if self.spent > self.allowed.work:
            raise InputError("errors.too_much_work")
        if self.progress and self.spent >= self.next_report:
            self.next_report = self.spent + REPORT_EVERY
            self.progress(self.so_far)
