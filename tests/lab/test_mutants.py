"""Mechanical mutants of id3/textbook.py. `pytest -s` prints the counts.

Which of them change a result is decided apart from the lab: by `check_tree`, on other tables.
"""

import ast
import copy
import inspect
import random
from collections import Counter

import pandas as pd

import id3
from id3 import textbook
from id3.lab.testing.running import Raised, attempt

SWAPS = {
    ast.Add: (ast.Sub, ast.Mult),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div, ast.Add),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
    ast.USub: (ast.UAdd,),
    ast.Gt: (ast.Lt, ast.GtE, ast.NotEq),
    ast.Eq: (ast.NotEq, ast.LtE, ast.GtE, ast.Lt),
    ast.Is: (ast.IsNot,),
}
NAMES = {
    "max": "min",
    "sum": "max",
    "subset": "rows",
    "other_names": "names",
    "best": "feature",
    "feature": "best",
    "set": "list",
    "log2": "abs",
}


def changes(node):
    """What one node of the syntax tree can become."""

    def but(**fields):
        return type(node)(**{**dict(ast.iter_fields(node)), **fields})

    match node:
        case ast.BinOp(left, op, right):
            yield from (
                left,
                right,
                but(left=right, right=left),
                *(but(op=each()) for each in SWAPS.get(type(op), ())),
            )
        case ast.BoolOp(op, values):
            yield from (*values, *(but(op=each()) for each in SWAPS[type(op)]))
        case ast.UnaryOp(op):
            yield from (but(op=each()) for each in SWAPS.get(type(op), ()))
        case ast.Compare(_, [op]):
            yield from (
                ast.Constant(True),
                ast.Constant(False),
                *(but(ops=[each()]) for each in SWAPS.get(type(op), ())),
            )
        case ast.Constant(int() | float() as number):
            yield from (ast.Constant(number + 1), ast.Constant(number - 1))
        case ast.Name(name, ast.Load()) if name in NAMES:
            yield but(id=NAMES[name])
        case ast.If() | ast.Return() | ast.Assign() | ast.Expr(ast.Call()):
            yield ast.Pass()


class Replace(ast.NodeTransformer):
    def __init__(self, old, new):
        self.old, self.new = old, new

    def visit(self, node):
        return self.new if node is self.old else self.generic_visit(node)


def mutants():
    module = ast.parse(inspect.getsource(textbook))
    bodies = (
        statement for each in module.body if isinstance(each, ast.FunctionDef) for statement in each.body
    )
    for node in (node for statement in bodies for node in ast.walk(statement)):
        for change in changes(node):
            tree, old, new = copy.deepcopy((module, node, change))
            yield ast.unparse(ast.fix_missing_locations(Replace(old, new).visit(tree)))


def other_tables():
    rng = random.Random(2027)
    for _ in range(150):
        columns, count = "PQRST"[: rng.randint(1, 5)], rng.randint(2, 30)
        cells = {
            name: rng.choices([f"{name}{n}" for n in "uvwx"[: rng.randint(2, 4)]], k=count)
            for name in columns
        }
        yield pd.DataFrame(cells | {"y": rng.choices(["up", "down", "level"][: rng.randint(2, 3)], k=count)})


def effect_of(create_tree, tables):
    effect = "unchanged"
    for frame, rows, names, right in tables:
        tree = attempt(create_tree, copy.deepcopy(rows), names[:], most_lines=10**6)
        if tree != right:
            try:
                check = not isinstance(tree, Raised) and id3.check_tree(frame, tree)
            except (id3.InputError, RecursionError):
                return "wrong"
            if not check or check.read_as or check.cause not in ("", "stopped_at_zero"):
                return "wrong"
            effect = "another right tree"
    return effect


def test_nearly_every_mutant_that_changes_a_result_is_caught_and_no_other_fails():
    tables = [(frame, frame.to_numpy().tolist(), list(frame.columns[:-1])) for frame in other_tables()]
    tables = [(*each, textbook.create_tree(*each[1:])) for each in tables]
    counts = Counter()
    for source in dict.fromkeys(mutants()):
        exec(compile(source, "mutant.py", "exec"), names := {})
        counts[effect_of(names["create_tree"], tables), id3.check_program(names["create_tree"]).ok] += 1
    print(
        *(
            f"{effect}, {'passed' if ok else 'caught'}: {count}"
            for (effect, ok), count in sorted(counts.items())
        ),
        sep="\n",
    )
    assert counts["wrong", False] > 80
    assert counts["wrong", False] >= 0.95 * (counts["wrong", False] + counts["wrong", True])
    assert counts["unchanged", False] == counts["another right tree", False] == 0
