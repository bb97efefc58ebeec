"""The player's controls and the stage's empty panes. `player.js` fills them."""

from collections.abc import Sequence
from html import escape

from id3.assets import asset
from id3.explain.words import Words

# Each button's picture, as a path in a box of 16 by 16.
ICONS = {
    "first_step": "M4 3v10M12 3 7 8l5 5",
    "previous_step": "M10 3 5 8l5 5",
    "next_step": "M6 3l5 5-5 5",
    "next_node": "M3 3l5 5-5 5M8 3l5 5-5 5",
    "last_step": "M12 3v10M4 3l5 5-5 5",
    "play": "M5 3l8 5-8 5z",
    "pause": "M5 3v10M11 3v10",
}
SPEEDS = ("1", "2", "4", "0.5")


def styles() -> str:
    return "".join(
        asset("id3.stage", name) for name in ("player.css", "stage.css", "pictures.css", "reply.css")
    )


def heading(place: str, sentence: str) -> str:
    return f'<p class="place">{escape(place)}</p><p class="sentence">{escape(sentence)}</p>'


def controls(names: Sequence[str], words: Words) -> str:
    buttons = "".join(
        f'<button name="{name}"><svg viewBox="0 0 16 16" aria-hidden="true"><path d="{ICONS[name]}"/></svg>'
        f"<span>{escape(words(f'app.{name}'))}</span></button>"
        for name in names
    )
    if "play" in names:
        speeds = (
            f'<option value="{each}">{escape(words("app.speed", speed=each))}</option>' for each in SPEEDS
        )
        buttons += (
            f'<select name="speed" aria-label="{escape(words("stage.speed"))}">{"".join(speeds)}</select>'
        )
    label = escape(words("app.step"))
    slider = f'<input type="range" name="step" min="1" aria-label="{label}"><output></output>'
    return f'<div class="controls">{buttons}{slider}</div>'


def stage(words: Words, buttons: Sequence[str], shape: str, room: str = "", about: str = "") -> str:
    """`shape` and `room` tell the styles what the table and the tree need. `about` is HTML."""

    def region(name: str) -> str:
        return f'role="region" tabindex="0" aria-label="{escape(words(f"steps.{name}"))}"'

    return f"""{controls(buttons, words)}
<p class="warning late" role="status">{escape(words("stage.late"))}</p>
<div class="stage {shape}" style="{room}">
<div class="telling">{about}<div data-pane="sentence" aria-live="polite"></div></div>
<div class="table-pane" data-pane="rows" data-squeeze="0" {region("table")}></div>
<div class="code-pane" data-pane="code"></div>
<div class="work-pane" data-squeeze="0" {region("working")}>
<div data-pane="reply"></div>
<div class="source" data-pane="source"></div><div class="pictures" data-pane="picture"></div>
<div class="working" data-pane="working"></div>
</div>
<div class="right"><div class="tree-pane">
<div data-pane="legend"></div><div class="canvas" data-pane="tree" {region("tree")}></div></div>
<div class="scores"><div data-pane="bars"></div></div>
</div></div>"""
