"""The textbooks' figures and trees. `figures.tsv` credits the tables."""

import csv
from pathlib import Path

import pytest

import id3
from id3.explain.words import figure as rounded
from id3.samples import samples
from tests.engine.tables import book, score_step

LINES = Path(__file__).with_name("figures.tsv").read_text(encoding="utf-8").splitlines()
FIGURES = list(csv.DictReader((line for line in LINES if not line.startswith("#")), delimiter="\t"))
CRITERION = {"gain ratio": "gain_ratio", "gini": "gini", "gini index": "gini"}
FIELD = {
    "conditional entropy": "conditional_entropy",
    "entropy of known rows": "known_entropy",
    "gain": "gain",
    "gain on known rows": "known_gain",
    "gain ratio": "score",
    "gini index": "score",
    "split information": "split_information",
    "threshold": "cut",
}
TRAINING_ROWS = [1, 2, 3, 6, 7, 10, 14, 15, 16, 17]  # 周志华 表4.2, counted from 1.


def computed(table, node, quantity, feature):
    frame, kinds = book(table), {}
    if feature == "编号":
        frame.insert(0, "编号", range(1, len(frame) + 1))
        kinds = {"编号": "category"}
    above, _, branch = node.partition("=")
    run = id3.grow(
        frame,
        kinds=kinds,
        criterion=CRITERION.get(quantity, "gain"),
        binary=quantity == "gini index",
        choices={(): above} if branch else {},
    )
    found = run.tree.find((branch,) if branch else ())
    if not feature:
        return run.steps[run.steps.of_node(found.index).start].entropy
    name, _, value = feature.partition("=")
    step = score_step(found, run, name)
    if value:
        return {step.cut_at(cut).value: score for cut, score in enumerate(step.candidate.cut_scores)}[value]
    return getattr(step.candidate, FIELD[quantity])


@pytest.mark.parametrize("figure", FIGURES, ids=lambda figure: " ".join(list(figure.values())[:4]))
def test_figure(figure):
    found = computed(figure["table"], figure["node"], figure["quantity"], figure["feature"])
    assert found == pytest.approx(float(figure["exact"]), abs=1e-6)


def test_the_books_print_our_figures_but_for_these_last_digits_and_a_misprint():
    assert {(row["table"], row["printed"], ours) for row, ours in differences()} == {
        ("play_tennis", "0.246", "0.247"),
        ("play_tennis", "0.151", "0.152"),
        ("play_tennis", "1.578", "1.577"),
        ("play_tennis", "0.970", "0.971"),
        ("play_tennis", "0.570", "0.571"),
        ("play_tennis", "0.019", "0.020"),
        ("play_tennis", "0.693", "0.694"),
        ("watermelon_2", "0.109", "0.108"),
        ("watermelon_2", "4.088", "4.087"),
        ("watermelon_3", "0.381", "0.382"),
        ("lihang_loan", "0.251", "0.252"),
        ("buys_computer", "0.246", "0.247"),
        ("buys_computer", "0.151", "0.152"),
        ("buys_computer", "0.375", "0.357"),
    }


def test_a_sample_owns_up_wherever_its_book_prints_another_figure():
    told = {
        (note.feature, note.printed): float(note.exact)
        for sample in samples().values()
        for note in sample.printed
    }
    for row, _ in differences():
        if row["printed"] != "0.693":  # Witten and Frank's figure; the sample follows Mitchell.
            feature = row["feature"].partition("=")[0]
            assert told[feature, row["printed"]] == float(row["exact"])


def differences():
    """Each printed figure that is not ours rounded to as many decimals, with ours."""
    for row in FIGURES:
        found = computed(row["table"], row["node"], row["quantity"], row["feature"])
        ours = rounded(found, len(row["printed"].partition(".")[2]) or 3)
        if float(ours) != float(row["printed"]):
            yield row, ours


