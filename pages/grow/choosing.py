"""Taking another feature than the algorithm's at a node, and what that costs."""

from dataclasses import replace

from id3.engine.options import Options, Path
from id3.engine.run import Run
from id3.engine.steps import Step
from id3.explain.blocks import Block, Paragraph
from id3.explain.comparison import cost_of_choice
from pages.shared.desk import Desk, attempt


def choices_outside(options: Options, path: Path) -> dict[Path, str]:
    """The choices that are not at or below a node. Those below would name branches that may no longer exist."""
    return {other: name for other, name in options.choices.items() if other[: len(path)] != path}


def take_feature(desk: Desk, step: Step, place: int) -> None:
    """Taking the algorithm's own feature undoes the choice."""
    names = [feature.name for feature in step.run.tree.features]
    if step.kind == "choose" and step.choice and place < len(names) and names[place] in step.choice.usable:
        path = step.node.path
        taken = {} if names[place] == step.choice.tied[0] else {path: names[place]}
        desk.set_options(choices=choices_outside(step.run.options, path) | taken)


def about_choice(desk: Desk, step: Step) -> list[Block]:
    choice, words = step.choice, desk.words
    if step.kind != "choose" or not choice or len(choice.usable) < 2:
        return []
    if choice.feature == choice.tied[0]:
        return [Paragraph(words("options.how_to_choose"), "note")]
    options = step.run.options
    unforced = replace(options, choices=choices_outside(options, step.node.path))
    greedy = attempt(desk.grown, "greedy", desk.table, unforced)
    undo = Paragraph(words("options.how_to_undo", feature=words.quoted(choice.tied[0])), "note")
    return [cost_of_choice(step.run, greedy, words), undo] if isinstance(greedy, Run) else [undo]
