"""Brightspace: 13394-80551 - Jane Doe - Mar 29, 2018 1205 PM - game.py, or a folder so named."""

import re

from harness.intake.listing import Entry
from harness.intake.lms.uploads import Found, Upload, restored
from harness.student import Student

_NAME = re.compile(
    r"(?P<prefix>(?P<first>\d+)-(?P<second>\d+) - (?P<name>[^/]+?) - "
    r"(?P<when>(?P<date>(?:(?! - )[^/])*?\d{4}(?:-\d\d-\d\d)?),? (?P<time>\d{3,4})"
    r"(?:\s?(?P<half>[AaPp])\.?[Mm]\.?)?))"
    r"(?: - |/|$)(?P<file>.*)"
)
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")


def read(entries: list[Entry]) -> Found:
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
        student = Student(
            lms="Brightspace",
            name=found["name"],
            identifiers=tuple(re.findall(r"\b[A-Za-z]{0,3}\d{5,}\b", found["name"])),
            return_as=found["prefix"],
        )
        file = restored(entry, found["file"])
        uploads.append(Upload(found[own], student, file, found["when"], _order(found)))
    return uploads, leftovers


def _order(found: re.Match[str]) -> tuple[int, ...] | None:
    hour, minute = divmod(int(found["time"]), 100)
    if found["half"]:
        hour = hour % 12 + (12 if found["half"] in "Pp" else 0)
    date = found["date"].lower()
    numbers = [int(number) for number in re.findall(r"\d+", date)]
    if re.fullmatch(r"\d{4}-\d\d-\d\d", date):
        return (*numbers, hour, minute)
    months = [number for number, month in enumerate(_MONTHS, 1) if re.search(rf"\b{month}", date)]
    if len(months) != 1 or len(numbers) != 2:
        return None
    day, year = numbers
    return year, months[0], day, hour, minute