def drawn(node):
    """The nested dict, with a star on the class of an empty branch."""
    if node.is_leaf:
        return node.label + "*" * (node.stop is id3.Stop.EMPTY)
    return {node.feature: {label: drawn(child) for label, child in node.children.items()}}


PLAIN_TREES = {
    "marry": {
        "是否高": {
            "高": "嫁",
            "中": "嫁",
            "矮": {
                "脾气是否好": {
                    "不好": "不嫁",
                    "好": {"是否上进": {"不上进": "不嫁", "上进": {"是否帅": {"帅": "嫁", "不帅": "不嫁"}}}},
                }
            },
        }
    },
    "loan": {"工作": {"是": "批准", "否": {"有房子": {"否": "拒绝", "是": "批准"}}}},
    "fish": {"no surfacing": {"0": "no", "1": {"flippers": {"1": "yes", "0": "no"}}}},
    "lenses": {
        "tearRate": {
            "reduced": "no lenses",
            "normal": {
                "astigmatic": {
                    "no": {
                        "age": {
                            "young": "soft",
                            "pre": "soft",
                            "presbyopic": {"prescript": {"myope": "no lenses", "hyper": "soft"}},
                        }
                    },
                    "yes": {
                        "prescript": {
                            "myope": "hard",
                            "hyper": {
                                "age": {"young": "hard", "pre": "no lenses", "presbyopic": "no lenses"}
                            },
                        }
                    },
                }
            },
        }
    },
    "play_tennis": {
        "Outlook": {
            "Overcast": "Yes",
            "Sunny": {"Humidity": {"High": "No", "Normal": "Yes"}},
            "Rain": {"Wind": {"Weak": "Yes", "Strong": "No"}},
        }
    },
    "weather_numeric": {
        "outlook": {
            "overcast": "yes",
            "sunny": {"humidity": {"<= 77.5": "yes", "> 77.5": "no"}},
            "rainy": {"windy": {"FALSE": "yes", "TRUE": "no"}},
        }
    },
    "lihang_loan": {"有自己的房子": {"是": "是", "否": {"有工作": {"是": "是", "否": "否"}}}},
}

BY_TOUCH = {"触感": {"硬滑": "否", "软粘": "是"}}
BY_COLOUR = {"色泽": {"青绿": "是", "浅白": "是*", "乌黑": {"触感": {"硬滑": "是", "软粘": "否"}}}}
BY_ROOT = {"根蒂": {"蜷缩": "是", "硬挺": "否", "稍蜷": BY_COLOUR}}
TREES_WITH_EMPTY_BRANCHES = {
    "restaurant": {
        "Patrons": {
            "None": "No",
            "Some": "Yes",
            "Full": {
                "Hungry": {
                    "No": "No",
                    "Yes": {
                        "Type": {
                            "French": "Yes*",
                            "Italian": "No",
                            "Burger": "Yes",
                            "Thai": {"Fri/Sat": {"No": "No", "Yes": "Yes"}},
                        }
                    },
                }
            },
        }
    },
    # 图4.4
    "watermelon_2": {"纹理": {"模糊": "否", "稍糊": BY_TOUCH, "清晰": BY_ROOT}},
    # 图4.8
    "watermelon_3": {
        "纹理": {"模糊": "否", "稍糊": BY_TOUCH, "清晰": {"密度": {"<= 0.3815": "否", "> 0.3815": "是"}}}
    },
    # 图4.9
    "watermelon_2a": {
        "纹理": {
            "清晰": BY_ROOT,
            "稍糊": {
                "敲声": {
                    "沉闷": "否",
                    "清脆": "否",
                    "浊响": {"脐部": {"凹陷": "否", "稍凹": "是", "平坦": "是*"}},
                }
            },
            "模糊": {"色泽": {"青绿": "否", "乌黑": "是", "浅白": "否"}},
        }
    },
}


@pytest.mark.parametrize("name", PLAIN_TREES)
def test_tree_with_the_defaults(name):
    assert id3.grow(book(name)).tree.to_dict() == PLAIN_TREES[name]


