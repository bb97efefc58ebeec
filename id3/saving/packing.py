"""A saved file as short, URL-safe text: for links, and for the browser's own storage."""

import base64
import zlib

from id3.errors import InputError


def pack(content: bytes) -> str:
    level = 9 if len(content) < 100_000 else 1  # Short for a QR code, or quick for a large table.
    return base64.urlsafe_b64encode(zlib.compress(content, level)).decode().rstrip("=")


def unpack(text: str, most_bytes: int) -> bytes:
    """zlib's checksum gives away text that was cut off or altered."""
    inflater = zlib.decompressobj()
    try:
        content = inflater.decompress(base64.urlsafe_b64decode(text + "==="), most_bytes + 1)
    except (ValueError, zlib.error) as error:
        raise InputError("saving.broken_link") from error
    if len(content) > most_bytes:
        raise InputError("saving.link_expands")
    if not inflater.eof:
        raise InputError("saving.broken_link")
    return content
