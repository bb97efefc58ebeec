"""Numbers written with commas: 0,697 and 1.234,5 in much of Europe, 1,234.5 elsewhere."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from id3.engine.column import BLANKS, Column
from id3.errors import InputError
from id3.reading.note import Note, listed

DECIMAL = re.compile(r"[+-]?(?:0|[1-9][0-9]*|[1-9][0-9]{0,2}(?:\.[0-9]{3})+)(?:,[0-9]+)?(?:[eE][+-]?[0-9]+)?")
THOUSANDS = re.compile(r"[+-]?(?:0|[1-9][0-9]*|[1-9][0-9]{0,2}(?:,[0-9]{3})+)(?:\.[0-9]+)?")
STYLES: dict[str, tuple[re.Pattern[str], dict[int, str]]] = {
    "reading.decimal_commas": (DECIMAL, str.maketrans({".": "", ",": "."})),
    "reading.thousands_commas": (THOUSANDS, str.maketrans({",": ""})),
}


def plain_numbers(
    columns: Sequence[Column], keep: Collection[str], lines: Sequence[int], semicolons: bool
) -> tuple[list[Column], list[Note]]:
    """Respell each column whose cells are all such numbers, except those named in `keep`."""
    fitting = {column.name: styles_of(column) for column in columns if column.name not in keep}
    certain = {styles[0] for styles in fitting.values() if len(styles) == 1}
    result, changed = list(columns), {style: list[str]() for style in STYLES}
    for place, column in enumerate(columns):
        if not (styles := fitting.get(column.name)):
            continue
        if len(styles) > 1:  # 1,234 could be either. The other columns may tell.
            styles = list(certain) or (styles if semicolons else ["reading.thousands_commas"])
        if len(styles) > 1:
            row = next(row for row in range(len(column)) if "," in column.cell(row))
            raise InputError(
                "reading.unclear_comma", name=column.name, line=lines[row], value=column.cell(row)
            )
        respelling = STYLES[styles[0]][1]
        result[place] = replace(column, texts=tuple(text.translate(respelling) for text in column.texts))
        changed[styles[0]].append(column.name)
    return result, [Note(style, {"names": listed(names)}) for style, names in changed.items() if names]


def styles_of(column: Column) -> list[str]:
    if "," not in "".join(column.texts):
        return []
    texts = [text for text in column.texts if text not in BLANKS]
    return [style for style, (pattern, _) in STYLES.items() if all(map(pattern.fullmatch, texts))]
