"""Over classes full of clashing names, ids and teams, each LMS's download never misplaces a mark.

The LMSs' ways with names are written out again here, so that the product's are not the judge.
"""

import csv
import io
import re
import zipfile
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.batch.roster import Roster
from harness.intake import lms
from harness.intake.listing import list_folder
from harness.report.feedback import write_feedback
from harness.results import Result
from tests.lms_samples import write

# A class takes its names from two of these, so that clashes are common.
ALIKE = [
    [("Kim", "Lee"), ("Lee", "Kim")],
    [("José", "O'Sample"), ("Jose", "O'Sample"), ("José", "OSample")],
    [("Ann", "Alee"), ("Anna", "Lee")],
    [("Team", "12"), ("Team", "1"), ("明", "a_1_b"), ("明", "Lee")],
]
TEAMS = ["Team 12", "Team 1.2", "R&D", "Ramp;D", "RD", "O'B", "OB", "a_b", "a b", "Kim Lee", "1"]
TEAMS += ["Participant", "Default group"]
IDS = [1, 2, 3, 12, 21, 121, 1201, 21201]
LOGINS = ["kim", "lee", "k_lee", "1", "01", "12", "110001", "110002", "kim.lee"]
NUMBERS = ["110001", "110002", "110003", "0110004", "12", "1", "21", "1201"]


@dataclass(frozen=True)
class Person:
    given: str
    family: str
    id: int
    login: str
    number: str
    team: tuple[str, int | None]  # its name and its id
    submits: bool
    listed: bool  # an export can be old, or filtered

    @property
    def name(self):
        return f"{self.given} {self.family}"

    @property
    def email(self):
        return f"{self.login}@example.edu"


@st.composite
def classes(draw):
    def some(pool, size, unique=False):
        return draw(st.lists(st.sampled_from(pool), min_size=size, max_size=size, unique=unique))

    size = draw(st.integers(2, 6))
    teams = [*zip(some(TEAMS, 3), some(IDS, 3, True), strict=True), ("Default group", None)]
    first, second = some(ALIKE, 2)
    columns = list(zip(*some(first + second, size), strict=True))
    columns += [some(pool, size, True) for pool in (IDS, LOGINS, NUMBERS)]
    columns += [
        some(teams, size),
    ]
    # Somebody hands in, and somebody is listed.
    columns += [[True, *some([True, False], size - 1)], [*some([True, False], size - 1), True]]
    return [Person(*each) for each in zip(*columns, strict=True)]


def moodle_clean(name):
    return re.sub(r"""[&<>"`|':\\/]""", "", name.replace("_", " "))


def senders(people):
    return [person for person in people if person.submits]


# Each of these gives the download, as {a file's name: whose work it is}, and the export's rows.


def moodle(people, anonymous=False, german=False, teams=False):
    files = {}
    for p in senders(people):
        name, number = ("Participant" if anonymous else p.name), p.id
        if teams:
            name, number = re.sub("&", "&amp;", p.team[0]), p.team[1]
        folder = moodle_clean(name) + (f"_{number}" if number else "")
        owners = [it for it in people if it.team == p.team] if teams else [p]
        files[f"{folder}_assignsubmission_file/a.py"] = owners
    titles = "Identifier,Full name,Status,Group,Grade,Maximum grade,Grade can be changed"
    titles += ",Last modified (submission),Last modified (grade)"
    words = "Participant ", "Submitted for grading -  - ", "No submission -  - "
    if german:
        titles = "ID,Name,Stand,Gruppe,Bewertung,Bestwertung,Änderbar,Abgegeben,Bewertet"
        words = "Teilnehmer/in", "Abgegeben -  - ", "Keine Abgabe -  - "
    rows = {None: titles.split(",")}
    for p in people:
        status = words[1 if any(p in owners for owners in files.values()) else 2]
        rows[p] = [f"{words[0]}{p.id}", p.name, status, p.team[0], "", "100.00", "Yes", "-", "-"]
    dropped = [1] * anonymous + [3] * (not teams)
    return files, {p: [c for at, c in enumerate(r) if at not in dropped] for p, r in rows.items()}


def canvas_rows(people):
    header = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Game (5)"]
    rows = {p: [f"{p.family}, {p.given}", p.id, p.number, p.login, "T1", ""] for p in people}
    return {None: header, **rows}


def canvas(people, groups=False):
    files = {}
    for p in {it.team if groups else it: it for it in senders(people)}.values():
        name = re.sub(r"\W", "", p.team[0] if groups else p.family + p.given).lower()
        # Canvas keeps a number in a name from passing for an id.
        name = re.sub(r"_(\d+)_", r"\1", name)
        files[f"{name}_{p.id}_90{p.id}0_a.py"] = [p]
    return files, canvas_rows(people)


def canvas_quiz(people):
    files = {}
    for p in senders(people):
        name = re.sub(r"_(\d+)_", r"-\1-", f"{p.family}, {p.given}") + str(p.id)
        name = re.sub(r"[^-\w]", "", name.replace(" ", "_"), flags=re.ASCII).lower()
        files[f"{name}_question_12_90{p.id}0_a{p.id}.py"] = [p]
    return files, canvas_rows(people)


def blackboard(people):
    files = {}
    for p in senders(people):
        attempt = f"Lab_1_{p.login}_attempt_2025-03-01-23-58-07"
        files |= {f"{attempt}_a.py": [p], f"{attempt}.txt": f"Name: {p.name} ({p.login})\n"}
    header = ["Last Name", "First Name", "Username", "Student ID", "Game [Total Pts: 100 Score] |4"]
    return files, {None: header, **{p: [p.family, p.given, p.login, p.number, ""] for p in people}}


