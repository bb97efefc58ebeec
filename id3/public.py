"""The names that `import id3` gives."""

from id3.engine.grow import grow
from id3.engine.options import Options
from id3.engine.pruning.prune import prune
from id3.engine.pruning.weakest_link import pruning_path
from id3.engine.run import Run
from id3.engine.steps import Step
from id3.engine.tree import Node, Stop, Tree
from id3.errors import InputError
from id3.lab.checking import check_helper, check_program
from id3.notebook import add_displays
from id3.reading.reader import read_table
from id3.saving.tree import load, save
from id3.table.table import Table
from id3.tutor.checker.whole_tree import check_tree
from id3.tutor.diagnosis import check_answer

add_displays()

__all__ = [
    "InputError",
    "Node",
    "Options",
    "Run",
    "Step",
    "Stop",
    "Table",
    "Tree",
    "check_answer",
    "check_helper",
    "check_program",
    "check_tree",
    "grow",
    "load",
    "prune",
    "pruning_path",
    "read_table",
    "save",
]
