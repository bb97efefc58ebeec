"""The page that a phone opens. It is the same for every class, and all else comes in the stream."""

import gzip
from functools import cache
from html import escape

from id3.assets import asset
from id3.explain.words import Words
from id3.messages import LANGUAGES
from id3.stage import player
from id3.writing.to_page import json_element, page

# What the page says by itself, in whichever language the class is in at the time.
SAID = (
    "following",
    "come_back",
    "own_copy",
    "joining",
    "reconnecting",
    "over",
    "sending",
    "sent",
    "sent_closed",
    "unanswered",
    "you_said",
    "last_question",
)


@cache
def phone_page(language: str) -> bytes:
    """Compressed."""
    words = Words(language)
    said = {each: {name: Words(each)(f"room.{name}") for name in SAID} for each in LANGUAGES}
    body = f"""<noscript><p class="warning">{escape(words("start.no_scripts"))}</p></noscript>
<p id="too_old" class="warning">{escape(words("room.too_old"))}</p>
<header hidden><b id="following"></b><button id="come_back" class="key-button main"></button>
<a id="own_copy" target="_blank" rel="noopener"></a></header>
<p id="notice" class="warning" role="status" hidden></p>
<form id="door" action="./" hidden><h1>{escape(words("app.title"))}</h1><div class="reply">
<label for="code">{escape(words("room.enter_code"))}</label>
<input id="code" name="code" autocapitalize="characters" autocomplete="off" required>
<button class="key-button main">{escape(words("room.join"))}</button></div></form>
<details id="last" hidden><summary></summary><div></div></details>
<div id="player" hidden></div>
{json_element("words", said)}<script type="module">{asset("id3.room", "phone.js")}</script>"""
    styles = player.styles() + asset("id3.room", "phone.css")
    return gzip.compress(page(words("app.title"), body, words, styles).encode())