def brightspace(people):
    files = {f"{p.id}-805 - {p.name} - Mar 1, 2025 110 PM - a.py": [p] for p in senders(people)}
    header = ["OrgDefinedId", "Last Name", "First Name", "Game Points Grade"]
    rows = {p: [f"#{p.number}", p.family, p.given, ""] for p in people}
    return files, {None: header, **rows}


def gradescope(people):
    files, metadata = {}, ""
    for p, neighbour in zip(senders(people), people[::-1], strict=False):
        typed = ("0", p.number, neighbour.number)[p.id % 3]
        files[f"submission_{p.id}/a.py"] = [p]
        metadata += f'submission_{p.id}:\n  :submitters:\n  - :name: "{p.name}"\n'
        metadata += f"    :sid: '{typed}'\n    :email: {p.email}\n"
    rows = {p: [p.name, p.number, p.email, ""] for p in people}
    header = ["Name", "SID", "Email", "Game"]
    return files | {"submission_metadata.yml": metadata}, {None: header, **rows}


SYSTEMS = {
    "Moodle": moodle,
    "Moodle, anonymous": lambda people: moodle(people, anonymous=True),
    "Moodle, German": lambda people: moodle(people, german=True),
    "Moodle teams": lambda people: moodle(people, teams=True),
    "Moodle teams, anonymous": lambda people: moodle(people, anonymous=True, teams=True),
    "Moodle teams, German": lambda people: moodle(people, german=True, teams=True),
    "Canvas": canvas,
    "Canvas groups": lambda people: canvas(people, groups=True),
    "Canvas quiz": canvas_quiz,
    "Blackboard": blackboard,
    "Brightspace": brightspace,
    "Gradescope": gradescope,
}
MATCHED_BY_ID = ("Moodle", "Moodle, anonymous", "Moodle, German", "Canvas", "Blackboard")


def is_listed(person, people, system):
    """Where a download gives only a name, a missing row cannot be told from a namesake's.

    Nor can the login 01 be told from a namesake's 1, as a spreadsheet drops the zero.
    """
    if system == "Brightspace":
        return person.listed or sum(it.name == person.name for it in people) > 1
    if system.startswith("Moodle teams"):
        return person.listed or len({it.team for it in people}) > 1
    return person.listed or person.login == "01"


@settings(max_examples=40)
@given(system=st.sampled_from(list(SYSTEMS)), people=classes())
def test_no_mark_or_feedback_reaches_the_wrong_person(tmp_path_factory, system, people):
    check(tmp_path_factory.mktemp("class"), system, people)


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS)
@settings(max_examples=100)
@given(people=classes())
def test_nor_in_many_more_classes_of_each_lms(tmp_path_factory, system, people):
    check(tmp_path_factory.mktemp("class"), system, people)


def check(folder, system, people):
    files, rows = SYSTEMS[system](people)
    work = [name for name, owners in files.items() if isinstance(owners, list)]
    # Each program holds its own mark, so a mark shows whose work it came from.
    contents = files | {name: str(mark) for mark, name in enumerate(work)}
    download = write(folder / "all", {name: it.encode() for name, it in contents.items()})
    rows = {p: row for p, row in rows.items() if not p or is_listed(p, people, system)}
    with (folder / "export.csv").open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows(rows.values())

    submissions = lms.recognise(list_folder(download), bool).submissions
    roster = Roster(folder / "export.csv", None, {it.id: it.student for it in submissions})
    results = [marked(it, roster) for it in submissions]
    filled = roster.fill(results)

    header, *uploaded = csv.reader(io.StringIO(filled.data.decode()))
    column = next(at for at, it in enumerate(header) if re.match("Gra|Game|Bewertung", it))
    key = 1 if system.startswith("Moodle") else column  # how many cells tell a row
    owner = {tuple(map(str, row[:key])): p for p, row in rows.items()}
    marks = {owner[tuple(row[:key])]: row[column] for row in uploaded if row[column]}
    for person, mark in marks.items():
        assert person in files[work[int(float(mark))]]
    for result in results:
        owners = files[work[int(result.score)]]
        assert {it.email for it in result.student.people} <= {"", *(it.email for it in owners)}
        everyone_has_it = all(person in marks for person in owners if person in rows)
        assert everyone_has_it or roster.doubts(result.id)
        assert everyone_has_it or system not in MATCHED_BY_ID
    assert len(set(roster.rows)) == len(rows) - 1
    assert not set(roster.absentees) & {it.id for it in submissions}

    if system not in ("Blackboard", "Gradescope"):
        write_feedback(stream := io.BytesIO(), results, *[lambda it: str(int(it.score))] * 2)
        with zipfile.ZipFile(stream) as archive:
            assert len(archive.namelist()) == len(results)
            for name in archive.namelist():
                sent = work[int(archive.read(name))]
                own = files[sent][0].id
                if system == "Canvas quiz":
                    assert f"{own}_question_12_90{own}0_" in name
                elif system.startswith("Canvas"):  # it goes by the first two numbers
                    assert [it for it in name.split("_") if it.isdigit()] == [f"{own}", f"90{own}0"]
                else:
                    joint = " - " if system == "Brightspace" else "/"
                    assert name.partition(joint)[0] == sent.partition(joint)[0]


def marked(submission, roster):
    return Result(
        id=submission.id,
        assignment="game",
        status="graded",
        score=int(submission.entries[0].read()),
        max_score=100,
        items=[],
        flags=[],
        review=[],
        student=roster.student(submission.id),
    )
