"""Moodle's offline grading worksheet, in English or in another language."""

import re

from msgspec.structs import replace

from harness.intake.lms.dates import iso
from harness.report.gradebook.layout import Column, Layout, Row, cell, student_reader
from harness.report.gradebook.sheet import Sheet, number
from harness.student import Student
from harness.text import folded

_SUBMITTED, _GRADED = "Last modified (submission)", "Last modified (grade)"
# Never "Feedback comments": sent back, a comment loses its formatting or erases a newer one.
_SENT_BACK = ("Maximum grade", "Scale", "Grade can be changed", _SUBMITTED, _GRADED)
_SECONDS = {"year": 365 * 86400, "day": 86400, "hour": 3600, "min": 60, "sec": 1}
_LATE = re.compile(rf"(?:\d{{1,4}} (?:{'|'.join(_SECONDS)})s? )+late")
_EXTENSION = "Extension granted until:"
_DATE_OR_NONE = re.compile(r"-|.{0,40}\d{4}.{0,40}\d[:.]\d\d.{0,9}")


def english(sheet: Sheet) -> Layout | None:
    """The layout of a worksheet with English headers. None for any other sheet."""
    ids, grade = sheet.find("Identifier"), sheet.find("Grade")
    if not (ids and grade):
        return None
    read = student_reader(sheet, "Moodle")
    status, changeable, submitted = map(sheet.find, ("Status", "Grade can be changed", _SUBMITTED))
    rows = []
    for cells in sheet.rows:
        if participant := _participant(cell(cells, ids)):
            state, *remarks = _parts(cell(cells, status))
            student = replace(read(cells), lms_id=participant)
            rows.append(
                Row(
                    cells,
                    _with_times(student, state, remarks, cell(cells, submitted)),
                    locked=folded(cell(cells, changeable)) in ("no", "false"),
                    draft=folded(state).startswith(("draft", "reopened")),
                    status=state,
                )
            )
    maxima, comments = sheet.find("Maximum grade", "Scale"), sheet.find("Feedback comments")
    maximum = next(filter(None, (cell(row.cells, maxima) for row in rows)), "")
    return Layout(
        lms="Moodle",
        rows=rows,
        columns=[Column(grade[0], "Grade", maximum)],
        before=ids + [at for at in _titled_before(sheet, grade[0]) if at not in ids + comments],
        after=sorted(at for at in sheet.find(*_SENT_BACK) if at > grade[0]),
        spellings=("Identifier", "Grade", _GRADED),
        column_is_certain=True,
        team_columns=sheet.find("Group"),
    )


def translated(sheet: Sheet) -> Layout | None:
    """The layout of a worksheet in another language.

    Known by its shape: "<word> 4711" down the side, and one maximum right after the grades.

    Moodle's order is identifier, name, identity fields, status, group, marker, grade and maximum.
    Two dates follow, and the comments come last.
    """
    titled = [at for at, header in enumerate(sheet.header) if header]
    if len(titled) < 7 or not _lists_participants(sheet, titled[0]):
        return None
    columns = {at: [row[at].strip() for row in sheet.rows] for at in titled}
    maxima = [at for at in titled[3:] if number(columns[at][0]) and len(set(columns[at])) == 1]
    if not maxima:
        return None
    maximum, grade = maxima[-1], maxima[-1] - 1
    before = _titled_before(sheet, grade)
    status = [at for at in before[1:] if _is_status(sheet.header[at], columns[at])][-1:]
    email = [at for at in before if any("@" in each for each in columns[at])]
    name = [at for at in before[1:2] if len(before) > 2 and at not in status + email]
    dates = [at for at in titled if at > maximum and all(map(_DATE_OR_NONE.fullmatch, columns[at]))]
    rows = []
    for cells in sheet.rows:
        student = Student(
            lms="Moodle",
            name=cell(cells, name),
            lms_id=_participant(cell(cells, before)),
            email=cell(cells, email),
            identifiers=tuple(filter(None, [cell(cells, email)])),
        )
        rows.append(Row(cells, student, status=_parts(cell(cells, status))[0]))
    return Layout(
        lms="Moodle",
        rows=rows,
        columns=[Column(grade, sheet.header[grade], columns[maximum][0])],
        before=before,
        after=[maximum, *dates[:2]],
        column_is_certain=len(dates) > 1,
        translated=True,
        team_columns=[at for at in before[1:] if at > max(name + email + status, default=0)],
    )


def participant_word(row: Row, layout: Layout) -> str:
    """What the worksheet calls a participant, which is everyone's name under anonymous marking."""
    return row.cells[layout.before[0]].strip().rstrip("0123456789")


def _lists_participants(sheet: Sheet, at: int) -> bool:
    """Whether every cell of a column is the same word and then a number."""
    words = {re.sub(r"\d+$", "", row[at].strip()) for row in sheet.rows}
    if len(words) != 1 or not all(_participant(row[at]) for row in sheet.rows):
        return False
    word = words.pop()
    return not ((len(word) < 5 and word.isascii()) or sheet.header[at].startswith(word))


def _is_status(title: str, cells: list[str]) -> bool:
    return folded(title) == "status" or all(len(_parts(each)) > 1 for each in cells)


def _titled_before(sheet: Sheet, grade: int) -> list[int]:
    return [at for at in range(grade) if sheet.header[at]]


def _participant(identifier: str) -> str:
    found = re.fullmatch(r"\D*(\d+)", identifier.strip())
    return found[1] if found else ""


def _parts(status: str) -> list[str]:
    """A status, split into the state and the remarks that follow it."""
    return [part.strip() for part in re.split(r"\s[-\u2013\u2014](?=\s|$)", status)]


def _with_times(student: Student, state: str, remarks: list[str], modified: str) -> Student:
    """The student, with the times and the lateness that their row gives."""
    extension = next((it for it in remarks if it.startswith(_EXTENSION)), "")
    student = replace(student, extended_until=iso(extension.removeprefix(_EXTENSION)))
    # For reopened work, both the time and the lateness are those of the reopening.
    if not folded(state).startswith(("submitted", "draft")):
        return student
    late = next(filter(_LATE.fullmatch, remarks), "")
    seconds = sum(int(n) * _SECONDS[unit] for n, unit in re.findall(r"(\d+) (\w+?)s? ", late))
    return replace(student, handed_in=iso(modified), late=bool(late), seconds_late=seconds)
