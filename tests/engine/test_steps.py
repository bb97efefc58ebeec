"""The steps tell the run depth first, each stands alone, and nothing can change a run."""

import random
import re

import numpy as np
import pandas as pd
import pytest

import id3
from tests.engine.tables import book, random_run, typed

SEEDS = range(300, 325)


def depth_first(node):
    yield node
    for child in node.children.values():
        yield from depth_first(child)


def told(step):
    candidate = step.candidate and (step.candidate.feature.name, step.candidate.gain, step.candidate.branches)
    return step.index, step.kind, step.node.path, step.scored, step.rows, step.entropy, candidate, step.choice


def arrays_in(thing, name="run"):
    if isinstance(thing, np.ndarray):
        yield name, thing
    elif isinstance(thing, tuple):
        for place, part in enumerate(thing):
            yield from arrays_in(part, f"{name}[{place}]")
    elif type(thing).__module__.startswith("id3") and not isinstance(thing, int):
        for field, part in vars(thing).items():
            yield from arrays_in(part, f"{name}.{field}")


@pytest.mark.parametrize("seed", SEEDS)
def test_the_nodes_share_out_the_steps_depth_first(seed):
    run = random_run(seed)
    steps, position = run.steps, 0
    for node in depth_first(run.tree.root):
        own = steps.of_node(node.index)
        assert own.start == position
        assert {steps[index].node.index for index in own} == {node.index}
        assert {steps.next_node(index) for index in own} == {own.stop}
        position = own.stop
    assert [step.kind for step in steps[position:]] == ["summary"]
    assert steps.next_node(position) == position


@pytest.mark.parametrize("seed", SEEDS)
def test_a_node_scores_each_feature_on_offer_then_decides(seed):
    run = random_run(seed)
    for node in run.tree.nodes():
        steps = [run.steps[index] for index in run.steps.of_node(node.index)]
        weighed = node.stop in (id3.Stop.MIN_GAIN, id3.Stop.INSEPARABLE)
        story = "node (score )+leaf" if weighed else "leaf" if node.is_leaf else "node (score )+choose split"
        assert re.fullmatch(story, " ".join(step.kind for step in steps))
        if len(steps) == 1:
            assert (node.scores, steps[0].choice, steps[0].candidate) == ({}, None, None)
            continue
        used = {each.feature for each in node.conditions if each.label == each.value}
        on_offer = [feature.name for feature in run.tree.features if feature.name not in used]
        scores = [step for step in steps if step.kind == "score"]
        assert [step.candidate.feature.name for step in scores] == on_offer == list(node.scores)
        assert [step.scored for step in steps[: len(scores) + 1]] == list(range(len(scores) + 1))
        assert [step.choice for step in steps[: len(scores) + 1]] == [None] * (len(scores) + 1)
        assert steps[-1].scored == len(scores)
        assert steps[-1].choice.feature == node.feature


@pytest.mark.parametrize("seed", SEEDS[:10])
def test_a_step_is_the_same_without_its_neighbours(seed):
    in_order = [told(step) for step in random_run(seed).steps]
    for index in random.Random(seed).sample(range(len(in_order)), min(4, len(in_order))):
        assert told(random_run(seed).steps[index]) == in_order[index]


def test_steps_index_like_a_list():
    steps = id3.grow(book("marry")).steps
    indexes = list(range(len(steps)))
    assert [step.index for step in steps] == indexes
    assert [step.index for step in steps[-3:2:-4]] == indexes[-3:2:-4]
    assert steps[-1].kind == "summary"
    for outside in (len(steps), -len(steps) - 1):
        with pytest.raises(IndexError):
            steps[outside]


@pytest.mark.parametrize(("name", "forced"), [("A", False), ("B", False), ("C", True)])
def test_a_choice_is_forced_only_if_it_is_not_among_the_best(name, forced):
    run = id3.grow(typed("A,B,C,y / p,u,k,yes / q,v,k,no / q,v,m,no"), choices={(): name})
    choice = next(step.choice for step in run.steps if step.kind == "choose")
    assert (choice.feature, choice.tied, choice.forced) == (name, ("A", "B"), forced)


@pytest.mark.parametrize("name", ["watermelon_2a", "watermelon_3"])
def test_no_array_of_a_run_can_be_written(name):
    run = id3.grow(book(name))
    list(map(told, run.steps))  # Fills the caches.
    arrays = dict(arrays_in(run))
    assert {"run.tree.counts", "run.batches[0][0]", "run.examples.codes"} <= set(arrays)
    assert [name for name, array in arrays.items() if array.flags.writeable] == []


def test_no_field_of_a_run_can_be_set():
    run = id3.grow(book("marry"))
    fields = [(run, "tree"), (run.tree, "classes"), (run.options, "binary"), (run.table, "target")]
    for owner, field in [*fields, (run.steps[0], "kind"), (run.tree.root, "index")]:
        with pytest.raises(AttributeError):
            setattr(owner, field, None)
    for mapping in (run.options.choices, run.table.kinds, run.table.chosen_kinds):
        with pytest.raises(TypeError):
            mapping["是否高"] = "aside"


def test_changing_what_a_run_hands_out_leaves_it_alone():
    run = id3.grow(book("marry"))
    root = run.tree.root
    for handed in (root.counts, root.scores, root.children, run.tree.to_dict(), run.steps[5].choice.gains):
        handed.clear()
    run.steps[0].visits.weight[:] = 0
    run.steps[1].candidate.branch_counts[:] = 0
    fresh = id3.grow(book("marry"))
    assert (root.counts, root.scores) == (fresh.tree.root.counts, fresh.tree.root.scores)
    assert run.tree.to_dict() == fresh.tree.to_dict()
    assert list(map(told, run.steps)) == list(map(told, fresh.steps))


def test_changing_the_inputs_afterwards_leaves_a_run_alone():
    def inputs():
        frame = pd.DataFrame({"x": [1.0, 2.0, 3.0], "A": ["p", "q", "q"], "y": ["yes", "no", "yes"]})
        return frame, {"x": "number"}, {(): "A"}

    frame, kinds, choices = inputs()
    run = id3.grow(frame, kinds=kinds, choices=choices)
    frame.loc[:, :] = [[9.0, "z", "no"]] * 3
    kinds["x"] = "aside"
    choices.clear()
    frame, kinds, choices = inputs()
    assert (run.table.chosen_kinds, run.options.choices) == (kinds, choices)
    assert list(map(told, run.steps)) == list(map(told, id3.grow(frame, kinds=kinds, choices=choices).steps))


def test_equal_trees_hash_alike_whichever_class_came_first():
    one, other = (id3.grow(typed(f"A,y / {rows}")).tree for rows in ("p,a / p,b / p,a", "p,b / p,a / p,a"))
    assert one == other
    assert hash(one) == hash(other)


def test_trees_whose_columns_stand_in_another_order_are_not_equal():
    frame = typed("A,B,y / p,u,a / q,u,b")
    one, other = id3.grow(frame).tree, id3.grow(frame[["B", "A", "y"]]).tree
    assert one.to_dict() == other.to_dict()
    assert one != other


def test_trees_that_break_a_tie_differently_are_not_equal():
    one, other = (id3.grow(typed(f"A,y / {rows}")).tree for rows in ("p,a / p,b", "p,b / p,a"))
    assert (one.to_dict(), other.to_dict()) == ("a", "b")
    assert one != other
