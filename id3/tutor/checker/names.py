"""Which of the table's columns, values and classes a student's words stand for.

A word that is not the table's own may still stand for one that the tree does not otherwise use. Such a word is
a guess: `whole_tree.py` tries each option, and tells the student what it took.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cache, cached_property
from math import isnan
from typing import Any, NamedTuple, TypeVar

from id3.errors import InputError
from id3.messages.note import listed
from id3.samples import samples
from id3.table.column import HALF_WIDTH, as_number, fold
from id3.table.table import Table
from id3.tutor.checker.conditions import REMARK, comparison, unwrapped
from id3.tutor.checker.written import Written
from id3.tutor.typed import shared_start

Option = TypeVar("Option")

MOST_GUESSED = 30  # Among more values than this, none is guessed.
NUMBERED = re.compile(
    r"(x|a|f|v|feat(?:ure)?|attr(?:ibute)?|col(?:umn)?|特征|属性|列|第)?\[?([0-9]{1,3})[\]列]?"
)
YES = re.compile(
    r"yes|y|true|t|good|positive|approved?|accept(ed)?|pass|是|有|好.*|正[例类]?|批准|同意|通过|接受"
)
NO = re.compile(
    r"n|f|false|bad|negative|none|(not?|don'?t|do not)( .*)?|refused?|reject(ed)?|deny|denied|fail"
    r"|否|无|[不没未坏].*|[反负][例类]|拒绝"
)
NOTHING = frozenset({"", "None", "nan"})  # What a program returns when it has no answer.


class Word(NamedTuple):
    """One of the student's words, and the column whose value it is. A feature's name is of no column."""

    text: str
    column: str = ""


class Numbering(NamedTuple):
    """What a program may mean by a feature's number."""

    columns: tuple[str, ...]
    first: int = 0
    of_unused: bool = False  # It deletes each column that it has used.


@dataclass
class Open(Exception):
    """A guess that has yet to be made."""

    about: Hashable
    options: Sequence[object]


class Guesses(dict[Hashable, Any]):
    def of(self, about: Hashable, options: Sequence[Option]) -> Option:
        if about not in self:
            raise Open(about, options)
        return self[about]

    def meaning(self, word: Word, options: Iterable[str]) -> str | None:
        """One to one: what another word already stands for is no option."""
        if word in self:
            return self[word]
        words = (other for other in self if isinstance(other, Word) and other.column == word.column)
        taken = {self[other] for other in words}
        free = [option for option in options if option not in taken]
        return self.of(word, free) if free else None


def squeezed(text: str) -> str:
    return re.sub(r"[\s_]", "", fold(text)).replace("≤", "<=").replace("≥", ">=").replace("…", "...")


def spellings(text: str) -> Iterator[Hashable]:
    """From the strictest: as it is, in any case or width, without blanks, as a number."""
    yield from enumerate(spell(text) for spell in (str, fold, squeezed))
    if not isnan(number := as_number(text)):
        yield number


@cache
def translations() -> Mapping[str, frozenset[str]]:
    """The samples' words in the other language, both ways round."""
    pairs = {(squeezed(a), squeezed(b)) for sample in samples().values() for a, b in sample.glossary.items()}
    pairs |= {(b, a) for a, b in pairs}
    return {word: frozenset(b for a, b in pairs if a == word) for word, _ in pairs}


def translated(text: str, among: Iterable[str]) -> list[str]:
    others = translations().get(squeezed(text))
    return [each for each in among if squeezed(each) in others] if others else []


def leaning(text: str) -> int:
    """1 for a word like "yes", -1 for one like "no", and otherwise 0."""
    return bool(YES.fullmatch(fold(text))) - bool(NO.fullmatch(fold(text)))


def bare_class(leaf: str) -> str:
    return unwrapped(re.split("[=:]", REMARK.sub("", leaf[:200].translate(HALF_WIDTH)))[-1])


def resembles(one: str, other: str) -> bool:
    a, b = squeezed(one)[:60], squeezed(other)[:60]
    if min(len(a), len(b)) < (2 if a.isascii() else 1):  # One letter says nothing, but one 汉字 does.
        return False
    return a in b or b in a or SequenceMatcher(None, a, b).ratio() >= 0.7


