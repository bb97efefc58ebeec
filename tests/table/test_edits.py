from dataclasses import replace

import pytest

import id3
from id3.table import edits
from tests.tables import table

BEFORE = table("A,B,y / p,u,yes / q,v,no / p,v,no")


def rows(edited):
    return [list(edited.names), *edited.to_frame().to_numpy().tolist()]


def test_cells_change_and_rows_come_and_go_in_one_edit():
    after = edits.edit_rows(
        replace(BEFORE, held_out=(0, 2)), {1: {"A": " r "}, 2: {"B": None}}, [{"y": "yes"}], [0]
    )
    assert rows(after) == [["A", "B", "y"], ["r", "v", "no"], ["p", "", "no"], ["", "", "yes"]]
    assert after.held_out == (1,)
    assert after.labels.values == ("no", "yes")
    assert rows(BEFORE)[1:] == [["p", "u", "yes"], ["q", "v", "no"], ["p", "v", "no"]]


def test_columns_keep_their_roles_through_edits():
    edited = edits.set_kind(BEFORE, "A", "aside")
    edited = edits.rename_column(edits.rename_column(edited, "A", "first"), "y", "class")
    edited = edits.move_column(edits.add_column(edited, "new"), "class", -3)
    assert edited.names == ("class", "first", "B", "new")
    assert (edited.target, edited.kinds["first"]) == ("class", "aside")
    assert edits.drop_column(edited, "first").names == ("class", "B", "new")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: edits.rename_column(BEFORE, "A", "B"), "Two columns are called “B”"),
        (lambda: edits.add_column(BEFORE, " "), "needs a name"),
        (lambda: edits.drop_column(BEFORE, "y"), "is the class column"),
        (lambda: id3.grow(edits.edit_rows(BEFORE, {}, [], [0, 1, 2])), "nothing to learn from"),
    ],
)
def test_refusals_name_the_cause(edit, cause):
    with pytest.raises(id3.InputError, match=cause):
        edit()


def test_pasted_cells_overwrite_and_then_add_rows_and_none_is_dropped():
    before = table("A,B,y / p,u,yes / q,v,no")
    after = edits.paste_cells(before, 1, 1, 'w\t"two\nlines"\r\nx\tno\t\r\n')
    assert after.to_frame().to_numpy().tolist() == [
        ["p", "u", "yes"],
        ["q", "w", "two\nlines"],
        ["", "x", "no"],
    ]
    with pytest.raises(id3.InputError, match="Only 2 columns"):
        edits.paste_cells(before, 0, 1, "a\tb\tc")
