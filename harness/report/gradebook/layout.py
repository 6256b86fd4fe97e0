"""What an export means: who each row is, which columns take marks, and what an upload keeps."""

from collections.abc import Callable
from dataclasses import dataclass, field

from harness.report.gradebook.sheet import Sheet
from harness.student import Student
from harness.text import spaced

# The order is that in which a row takes its id, which stored overrides name.
_IDENTIFIERS = {
    "Username": "login",
    "User name": "login",
    "Login": "login",
    "SIS User ID": "number",
    "SIS Login ID": "login",
    "OrgDefinedId": "number",
    "Student ID": "number",
    "Student number": "number",
    "ID number": "number",
    "SID": "number",
    "Email": "email",
    "Email address": "email",
}
_FULL_NAMES = ("Student", "Full name", "Name", "Student name")
_NAME_PARTS = ("First name", "Given name", "Last name", "Surname", "Family name")
_SECTIONS = ("Section", "Sections", "Child Course ID", "Tutorial")
WHO_TITLES = (*_IDENTIFIERS, *_FULL_NAMES, *_NAME_PARTS)


@dataclass(frozen=True)
class Row:
    """One student's row. A `locked` one takes no mark, and a `draft` was never submitted."""

    cells: list[str]
    student: Student
    locked: bool = False
    draft: bool = False
    status: str = ""  # Moodle's word for the state of the submission, in the worksheet's language

    @property
    def id(self) -> str:
        student = self.student
        return student.lms_id or next(iter(student.identifiers), student.name)


@dataclass(frozen=True)
class Column:
    """A column that can take marks."""

    index: int
    title: str  # without the id and points that the LMS adds
    maximum: str = ""
    unit: str = ""  # what it is kept in, where that is not points


@dataclass(frozen=True, kw_only=True)
class Layout:
    """What the rows and columns of one export are."""

    lms: str  # empty for a teacher's own sheet
    rows: list[Row]
    columns: list[Column]
    # The columns that go back beside the marks. An old copy of any other would undo newer work.
    before: list[int]
    after: list[int] = field(default_factory=list)
    spellings: tuple[str, ...] = ()  # headers that the importer wants letter for letter
    leading_rows: list[list[str]] = field(default_factory=list)
    column_is_certain: bool = False
    translated: bool = False  # a Moodle worksheet that is known by its shape alone
    team_columns: list[int] = field(default_factory=list)  # those that may name a Moodle team


def cell(row: list[str], columns: list[int]) -> str:
    """What the row holds in the first of these columns, if there is one."""
    return row[columns[0]].strip() if columns else ""


def student_reader(sheet: Sheet, lms: str, *number_titles: str) -> Callable[[list[str]], Student]:
    """A function from a row to whom it describes, by the usual column titles."""
    parts, whole = sheet.find(*_NAME_PARTS), sheet.find(*_FULL_NAMES)
    names = parts if len(parts) > 1 else whole[:1] + parts
    titles = dict.fromkeys(number_titles, "number") | _IDENTIFIERS
    kinds = {at: kind for title, kind in titles.items() for at in sheet.find(title)}
    section = sheet.find(*_SECTIONS)

    def read(row: list[str]) -> Student:
        values = [(kind, row[at].strip().removeprefix("#")) for at, kind in kinds.items()]
        first = {kind: value for kind, value in reversed(values) if value}
        return Student(
            lms=lms,
            name=spaced(" ".join(row[at] for at in names)),
            identifiers=tuple(value for _, value in values if value),
            number=first.get("number", ""),
            login=first.get("login", ""),
            email=first.get("email", ""),
            section=cell(row, section),
        )

    return read
