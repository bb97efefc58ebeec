"""Several files as one zip, under names that every system can hold."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping

RESERVED = re.compile(r"(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?", re.IGNORECASE)  # By Windows.


def file_name(text: str, ending: str = "") -> str:
    r"""
    >>> file_name("../第 1 次: ID3?", ".zip"), file_name("CON")
    ('_第 1 次_ ID3_.zip', '_CON')
    """
    name = re.sub(r'[<>:"/\\|?*]', "_", "".join(filter(str.isprintable, text)))[:70].strip(". ")
    return (f"_{name}" if not name or RESERVED.fullmatch(name) else name) + ending


def distinct_names(texts: Iterable[str], ending: str) -> list[str]:
    """
    >>> distinct_names(["a/1", "A_1"], ".html")
    ['a_1.html', 'A_1+.html']
    """
    names: dict[str, str] = {}
    for name in map(file_name, texts):
        while name.casefold() in names:
            name += "+"
        names[name.casefold()] = name + ending
    return list(names.values())


def zipped(files: Mapping[str, str | bytes]) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()
