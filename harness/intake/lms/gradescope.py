"""Gradescope: a submission_123 folder each, and submission_metadata.yml to say whose it is."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from harness.errors import RefusedError, UsageError
from harness.intake.filenames import safe_name
from harness.intake.listing import Entry
from harness.intake.lms.uploads import Found, Upload, restored
from harness.student import Student

_METADATA = "submission_metadata.yml"
_NAME = re.compile(r"(?P<folder>submission_(?P<number>\d+))(?:/(?P<file>.*))?")
_UNKNOWN = f"{_METADATA} does not say whose submission this is."


def read(entries: list[Entry]) -> Found:
    metadata = next((e for e in entries if e.name == _METADATA and e.kind == "file"), None)
    if metadata is None:
        return [], entries
    try:
        submitters = {folder: _people(block) for folder, block in _submitter_blocks(metadata)}
    except RefusedError as error:
        raise UsageError(f"{error} Export the submissions again.") from error
    uploads, leftovers = [], []
    for entry in entries:
        if found := _NAME.fullmatch(entry.name):
            folder = found["folder"]
            people = submitters.get(folder)
            student, *partners = people or [Student(lms="Gradescope")]
            key = student.identifiers[0] if student.identifiers and not partners else folder
            upload = Upload(
                safe_name(key).replace("/", "_") or folder,
                replace(student, partners=tuple(partners)),
                restored(entry, found["file"]),
                attempt=folder,
                order=(int(found["number"]),),
                review="" if people else _UNKNOWN,
            )
            uploads.append(upload)
        elif entry is not metadata:
            leftovers.append(entry)
    return uploads, leftovers


def _submitter_blocks(metadata: Entry) -> Iterator[tuple[str, str]]:
    """Cut out each list of submitters. The rest is every past test result, and can be huge."""
    folder, block = "", ""
    with metadata.open() as stream:
        for data in stream:
            line = data.decode(errors="replace").lstrip("\ufeff")
            if block and line.strip() and not line.startswith(("   ", "  -")):
                yield folder, block
                block = ""
            if heading := re.match(r"""["']?(submission_\d+)""", line):
                folder = heading[1]
            elif block or re.match(r"""  ["']?:?submitters["']?:""", line):
                block += line
    if block:
        yield folder, block


def _people(block: str) -> list[Student]:
    import yaml  # late: no other input needs it

    try:
        # The base loader leaves every value a string, so a student number keeps its zeros.
        [listed] = yaml.load(block, getattr(yaml, "CBaseLoader", yaml.BaseLoader)).values()
    except (yaml.YAMLError, AttributeError, ValueError):
        return []
    people = []
    for person in listed:
        if isinstance(person, dict):
            facts = {
                key.lstrip(":"): value
                for key, value in person.items()
                if isinstance(value, str) and value not in ("", "~", "null")
            }
            identifiers = tuple(facts[key] for key in ("sid", "email") if key in facts)
            name = facts.get("name", "")
            people.append(Student(lms="Gradescope", name=name, identifiers=identifiers))
    return people
