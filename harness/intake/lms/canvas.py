"""Canvas: doejane_LATE_1234_98765_game-1.py is name, user id, attachment id and file."""

import re
from collections import Counter

from harness.intake.listing import Entry
from harness.intake.lms.uploads import TYPED_IN, Found, Upload, restored
from harness.student import Student

_PATTERN = (
    r"(?P<prefix>(?:(?P<name>[^/. ]*?)_)??(?:(?P<late>LATE|late)_)?"
    # Only anonymous marking leaves the name out, so 110012345_2025_game.py is not Canvas's.
    r"(?:(?P<anonymous>anon_[A-Za-z0-9]+)|(?<=_)(?P<user>[1-9]\d{%d,}))"
    r"(?:_(?P<attachment>[1-9]\d*))?)"
    r"_(?(attachment)(?P<file>.+)|(?:text|link)\.html)"
)
_NAME, _WITH_A_LONG_ID = re.compile(_PATTERN % 0), re.compile(_PATTERN % 2)
_DATE = re.compile(r"(?:19|20)\d\d_\d\d?|\d\d?_\d\d?|20\d{6}_\d{4,6}")
_CLASH_SUFFIX = re.compile(r"-(?:\d{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+)*$)")


def read(entries: list[Entry]) -> Found:
    matches, leftovers = [], []
    for entry in entries:
        found = _NAME.fullmatch(entry.name)
        # A student's own game_2025_11_final.py has the same shape.
        if found and not _DATE.fullmatch(f"{found['user']}_{found['attachment']}"):
            matches.append((entry, found))
        else:
            leftovers.append(entry)
    # In lab_1_1234_98765_game.py the 1 is part of a name, unless this site has such short ids.
    longer = [_WITH_A_LONG_ID.fullmatch(entry.name) for entry, _ in matches]
    if all(longer):
        matches = [
            (entry, long or found) for (entry, found), long in zip(matches, longer, strict=True)
        ]
    uses = Counter((found["anonymous"] or found["user"], _plain(found)) for _, found in matches)
    uploads = []
    for entry, found in matches:
        key = found["anonymous"] or found["user"]
        student = Student(
            lms="Canvas",
            name="" if found["anonymous"] else found["name"] or "",
            late=bool(found["late"]),
            lms_id=found["user"] or "",
            return_as=found["prefix"],
        )
        if not found["file"]:
            uploads.append(Upload(key, student, None, review=TYPED_IN))
            continue
        # part-1.py beside part-2.py are the student's own names.
        name = _plain(found) if uses[key, _plain(found)] == 1 else found["file"]
        note = "" if name == found["file"] else f"{found['file']} was read as {name}."
        uploads.append(Upload(key, student, restored(entry, name), note=note))
    return uploads, leftovers


def _plain(found: re.Match[str]) -> str:
    return _CLASH_SUFFIX.sub("", found["file"] or "")
