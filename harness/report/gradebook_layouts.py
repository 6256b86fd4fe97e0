"""What each LMS's export means: who a row is, which columns take marks, what an upload keeps."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from harness.report.gradebook_sheet import Sheet, fold, number

_IDENTIFIERS = (
    *("Username", "User name", "Login", "SIS User ID", "SIS Login ID", "OrgDefinedId"),
    *("Student ID", "Student number", "ID number", "SID", "Email", "Email address"),
)
_FULL_NAMES = ("Student", "Full name", "Name", "Student name")
_NAME_PARTS = ("First name", "Given name", "Last name", "Surname", "Family name")


@dataclass(frozen=True)
class Person:
    cells: list[str]
    name: str
    identifiers: list[str]
    lms_id: str = ""
    group: str = ""
    locked: bool = False
    handed_in_nothing: bool = False
    remark: str = ""


@dataclass(frozen=True)
class Column:
    index: int
    title: str  # without the id and points that the LMS adds
    maximum: str = ""


@dataclass(frozen=True, kw_only=True)
class Layout:
    lms: str  # empty for a teacher's own sheet
    people: list[Person]
    columns: list[Column]
    # The columns that go back beside the marks. An old copy of any other would undo newer work.
    before: list[int]
    after: list[int] = field(default_factory=list)
    spellings: tuple[str, ...] = ()  # headers that the importer wants letter for letter
    leading_rows: list[list[str]] = field(default_factory=list)
    column_is_certain: bool = False


def _cell(row: list[str], columns: list[int]) -> str:
    return row[columns[0]].strip() if columns else ""


def _people(sheet: Sheet, *more_identifiers: str) -> Callable[[list[str]], tuple[str, list[str]]]:
    """A function from a row to its name and identifiers."""
    parts, whole = sheet.find(*_NAME_PARTS), sheet.find(*_FULL_NAMES)
    identifiers = sheet.find(*more_identifiers, *_IDENTIFIERS)

    def describe(row: list[str]) -> tuple[str, list[str]]:
        name = " ".join(row[at] for at in (parts if len(parts) > 1 else whole[:1] + parts))
        values = (row[at].strip().removeprefix("#") for at in identifiers)
        return " ".join(name.split()), list(filter(None, values))

    return describe


def _canvas(sheet: Sheet) -> Layout | None:
    names = sheet.find("Student") or sheet.find("LastName", "FirstName")
    ids = sheet.find("ID")
    if not (names and ids and sheet.find("Section")):
        return None
    spellings = ("ID", "SIS User ID", "SIS Login ID", "Integration ID", "Root Account", "Section")
    before = names + sheet.find(*spellings)
    points = [row for row in sheet.rows if "pointspossible" in fold(row[names[0]])][:1]
    columns = []
    for at, header in enumerate(sheet.header):
        maximum = points[0][at].strip() if points else ""
        titled = re.fullmatch(r"(.*?) ?\(\d+\)", header)
        if at not in before and (titled or maximum) and fold(maximum) != "readonly":
            columns.append(Column(at, titled[1] if titled else header, maximum))
    describe = _people(sheet)
    return Layout(
        lms="Canvas",
        people=[
            Person(row, *describe(row), lms_id=_cell(row, ids))
            for row in sheet.rows
            if row not in points and any(row[at].strip() for at in before if at not in names)
        ],
        columns=columns,
        before=before,
        spellings=("Student", "LastName", "FirstName", *spellings),
        leading_rows=points,
    )


def _moodle(sheet: Sheet) -> Layout | None:
    ids, grade = sheet.find("Identifier"), sheet.find("Grade")
    if not (ids and grade):
        return None
    describe = _people(sheet)
    group, status, open_ = map(sheet.find, ("Group", "Status", "Grade can be changed"))
    people = [
        Person(
            row,
            *describe(row),
            lms_id=_participant(_cell(row, ids)),
            group=_cell(row, group),
            locked=fold(_cell(row, open_)) in ("no", "false"),
            handed_in_nothing=fold(_cell(row, status)).startswith("nosubmission"),
            remark="a draft in Moodle" if fold(_cell(row, status)).startswith("draft") else "",
        )
        for row in sheet.rows
        if _participant(_cell(row, ids))
    ]
    maxima = sheet.find("Maximum grade", "Scale")
    maximum = next(filter(None, (_cell(person.cells, maxima) for person in people)), "")
    return _worksheet(sheet, people, Column(grade[0], "Grade", maximum), certain=True)


def _translated_moodle(sheet: Sheet) -> Layout | None:
    """Known by its shape: "<word> 4711" down the side, and one maximum right after the grades."""
    words = {re.sub(r"\d+$", "", row[0].strip()) for row in sheet.rows}
    if len(sheet.header) < 7 or len(words) != 1 or not all(_participant(r[0]) for r in sheet.rows):
        return None
    word = words.pop()
    if (len(word) < 5 and word.isascii()) or sheet.header[0].startswith(word):
        return None
    for at in reversed(range(3, len(sheet.header))):
        maximum = sheet.rows[0][at]
        if number(maximum) and all(row[at] == maximum for row in sheet.rows):
            named = at > 3
            people = [
                Person(row, row[1] if named else "", [], _participant(row[0])) for row in sheet.rows
            ]
            column = Column(at - 1, sheet.header[at - 1], maximum)
            return _worksheet(sheet, people, column, certain=False)
    return None


def _participant(identifier: str) -> str:
    found = re.fullmatch(r"\D*(\d+)", identifier.strip())
    return found[1] if found else ""


def _worksheet(sheet: Sheet, people: list[Person], column: Column, certain: bool) -> Layout:
    titled = [at for at, header in enumerate(sheet.header) if header]
    return Layout(
        lms="Moodle",
        people=people,
        columns=[column],
        before=[at for at in titled if at < column.index],
        after=[at for at in titled if at > column.index],
        spellings=("Identifier", "Grade", "Last modified (grade)", "Feedback comments"),
        column_is_certain=certain,
    )


def _blackboard(sheet: Sheet) -> Layout | None:
    headers = [re.fullmatch(r"(.*?) ?(?:\[([^\[]*)\])? ?\|\d+", header) for header in sheet.header]
    if not any(headers):
        return None
    columns = []
    for at, found in enumerate(headers):
        # "up to" marks a column that Blackboard computes.
        if found and "up to" not in (points := (found[2] or "").lower()):
            maximum = re.search(r"\d[\d.,]*", points)
            columns.append(Column(at, found[1], maximum[0] if maximum else ""))
    describe, username = _people(sheet), sheet.find("Username")
    return Layout(
        lms="Blackboard",
        people=[Person(row, *describe(row)) for row in sheet.rows if _cell(row, username)],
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
    describe = _people(sheet)
    return Layout(
        lms="Brightspace",
        people=[Person(r, *describe(r)) for r in sheet.rows if any(r[at].strip() for at in keys)],
        columns=columns,
        before=sorted(keys + sheet.find("Last Name", "First Name", "Email")),
        after=end,
        spellings=("OrgDefinedId", "Username", "End-of-Line Indicator"),
    )


def _own_sheet(sheet: Sheet) -> Layout | None:
    known = sheet.find("ID", *_IDENTIFIERS, *_FULL_NAMES, *_NAME_PARTS)
    if not known:
        return None
    columns = []
    for at, header in enumerate(sheet.header):
        found = re.fullmatch(r"(.+?) ?[(\[]?(?:/|out of) ?(\d[\d.,]*)[)\]]?", header, re.I)
        if header and at not in known:
            columns.append(Column(at, found[1], found[2]) if found else Column(at, header))
    describe = _people(sheet, "ID")
    people = [Person(row, *describe(row)) for row in sheet.rows]
    people = [person for person in people if person.name or person.identifiers]
    return Layout(lms="", people=people, columns=columns, before=known)


# Surest first.
READERS = (_canvas, _moodle, _brightspace, _blackboard, _translated_moodle, _own_sheet)