@dataclass
class Names:
    table: Table
    nodes: list[Written]
    indexes: dict[str, dict[Hashable, str]] = field(default_factory=dict)

    def words(self, column: str) -> Sequence[str]:
        """A column's values or, with no column, the columns' names."""
        return self.table.column(column).values if column else self.table.names

    def own(self, text: str, column: str = "") -> str | None:
        """The table's spelling of a word."""
        if column not in self.indexes:
            self.indexes[column] = {key: word for word in self.words(column)[::-1] for key in spellings(word)}
        index = self.indexes[column]
        return next((index[key] for key in spellings(text) if key in index), None)

    def known(self, text: str, column: str = "") -> list[str]:
        """As the table spells it, or in the other language."""
        own = self.own(text, column)
        return translated(text, self.words(column)) if own is None else [own]

    def holds(self, column: str, labels: Iterable[str]) -> bool:
        return all(self.known(label, column) for label in labels)

    def name_in(self, node: Written) -> str:
        """A node's feature, without the threshold that may be written with it."""
        asked = comparison(node.text)
        return asked.name if asked and asked.name and self.own(node.text) is None else node.text

    @cached_property
    def asking(self) -> dict[str, list[Written]]:
        """The nodes that ask about each of the student's features."""
        asking = defaultdict(list)
        for node in self.nodes:
            if node.branches:
                asking[self.name_in(node)].append(node)
        return asking

    @cached_property
    def branches(self) -> dict[str, set[str]]:
        return {
            name: {label for node in nodes for label in node.branches} for name, nodes in self.asking.items()
        }

    @cached_property
    def gists(self) -> dict[str, str]:
        """Each leaf's word for its class, without a count, or the wording that all share as in "predict no"."""
        target = self.table.target
        leaves = list(dict.fromkeys(node.text for node in self.nodes if not node.branches))
        bare = [leaf if self.known(leaf, target) else bare_class(leaf) for leaf in leaves]
        ends = [word[shared_start(bare) :] for word in bare]
        cores = [word[: len(word) - shared_start([end[::-1] for end in ends])] for word in ends]
        readings = (
            *(words for words in (bare, ends, cores) if all(self.known(word, target) for word in words)),
            *(words for words in (bare, ends) if set(map(leaning, words)) == {1, -1}),
            bare,
        )
        return dict(zip(leaves, readings[0], strict=True))

    @cached_property
    def leaves(self) -> list[str]:
        return list(dict.fromkeys(self.gists.values()))

    def label(self, text: str, guesses: Guesses) -> str | None:
        return self.value(self.gists[text], self.table.target, self.leaves, guesses)

    def require_match(self) -> None:
        """Refuse a tree whose words cannot be matched. It may be about another table, and so gets no verdict."""
        for name in self.asking:
            if not (self.known(name) or NUMBERED.fullmatch(squeezed(name)) or self.columns_like(name)):
                raise self.no_such_feature(name)
        target, classes = self.table.target, self.table.labels.values
        if any(self.known(leaf, target) for leaf in self.leaves):
            return
        if not self.asking:
            raise InputError("check.no_tree")
        leaves = [leaf for leaf in self.leaves if leaf not in NOTHING]
        if len(leaves) > len(classes) or not all(self.values_like(leaf, target, leaves) for leaf in leaves):
            raise InputError("check.no_such_classes", labels=listed(leaves)[:100], classes=listed(classes))

    def no_such_feature(self, name: str) -> InputError:
        features = listed([column.name for column in self.table.features])
        return InputError("check.no_such_feature", feature=name[:40], features=features)

    def column(self, node: Written, used: Collection[str], guesses: Guesses) -> str:
        name = self.name_in(node)
        if (own := self.own(name)) is not None:
            return own
        if numbered := NUMBERED.fullmatch(squeezed(name)):
            columns, first, of_unused = guesses.of(Numbering, self.numberings(from_one=bool(numbered[1])))
            left = [column for column in columns if not (of_unused and column in used)]
            meant = dict(enumerate(left, first)).get(int(numbered[2]))
        else:
            meant = guesses.meaning(Word(name), self.known(name) or self.columns_like(name))
        if meant is None:
            raise self.no_such_feature(name)
        return meant

    def numberings(self, from_one: bool) -> list[Numbering]:
        """With or without the columns that are no features. A name such as A1 may count from 1."""
        lists = dict.fromkeys([tuple(column.name for column in self.table.features), self.table.names])
        ways = [(0, False), (1, False)] if from_one else [(0, False), (0, True)]
        return [Numbering(columns, *way) for way in ways for columns in lists]

    def columns_like(self, name: str) -> list[str]:
        """The unused features that have a similar name or, failing that, the values of this one's branches."""
        taken = {column for other in self.asking for column in self.known(other)}
        free = [column.name for column in self.table.features if column.name not in taken]
        node = self.asking[name][0]
        cuts = any(map(comparison, [node.text, *node.branches]))
        fitting = [
            column
            for column in free
            if (cuts if self.table.kinds[column] == "number" else self.holds(column, node.branches))
        ]
        similar = [column for column in free if resembles(name, column)]
        both = [column for column in similar if column in fitting]
        return both or (fitting if self.is_new(name) else []) or similar

    def value(self, text: str, column: str, beside: Iterable[str], guesses: Guesses) -> str | None:
        """`beside` are all of the student's words for this column's values."""
        if (own := self.own(text, column)) is not None:
            return own
        word = Word(text, column)
        return guesses.get(word) or guesses.meaning(
            word, self.known(text, column) or self.values_like(text, column, beside)
        )

    def values_like(self, text: str, column: str, beside: Iterable[str]) -> list[str]:
        """The values that the tree does not otherwise name. A "yes" never stands for a "no"."""
        values = self.words(column)
        if len(values) > MOST_GUESSED or text in NOTHING:
            return []
        taken = {value for other in set(beside) for value in self.known(other, column)}
        free = [value for value in values if value not in taken and leaning(value) * leaning(text) >= 0]
        alike = [value for value in free if leaning(value) == leaning(text) != 0]
        number = as_number(text)
        renamed = bool(leaning(text)) or (isnan(number) and self.is_new(text))
        # Small integers may be codes for the values.
        anything = renamed or (not taken and number in range(-1, len(values) + 1))
        similar = [value for value in free if resembles(text, value)]
        return alike or (sorted(free, key=lambda value: value not in similar) if anything else similar)

    def is_new(self, text: str) -> bool:
        """Whether the table has this word nowhere. If it has, the tree is garbled rather than renamed."""
        return all(self.own(text, column) is None for column in ("", *self.table.names))
