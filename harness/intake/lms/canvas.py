"""Canvas: doejane_LATE_1234_98765_game-1.py is name, user id, attachment id and file."""

import re
from collections import Counter

from harness.intake.listing import Entry
from harness.intake.lms.uploads import TYPED_IN, Recognised, Upload, restored
from harness.student import Student

_PATTERN = (
    r"(?P<prefix>(?:(?P<name>[^/. ]*?)_)??(?:(?P<late>LATE|late)_)?"
    # Only anonymous marking leaves the name out, so 110012345_2025_game.py is not Canvas's.
    r"(?:(?P<anonymous>anon_[A-Za-z0-9]+)|(?<=_)(?P<user>[1-9]\d{%d,}))"
    r"(?:_(?P<attachment>[1-9]\d*))?)"
    r"_(?(attachment)(?P<file>.+)|(?:text|link)\.html)"
)
_NAME, _WITH_A_LONG_ID = re.compile(_PATTERN % 0), re.compile(_PATTERN % 2)
_QUIZ = re.compile(
    r"(?P<prefix>(?P<name>[^/. ]*?)(?P<user>\d+)_question_\d+_(?P<attachment>\d+))_(?P<file>.+)"
)
_DATE = re.compile(r"(?:19|20)\d\d_\d\d?|\d\d?_\d\d?|20\d{6}_\d{4,6}")
_CLASH_SUFFIX = re.compile(r"-(?:\d{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(?=(\.\w+)*$)")


def read(entries: list[Entry]) -> Recognised:
    matches, leftovers = [], []
    for entry in entries:
        found = _NAME.fullmatch(entry.name)
        quiz = _QUIZ.fullmatch(entry.name)
        # The same words can come later, in the student's own name for a file.
        if quiz and not (found and found.end("prefix") < quiz.end("prefix")):
            found = quiz
        # A student's own game_2025_11_final.py has the same shape.
        if found and not _DATE.fullmatch(f"{found['user']}_{found['attachment']}"):
            matches.append((entry, found))
        else:
            leftovers.append(entry)
    # In lab_1_1234_98765_game.py the 1 is part of a name, unless this site has such short ids.
    longer = [it if it.re is _QUIZ else _WITH_A_LONG_ID.fullmatch(it.string) for _, it in matches]
    if all(longer):
        matches = [
            (entry, long or found) for (entry, found), long in zip(matches, longer, strict=True)
        ]
    keys = _keys([found for _, found in matches])
    uses = Counter(zip(keys, (_plain(found) for _, found in matches), strict=True))
    uploads = []
    for key, (entry, found) in zip(keys, matches, strict=True):
        student = _student(found)
        if not found["file"]:
            uploads.append(Upload(key, student, None, review=TYPED_IN))
            continue
        # part-1.py beside part-2.py are the student's own names.
        name = _plain(found) if uses[key, _plain(found)] == 1 else found["file"]
        note = "" if name == found["file"] else f"{found['file']} was read as {name}."
        uploads.append(Upload(key, student, restored(entry, name), note=note))
    return uploads, leftovers


def is_test_student(student: Student) -> bool:
    """Whether it is named as the account that Canvas makes for a teacher's Student View."""
    name = re.sub(r"[ ,_]", "", student.name.lower())
    return student.lms == "Canvas" and name in ("studenttest", "teststudent")


def _keys(matches: list[re.Match[str]]) -> list[str]:
    """The id of each file's submission.

    In a quiz, "lab2" with the id 1201 and "lab" with 21201 end in the same digits.
    """
    names = Counter(user for user, _ in {(it["user"], it["name"]) for it in matches})
    return [
        (it["name"] if it.re is _QUIZ and names[it["user"]] > 1 else "")
        + (it["user"] or it["anonymous"])
        for it in matches
    ]


def _student(found: re.Match[str]) -> Student:
    return Student(
        lms="Canvas",
        name=(found["user"] and found["name"]) or "",
        late=bool(found.groupdict().get("late")),
        lms_id=found["user"] or "",
        return_as=_routed(found),
        attachment=found["file"] or "",
        from_quiz=found.re is _QUIZ,
    )


def _routed(found: re.Match[str]) -> str:
    """How a feedback file's name has to start to reach this student.

    Canvas takes the first two numbers between underscores for the ids, even in a name.
    """
    name = found["name"] or ""
    harmless = re.sub(r"(?<![^_])(\d+)(?![^_])", r"\1-", name)
    return harmless + found["prefix"].removeprefix(name)


def _plain(found: re.Match[str]) -> str:
    """The file's name, without what Canvas adds when one of that name was handed in before."""
    return _CLASH_SUFFIX.sub("", found["file"] or "")
