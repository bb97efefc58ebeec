"""What Word's XML and PowerPoint's have in common."""

from typing import NamedTuple

INK, FADED = "#1f2430", "#6b7280"
NAMESPACES = {
    "a": "http://schemas.openxmlformats.org/drawingml/2006/main",
    "a14": "http://schemas.microsoft.com/office/drawing/2010/main",
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "p": "http://schemas.openxmlformats.org/presentationml/2006/main",
    "r": "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    "w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main",
    "wp": "http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing",
    "wpg": "http://schemas.microsoft.com/office/word/2010/wordprocessingGroup",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
}


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class Span(NamedTuple):
    """Some text of one look."""

    text: str
    colour: str = INK
    bold: bool = False


def declared(*prefixes: str) -> str:
    return " ".join(f'xmlns:{prefix}="{NAMESPACES[prefix]}"' for prefix in prefixes)


def emu(points: float) -> int:
    return round(points * 12_700)


def rgb(colour: str, strength: float = 1) -> str:
    """A colour as it looks, so much of it, on white.

    >>> rgb("#1a7cbd"), rgb("#000000", 0.2)
    ('1A7CBD', 'CCCCCC')
    """
    return bytes(round(255 - strength * (255 - each)) for each in bytes.fromhex(colour[1:])).hex().upper()


def fill(colour: str, strength: float = 1) -> str:
    return (
        f'<a:solidFill><a:srgbClr val="{rgb(colour, strength)}"/></a:solidFill>' if colour else "<a:noFill/>"
    )


def frame(area: Area) -> str:
    return (
        f'<a:off x="{emu(area.x)}" y="{emu(area.y)}"/><a:ext cx="{emu(area.width)}" cy="{emu(area.height)}"/>'
    )
