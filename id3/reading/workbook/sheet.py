"""One sheet of a workbook as a rectangle. The workbook is opened by `loading.py`, in a child process."""

import json
from dataclasses import replace

from id3.messages.note import Note, listed
from id3.reading.child import in_child
from id3.reading.layout.trimming import trimmed
from id3.reading.rectangle import Rectangle
from id3.reading.source import ZIP
from id3.reading.workbook.archive import unpacked_size
from id3.reading.workbook.merged import Merged, fill_merged

LEAST_MEMORY = 250 * 2**20
MEMORY_PER_BYTE = 3  # Loading may take this much more for each byte that the file really holds.


def read_sheet(content: bytes, wanted: str | None) -> Rectangle:
    size = unpacked_size(content) if content.startswith(ZIP) else len(content)
    options = {"wanted": wanted, "most_memory": LEAST_MEMORY + MEMORY_PER_BYTE * size}
    book = json.loads(in_child("id3.reading.workbook.loading:load_to_json", content, options))
    texts, name, names = book["texts"], book["sheet"], tuple(book["sheets"])
    records = ((line, [texts[place] for place in places]) for line, places in book.pop("rows"))
    rows, filled = fill_merged(records, [Merged(*each) for each in book["merged"]])
    notes = []
    if wanted is None and len(names) > 1:
        notes.append(Note("reading.sheet", {"name": name, "count": len(names)}))
    if filled:
        notes.append(Note("reading.merged_cells", {"lines": listed(filled)}))
    other_tables = any(each != name for each in book["tables"])
    return replace(trimmed(rows, notes), sheets=names, sheet=name, other_tables=other_tables)
