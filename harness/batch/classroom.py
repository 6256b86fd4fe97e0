"""A graded class with its roster and decisions: everyone's final mark at one moment.

A `Classroom` never changes, so threads may share one. `refreshed` gives a later one, and works out
again only what has changed. It holds outlines of the results; `in_full` reads the rest from the
records when it is needed.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy
from pathlib import Path
from typing import NamedTuple, Self

from msgspec.structs import replace

from harness.batch import overrides_file, reworking
from harness.batch.folder import ResultsFolder
from harness.batch.marked_work import NO_WORK, FullWork, MarkedWork
from harness.batch.names import Names
from harness.batch.outlines import Outline, outline_of
from harness.batch.records import Manifest, Record
from harness.batch.reworking import Rework
from harness.batch.roster import FilledGradebook, Roster
from harness.decisions import overrides
from harness.decisions.actions import Choose, Decision, Edit, Share
from harness.decisions.applying import Circumstances, decided
from harness.decisions.log import Log
from harness.decisions.overrides import Entry
from harness.decisions.standing import Standing, of_kind
from harness.policy import Extension, Policy
from harness.results import UNKNOWN, Result

WAITING = "A tutor's choice of file or edit has not been graded yet. Grade into this folder again."


class _Grading(NamedTuple):
    """The grading of a submission that counts, given a tutor's choice of file or edits."""

    record: str  # its name
    outline: Outline
    reworked_by: Sequence[Decision] = ()
    waiting: Rework | None = None  # what is to count instead, once it has been graded
    unedited_score: float | None = None  # of the same program without the edits


