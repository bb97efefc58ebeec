"""Pruning told trial by trial."""

from id3.engine.prediction.evaluate import Evaluation
from id3.engine.prediction.result import Result, first_best
from id3.engine.pruning.prune import misfit
from id3.engine.pruning.trials import Trial
from id3.engine.run import Run
from id3.engine.tree import Node, Tree
from id3.explain.blocks import Block, Formula, Grid, Heading, Index, Math, Name, Paragraph, Stage
from id3.explain.criteria import wording
from id3.explain.prediction import answer_text
from id3.explain.results import brief, in_full, result_line
from id3.explain.words import Words, amount
from id3.widths import shortened

MOST_CASES = 12
MOST_TRIALS = 60


def result_with(amount: float, run: Run) -> Result:
    """One of a trial's figures, as a result on all the validation rows."""
    assert run.validation
    return run.validation.result._replace(amount=amount)


def ends(run: Run) -> tuple[Result, Result]:
    """How the unpruned tree does on the validation rows, and how the pruned one does."""
    assert run.validation
    if not run.trials:
        return run.validation.result, run.validation.result
    last = run.trials[-1]
    return run.validation.result, result_with(last.as_leaf if last.pruned else last.as_split, run)


def opening(run: Run, words: Words) -> list[Block]:
    assert run.validation
    method, start = run.options.pruning, run.validation.result
    if method == "pre" and run.trials:
        start = result_with(run.trials[0].as_leaf, run)
    sizes = {"trained": amount(run.table.training_weight), "held": amount(start.rows)}
    return [Paragraph(words(f"prune.start_{method}", accuracy=in_full(start), **sizes))]


def trial_working(run: Run, trial: Trial, words: Words, written: bool = False) -> list[Block]:
    """On the stage it opens with a question to the class, and in a `written` solution with a statement."""
    node, method = Node(run.full_tree, trial.node), run.options.pruning
    as_leaf, as_split = result_with(trial.as_leaf, run), result_with(trial.as_split, run)
    if as_split.beats(as_leaf) or as_leaf.beats(as_split):
        outcome = "better" if as_split.beats(as_leaf) else "worse"
    else:
        outcome = "equal_pruned" if method == "post" and trial.pruned else "equal"
    names = {"feature": words.quoted(node.feature or ""), "label": words.answer(node)}
    ways = [("leaf", as_leaf), ("split" if method == "pre" else "subtree", as_split)]
    lines = [
        result_line(words(f"prune.accuracy_{way}"), result)
        for way, result in (ways if method == "pre" else reversed(ways))
    ]
    return [
        Heading(words.place(node), 3),
        Paragraph(
            words("written.trial" if written else f"prune.ask_{method}", counts=words.contents(node), **names)
        ),
        *cases_at(run, trial, words),
        *lines,
        Paragraph(words(f"prune.{method}_{outcome}", **names), "warning" if trial.pruned else "good"),
    ]


def cases_at(run: Run, trial: Trial, words: Words) -> list[Block]:
    """The validation rows that reach the node, with their class either way."""
    judged = run.validation
    assert judged and trial.cases is not None and trial.leaf_says is not None and trial.split_says is not None
    if not len(trial.cases):
        return [Paragraph(words("prune.no_cases"), "note")]
    feature = Node(run.full_tree, trial.node).feature or ""
    counted = [run.tree.weighted_by] if run.tree.weighted_by else []
    # Held-out rows keep the numbers that they have in the table.
    numbers = run.table.held_out if len(run.table.held_out) == len(judged.cases) else range(len(judged.cases))
    rows = [
        [
            str(numbers[case] + 1),
            shortened(judged.asked[feature].cell(case)) or "?",
            answer_text(judged, judged.truth[case]),
            *(answer_text(judged, said) + tick(judged, said, case) for said in says),
            *([amount(judged.weights[case])] if counted else []),
        ]
        for case, *says in zip(trial.cases[:MOST_CASES], trial.leaf_says, trial.split_says, strict=False)
        if judged.weights[case]
    ]
    split = words("prune.if_split" if run.options.pruning == "pre" else "prune.if_kept")
    header = [words("prune.case"), feature, words("predict.true"), words("prune.if_leaf"), split, *counted]
    return [Grid(header, rows), *words.more("steps.more_rows", len(trial.cases) - MOST_CASES)]


