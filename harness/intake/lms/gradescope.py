"""Gradescope: a submission_123 folder each, and submission_metadata.yml to say whose it is."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from msgspec.structs import replace

from harness.errors import RefusedError, UsageError
from harness.intake.filenames import safe_part
from harness.intake.listing import Entry
from harness.intake.lms.uploads import Recognised, Upload, restored
from harness.student import Student

_METADATA = "submission_metadata.yml"
_NAME = re.compile(r"(?P<folder>submission_(?P<number>\d+))(?:/(?P<file>.*))?")
_UNKNOWN = f"{_METADATA} does not say whose submission this is."


def read(entries: list[Entry]) -> Recognised:
    metadata = next((e for e in entries if e.name == _METADATA and e.kind == "file"), None)
    if metadata is None:
        return [], entries
    try:
        submitters = {folder: _people(block) for folder, block in _blocks(metadata)}
    except RefusedError as error:
        raise UsageError(f"{error} Export the submissions again.") from error
    ids = _ids(submitters)
    uploads, leftovers = [], []
    for entry in entries:
        if found := _NAME.fullmatch(entry.name):
            folder = found["folder"]
            people = submitters.get(folder)
            student, *partners = people or [Student(lms="Gradescope")]
            upload = Upload(
                ids.get(folder, folder),
                replace(student, partners=tuple(partners)),
                restored(entry, found["file"]),
                attempt=folder,
                order=found["number"].zfill(20),
                review="" if people else _UNKNOWN,
            )
            uploads.append(upload)
        elif entry is not metadata:
            leftovers.append(entry)
    return uploads, leftovers


def _ids(submitters: dict[str, list[Student]]) -> dict[str, str]:
    """For each folder of one student's, the first of their identifiers that is nobody else's.

    Students type in their own number, so two people can have the same one.
    """
    alone = {folder: people[0] for folder, people in submitters.items() if len(people) == 1}
    owned = {
        (safe_part(identifier).casefold(), student.email.casefold() or student.name)
        for student in alone.values()
        for identifier in student.identifiers
    }
    owners = Counter(identifier for identifier, _ in owned)
    return {
        folder: next(
            (it for it in map(safe_part, student.identifiers) if it and owners[it.casefold()] == 1),
            folder,
        )
        for folder, student in alone.items()
    }


def _blocks(metadata: Entry) -> Iterator[tuple[str, str]]:
    """Cut out who sent each submission, and when. The rest is past results, and can be huge."""
    folder, block, wanted = "", "", False
    with metadata.open() as stream:
        for data in stream:
            line = data.decode(errors="replace").lstrip("\ufeff")
            if heading := re.match(r"""["']?(submission_\d+)""", line):
                yield folder, block
                folder, block = heading[1], ""
            if line.strip() and not line.startswith(("   ", "  -")):
                wanted = bool(re.match(r"""  ["']?:?(submitters|created_at)["']?:""", line))
            if wanted:
                block += line
    yield folder, block


def _people(block: str) -> list[Student]:
    """The students in one submission's part of the metadata."""
    import yaml  # late: no other input needs it

    try:
        # The base loader leaves every value a string, so a student number keeps its zeros.
        loaded = yaml.load(block, getattr(yaml, "CBaseLoader", yaml.BaseLoader))
        submission = {key.lstrip(":"): value for key, value in loaded.items()}
    except (yaml.YAMLError, AttributeError):
        return []
    people = []
    for person in submission.get("submitters", ()):
        if isinstance(person, dict):
            facts = {
                key.lstrip(":"): value.strip()
                for key, value in person.items()
                if isinstance(value, str) and value not in ("~", "null")
            }
            number, email = facts.get("sid", ""), facts.get("email", "")
            people.append(
                Student(
                    lms="Gradescope",
                    name=facts.get("name", ""),
                    identifiers=tuple(filter(None, (number, email))),
                    number=number,
                    email=email,
                    handed_in=_moment(str(submission.get("created_at"))),
                )
            )
    return people


def _moment(text: str) -> str:
    """A time in ISO 8601, from Ruby's 2025-03-01 23:58:07.123456000 Z. Empty if it is not that."""
    try:
        moment = datetime.fromisoformat(re.sub(r" (?=[Z+-])", "", text))
    except ValueError:
        return ""
    return moment.isoformat(timespec="seconds")
