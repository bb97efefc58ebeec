"""A film is all that the player can show. Its frames are drawn when they are asked for, a reel at a time."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from id3.draw.charts import Figure

CUT = re.compile(r"(?=<\w+ )")  # Before each tag that has attributes: a row, a node, a formula's term.


@dataclass(frozen=True)
class Frame:
    """Everything on screen at one moment."""

    kind: str  # The kind of step, by which the styles share out the room.
    panes: dict[str, str]  # HTML for each `data-pane` of the stage.
    next_node: int = 0  # The step at which the next node begins.
    chart: Figure | None = None  # Where plotly is at hand, it draws this over the plain bars.
    question: dict[str, Any] | None = None  # What to say to each answer, where no server can be asked.


@dataclass(frozen=True)
class Film:
    length: int
    stage: str  # The HTML of the controls and the empty panes.
    # A step's frames. The last shows all of it; any before that hold something back, for a lecturer to reveal.
    frames: Callable[[int], list[Frame]]

    def reel(
        self, steps: Iterable[int], charts: bool = True, pieces: dict[str, int] | None = None
    ) -> dict[str, Any]:
        """Some steps, for the player. A pane is a list of pieces, most of which come again and are stored once.

        Several reels in one file may share their `pieces`, which this adds to.
        """
        pieces = {} if pieces is None else pieces

        def stored(frame: Frame) -> dict[str, Any]:
            texts = frame.panes | ({"chart": json.dumps(frame.chart)} if charts and frame.chart else {})
            panes = {
                pane: [pieces.setdefault(piece, len(pieces)) for piece in CUT.split(text) if piece]
                for pane, text in texts.items()
                if text
            }
            asked = {"question": frame.question} if frame.question else {}
            return {"kind": frame.kind, "nextNode": frame.next_node, "panes": panes, **asked}

        frames = {str(step): [stored(frame) for frame in self.frames(step)] for step in steps}
        return {"pieces": list(pieces), "steps": frames}
