"""A graded class with its roster and decisions: everyone's final mark at one moment.

A `Classroom` never changes, so threads may share one. `refreshed` gives a later one, and works out
again only what has changed. It holds outlines of the results; `in_full` reads the rest from the
records when it is needed.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from dataclasses import replace as changed
from pathlib import Path
from typing import Self

from msgspec.structs import replace

from harness import phrases
from harness.batch import overrides_file, reworking
from harness.batch.folder import ResultsFolder
from harness.batch.names import Names
from harness.batch.outlines import Outline, Quote, outline_of
from harness.batch.records import Manifest, Record
from harness.batch.reworking import Rework
from harness.batch.roster import Filled, Roster
from harness.decisions.actions import Choose, Decision, Edit, Overridden, Share
from harness.decisions.applying import Circumstances, decided
from harness.decisions.log import Log
from harness.decisions.overrides import Entry
from harness.decisions.standing import Standing, of_kind
from harness.policy import Extension, Policy
from harness.results import UNKNOWN, Result

NO_WORK = "none"  # stands for the files of someone who handed nothing in
_TWO_PENALTIES = (
    "Canvas may take its own late penalty off these marks, as well as the rubric's. Turn off its "
    "Late Policies in the gradebook's settings, or take [late] out of the rubric."
)
WAITING = "A tutor's choice of file or edit has not been graded yet. Grade into this folder again."


@dataclass(frozen=True)
class MarkedWork:
    """One result, before and after the decisions about it."""

    stored: Result  # as first graded
    automatic: Result  # as graded with a tutor's choice of file or edits, if there are any
    result: Result
    circumstances: Circumstances
    record: str  # the name of the record that has `automatic` in full
    quotes: dict[str, Quote]  # by finding or rule
    waiting: Rework | None = None  # decided, and not yet graded

    @property
    def key(self) -> str:
        return self.stored.slug

    @property
    def id(self) -> str:
        return self.stored.id

    @property
    def work(self) -> str:
        return self.circumstances.work

    @property
    def is_handed_in(self) -> bool:
        return self.work != NO_WORK

    def beneath(self, item: str | None) -> float | None:
        """The mark of an item, or the total, without its override."""
        others = [entry for entry in self.circumstances.overrides if entry.item != item]
        result = decided(self.automatic, changed(self.circumstances, overrides=others))
        return next((it.score for it in result.items if it.name == item), result.score)


class Classroom:
    def __init__(self, folder: ResultsFolder, manifest: Manifest | None = None) -> None:
        """`manifest` is that of a grading that has not been saved yet."""
        self.folder = folder
        self._seen = _versions(folder)  # before reading, so that no change can be missed
        self._records: dict[str, Outline] = {}
        self._open(manifest or folder.manifest(), Log(folder.database).after())

    def refreshed(self) -> Self:
        seen, later = _versions(self.folder), Log(self.folder.database).after(len(self.log))
        if seen == self._seen:
            return self.with_decisions(later) if later else self
        new = copy(self)
        new._seen = seen
        new._open(self.folder.manifest(), [*self.log, *later])
        return new

    def with_decisions(self, decisions: Sequence[Decision]) -> Self:
        """As it would be with these at the end of the log."""
        numbered = [replace(it, number=n) for n, it in enumerate(decisions, len(self.log) + 1)]
        new = copy(self)
        new.standing = Standing([*self.log, *numbered])
        concerned = {it.submission for it in decisions if not isinstance(it.action, Share)}
        if new.standing.identities() != self.standing.identities():
            new._join_roster()
            concerned.add(None)
        new._decide(None if None in concerned else concerned)
        return new

    @property
    def log(self) -> Sequence[Decision]:
        return self.standing.log

    @property
    def handed_in(self) -> list[MarkedWork]:
        return [each for each in self.works.values() if each.is_handed_in]

    def results_of(self, submission: str) -> list[MarkedWork]:
        return [self.works[key] for key in self._keys.get(submission, ())]

    def in_full(self, work: MarkedWork) -> Result:
        if not work.is_handed_in:
            return work.result
        results = self.record_of(work).results
        [stored] = [it for it in results if it.assignment == work.automatic.assignment]
        whole = replace(
            work.automatic,
            items=stored.items,
            findings=stored.findings,
            sources=stored.sources,
            exhibits=stored.exhibits,
        )
        return decided(whole, work.circumstances)

    def record_of(self, work: MarkedWork) -> Record:
        return self.folder.record(work.record) or self.as_handed_in(work.id)

    def as_handed_in(self, submission: str) -> Record:
        return self.folder.required_record(self.manifest, submission)

    def files_of(self, work: MarkedWork) -> dict[str, bytes]:
        """Those that were kept, as they were handed in."""
        return self.as_handed_in(work.id).files() if work.is_handed_in else {}

    def originals_of(self, work: MarkedWork) -> dict[str, Path]:
        kept = self.as_handed_in(work.id).originals if work.is_handed_in else {}
        return {name: self.folder.original(copy) for name, copy in kept.items()}

    def fill(self, uploaded: Iterable[MarkedWork]) -> Filled:
        results = [each.result for each in self.works.values()]
        filled = self.roster.fill(results, {each.id for each in uploaded})
        is_flagged = any(
            it.student and it.student.late and it.student.lms == "Canvas" for it in results
        )
        if is_flagged and any(policy.late for policy in self.policies.values()):
            filled.warnings.append(_TWO_PENALTIES)
        return filled

    def unnoted_overrides(self) -> list[Decision]:
        """A decision for each entry that was written by hand or by an earlier release."""
        return [
            Decision(
                author=self.folder.overrides.name,
                reason=entry.reason,
                submission=entry.id,
                assignment=entry.assignment,
                work=entry.work or work.work,
                action=Overridden(score=entry.score, item=item, replaced=work.beneath(item)),
            )
            for submission in self._overrides
            for work in self.results_of(submission)
            for item, entry in {it.item: it for it in work.circumstances.overrides}.items()
            if item not in work.circumstances.marks_beneath
        ]

    def unused(self) -> list[str]:
        """A sentence on each kind of decision that acts on nobody."""
        strangers = {
            f"{self.folder.overrides} has overrides": self._overrides.keys(),
            "There are decisions, which are kept,": {
                it.submission
                for it in self.standing.in_force
                if it.submission and not isinstance(it.action, Overridden)
            },
        }
        found = [
            f"{what} for {', '.join(sorted(ids - self._keys.keys()))}, not among these submissions."
            for what, ids in strangers.items()
            if ids - self._keys.keys()
        ]
        found += [
            f"{self.folder.overrides}: {work.result.shown_name}: {sentence}"
            for submission in self._overrides
            for work in self.results_of(submission)[:1]
            for sentence in self._misdirected(submission)
        ]
        if unknown := self._unknown_extensions:
            found.append(f"Extensions fit nobody, or several people: {', '.join(unknown)}.")
        return found

    def _open(self, manifest: Manifest, log: Sequence[Decision]) -> None:
        self.manifest, self.standing = manifest, Standing(log)
        self._records = {
            name: self._records.get(name) or outline_of(self.as_handed_in(submission))
            for submission, name in manifest.records.items()
        }
        self.policies = manifest.policies or _policies_in(self._records.values())
        self._overrides: dict[str, list[Entry]] = defaultdict(list)
        for entry in overrides_file.read(self.folder.overrides):
            self._overrides[entry.id].append(entry)
        self._join_roster()
        self._decide(None)

    def _join_roster(self) -> None:
        manifest = self.manifest
        sent = {it: self._records[manifest.records[it]] for it in manifest.submissions}
        export = None if manifest.column is None else self.folder.records / manifest.export
        students = {it: record.results[0].student for it, record in sent.items()}
        self.roster = Roster(export, manifest.column, students, self.standing.identities())
        self._stored = {
            submission: [
                replace(it, student=self.roster.student(submission)) for it in record.results
            ]
            for submission, record in sent.items()
        }
        name, policy = next(iter(self.policies.items()), (UNKNOWN, Policy(title="", max_score=0)))
        for row, student in self.roster.absentees.items():
            self._stored[row] = [replace(_absent(row, name, policy), student=student)]
        self._keys = {it: [each.slug for each in results] for it, results in self._stored.items()}
        self.names = Names({it: results[0].student for it, results in self._stored.items()})
        self._extensions: dict[str, Extension] = {}
        self._unknown_extensions = []
        for policy in self.policies.values():
            for who, extension in policy.extensions.items():
                if len(found := self.names.called(who)) == 1:
                    self._extensions[found[0]] = extension
                else:
                    self._unknown_extensions.append(who)

    def _decide(self, concerned: set[str | None] | None) -> None:
        self._notes = [decision for decision, _ in of_kind(self.log, Overridden)]
        self.works: dict[str, MarkedWork] = {} if concerned is None else dict(self.works)
        for submission in self._stored if concerned is None else filter(None, concerned):
            for stored in self._stored.get(submission, ()):
                self.works[stored.slug] = self._marked(stored)

    def _marked(self, stored: Result) -> MarkedWork:
        name = self.manifest.records.get(stored.id, "")
        decisions = self.standing.about(stored.id, stored.assignment)
        automatic, used, waiting = stored, list[Decision](), None
        outline = self._records.get(name) or Outline(NO_WORK, [], {})
        review = [*self.roster.doubts(stored.id), *self._misdirected(stored.id)]
        if name and any(isinstance(each.action, Choose | Edit) for each in decisions):
            rework, used = reworking.called_for(self.as_handed_in(stored.id), stored, decisions)
            if rework and (record := self.folder.record(rework.name(name))):
                name, outline = rework.name(name), outline_of(record)
                automatic = _reworked(outline, stored, used)
            elif rework:
                waiting, automatic = rework, replace(stored, unfinished=["A regrade"])
                review.append(WAITING)
        entries, hidden = [], dict[str | None, float | None]()
        for entry in self._overrides.get(stored.id, ()):
            noted = entry.noted_in(self._notes)
            is_set_aside = noted and noted[0].number in self.standing.undone
            if entry.is_for(stored.assignment) and not is_set_aside:
                entries.append(entry)
                hidden |= {entry.item: noted[1].replaced} if noted else {}
        given = Circumstances(
            work=outline.work,
            policies=self.policies,
            decisions=decisions,
            reworked_by=used,
            overrides=entries,
            marks_beneath=hidden,
            extension=self._extensions.get(stored.id),
            review=review,
        )
        quotes = outline.quotes.get(automatic.assignment, {})
        return MarkedWork(
            stored, automatic, decided(automatic, given), given, name, quotes, waiting
        )

    def _misdirected(self, submission: str) -> Iterator[str]:
        names = [each.assignment for each in self._stored[submission]]
        for entry in self._overrides.get(submission, ()):
            if not any(map(entry.is_for, names)):
                yield (
                    f'{entry.subject} was not applied: it is for "{entry.assignment}", and this is '
                    f"{phrases.listed(names)}."
                )


def _versions(folder: ResultsFolder) -> list[tuple[int, ...]]:
    def version(file: Path) -> tuple[int, ...]:
        try:
            status = file.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_mtime_ns, status.st_size

    return [version(folder.manifest_file), version(folder.overrides)]


def _reworked(record: Outline, stored: Result, decisions: Sequence[Decision]) -> Result:
    [result] = record.results
    chosen = [
        f"A tutor chose {choice.file} as the program. {decision.reason}".strip()
        for decision, choice in of_kind(decisions, Choose)
    ]
    return replace(result, student=stored.student, notes=[*chosen, *result.notes])


def _policies_in(records: Iterable[Outline]) -> dict[str, Policy]:
    """For a folder from before policies were stored."""
    return {
        it.assignment: Policy(title=it.title, max_score=it.max_score)
        for record in records
        for it in record.results
        if it.assignment != UNKNOWN
    }


def _absent(row: str, assignment: str, policy: Policy) -> Result:
    return Result(
        id=row,
        assignment=assignment,
        status="missing",
        score=None,
        max_score=policy.max_score,
        items=[],
        flags=[],
        review=[],
        title=policy.title,
    )
