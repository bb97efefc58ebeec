"""Taking another feature than the algorithm's at a node."""

from id3.engine.steps import Step
from id3.stage.choosing import choices_outside
from pages.shared.desk import Desk


def take_feature(desk: Desk, step: Step, place: int) -> None:
    """Taking the algorithm's own feature undoes the choice."""
    names = [feature.name for feature in step.run.tree.features]
    if step.kind == "choose" and step.choice and place < len(names) and names[place] in step.choice.usable:
        path = step.node.path
        taken = {} if names[place] == step.choice.tied[0] else {path: names[place]}
        desk.set_options(choices=choices_outside(step.run.options, path) | taken)
