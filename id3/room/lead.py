"""What a lecturer's tab tells its class. Each message says how things stand, so any of them may be lost."""

import hashlib
from typing import Annotated, Literal

from msgspec import Meta, Struct, json

from id3.room import bounds
from id3.room.poll import Poll
from id3.room.tally import Tally
from id3.saving.envelope import Whole
from id3.stage.growing import Reveal

Name = Annotated[str, Meta(max_length=64)]
WHOLE_STEP = -1


class Showing(Struct, frozen=True):
    """All that the lecturer's film depends on."""

    lesson: str  # Packed.
    language: Literal["zh", "en"]
    reveal: Reveal

    @property
    def name(self) -> str:
        return hashlib.sha256(json.encode(self)).hexdigest()[:16]


class Asking(Struct, frozen=True):
    round: Whole  # How many questions have been revealed before this one.
    topic: Name  # Blank for the step's first.
    phase: Literal["open", "closed", "revealed"]


class Memo(Struct):
    """What the class has answered. The tab keeps a copy, to hand back after a restart."""

    revision: Whole = 0
    poll: Poll | None = None  # The latest.
    tallies: Annotated[dict[int, Tally], Meta(max_length=bounds.QUESTIONS)] = {}  # By round.


class Lead(Struct, frozen=True):
    key: Name
    film: Name  # The name of the showing.
    step: Whole
    beat: Annotated[int, Meta(ge=WHOLE_STEP)] = WHOLE_STEP  # Which of the step's frames.
    asking: Asking | None = None
    ended: bool = False
    revision: Whole = 0  # Of the memo that the tab has.
    # These are large, and are sent only when the server says that it lacks them.
    showing: Showing | None = None
    memo: Memo | None = None