def tick(judged: Evaluation, said: float, case: int) -> str:
    if judged.tree.is_regression:
        return ""
    return " ✓" if said == judged.truth[case] else " ✗"


def closing(run: Run, words: Words) -> list[Block]:
    header = ["", words("steps.leaves"), words("steps.depth"), words("prune.validation_accuracy")]
    trees = zip(("unpruned", "pruned"), (run.full_tree, run.tree), ends(run), strict=True)
    rows = [
        [words(f"prune.{name}"), str(tree.leaf_count), str(tree.depth), in_full(result)]
        for name, tree, result in trees
    ]
    return [
        Heading(words("prune.result"), 3),
        Grid(header, rows, [1]),
        Paragraph(words(f"prune.about_{run.options.pruning}"), "note"),
    ]


def loss_working(run: Run, words: Words) -> list[Block]:
    alpha, written, words = run.options.alpha, wording(run.options).written, words.on(run.tree)

    def loss(name: str, tree: Tree, key: bool) -> Formula:
        fit = misfit(tree, run.impurity)
        left: Math = ["C", Index("α"), "(", Name(words(f"prune.{name}")), ")"]
        price, leaves = f"{alpha:g}", tree.leaf_count
        exact, by_hand = fit + alpha * leaves, float(written(fit)) + float(price) * leaves
        terms = Stage([written(fit), f"+ {price} × {leaves}"], rough=written(by_hand) != written(exact))
        return Formula(left, [terms], written(exact), key)

    trials = run.trials[-MOST_TRIALS:]
    rows = [
        [
            words.place(Node(run.full_tree, trial.node), 2),
            written(trial.as_split),
            written(trial.as_leaf),
            words("prune.cut" if trial.pruned else "prune.keep"),
        ]
        for trial in trials
    ]
    header = [words("prune.node"), words("prune.loss_kept"), words("prune.loss_cut"), words("steps.remark")]
    impurity = wording(run.options).terms(words)["impurity"]
    blocks: list[Block] = [
        Formula(["C", Index("α"), "(T)"], ["C(T) + α|T|"]),
        Paragraph(words("prune.about_loss", impurity=impurity), "note"),
        loss("unpruned", run.full_tree, key=False),
        loss("pruned", run.tree, key=True),
    ]
    if len(run.trials) > MOST_TRIALS:
        blocks.append(Paragraph(words("prune.last_trials", count=MOST_TRIALS), "note"))
    if trials:
        blocks.append(Grid(header, rows, [n for n, trial in enumerate(trials) if trial.pruned]))
    return blocks


def pruning_section(run: Run, words: Words) -> list[Block]:
    """The pruning part of a worked solution."""
    if (method := run.options.pruning) == "none":
        return []
    title = Heading(words(f"prune.tab_{method}"))
    if method == "loss":
        return [title, *loss_working(run, words)]
    trials = [
        block
        for trial in run.trials[:MOST_TRIALS]
        for block in trial_working(run, trial, words, written=True)
    ]
    more = words.more("steps.more_steps", len(run.trials) - MOST_TRIALS)
    return [title, *opening(run, words), *trials, *more, *closing(run, words)]


def overfitting_story(training: list[Result], validation: list[Result], words: Words) -> str:
    best = first_best(validation)
    return words(
        "prune.overfits" if validation[best].beats(validation[-1]) else "prune.no_overfit",
        best=best,
        top=brief(validation[best]),
        depth=len(training) - 1,
        training=brief(training[-1]),
        validation=brief(validation[-1]),
    )
