from dataclasses import replace

import pytest

import id3
from id3.engine import editing
from tests.tables import table

BEFORE = table("A,B,y / p,u,yes / q,v,no / p,v,no")


def rows(edited):
    return [list(edited.names), *edited.to_frame().to_numpy().tolist()]


def test_cells_change_and_rows_come_and_go_in_one_edit():
    after = editing.edit_rows(
        replace(BEFORE, held_out=(0, 2)), {1: {"A": " r "}, 2: {"B": None}}, [{"y": "yes"}], [0]
    )
    assert rows(after) == [["A", "B", "y"], ["r", "v", "no"], ["p", "", "no"], ["", "", "yes"]]
    assert after.held_out == (1,)
    assert after.labels.values == ("no", "yes")
    assert rows(BEFORE)[1:] == [["p", "u", "yes"], ["q", "v", "no"], ["p", "v", "no"]]


def test_columns_keep_their_roles_through_edits():
    edited = editing.set_kind(BEFORE, "A", "aside")
    edited = editing.rename_column(editing.rename_column(edited, "A", "first"), "y", "class")
    edited = editing.move_column(editing.add_column(edited, "new"), "class", -3)
    assert edited.names == ("class", "first", "B", "new")
    assert (edited.target, edited.kinds["first"]) == ("class", "aside")
    assert editing.drop_column(edited, "first").names == ("class", "B", "new")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda: editing.rename_column(BEFORE, "A", "B"), "Two columns are called “B”"),
        (lambda: editing.add_column(BEFORE, " "), "needs a name"),
        (lambda: editing.drop_column(BEFORE, "y"), "is the class column"),
        (lambda: id3.grow(editing.edit_rows(BEFORE, {}, [], [0, 1, 2])), "nothing to learn from"),
    ],
)
def test_refusals_name_the_cause(edit, cause):
    with pytest.raises(id3.InputError, match=cause):
        edit()


def test_pasted_cells_overwrite_and_then_add_rows_and_none_is_dropped():
    before = table("A,B,y / p,u,yes / q,v,no")
    after = editing.paste_cells(before, 1, 1, 'w\t"two\nlines"\r\nx\tno\t\r\n')
    assert after.to_frame().to_numpy().tolist() == [
        ["p", "u", "yes"],
        ["q", "w", "two\nlines"],
        ["", "x", "no"],
    ]
    with pytest.raises(id3.InputError, match="Only 2 columns"):
        editing.paste_cells(before, 0, 1, "a\tb\tc")
