"""One submission, from its files to its record and page. This is what a worker does."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import msgspec

from harness.batch import overrides
from harness.batch.folder import Record, ResultsFolder
from harness.batch.publish import write_page
from harness.errors import Hold, MachineError, RefusedError
from harness.intake.submission import Contents, Submission
from harness.judge import spec as specs
from harness.judge.grading import data_files, grade
from harness.judge.spec import Spec, describe_fault
from harness.judge.subject import Conditions
from harness.judge.unmarked import unmarked
from harness.results import Result, RunFacts


@dataclass(frozen=True)
class Move:
    id: str
    assignment: str
    before: float | None
    after: float | None


@dataclass(frozen=True)
class Done:
    reused: bool = False
    is_fault: bool = False  # of Fairdeal's, or of a check's
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class Job:
    folder: ResultsFolder
    spec_files: tuple[Path, ...]
    fingerprint: str  # of everything but the submission
    overrides: list[overrides.Entry]
    facts: RunFacts

    def __call__(self, conditions: Conditions, submission: Submission) -> Done:
        answered = self._specs()
        earlier = self.folder.record(submission.id)
        contents = Contents()
        try:
            contents = submission.read()
            fingerprint = _digest([self.fingerprint, submission.student, contents])
            if earlier and earlier.fingerprint == fingerprint:
                return Done(reused=True)
            results = grade(submission.id, contents, answered, conditions)
        except MachineError as error:
            return self.failed(submission, f"{error} Grade again.", contents)
        except RefusedError as refusal:
            held = self._held(submission, str(refusal), refusal.hold)
            return self._finish(submission, contents, held, "")
        except Exception as error:
            fault = describe_fault(error, answered[0].loaded.folder, briefly=True)
            return self.failed(submission, fault, contents)
        # What it lacked may have been installed by the next run.
        lacks_something = any(result.hold in ("package", "python") for result in results)
        return self._finish(submission, contents, results, "" if lacks_something else fingerprint)

    def failed(self, submission: Submission, cause: str, contents: Contents | None = None) -> Done:
        reason = f"Fairdeal failed on this submission, through no fault of the student's: {cause}"
        held = self._held(submission, reason, "grader fault")
        done = self._finish(submission, contents or Contents(), held, "")
        return Done(is_fault=True, moves=done.moves)

    def _specs(self) -> list[Spec]:
        return [specs.load(file) for file in self.spec_files]

    def _held(self, submission: Submission, reason: str, hold: Hold) -> list[Result]:
        only, *others = self._specs()
        return [unmarked(submission.id, None if others else only, reason, hold)]

    def _finish(
        self, submission: Submission, contents: Contents, results: list[Result], fingerprint: str
    ) -> Done:
        for result in results:
            result.student = submission.student
        data = {
            it.assignment: data_files(contents.files, it.sources) for it in results if it.sources
        }
        work = _digest(contents.files)[:16]
        record = Record(
            fingerprint=fingerprint, work=work, setting=self.fingerprint, results=results, data=data
        )
        earlier = self.folder.record(submission.id)
        self.folder.save_record(submission.id, record)
        # As stored, where 10 has become 10.0, or the page would be drawn again from that.
        for result in self.folder.required_record(submission.id).results:
            write_page(self.folder, overrides.applied(result, self.overrides, work), self.facts)
        if not earlier:
            return Done()
        before = {result.assignment: result.score for result in earlier.results}
        moves = (Move(it.id, it.assignment, before.get(it.assignment), it.score) for it in results)
        return Done(moves=tuple(move for move in moves if move.before != move.after))


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.msgpack.encode(value)).hexdigest()
