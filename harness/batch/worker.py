"""One submission, from its files to its record. This is what a worker does."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from harness.batch import reworking
from harness.batch.folder import ResultsFolder, record_name
from harness.batch.records import Record, digest
from harness.decisions.actions import Decision
from harness.decisions.standing import concerns
from harness.errors import Hold, MachineError, RefusedError
from harness.intake.filenames import is_code, is_python
from harness.intake.limits import MEGABYTE
from harness.intake.submission import Contents, Submission
from harness.judge import spec as specs
from harness.judge.grading import data_files, grade
from harness.judge.spec import Spec, describe_fault
from harness.judge.subject import Conditions
from harness.judge.unmarked import unmarked
from harness.results import Result

_OTHER_BYTES = 2 * MEGABYTE  # of the files that were not graded, how much a record keeps
_ORIGINAL_BYTES, _MOST_ORIGINALS = 20 * MEGABYTE, 20


@dataclass(frozen=True)
class Done:
    record: str  # its name
    reused: bool = False
    is_fault: bool = False  # of Fairdeal's, or of a check's


@dataclass(frozen=True)
class Job:
    folder: ResultsFolder
    spec_files: tuple[Path, ...]
    fingerprint: str  # of everything but the submission
    reworks: Mapping[str, Sequence[Decision]]  # by submission, the choices and edits in force

    def __call__(self, conditions: Conditions, submission: Submission) -> Done:
        answered = self._specs()
        contents = Contents()
        try:
            contents = submission.read()
            fingerprint = digest([self.fingerprint, submission.student, contents])
            stored = self.folder.record(
                record_name(submission.id, _work(submission, contents), fingerprint)
            )
            record = stored or self._record(
                submission,
                contents,
                grade(submission.id, contents, answered, conditions),
                fingerprint,
            )
            name = _name(submission, record)
            new = dict(self._reworked(name, record, conditions)) | (
                {} if stored else {name: record}
            )
        except MachineError as error:
            return self.failed(submission, f"{error} Grade again.", contents)
        except RefusedError as refusal:
            return Done(self._held(submission, contents, str(refusal), refusal.hold))
        except Exception as error:
            fault = describe_fault(error, answered[0].loaded.folder, briefly=True)
            return self.failed(submission, fault, contents)
        for each, made in new.items():
            self.folder.save_record(each, made)
        return Done(name, reused=bool(stored))

    def failed(self, submission: Submission, cause: str, contents: Contents | None = None) -> Done:
        reason = f"Fairdeal failed on this submission, through no fault of the student's: {cause}"
        name = self._held(submission, contents or Contents(), reason, "grader fault")
        return Done(name, is_fault=True)

    def _specs(self) -> list[Spec]:
        return [specs.load(file) for file in self.spec_files]

    def _held(self, submission: Submission, contents: Contents, reason: str, hold: Hold) -> str:
        only, *others = self._specs()
        result = unmarked(submission.id, None if others else only, reason, hold)
        record = self._record(submission, contents, [result], "")
        self.folder.save_record(name := _name(submission, record), record)
        return name

    def _record(
        self, submission: Submission, contents: Contents, results: list[Result], fingerprint: str
    ) -> Record:
        for result in results:
            result.student = submission.student
        # What it lacked may have been installed by the next run.
        lacks_something = any(result.hold in ("package", "python") for result in results)
        record = Record(
            fingerprint="" if lacks_something else fingerprint,
            work=_work(submission, contents),
            setting=self.fingerprint,
            results=results,
            data={
                it.assignment: data_files(contents.files, it.sources)
                for it in results
                if it.sources
            },
            contents=replace(contents, files={}),
        )
        if any(result.score is None for result in results):
            record.originals = dict(self._originals(submission))
        room, others = _OTHER_BYTES, contents.files.keys() - record.files().keys()
        for name in sorted(others, key=lambda it: (not is_code(it), it)):
            if len(contents.files[name]) <= room:
                record.other_files[name] = contents.files[name]
                room -= len(contents.files[name])
        return record

    def _originals(self, submission: Submission) -> Iterator[tuple[str, str]]:
        """Copies for a tutor to open, such as of a PDF, since they may not have the download."""
        room = _ORIGINAL_BYTES
        for entry in submission.entries[:_MOST_ORIGINALS]:
            if entry.kind == "file" and entry.size <= room and not is_python(entry.name):
                room -= entry.size
                with suppress(RefusedError):
                    yield entry.name, self.folder.save_original(entry.read())

    def _reworked(
        self, name: str, record: Record, conditions: Conditions
    ) -> Iterator[tuple[str, Record]]:
        """Each file that could be the program, and what tutors have chosen or edited."""
        files = record.files()
        for result in record.results:
            decisions = self.reworks.get(result.id, ())
            own = [each for each in decisions if concerns(each.assignment, result.assignment)]
            decided, _ = reworking.called_for(record, result, own)
            for rework in filter(None, (*reworking.choices(result), decided)):
                is_stored = record.fingerprint and self.folder.record(rework.name(name))
                if rework.chosen in (None, *files) and not is_stored:
                    done = reworking.carry_out(record, rework, self._specs(), conditions)
                    yield rework.name(name), done


def _work(submission: Submission, contents: Contents) -> str:
    """Where no file was read, as with a PDF, names and sizes have to tell new work from old."""
    unread = [(entry.name, entry.size) for entry in submission.entries]
    return digest(contents.files or unread or {})[:16]


def _name(submission: Submission, record: Record) -> str:
    return record_name(submission.id, record.work, record.fingerprint or digest(record))
