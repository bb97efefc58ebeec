"""Marking a class. Whatever cannot be marked is listed for the teacher to settle, and never scored as zero."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from id3.engine.effort import Progress
from id3.messages.note import Note
from id3.reading.source import Source
from id3.table.column import fold
from id3.tutor.homework.assignment import Assignment, Paper
from id3.tutor.homework.line import answers_in, tokens
from id3.tutor.homework.marking.collecting import Collected, collect
from id3.tutor.homework.marking.mark_node import Scheme
from id3.tutor.homework.marking.mark_paper import mark_paper
from id3.tutor.homework.marking.report import Query, Report, Result, Status
from id3.tutor.homework.marking.submission import Submission
from id3.tutor.homework.posted import choices
from id3.tutor.typed import is_blank


@dataclass(frozen=True)
class Settled:
    """What the teacher has decided on the screen."""

    latest: bool = False  # Of a student's several submissions, mark the last.
    readings: Mapping[str, str] = field(default_factory=dict)  # By a query's key.


def mark_class(
    assignment: Assignment,
    source: Source | Collected,
    scheme: Scheme | None = None,
    settled: Settled | None = None,
    progress: Progress | None = None,
) -> Report:
    collected = source if isinstance(source, Collected) else collect(assignment, source)
    report = Report(assignment, scheme or Scheme(), list(collected.notes))
    marker, handed_in = Marker(report, settled or Settled()), by_paper(report, collected.submissions)
    for paper in assignment.papers:
        report.results.append(marker.mark_student(paper, handed_in[paper]))
        if progress:
            progress(len(report.results) / len(assignment.papers))
    return report


def by_paper(report: Report, submissions: Sequence[Submission]) -> dict[Paper, list[Submission]]:
    exact = {fold(paper.student.number): paper for paper in report.assignment.papers}
    # A spreadsheet saved as CSV and opened again has lost its leading zeros.
    unpadded, coded, found = defaultdict(list), defaultdict(list), defaultdict(list)
    for number, paper in exact.items():
        unpadded[number.lstrip("0")].append(paper)
        coded[fold(paper.code)].append(paper)
    for each in submissions:
        if number := fold(each.student):
            papers = [exact[number]] if number in exact else unpadded[number.lstrip("0")]
        else:
            papers = [paper for code in each.codes for paper in coded[code]]
        if len(papers) == 1:
            found[papers[0]].append(each)
        else:
            report.note(
                "unknown", where=each.where, number=(each.student or "".join(each.codes).upper())[:40]
            )
    return found


def latest(submissions: Sequence[Submission]) -> tuple[Submission, bool]:
    """The last by the times that the file gives, or failing those by its order. And whether it was by the times."""
    # A row may also give the deadline, which all share, and when it was reviewed, which is later.
    shared = set.intersection(*(each.moments for each in submissions))
    moments = [min(own) for each in submissions if (own := each.moments - shared)]
    if len(moments) < len(submissions):
        return submissions[-1], False
    return submissions[max(range(len(moments)), key=lambda n: (moments[n], n))], True


@dataclass
class Marker:
    report: Report
    settled: Settled

    @cached_property
    def names(self) -> list[dict[str, str]]:
        """For each item, its choices by how the form writes them in a line."""
        assignment = self.report.assignment
        return [tokens(choices(assignment, item)) for item in assignment.items]

    def mark_student(self, paper: Paper, submissions: Sequence[Submission]) -> Result:
        note = partial(self.report.note, student=paper.student.label)
        answered = [each for each in submissions if not all(map(is_blank, each.answers))]
        if not answered:
            note("missing")
            return Result(paper, "missing")
        taken = max(answered, key=lambda each: each.intact)
        if len({(each.answers, *sorted(each.codes)) for each in answered}) > 1:
            if not self.settled.latest:
                note("repeated", count=len(answered), where=answered[-1].where)
                return Result(paper, "repeated")
            taken, by_time = latest(answered)
            note("took_latest" if by_time else "took_last", count=len(answered), where=taken.where)
        elif answered[1:]:
            note("repeated_alike", count=len(answered))
        if taken.codes and fold(paper.code) not in taken.codes:
            note("other_paper", where=taken.where, code=paper.code)
            return Result(paper, "other_paper")
        if (answers := self.whole(paper, taken)) is None:
            return Result(paper, "damaged")
        return self.mark_answers(paper, answers, taken.where)

    def whole(self, paper: Paper, taken: Submission) -> Sequence[str] | None:
        """A line that fails its check, or has too few or too many answers, waits for the teacher's word."""
        count = len(self.report.assignment.items)
        if taken.intact and len(taken.answers) == count:
            return taken.answers
        query = Query(paper, None, ";".join(taken.answers))
        if len(answers := answers_in(self.settled.readings.get(query.key, ""))) == count:
            self.report.readings.append((query, ";".join(answers)))
            return answers
        self.report.queries.append(query)
        why = "damaged" if len(taken.answers) == count else "miscounted"
        self.report.note(
            why, student=paper.student.label, where=taken.where, found=len(taken.answers), wanted=count
        )
        return None

    def mark_answers(self, paper: Paper, written: Sequence[str], where: Note) -> Result:
        report, texts = self.report, []
        note = partial(report.note, student=paper.student.label, where=where)
        queries = [Query(paper, number, text) for number, text in enumerate(written, 1)]
        for query, names in zip(queries, self.names, strict=True):
            if (reading := self.settled.readings.get(query.key)) is not None:
                report.readings.append((query, reading))
            text = query.text if reading is None else reading
            texts.append(names.get(text, text))
        answers = dict(zip(report.assignment.items, texts, strict=True))
        marks, doubts = mark_paper(paper, answers, report.scheme)
        status: Status = "doubtful" if doubts else "marked"
        for query, mark in zip(queries, marks.values(), strict=True):
            if mark.outcome == "unreadable":
                note("unreadable", item=f"Q{query.item}", text=query.text[:30])
                report.queries.append(query)
                status = "unreadable"
        for doubt in doubts:
            note(doubt.why, node=doubt.node)
        return Result(paper, status, list(marks.values()), texts)