@pytest.mark.parametrize("name", TREES_WITH_EMPTY_BRANCHES)
def test_tree_with_empty_branches(name):
    assert drawn(id3.grow(book(name), empty_branches=True).tree.root) == TREES_WITH_EMPTY_BRANCHES[name]


def test_zhou_figure_4_10_uses_each_number_twice():
    fourth = {"密度": {"<= 0.56": "是", "> 0.56": "否"}}
    third = {"含糖率": {"<= 0.2045": fourth, "> 0.2045": "是"}}
    second = {"密度": {"<= 0.3815": "否", "> 0.3815": third}}
    tree = id3.grow(book("watermelon_3")[["密度", "含糖率", "好瓜"]]).tree
    assert tree.to_dict() == {"含糖率": {"<= 0.126": "否", "> 0.126": second}}


def test_zhou_figure_4_5_takes_the_other_side_of_a_tie():
    frame, training = book("watermelon_2"), [row - 1 for row in TRAINING_ROWS]
    run = id3.grow(frame.iloc[training], empty_branches=True, choices={(): "脐部"})
    by_texture = {"纹理": {"稍糊": "是", "清晰": "否", "模糊": "是*"}}
    by_colour = {"色泽": {"青绿": "是", "浅白": "是*", "乌黑": by_texture}}
    assert drawn(run.tree.root) == {
        "脐部": {
            "平坦": "否",
            "凹陷": {"色泽": {"青绿": "是", "乌黑": "是", "浅白": "否"}},
            "稍凹": {"根蒂": {"蜷缩": "否", "硬挺": "是*", "稍蜷": by_colour}},
        }
    }
    choice = next(step.choice for step in run.steps if step.kind == "choose")
    assert choice.tied == ("色泽", "脐部")
    assert choice.gains["脐部"] == pytest.approx(0.275489, abs=1e-6)

    validation = frame.drop(training)
    assert sum(validation["好瓜"] == run.tree.predict(validation)) == 3
    leftmost = id3.grow(frame.iloc[training], empty_branches=True)
    assert sum(validation["好瓜"] == leftmost.tree.predict(validation)) == 2


def test_zhou_rows_8_and_10_go_down_every_branch():
    run = id3.grow(book("watermelon_2a"))
    for branch, share in {"清晰": 7 / 15, "稍糊": 5 / 15, "模糊": 3 / 15}.items():
        visits = run.visits(run.tree.find((branch,)))
        shared = {
            row + 1: weight for row, weight in zip(visits.row, visits.weight, strict=True) if weight != 1
        }
        assert shared == pytest.approx({8: share, 10: share})


@pytest.mark.parametrize(
    ("name", "path", "gains"),
    [
        ("marry", (), {"是否帅": 0.093285, "脾气是否好": 0.229574, "是否高": 0.654858, "是否上进": 0.093285}),
        ("marry", ("矮",), {"脾气是否好": 0.128085, "是否上进": 0.128085}),
        ("loan", (), {"工作": 0.347590, "有房子": 0.347590, "信誉": 0.158868}),
        ("fish", (), {"no surfacing": 0.419973, "flippers": 0.170951}),
        ("lenses", (), {"tearRate": 0.548795}),
    ],
)
def test_gains(name, path, gains):
    scores = id3.grow(book(name)).tree.find(path).scores
    assert {feature: scores[feature] for feature in gains} == pytest.approx(gains, abs=1e-6)


@pytest.mark.parametrize(
    ("name", "entropy", "leaves", "depth"),
    [("marry", 1, 6, 4), ("loan", 0.954434, 3, 2), ("fish", 0.970951, 3, 2), ("lenses", 1.326088, 9, 4)],
)
def test_entropy_and_size(name, entropy, leaves, depth):
    run = id3.grow(book(name))
    assert run.steps[0].entropy == pytest.approx(entropy, abs=1e-6)
    assert (run.tree.leaf_count, run.tree.depth) == (leaves, depth)