class Classroom:
    """The results that a manifest names, joined to the roster, the overrides and the decisions."""

    def __init__(self, folder: ResultsFolder, manifest: Manifest | None = None) -> None:
        """`manifest` is that of a grading that has not been saved yet."""
        self.folder = folder
        self._seen = _file_versions(folder)  # before reading, so that no change can be missed
        self._outlines: dict[str, Outline] = {}  # by the name of the record
        self._open(manifest or folder.manifest(), Log(folder.database).after())

    def refreshed(self) -> Self:
        """The class with whatever has been graded, overridden or decided since."""
        seen, later = _file_versions(self.folder), Log(self.folder.database).after(len(self.log))
        if seen == self._seen:
            return self.with_decisions(later) if later else self
        new = copy(self)
        new._seen = seen
        new._open(self.folder.manifest(), [*self.log, *later])
        return new

    def with_decisions(self, decisions: Sequence[Decision]) -> Self:
        """The class as it would be with these at the end of the log. None is saved."""
        numbered = [replace(it, number=n) for n, it in enumerate(decisions, len(self.log) + 1)]
        new = copy(self)
        new.standing = Standing([*self.log, *numbered])
        concerned = {it.submission for it in decisions if not isinstance(it.action, Share)}
        if new.standing.identities() != self.standing.identities():
            new._join_roster()
            concerned.add(None)
        new._apply_decisions(None if None in concerned else concerned)
        return new

    @property
    def log(self) -> Sequence[Decision]:
        return self.standing.log

    @property
    def handed_in(self) -> list[MarkedWork]:
        return [each for each in self.works.values() if each.is_handed_in]

    def results_of(self, submission: str) -> list[MarkedWork]:
        """A submission's results: one for each assignment that it answers."""
        return [self.works[key] for key in self._keys.get(submission, ())]

    def opened(self, work: MarkedWork) -> FullWork:
        return FullWork(self.folder, self.manifest, work)

    def in_full(self, work: MarkedWork) -> Result:
        """Its final result, with its checks, explanations and sources."""
        return self.opened(work).result

    def fill(self, uploaded: Iterable[MarkedWork]) -> FilledGradebook:
        """The gradebook, with the marks of `uploaded` in it."""
        return self.roster.fill(
            [each.result for each in self.works.values()],
            {each.id for each in uploaded},
            has_late_policy=any(policy.late for policy in self.policies.values()),
        )

    def unnoted_overrides(self) -> list[Decision]:
        """A decision for each override that is not in the log, as when it was written by hand."""
        return [
            entry.note(self.folder.overrides.name, work.work, work.beneath(item))
            for submission in self.overrides
            for work in self.results_of(submission)
            for item, entry in {it.item: it for it in work.circumstances.overrides}.items()
            if item not in work.circumstances.marks_beneath
        ]

    def _open(self, manifest: Manifest, log: Sequence[Decision]) -> None:
        """Reads the records that are not in memory yet, and works out every mark."""
        self.manifest, self.standing = manifest, Standing(log)
        self._outlines = {
            name: self._outlines.get(name) or outline_of(self._record(submission))
            for submission, name in manifest.records.items()
        }
        self._reworks: dict[tuple[str, tuple[Decision, ...]], _Grading] = {}
        self.policies = manifest.policies or _policies_in(self._outlines.values())
        self.overrides: dict[str, list[Entry]] = defaultdict(list)
        for entry in overrides_file.read(self.folder.overrides):
            self.overrides[entry.id].append(entry)
        self._join_roster()
        self._apply_decisions(None)

    def _join_roster(self) -> None:
        """Gives each result its student, and adds one for each row with no submission."""
        manifest = self.manifest
        sent = {it: self._outlines[manifest.records[it]] for it in manifest.submissions}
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
            missing = Result.without_a_mark(row, name, policy.title, policy.max_score, None)
            self._stored[row] = [replace(missing, student=student)]
        self._keys = {it: [each.slug for each in results] for it, results in self._stored.items()}
        self.names = Names({it: results[0].student for it, results in self._stored.items()})
        self._match_extensions()

    def _match_extensions(self) -> None:
        self._extensions: dict[str, Extension] = {}  # by submission
        self.unknown_extensions = []
        for policy in self.policies.values():
            for who, extension in policy.extensions.items():
                if len(found := self.names.called(who)) == 1:
                    self._extensions[found[0]] = extension
                else:
                    self.unknown_extensions.append(who)

    def _apply_decisions(self, concerned: set[str | None] | None) -> None:
        """Works out the final marks of these submissions again, or with None, of all."""
        self.works: dict[str, MarkedWork] = {} if concerned is None else dict(self.works)
        for submission in self._stored if concerned is None else filter(None, concerned):
            for stored in self._stored.get(submission, ()):
                self.works[stored.slug] = self._marked(stored)

    def _marked(self, stored: Result) -> MarkedWork:
        decisions = self.standing.about(stored.id, stored.assignment)
        record, outline, reworked_by, waiting, unedited_score = self._grading(stored, decisions)
        written = self.overrides.get(stored.id, ())
        answered = [each.assignment for each in self._stored[stored.id]]
        review = [*self.roster.doubts(stored.id), *overrides.misdirected(written, answered)]
        automatic = stored
        if waiting:
            automatic = replace(stored, unfinished=["A regrade"])
            review.append(WAITING)
        elif reworked_by:
            automatic = _reworked(outline, stored, reworked_by)
        entries, marks_beneath = overrides.in_force(written, stored.assignment, self.standing)
        given = Circumstances(
            work=outline.work,
            policies=self.policies,
            decisions=decisions,
            reworked_by=reworked_by,
            unedited_score=unedited_score,
            overrides=entries,
            marks_beneath=marks_beneath,
            extension=self._extensions.get(stored.id),
            review=review,
        )
        quotes = outline.quotes.get(automatic.assignment, {})
        return MarkedWork(
            stored, automatic, decided(automatic, given), given, record, quotes, waiting
        )

    def _grading(self, stored: Result, decisions: Sequence[Decision]) -> _Grading:
        if not (name := self.manifest.records.get(stored.id)):
            return _Grading("", Outline(NO_WORK, [], {}))
        first = _Grading(name, self._outlines[name], unedited_score=stored.score)
        if not (asked := tuple(it for it in decisions if isinstance(it.action, Choose | Edit))):
            return first
        if (key := (stored.slug, asked)) not in self._reworks:
            rework, used = reworking.called_for(self._record(stored.id), stored, asked)
            if not rework:
                self._reworks[key] = first
            elif record := self.folder.record(rework.name(name)):
                chosen = self.folder.record(replace(rework, edits={}).name(name))
                self._reworks[key] = _Grading(
                    rework.name(name),
                    outline_of(record),
                    reworked_by=used,
                    unedited_score=(chosen.results[0] if chosen else stored).score,
                )
            else:  # not remembered, for it may be graded at any moment
                return first._replace(reworked_by=used, waiting=rework)
        return self._reworks[key]

    def _record(self, submission: str) -> Record:
        return self.folder.required_record(self.manifest, submission)


def _file_versions(folder: ResultsFolder) -> list[tuple[int, ...]]:
    """Values that change whenever the manifest or overrides.toml does."""

    def version(file: Path) -> tuple[int, ...]:
        try:
            status = file.stat()
        except OSError:
            return ()
        return status.st_ino, status.st_mtime_ns, status.st_size

    return [version(folder.manifest_file), version(folder.overrides)]


def _reworked(record: Outline, stored: Result, decisions: Sequence[Decision]) -> Result:
    """The result of a rework, with the first one's student and a note of any choice of file."""
    [result] = record.results
    chosen = [
        f"A tutor chose {choice.file} as the program. {decision.reason}".strip()
        for decision, choice in of_kind(decisions, Choose)
    ]
    return replace(result, student=stored.student, notes=[*chosen, *result.notes])


def _policies_in(records: Iterable[Outline]) -> dict[str, Policy]:
    """Policies made up from the results, for a folder from before they were stored."""
    return {
        it.assignment: Policy(title=it.title, max_score=it.max_score)
        for record in records
        for it in record.results
        if it.assignment != UNKNOWN
    }
