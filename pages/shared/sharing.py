"""Handing the lesson to another device as a link and a QR code, and taking one in."""

from functools import partial
from html import escape
from urllib.parse import SplitResult, urlsplit

import segno
import streamlit as st

from id3.command.network import is_own_only, local_addresses
from id3.explain.blocks import Paragraph
from id3.explain.words import Words
from id3.export.formats import TABLES
from id3.saving.lesson import fingerprint
from id3.saving.link import PARAMETER, link_to, open_link
from pages.host.address import base_path
from pages.shared.desk import Desk
from pages.shared.files import download
from pages.shared.panes import show_panes
from pages.shared.widgets import guarded, show, warn


def take_link(desk: Desk) -> None:
    """A link opens as a table of its own. It stays in the address while that table is in view."""
    text = st.query_params.get(PARAMETER)
    if text is None or text == desk.entry.link:
        desk.link_seen = text or desk.link_seen
    elif text == desk.link_seen:
        del st.query_params[PARAMETER]
    else:
        desk.link_seen = text
        guarded(open_shared)(desk, text)


def came_by_link(desk: Desk) -> bool:
    """Such a visitor is taken for a student, who has no use for the teacher's page."""
    return bool(desk.settings.get("by_link")) or st.query_params.get(PARAMETER, "") not in (
        "",
        desk.link_seen,
        desk.entry.link,
    )


def open_shared(desk: Desk, text: str) -> None:
    lesson, step = open_link(text)
    desk.settings["by_link"] = True
    shelf, linked = desk.shelf, [entry for entry in desk.shelf.entries.values() if entry.link]
    for slot in ("random", "tree"):  # They would stand in the table's place.
        shelf.put_away(slot)
    if known := next((entry for entry in linked if entry.link == text and entry.stamp), None):
        desk.slot = known.slot  # With the learner's edits, which Undo can take back.
        return
    for entry in linked:  # A lecturer may share one lesson at several steps.
        if not entry.stamp and fingerprint(shelf.history(entry.slot)[-1]) == fingerprint(lesson):
            shelf.put_away(entry.slot)
    desk.put_new(lesson, step, text)


def reachable_addresses(url: SplitResult) -> list[str]:
    """The app's address as this browser knows it, unless that is localhost, which no other device can use."""
    if not is_own_only(url.hostname or "localhost"):
        return [f"{url.scheme}://{url.netloc}"]
    hosts = local_addresses() if st.get_option("server.address") == "0.0.0.0" else []
    return [f"http://{host}:{st.get_option('server.port')}" for host in hosts]


def share(desk: Desk) -> None:
    words, url = desk.words, urlsplit(st.context.url or "")
    addresses = reachable_addresses(url)
    address = addresses[0] if addresses else f"{url.scheme}://{url.netloc}"
    code, notes = st.columns([3, 2], gap="medium")
    with notes:
        if len(addresses) > 1:
            address = st.radio(
                words("share.address"), addresses, format_func=lambda each: urlsplit(each).netloc
            )
        address += base_path()
        page = url.path.removeprefix(base_path().rstrip("/")).strip("/")
        link = link_to(address + page, desk.lesson, desk.step)
        show(Paragraph(words("share.about")) if link else Paragraph(words("share.too_large"), "warning"))
        if not addresses:
            warn(words("share.own_only"))
        label, text = escape(words("share.link")), escape(link or address)
        show_panes("link", f'<textarea class="link" readonly aria-label="{label}">{text}</textarea>')
        export = TABLES["lesson"]
        make = partial(export.content, desk.lesson, desk.step)
        download("shared_lesson", words("export.lesson"), export.file, make, primary=not link)
    with code:
        show_panes("qr", qr_picture(link or address, words))


def qr_picture(link: str, words: Words) -> str:
    svg = segno.make(link, error="l", micro=False).svg_inline(omitsize=True, light="#fff", border=4)
    return f'<div class="qr" role="img" aria-label="{escape(words("share.qr"))}">{svg}</div>'
