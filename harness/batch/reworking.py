"""Grades stored work again with a tutor's choice of file or edits, and finds what was so graded."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import msgspec

from harness.batch import startup
from harness.batch.folder import ResultsFolder, rework_name
from harness.batch.records import Manifest, Record, digest
from harness.decisions.actions import Choose, Decision, Edit
from harness.decisions.standing import latest, of_kind
from harness.errors import MachineError, RefusedError, UsageError
from harness.intake.source import source_text
from harness.intake.submission import Contents
from harness.judge import spec as specs
from harness.judge.grading import data_files, grade
from harness.judge.spec import Spec
from harness.judge.subject import Conditions
from harness.judge.unmarked import unmarked
from harness.report.mend import diff
from harness.results import Result

_MOST_CANDIDATES = 4  # that are graded before anyone asks, to be shown side by side


class Rework(msgspec.Struct, frozen=True):
    """How one of a record's results is to be graded instead."""

    assignment: str
    chosen: str | None = None
    edits: dict[str, str] = {}  # texts by file

    def name(self, record: str) -> str:
        """The name of the record that it makes of this one."""
        return rework_name(record, digest(self))


def text_of(name: str, files: Mapping[str, bytes]) -> str:
    return source_text(name, files[name])[0]


def called_for(
    record: Record, result: Result, decisions: Sequence[Decision]
) -> tuple[Rework | None, list[Decision]]:
    """The rework that these decisions ask for, if any, and those that it carries out.

    A decision about a file that has since changed is left out.
    """
    files, used = record.files(), []
    chosen, choice = None, latest(decisions, Choose)
    if choice and choice[1].file in (*files, *result.candidates):
        chosen, used = choice[1].file, [choice[0]]
    edits = {}
    by_file = {edit.file: (decision, edit) for decision, edit in of_kind(decisions, Edit)}
    for name, (decision, edit) in sorted(by_file.items()):
        if name in files and digest(text_of(name, files)) == edit.original:
            edits[name] = edit.text
            used.append(decision)
    return Rework(result.assignment, chosen, edits) if used else None, used


def choices(result: Result) -> list[Rework]:
    """A rework for each of the first few files that could be the program."""
    return [Rework(result.assignment, name) for name in result.candidates[:_MOST_CANDIDATES]]


def carry_out(
    record: Record, rework: Rework, answered: Sequence[Spec], conditions: Conditions
) -> Record:
    """Grades a record's files as the rework says, and gives the new record."""
    first, files = record.results[0], record.files()
    edited = files | {name: text.encode() for name, text in rework.edits.items()}
    contents = replace(record.contents or Contents(), files=edited)
    meant = [spec for spec in answered if spec.name == rework.assignment] or answered
    try:
        result, *_ = grade(first.id, contents, meant, conditions, chosen=rework.chosen)
    except MachineError:
        raise
    except RefusedError as refusal:
        result = unmarked(first.id, None if meant[1:] else meant[0], str(refusal), refusal.hold)
    result.student = first.student
    for name, text in rework.edits.items():
        result.edits[name] = diff(text_of(name, files), text)
    data = {result.assignment: data_files(edited, result.sources)} if result.sources else {}
    return Record(fingerprint="", work=record.work, results=[result], data=data)


def can_be_done(manifest: Manifest, record: Record, rework: Rework) -> bool:
    """Whether the files were kept, and the assignment is still as the class had it."""
    try:
        answered = map(specs.named, manifest.assignments.values())
        is_same_scheme = all(spec.fingerprint in manifest.setting for spec in answered)
    except UsageError:
        return False
    return is_same_scheme and rework.chosen in (None, *record.files())


def store(folder: ResultsFolder, manifest: Manifest, submission: str, rework: Rework) -> None:
    """Carries out a rework and saves its record, under the conditions of the last grading."""
    record = folder.required_record(manifest, submission)
    if can_be_done(manifest, record, rework):
        answered = list(map(specs.named, manifest.assignments.values()))
        seed, python = manifest.facts.seed, manifest.python
        conditions = startup.conditions_for(answered, seed, python, [folder.path])
        done = carry_out(record, rework, answered, conditions)
        folder.save_record(rework.name(manifest.records[submission]), done)
