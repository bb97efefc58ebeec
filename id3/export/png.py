"""The tree's picture as a PNG, from this computer's fonts. The app has the browser do this instead."""

from id3.draw.tree import FAMILY, picture
from id3.engine.tree import Tree
from id3.errors import InputError
from id3.explain.words import Words, has_chinese

LONGEST_SIDE = 8000  # pixels


def render(svg: str, zoom: float = 1) -> bytes:
    import resvg_py  # Only needed here.

    return resvg_py.svg_to_bytes(svg_string=svg, zoom=zoom, sans_serif_family="DejaVu Sans")


def can_draw(*characters: str) -> bool:
    """Without a font for them, different characters all come out as the same box."""
    frame = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 -16 20 20"><text font-family="{}">{}</text></svg>'
    )
    return len({render(frame.format(FAMILY, character)) for character in characters}) > 1


def png(tree: Tree, words: Words) -> bytes:
    svg = picture(tree, words)
    if not can_draw(*("中文" if has_chinese(svg) else "ab")):
        raise InputError("export.no_font")
    size = map(float, svg.split('viewBox="')[1].split('"')[0].split())
    return render(svg, min(3, LONGEST_SIDE / max(size)))
