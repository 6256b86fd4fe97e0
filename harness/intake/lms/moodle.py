"""Moodle: Jane Doe_4711_assignsubmission_file/game.py, with or without the folder."""

import re

from harness.intake.listing import Entry
from harness.intake.lms.uploads import TYPED_IN, Recognised, Upload, restored
from harness.student import Student

_NAME = re.compile(
    r"(?P<who>(?P<name>[^/]*?)_(?:(?P<id>\d+)_)?)assignsubmission_(?P<plugin>[a-z0-9]+)"
    r"(?:(?P<tail>_?)(?:/|$)|_)(?P<file>.*)"
)


def read(entries: list[Entry]) -> Recognised:
    matches, leftovers = [], []
    for entry in entries:
        if found := _NAME.fullmatch(entry.name):
            matches.append((entry, found))
        else:
            leftovers.append(entry)
    names = {found["name"] for _, found in matches}
    # Anonymous marking gives everyone the word "Participant", in the site's language.
    anonymous = names == {"Participant"} or (
        len(names) == 1 and " " not in min(names) and len({found["id"] for _, found in matches}) > 1
    )
    sent = {found["id"] or found["name"] for _, found in matches if found["plugin"] == "file"}
    uploads = []
    for entry, found in matches:
        student = Student(
            lms="Moodle",
            name="" if anonymous else found["name"],
            lms_id=found["id"] or "",
            return_as=f"{found['who']}assignsubmission_file{found['tail'] or ''}",
        )
        key = found["id"] or found["name"] or "team"
        if found["plugin"] != "onlinetext":
            uploads.append(Upload(key, student, restored(entry, found["file"])))
        else:
            # Beside a file, the text is a covering note.
            uploads.append(Upload(key, student, None, review="" if key in sent else TYPED_IN))
    return uploads, leftovers
