"""What a teacher asks for, and the problems that meet it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from id3.engine.run import Run
from id3.errors import InputError
from id3.explain.words import Words
from id3.lesson.lesson import Lesson, Notation
from id3.table.table import Table
from id3.tutor.generator import DIFFICULTIES, fresh_runs
from id3.tutor.setting.fairness import is_fair
from id3.tutor.setting.task import Task, Topic
from id3.tutor.setting.themed import themed_tables
from id3.tutor.setting.variants import variants, workable

PATIENCE = 600  # So many unfit tables in a row mean that there are no more.
SAMPLED = 40
MOST_TRIALS = 6


@dataclass(frozen=True)
class Brief:
    source: str | Lesson  # A theme, or the teacher's own table.
    difficulty: str = "easy"  # Of a theme.
    language: str = "zh"
    topic: Topic = "gain"
    notation: Notation = "plain"

    @cached_property
    def own(self) -> Table | None:
        return workable(self.source.table, self.topic) if isinstance(self.source, Lesson) else None

    @cached_property
    def task(self) -> Task:
        """Of a teacher's table, it asks as much as that table's variants usually have to offer."""
        if self.topic == "cut":
            return Task("cut", 1)
        if not self.own:
            return Task(self.topic, DIFFICULTIES[self.difficulty].depth)
        probe = Task(self.topic, 2)
        depths = Counter(len(probe.nodes(probe.grow(each))) for each in islice(self.tables(seed=0), SAMPLED))
        if self.topic != "pruning":
            return Task(self.topic, 2 if depths[2] >= SAMPLED / 4 and len(self.own.features) > 2 else 1)
        return Task("pruning", max(range(2, MOST_TRIALS + 1), key=depths.__getitem__))

    def tables(self, seed: int) -> Iterator[Table]:
        if self.own:
            return variants(self.own, self.topic, seed)
        return themed_tables(str(self.source), self.difficulty, self.language, self.topic, seed)

    def runs(
        self, seed: int, task: Task, taken: Sequence[Run] = (), waiting: Callable[[], object] | None = None
    ) -> Iterator[Run]:
        """Fair problems, which differ from each other and from those `taken`."""
        if self.topic == "gain" and not self.own:
            yield from fresh_runs(str(self.source), self.difficulty, self.language, seed, taken)
        seen, unfit = {signature(run, task) for run in taken}, 0
        for table in self.tables(seed):
            if is_fair(run := task.grow(table), task) and (sign := signature(run, task)) not in seen:
                seen.add(sign)
                unfit = 0
                yield run
            elif (unfit := unfit + 1) > PATIENCE:
                raise InputError("homework.too_few_tables", count=len(seen))
            elif waiting and not unfit % 50:
                waiting()


def signature(run: Run, task: Task) -> tuple[str, ...]:
    """The key. Pruning's few small fractions cannot differ for a whole class, so there the table counts too."""
    cells = ("".join(each.cells()) for each in run.table.columns if task.topic == "pruning")
    return *task.key(run, Words()).values(), *cells
