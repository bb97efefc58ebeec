import json
import pickle
from dataclasses import replace

import pytest

import id3
from id3.engine import editing
from id3.engine.grow import grow_table
from id3.reading.reader import read
from id3.saving import apart
from id3.saving.lesson import Lesson, lesson_bytes, load_lesson
from id3.saving.tree import tree_bytes
from tests.tables import deep_run, random_run, sample_run, table

TREE = tree_bytes(sample_run("marry").tree)
LESSON = lesson_bytes(Lesson(sample_run("marry").table))


def altered(content, change):
    stored = json.loads(content)
    change(stored)
    return json.dumps(stored).encode()


@pytest.mark.parametrize("seed", range(40))
def test_any_tree_and_lesson_come_back_whole(seed, tmp_path):
    run = random_run(seed)
    id3.save(run.tree, tmp_path / "tree.json")
    loaded = id3.load(tmp_path / "tree.json")
    assert loaded == run.tree
    assert loaded.predict(run.table) == run.tree.predict(run.table)

    lesson, step = load_lesson(lesson_bytes(Lesson(run.table, run.options, "li"), 3))
    assert (lesson.options, lesson.notation, step) == (run.options, "li", 3)
    assert lesson.table.to_frame().equals(run.table.to_frame())
    assert grow_table(lesson.table, lesson.options).tree == run.tree


def test_a_lesson_keeps_choices_roles_and_half_typed_rows():
    before = editing.set_exact(table("y,A,B / yes,p,1 / no,P,2 / ,,", target="y"), "A", True)
    before = replace(editing.set_kind(before, "B", "aside"), held_out=(1,))
    lesson, _ = load_lesson(lesson_bytes(Lesson(before, id3.Options(choices={(): "A", ("p",): "B"}))))
    after = lesson.table
    assert (after.target, after.held_out, after.column("A").values, after.kinds["B"], len(after)) == (
        "y",
        (1,),
        ("p", "P"),
        "aside",
        3,
    )
    assert lesson.options.choices == {(): "A", ("p",): "B"}


def test_deep_and_one_node_trees_are_saved():
    for tree in (deep_run().tree, id3.grow(table("A,y / p,yes / q,yes")).tree):
        assert id3.load(tree_bytes(tree)) == tree


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (TREE[:-40], "cut off or altered"),
        (b'{"nodes": []}', "not a file that ID3 Classroom saved"),
        (b"[" * 100_000, "not a file that ID3 Classroom saved"),
        (pickle.dumps({"a": 1}), "pickle"),
        (LESSON, "lesson file"),
        (altered(TREE, lambda stored: stored.update(version=3, nodes="anything")), "newer"),
        (altered(TREE, lambda stored: stored["nodes"][1].update(parent=5)), "parent"),
        (altered(TREE, lambda stored: stored["nodes"][0].update(feature=9)), "feature"),
        (altered(TREE, lambda stored: stored["nodes"][3].update(branch=7)), "branch"),
        (altered(TREE, lambda stored: stored["nodes"][2].update(counts=[9, 9])), "counts"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_tree_file_is_refused_with_the_cause(content, cause):
    with pytest.raises(id3.InputError, match=cause):
        id3.load(content)


@pytest.mark.parametrize(
    "change",
    [
        lambda stored: stored["table"]["columns"][0]["cells"].pop(),
        lambda stored: stored["table"]["columns"][0].update(values=[]),
        lambda stored: stored["table"].update(held_out=[12]),
        lambda stored: stored["table"].update(target="nothing"),
        lambda stored: stored.update(options={"criterion": "luck"}),
        lambda stored: stored.update(step=-1),
    ],
)
def test_a_lesson_whose_parts_do_not_fit_is_refused(change):
    with pytest.raises(id3.InputError):
        load_lesson(altered(LESSON, change))


def test_a_table_read_in_a_child_process_is_the_same_and_so_is_a_refusal():
    content = (
        "成绩单\n编号,天气,打球\n"
        + "".join(f"{n},{'晴雨'[n % 2]},{'是否'[n % 3 > 0]}\n" for n in range(120_000))
    ).encode()
    assert len(content) > apart.LARGE
    near, far = read(content, language="zh"), apart.read_apart(content, None, None, "zh")
    assert lesson_bytes(Lesson(far.table)) == lesson_bytes(Lesson(near.table))
    assert [note.text("zh") for note in far.notes] == [note.text("zh") for note in near.notes] != []
    with pytest.raises(id3.InputError, match="200,000 rows"):
        apart.read_apart(content * 2, None, None, "en")
