"""Which column is the class: the last one, unless the table clearly says otherwise."""

import re
from collections.abc import Collection, Sequence

from id3.engine import limits
from id3.engine.column import MISSING, Column, fold
from id3.engine.kinds import ID_NAME, is_identifier, is_measured
from id3.reading.note import Note, listed

CLASS_NAME = re.compile(r"(class[ _]?)?label|class|target|(类别|類別|分类|分類)?(标签|標籤|标记)|类别|類別")
# A travel class or a product's category may be a feature like any other.
TWO_MEANINGS = ("class", "类别", "類別")
OUTCOME = re.compile(
    r"^y$|class|label|target|result|outcome|decision|surviv|play|是否|结果|結果|类别|類別|标签|標籤"
)
REMARKS = re.compile(r"notes?|remarks?|comments?|备注|備註|说明|說明")
YES_NO = frozenset({"yes", "no", "y", "n", "true", "false", "0", "1", "是", "否"})


def choose_target(
    columns: Sequence[Column], wanted: str | None, unnamed: Collection[str]
) -> tuple[str, list[str], list[Note]]:
    """The class column, and the columns at the end of the table that are to be set aside."""
    names = [column.name for column in columns]
    extras = names[len(names) - count_extras(columns, unnamed) :]
    notes: list[Note] = []
    if wanted is None:
        wanted, notes = guess_target(columns[: len(names) - len(extras)])
    elif wanted not in names:
        wanted = next((name for name in names if fold(name) == fold(wanted)), wanted)
    if extras := [name for name in extras if name != wanted]:
        notes.append(Note("reading.extras", {"names": listed(extras), "name": wanted}))
    return wanted, extras, notes


def guess_target(columns: Sequence[Column]) -> tuple[str, list[Note]]:
    last = columns[-1]
    named = [column for column in columns[:-1] if CLASS_NAME.fullmatch(fold(column.name))]
    if len(named) != 1 or OUTCOME.search(fold(last.name)) or not could_be_class(named[0]):
        return last.name, []
    (other,) = named
    details: dict[str, object] = {"name": other.name, "last": last.name}
    first = next(column for column in columns if not ID_NAME.fullmatch(fold(column.name)))
    answers_question = {fold(value) for value in last.values} <= YES_NO
    doubtful = fold(other.name) in TWO_MEANINGS and (other is not first or answers_question)
    if doubtful and could_be_class(last):
        return last.name, [Note("reading.maybe_target", details)]
    return other.name, [Note("reading.target_named", details)]


def could_be_class(column: Column) -> bool:
    return len(column.values) <= limits.CLASSES and (len(column.values) < 5 or not is_measured(column))


def count_extras(columns: Sequence[Column], unnamed: Collection[str]) -> int:
    """How many of the last columns are remarks, stray cells or identifiers, and so not the class."""
    count = 0
    for column in reversed(columns[2:]):
        name = fold(column.name)
        sparse = (column.codes == MISSING).mean() > 0.5 if len(column) else False
        remark = REMARKS.fullmatch(name) or (sparse and column.name in unnamed)
        if not (remark or (ID_NAME.fullmatch(name) and is_identifier(column, "category", leftmost=False))):
            break
        count += 1
    return count
