import json
import random
from dataclasses import replace

import pytest

import id3
from id3.engine.grow import grow_table
from id3.lesson import edits as lesson_edits
from id3.samples import sample_lesson
from id3.saving.lesson import lesson_bytes, load_lesson
from id3.table.edits import edit_rows

SPLIT = sample_lesson("watermelon_split")


def test_a_picked_feature_follows_a_rename_and_goes_with_its_column():
    renamed = lesson_edits.rename_column(SPLIT, "脐部", " 肚脐 ")
    assert grow_table(renamed.table, renamed.options).tree.root.feature == "肚脐"
    assert not lesson_edits.drop_column(renamed, "肚脐").options.choices
    assert lesson_edits.drop_column(renamed, "触感").options.choices == {(): "肚脐"}


def melon(lesson, row):
    return tuple(column.cell(row) for column in lesson.table.columns)


@pytest.mark.parametrize("seed", range(10))
def test_validation_rows_are_the_same_melons_after_any_deletions(seed):
    rng = random.Random(seed)
    lesson = lesson_edits.with_validation(SPLIT, picked=tuple(sorted(rng.sample(range(17), 6))))
    lesson = lesson_edits.adopt_pruning(
        lesson, lesson.validation.picked, replace(lesson.options, pruning="post")
    )

    def melons(lesson):
        rows = lesson.validation.picked, lesson.validation.before, lesson.table.held_out
        return [{melon(lesson, row) for row in each} for each in rows]

    before, deleted = melons(lesson), rng.sample(range(17), 5)
    after = lesson_edits.with_rows(lesson, edit_rows(lesson.table, {}, deleted=deleted), deleted)
    assert melons(after) == [each - {melon(lesson, row) for row in deleted} for each in before]
    assert load_lesson(lesson_bytes(after))[0].validation == after.validation


def test_stopping_pruning_brings_back_the_books_split_however_many_trees_were_adopted():
    lesson = SPLIT
    for rows in ((0, 1), (2, 3)):
        lesson = lesson_edits.adopt_pruning(lesson, rows, replace(lesson.options, pruning="pre"))
    assert lesson_bytes(lesson_edits.stop_pruning(lesson)) == lesson_bytes(SPLIT)


def test_a_file_with_a_validation_row_past_its_table_is_refused():
    stored = json.loads(lesson_bytes(SPLIT)) | {"validation": {"picked": [17]}}
    with pytest.raises(id3.InputError, match="validation"):
        load_lesson(json.dumps(stored).encode())
