"""Brightspace: 13394-80551 - Jane Doe - Mar 29, 2018 1205 PM - game.py, or a folder so named."""

import re

from harness.intake.listing import Entry
from harness.intake.lms.dates import iso
from harness.intake.lms.uploads import Recognised, Upload, restored
from harness.student import Student
from harness.text import spaced

_NAME = re.compile(
    r"(?P<prefix>(?P<first>\d+)-(?P<second>\d+) - (?P<who>[^/]+?) ?- "
    r"(?P<when>(?:(?!- )[^/])*?\d{4}(?:-\d\d-\d\d)?,? \d{3,4}(?:\s?[AaPp]\.?[Mm]\.?)?))"
    r"(?: - |/|$)(?P<file>.*)"
)
_NUMBER = re.compile(r"\(?\b([A-Za-z]{0,3}\d{5,})\b\)?")  # some sites put it beside the name


def read(entries: list[Entry]) -> Recognised:
    matches, leftovers = [], []
    for entry in entries:
        if found := _NAME.fullmatch(entry.name):
            matches.append((entry, found))
        elif entry.name != "index.html":
            leftovers.append(entry)
    # One number is the student's and one the assignment's. Accounts differ on which is which.
    firsts, seconds = ({found[part] for _, found in matches} for part in ("first", "second"))
    own = "second" if len(seconds) > len(firsts) else "first"
    uploads = []
    for entry, found in matches:
        numbers, handed_in = _NUMBER.findall(found["who"]), iso(found["when"])
        student = Student(
            lms="Brightspace",
            name=spaced(_NUMBER.sub("", found["who"]).strip(" -")),
            identifiers=tuple(numbers),
            number=next(iter(numbers), ""),
            return_as=found["prefix"],
            handed_in=handed_in,
        )
        file = restored(entry, found["file"])
        uploads.append(Upload(found[own], student, file, found["when"], handed_in or None))
    return uploads, leftovers
