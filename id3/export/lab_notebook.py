"""The lab as a Jupyter notebook: write each part of ID3, with a check after each."""

import json

from id3.explain.words import Words
from id3.samples import sample_lesson

# The functions to write, as `id3/textbook.py` has them.
PARTS = {"entropy": "rows", "split": "rows, feature", "gain": "rows, feature", "best_feature": "rows"}
WITH_SCIKIT_LEARN = """from sklearn.preprocessing import OrdinalEncoder
from sklearn.tree import DecisionTreeClassifier, export_text

encoder = OrdinalEncoder()
numbers = encoder.fit_transform(table[names])
model = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(numbers, table[target])
print(dict(zip(names, map(list, encoder.categories_))))
print(export_text(model, feature_names=names))"""


def lab_notebook(words: Words) -> bytes:
    def text(name: str) -> tuple[str, str]:
        return "markdown", words(f"notebook.{name}")

    def exercise(name: str, parameters: str) -> tuple[str, str]:
        return "code", f"def {name}({parameters}):\n    ...  # {words('notebook.write_here')}"

    language = f'language="{words.language}"'
    cells = [text("opening"), ("code", data(words.language))]
    for name, parameters in PARTS.items():
        cells += [
            text(name),
            exercise(name, parameters),
            ("code", f'id3.check_helper("{name}", {name}, {language})'),
        ]
    cells += [
        text("create_tree"),
        exercise("create_tree", "rows, names"),
        ("code", f"id3.check_program(create_tree, {language})"),
        text("drawing"),
        (
            "code",
            "tree = create_tree([row[:] for row in rows], names[:])\nprint(tree)\nid3.check_tree(table, tree)",
        ),
        text("stepping"),
        ("code", "id3.grow(table)"),
        text("scikit_learn"),
        ("code", WITH_SCIKIT_LEARN),
        text("closing"),
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    stored: list[dict[str, object]] = [
        {"cell_type": kind, "id": f"cell-{n}", "metadata": {}, "source": source}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for n, (kind, source) in enumerate(cells)
    ]
    notebook = {"cells": stored, "metadata": {"kernelspec": kernel}, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, ensure_ascii=False, indent=1).encode()


def data(language: str) -> str:
    *names, target = (table := sample_lesson("watermelon", language).table).names
    rows = "".join(f"    {row},\n" for row in table.to_frame().to_numpy().tolist())
    return (
        "from collections import Counter\nfrom math import log2\n\nimport pandas as pd\n\nimport id3\n\n"
        f"names, target = {names}, {target!r}\nrows = [\n{rows}]\n"
        "table = pd.DataFrame(rows, columns=[*names, target])\ntable"
    )
