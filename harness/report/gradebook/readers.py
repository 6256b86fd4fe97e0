"""Tells the export of each LMS, or a teacher's own sheet, by its headers.

Each reader gives the sheet's layout, or None if the sheet is not of its kind.
"""

import re

from msgspec.structs import replace

from harness.intake.lms.canvas import is_test_student
from harness.report.gradebook import worksheet
from harness.report.gradebook.layout import WHO_TITLES, Column, Layout, Row, cell, student_reader
from harness.report.gradebook.sheet import Sheet
from harness.student import Student
from harness.text import folded

# The start of Blackboard's word for a score, in some of its languages.
_IN_POINTS = re.compile(r"|(score|p[ou]n[ckt]|point|po[äe]ng|note\b|r[eé]sultat).*", re.I)


def _canvas(sheet: Sheet) -> Layout | None:
    names = sheet.find("Student") or sheet.find("LastName", "FirstName")
    ids = sheet.find("ID")
    if not (names and ids and sheet.find("Section")):
        return None
    spellings = ("ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section")
    before = names + sheet.find(*spellings)
    points = [row for row in sheet.rows if "pointspossible" in folded(row[names[0]])][:1]
    columns = []
    for at, header in enumerate(sheet.header):
        maximum = points[0][at].strip() if points else ""
        titled = re.fullmatch(r"(.*?) ?\(\d+\)", header)
        if at not in before and (titled or maximum) and folded(maximum) != "readonly":
            columns.append(Column(at, titled[1] if titled else header, maximum))
    read = student_reader(sheet, "Canvas")
    rows = [
        Row(cells, replace(read(cells), lms_id=cell(cells, ids)))
        for cells in sheet.rows
        if cells not in points and any(cells[at].strip() for at in before if at not in names)
    ]
    return Layout(
        lms="Canvas",
        rows=[row for row in rows if not _is_student_view(row.student)],
        columns=columns,
        before=before,
        spellings=("Student", "LastName", "FirstName", *spellings),
        leading_rows=points,
    )


def _is_student_view(student: Student) -> bool:
    """Whether a row is Canvas's test student.

    Canvas's test student has no SIS id. Its name may be translated, but its login is a hash.
    """
    hashed = re.fullmatch(r"[0-9a-f]{40}", student.login)
    return not student.number and bool(hashed or is_test_student(student))


def _blackboard(sheet: Sheet) -> Layout | None:
    headers = [re.fullmatch(r"(.*?) ?(?:\[([^\[]*)\])? ?\|\d+", header) for header in sheet.header]
    if not any(headers):
        return None
    columns = []
    for at, found in enumerate(headers):
        # "up to" marks a column that Blackboard computes.
        if found and "up to" not in (points := found[2] or "").lower():
            maximum = re.search(r"(\d[\d.,]*) ?(.*)", points)
            size, unit = maximum.groups() if maximum else ("", "")
            columns.append(Column(at, found[1], size, "" if _IN_POINTS.fullmatch(unit) else unit))
    read, username = student_reader(sheet, "Blackboard"), sheet.find("Username")
    return Layout(
        lms="Blackboard",
        rows=[Row(cells, read(cells)) for cells in sheet.rows if cell(cells, username)],
        columns=columns,
        before=sorted(sheet.find("Last Name", "First Name", "Username", "Student ID")),
        spellings=("Last Name", "First Name", "Username", "Student ID"),
    )


def _brightspace(sheet: Sheet) -> Layout | None:
    keys, end = sheet.find("OrgDefinedId", "Username"), sheet.find("End-of-Line Indicator")
    columns = []
    for at, header in enumerate(sheet.header):
        if found := re.fullmatch(r"(.+?) Points Grade(?: ?<(.*)>)?", header, re.I):
            maximum = re.search(r"Max ?Points: ?([\d.,]+)", found[2] or "", re.I)
            columns.append(Column(at, found[1], maximum[1] if maximum else ""))
    if not keys or not (end or columns):
        return None
    read = student_reader(sheet, "Brightspace")
    return Layout(
        lms="Brightspace",
        rows=[Row(it, read(it)) for it in sheet.rows if any(it[at].strip() for at in keys)],
        columns=columns,
        before=sorted(keys + sheet.find("Last Name", "First Name", "Email")),
        after=end,
        spellings=("OrgDefinedId", "Username", "End-of-Line Indicator"),
    )


def _own_sheet(sheet: Sheet) -> Layout | None:
    known = sheet.find("ID", *WHO_TITLES)
    if not known:
        return None
    columns = [_own_column(at, it) for at, it in enumerate(sheet.header) if it and at not in known]
    read = student_reader(sheet, "", "ID")
    rows = [Row(cells, read(cells)) for cells in sheet.rows]
    return Layout(lms="", rows=[row for row in rows if row.id], columns=columns, before=known)


def _own_column(at: int, header: str) -> Column:
    if found := re.fullmatch(r"(.+?) ?[(\[]?(?:/|out of) ?(\d[\d.,]*)[)\]]?", header, re.I):
        return Column(at, found[1], found[2])
    # "Lab 2 (15%)" gives a weight, and not a unit.
    if found := re.fullmatch(r"(.+?) ?[(\[](?:%|percent|percentage)[)\]]", header, re.I):
        return Column(at, found[1], "100")
    return Column(at, header)


# Surest first.
READERS = (_canvas, worksheet.english, _brightspace, _blackboard, worksheet.translated, _own_sheet)
