"""`check_program` and `check_helper`, and their verdicts in words and pictures."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import pandas as pd

from id3.engine.grow import grow_table
from id3.engine.options import Options
from id3.engine.run import Run
from id3.engine.steps import Step
from id3.engine.tree import Tree
from id3.errors import bad_option
from id3.explain.blocks import Block, Code, Heading, Paragraph
from id3.explain.model_answer import in_full
from id3.explain.solution import table_grid
from id3.explain.words import Words, figure
from id3.lab.testing.cases import NEAR, Case
from id3.lab.testing.examining import Finding, examine
from id3.lab.testing.helpers import WAYS, Helper, examine_helper
from id3.lab.testing.judging import Nested
from id3.lesson.lesson import Lesson
from id3.messages import LANGUAGES, system_language
from id3.samples import sample_lesson
from id3.saving.link import link_to
from id3.table.table import Table
from id3.tutor.checker.written import Written, as_tree, level_by_level
from id3.tutor.diagnosis import described
from id3.writing.to_text import plain_text

SAMPLES = (
    "marry",
    "loan",
    "fish",
    "lenses",
    "play_tennis",
    "watermelon",
    "lihang",
    "buys_computer",
    "restaurant",
    "xor",
)
APP = "http://localhost:8501/"
TARGET = "class"


@cache
def sample_cases() -> list[Case]:
    tables = (sample_lesson(name).table for name in SAMPLES)
    frames = (table.to_frame()[[*(each.name for each in table.features), table.target]] for table in tables)
    return [Case(frame.to_numpy().tolist(), list(frame.columns[:-1])) for frame in frames]


def written(tree: Nested) -> Written:
    if isinstance(tree, str):
        return Written(tree)
    ((name, branches),) = tree.items()
    return Written(name, {value: written(child) for value, child in branches.items()})


def words_in(language: str | None) -> Words:
    if language not in (None, *LANGUAGES):
        raise bad_option("language", language, ", ".join(LANGUAGES))
    return Words(language or system_language())


@dataclass(frozen=True, repr=False)
class ProgramCheck:
    finding: Finding
    words: Words

    @property
    def ok(self) -> bool:
        return not self.finding.cause

    @property
    def cause(self) -> str:
        return self.finding.cause

    @cached_property
    def table(self) -> Table | None:
        """The smallest that the program was found to fail on."""
        if not self.finding.trial:
            return None
        rows, names = self.finding.trial.case
        frame = pd.DataFrame(rows, columns=[*names, TARGET])
        return Table.from_frame(frame, TARGET, dict.fromkeys(frame.columns, "category"))

    @cached_property
    def run(self) -> Run:
        """A right tree, which breaks ties as the program did on the way to its first wrong node."""
        trial = self.finding.trial
        assert self.table and trial and trial.fault
        values = [value for _, value in trial.fault.path]
        choices = {tuple(values[:n]): name for n, (name, _) in enumerate(trial.fault.path)}
        return grow_table(
            self.table, Options(choices=choices, empty_branches=trial.fault.kind == "empty_label")
        )

    @cached_property
    def steps(self) -> Sequence[Step]:
        """Those of the first wrong node. Where the program raised, that is the first node that could have made it."""
        trial, tree = self.finding.trial, self.run.tree
        assert trial and trial.fault
        node = tree.find(tuple(value for _, value in trial.fault.path)) or tree.root
        if trial.error and self.cause == "no_stop":
            node = next(
                (each for each in tree.nodes() if each.is_leaf and sum(map(bool, each.counts.values())) > 1),
                node,
            )
        return self.run.steps.at_node(node.index)

    @cached_property
    def theirs(self) -> Tree | None:
        trial = self.finding.trial
        if not trial or trial.tree is None:
            return None
        return as_tree(level_by_level(written(trial.tree)), TARGET, self.run.tree.classes)

    @property
    def link(self) -> str | None:
        """It opens the table at the first wrong node, in the app on this computer."""
        return link_to(APP, Lesson(self.table, self.run.options), self.steps[0].index) if self.table else None

    @property
    def verdict(self) -> str:
        words = self.words
        return words("lab.right", count=self.finding.tables) if self.ok else words(f"lab.cause_{self.cause}")

    def opening(self) -> list[Block]:
        words, trial, gain = self.words, self.finding.trial, self.finding.stops_at
        if not trial or not self.table:
            told = (
                words("lab.stops_at_zero")
                if not gain or gain <= NEAR
                else words("lab.has_threshold", gain=figure(gain))
            )
            return [Paragraph(self.verdict, "good"), *[Paragraph(told, "note")] * (gain is not None)]
        blocks: list[Block] = [
            Paragraph(words("lab.wrong", cause=self.verdict), "bad"),
            Heading(words("lab.smallest", count=len(self.table)), 3),
            table_grid(self.table),
            Code(f"rows = {trial.case.rows}\nnames = {trial.case.names}"),
        ]
        if error := trial.error:
            what = words("lab.never_ends") if error.kind == "Endless" else f"{error.kind}: {error.text}"
            blocks.append(
                Paragraph(
                    words("lab.raised_at", line=error.line, function=error.function, error=what), "warning"
                )
            )
        return blocks

    def working(self) -> list[Block]:
        trial, words = self.finding.trial, self.words
        title = words(
            "lab.working" if trial and trial.error else "lab.first_wrong",
            place=words.place(self.steps[0].node),
        )
        _, *lines = (block for step in self.steps if step.kind != "split" for block in in_full(step, words))
        return [
            Heading(title, 3),
            *(each for each in lines if not (isinstance(each, Paragraph) and each.tone)),
        ]

    def __repr__(self) -> str:
        blocks, words, trial = self.opening(), self.words, self.finding.trial
        if trial:
            theirs = [f"{words('check.yours')}: {trial.tree!r}"] * (trial.tree is not None)
            blocks.append(
                Code("\n".join(["", *theirs, f"{words('lab.a_right_tree')}: {self.run.tree.to_dict()!r}"]))
            )
            blocks += [*self.working(), Paragraph(words("lab.open_in_app")), Code(self.link or "")]
        return plain_text(blocks, words).strip()


@dataclass(frozen=True, repr=False)
class HelperCheck:
    helper: Helper
    words: Words

    @property
    def ok(self) -> bool:
        return self.helper.outcome == "right"

    def explained(self) -> list[Block]:
        helper, words = self.helper, self.words
        tone = {"right": "good", "wrong": "bad"}.get(helper.outcome, "warning")
        blocks: list[Block] = [Paragraph(words(f"lab.helper_{helper.outcome}", name=helper.name), tone)]
        if helper.outcome in ("wrong", "unread"):
            blocks += [
                Code(helper.call),
                Paragraph(words("lab.gives", given=helper.given, expected=helper.expected)),
            ]
        if helper.hint:
            blocks.append(Paragraph(words("quiz.mistake", **described(helper.hint, words))))
        return blocks

    def __repr__(self) -> str:
        return plain_text(self.explained(), self.words).strip()


def check_program(create_tree: Callable[..., Any], language: str | None = None) -> ProgramCheck:
    """`create_tree(rows, names)` returns a nested dict. One that returns something else is an InputError."""
    return ProgramCheck(examine(create_tree, sample_cases()), words_in(language))


def check_helper(kind: str, function: Callable[..., Any], language: str | None = None) -> HelperCheck:
    """`kind` is "entropy", "split", "gain", "best_feature" or "majority"."""
    if kind not in tuple(WAYS):
        raise bad_option("kind", kind, ", ".join(WAYS))
    return HelperCheck(examine_helper(kind, function), words_in(language))
