"""The lecturer's controls for a live class, as HTML. `console.js` shows those that the moment needs."""

from html import escape
from urllib.parse import urlsplit

import streamlit as st

from id3.explain.words import Words
from pages.shared.sharing import qr_picture, reachable_addresses


def console(path: str, words: Words) -> str:
    url = urlsplit(st.context.url or "")
    reachable = reachable_addresses(url)
    links = [address + path for address in reachable or [f"{url.scheme}://{url.netloc}"]]
    return strip(links, words) + invitation(links, bool(reachable), words) + summary(words)


def press(name: str, words: Words, main: bool = False) -> str:
    label = escape(words(f"room.{name}"))
    return f'<button class="key-button{" main" * main}" data-do="{name}">{label}</button>'


def addresses(links: list[str]) -> str:
    """One for each network that this computer is on."""
    parts = (link.removeprefix("http://").rpartition("/") for link in links)
    return "".join(
        f'<span class="address" data-network="{n}">{escape(start)}/<b>{code}</b></span>'
        for n, (start, _, code) in enumerate(parts)
    )


def strip(links: list[str], words: Words) -> str:
    unreachable = escape(words("room.unreachable"))
    turns = "".join(press(name, words, main=True) for name in ("close_poll", "reveal", "go_on"))
    return f"""<p class="warning trouble" role="status" data-unreachable="{unreachable}" hidden></p>
<div class="strip">{press("show_code", words)}{addresses(links)}<span class="present"></span>
<span class="offers"></span>{press("withdraw", words)}{turns}{press("end", words)}</div>"""


def invitation(links: list[str], reachable: bool, words: Words) -> str:
    title = escape(words("room.invite"))
    codes = "".join(
        f'<div data-network="{n}">{qr_picture(link, words)}</div>' for n, link in enumerate(links)
    )
    tone, advice = ("note", words("room.no_names")) if reachable else ("warning", words("share.own_only"))
    return f"""<dialog class="invitation" aria-label="{title}"><div>{codes}</div>
<div><h2>{title}</h2>{addresses(links)}{networks(links, words)}<p class="{tone}">{escape(advice)}</p>
<p class="present"></p>{press("begin", words, main=True)}</div></dialog>"""


def networks(links: list[str], words: Words) -> str:
    if len(links) == 1:
        return ""
    options = (
        f'<option value="{n}">{escape(urlsplit(link).netloc)}</option>' for n, link in enumerate(links)
    )
    label = escape(words("share.address"))
    return f'<p><label class="note">{label} <select>{"".join(options)}</select></label></p>'


def summary(words: Words) -> str:
    title = escape(words("room.summary"))
    buttons = press("download", words, main=True) + press("resume", words) + press("finish", words)
    return f"""<dialog class="summing" aria-label="{title}"><h2>{title}</h2>
<div class="summary"></div><div class="helps">{buttons}</div></dialog>"""
