"""A tree printed as if-then rules, one for each leaf."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from math import inf, isnan
from typing import NamedTuple

from id3.errors import InputError
from id3.tutor.checker.conditions import REMARK, comparison, condition_words, unwrapped
from id3.tutor.checker.written import Found, Written

MOST_RULES = 2000
NUMBERING = re.compile(r"^[\s*•-]*(?:(?:rule|r|规则)?\s*\(?[0-9]+\s*[.:、)])?\s*", re.IGNORECASE)
IF = re.compile(r"^(?:if\b|如果|若|当)\s*", re.IGNORECASE)
OPENING = re.compile(f"{IF.pattern}|else|否则", re.IGNORECASE)
THEN = re.compile(r"\bthen\b|那么|则|-+>|=+>(?![0-9])|[→⇒]", re.IGNORECASE)
AND = re.compile(r"\band\b|[并而]?且|&&|\s&\s|[∧^]|[,;](?![0-9])", re.IGNORECASE)
EQUALS = re.compile(r"(?<![<>!])==?|\sis\s|(?<![大小])等于|为", re.IGNORECASE)
IS = re.compile(r"(?<=.)是(?!否.)(?=.)")  # As in 是否高是矮. It is too common in names to be tried first.
ALWAYS = re.compile(r"^(?:always\b|对所有样本,)(?=.*=)", re.IGNORECASE)


class Premise(NamedTuple):
    feature: str
    label: str  # The value, or a sign and a number.
    low: float = -inf
    high: float = inf

    @property
    def is_bound(self) -> bool:
        return (self.low, self.high) != (-inf, inf)


class Rule(NamedTuple):
    premises: tuple[Premise, ...]
    label: str

    def without(self, premise: Premise) -> "Rule":
        rest = list(self.premises)
        if premise in rest:
            rest.remove(premise)
        return Rule(tuple(rest), self.label)

    def span(self, feature: str) -> tuple[float, float]:
        own = [premise for premise in self.premises if premise.feature == feature]
        return max((each.low for each in own), default=-inf), min((each.high for each in own), default=inf)


def find_rules(text: str) -> Found | None:
    numbered = enumerate(text.splitlines(), 1)
    lines = {number: NUMBERING.sub("", line[:5000]).strip() for number, line in numbered}
    ruled = {number: line for number, line in lines.items() if THEN.search(line) or ALWAYS.match(line)}
    nested = any(IF.match(line) for number, line in lines.items() if number not in ruled)
    if not any(is_whole_rule(line, nested) for line in ruled.values()):
        return None
    if len(ruled) > MOST_RULES:
        raise InputError("check.too_many_rules", most=MOST_RULES)
    rules = {number: rule for number, line in ruled.items() if (rule := rule_of(line))}
    if not rules:
        return None
    root = RuleSet(rules=with_values(list(dict.fromkeys(rules.values()))))
    among = range(min(rules), max(rules))
    for number, line in lines.items():
        if line and number not in rules and (number in among or number in ruled or OPENING.match(line)):
            return Found(root, InputError("check.bad_rule", line=number))
    return Found(root)


def is_whole_rule(line: str, nested: bool) -> bool:
    """An outline has arrows too, and perhaps `nested` ifs, but never two conditions on a line."""
    part = THEN.split(line)[0].rstrip(" ,")
    return bool(AND.search(part) or ALWAYS.match(part) or (IF.match(part) and not nested))


def rule_of(line: str) -> Rule | None:
    """
    >>> rule_of("IF (soil = clay) AND depth > 2, THEN sprouts = no").premises[1], rule_of("若 纹理为模糊，则 否").label
    (Premise(feature='depth', label='> 2', low=2.0, high=inf), '否')
    """
    *conditions, conclusion = ["", line] if ALWAYS.match(line) else THEN.split(IF.sub("", line))
    label = unwrapped(re.split(f"{EQUALS.pattern}|:", REMARK.sub("", conclusion[:200].strip(" .。;")))[-1])
    if not label or len(conditions) != 1:
        return None
    parts = [unwrapped(part) for part in AND.split(conditions[0]) if part.strip()]
    premises = tuple(filter(None, map(premise_of, parts)))
    return Rule(premises, label) if len(premises) == len(parts) and (parts or ALWAYS.match(line)) else None


def premise_of(text: str) -> Premise | None:
    sides = [unwrapped(side) for side in EQUALS.split(text, maxsplit=1)]
    words = sides if len(sides) == 2 else condition_words(text)
    if len(words) == 1:
        words = sides = [unwrapped(side) for side in IS.split(text, maxsplit=1)]
    if len(words) != 2 or not all(words):
        return None
    feature, label = words
    if len(sides) == 2 or not (bound := comparison(label)) or isnan(bound.number):
        return Premise(feature, label)
    low, high = (bound.number, inf) if bound.sign.startswith(">") else (-inf, bound.number)
    return Premise(feature, label, low, high)


def with_values(rules: list[Rule]) -> list[Rule]:
    """Beside "age = 31…40", "age <= 30" names a value too."""
    valued = {premise.feature for rule in rules for premise in rule.premises if not premise.is_bound}

    def plain(premise: Premise) -> Premise:
        return Premise(premise.feature, premise.label) if premise.feature in valued else premise

    return [Rule(tuple(map(plain, rule.premises)), rule.label) for rule in rules]


@dataclass(eq=False)
class RuleSet(Written):
    """The rules that pass through one node, without the premises already made.

    A rule may keep only its tightest bound on a number, so more than one question may part them cleanly.
    """

    rules: list[Rule] = field(default_factory=list)
    built: dict[int, Written] = field(default_factory=dict)

    @cached_property
    def questions(self) -> list[tuple[str, float | None]]:
        """Each feature that could be asked here, with its threshold if it is a number."""
        firsts = [rule.premises[0] for rule in self.rules if rule.premises]
        if len(firsts) < len(self.rules):
            return []
        if len({premise.feature for premise in firsts}) == 1 and not firsts[0].is_bound:
            return [(firsts[0].feature, None)]
        premises = {premise.feature: premise for premise in self.rules[0].premises}
        return [
            (feature, cut)
            for feature, premise in premises.items()
            if all(any(each.feature == feature for each in rule.premises) for rule in self.rules)
            for cut in (self.cuts(feature) if premise.is_bound else [None])
        ]

    def cuts(self, feature: str) -> Iterator[float]:
        """The thresholds that no rule straddles."""
        reach = -inf
        for (_, high), (low, _) in pairwise(sorted(rule.span(feature) for rule in self.rules)):
            if (reach := max(reach, high)) == low:
                yield low

    @property
    def ways(self) -> int:
        return max(len(self.questions), 1)

    def way(self, number: int) -> Written:
        if number not in self.built:
            self.built[number] = self.split(*self.questions[number]) if self.questions else self.leaf()
        return self.built[number]

    def leaf(self) -> Written:
        if any(rule.premises for rule in self.rules) or len({rule.label for rule in self.rules}) > 1:
            raise InputError("check.not_one_tree")
        return Written(self.rules[0].label)

    def split(self, feature: str, cut: float | None) -> Written:
        premises = [premise for rule in self.rules for premise in rule.premises if premise.feature == feature]
        low = next((premise for premise in premises if premise.high == cut), None)
        high = next((premise for premise in premises if premise.low == cut), None)
        parts: dict[str, list[Rule]] = {}
        for rule in self.rules:
            if cut is not None and low and high:
                premise = low if rule.span(feature)[1] <= cut else high
            else:
                premise = next(premise for premise in rule.premises if premise.feature == feature)
            parts.setdefault(premise.label, []).append(rule.without(premise))
        return Written(feature, {label: RuleSet(rules=rules) for label, rules in parts.items()})
