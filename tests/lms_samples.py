"""Invented LMS downloads and gradebook exports, in the shapes that each LMS gives them."""

import csv
import io
import zipfile
from dataclasses import dataclass

GRADEBOOKS = ("Canvas", "Moodle", "Blackboard", "Brightspace")
FORMATS = (*GRADEBOOKS, "Gradescope")


@dataclass(frozen=True)
class Person:
    first: str
    last: str
    username: str
    number: int  # every id of theirs is made from it, and no two kinds of id are equal

    @property
    def name(self):
        return f"{self.first} {self.last}"

    @property
    def student_number(self):
        return f"0{11000000 + self.number}"

    def id_in(self, lms):
        """The id that their submission gets in this LMS's download."""
        return {
            "Canvas": str(1200 + self.number),
            "Moodle": str(4700 + self.number),
            "Blackboard": self.username,
            "Brightspace": str(13300 + self.number),
            "Gradescope": self.student_number,
        }[lms]


ADA = Person("Ada", "Example", "aexample", 1)
ZOE = Person("Zoë", "O'Sample-Test", "z_sample", 2)
MING = Person("明", "示例", "mshili", 3)
OMAR = Person("Omar", "Placeholder", "oplace", 4)
PEOPLE = (ADA, ZOE, MING, OMAR)


def zipped(files):
    """A zip's bytes, from {name or ZipInfo: bytes}."""
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return stream.getvalue()


def write(path, files):
    """Write {name: bytes} as a zip if `path` ends in .zip, and as a folder otherwise."""
    if path.suffix == ".zip":
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(zipped(files))
        return path
    for name, data in files.items():
        (path / name).parent.mkdir(parents=True, exist_ok=True)
        (path / name).write_bytes(data)
    return path


def download(lms, work, *, late=(), day=1):
    """The files of a "download all". `work` is {Person: a program's bytes, or {name: bytes}}.

    Only Canvas marks late work. Blackboard and Brightspace list every attempt: merge two
    downloads of different days.
    """
    work = {
        person: {"game.py": sent} if isinstance(sent, bytes) else sent
        for person, sent in work.items()
    }
    if lms == "Gradescope":
        return _gradescope(work)
    files = {"index.html": b"<html></html>"} if lms == "Brightspace" else {}
    for person, sent in work.items():
        own = person.id_in(lms)
        for place, (name, data) in enumerate(sent.items()):
            sortable = "".join(filter(str.isalnum, person.last + person.first)).lower()
            prefix = {
                "Canvas": f"{sortable}{'_LATE' * (person in late)}_{own}_9{own}{place}_",
                "Moodle": f"{person.name}_{own}_assignsubmission_file/",
                "Blackboard": f"Game_1_{own}_attempt_2025-03-{day:02}-23-58-07_",
                "Brightspace": f"{own}-80551 - {person.name} - Mar {day}, 2025 110 PM - ",
            }[lms]
            files[prefix + name] = data
        if lms == "Blackboard":
            files[f"{prefix[:-1]}.txt"] = _receipt(person, prefix, sent)
    return files


def _receipt(person, prefix, names):
    listed = "".join(f"\tOriginal filename: {n}\n\tFilename: {prefix}{n}\n\n" for n in names)
    return (
        f"Name: {person.name} ({person.username})\nAssignment: Game_1\n"
        "Date Submitted: Saturday, 1 March 2025 23:58:07 o'clock GMT\n"
        f"Current Mark: Needs Marking\n\nSubmission Field:\n\nComments:\n\nFiles:\n{listed}"
    ).encode()


def _gradescope(work):
    files, metadata = {}, "---\n"
    for person, sent in work.items():
        folder = f"submission_{500 + person.number}"
        files |= {f"{folder}/{name}": data for name, data in sent.items()}
        metadata += (
            f"{folder}:\n  :submitters:\n  - :name: {person.name}\n"
            f"    :sid: '{person.student_number}'\n    :email: {person.username}@example.edu\n"
            "  :created_at: 2025-03-01 23:58:07.123456000 Z\n  :score: 0.0\n  :history: []\n"
        )
    files["submission_metadata.yml"] = metadata.encode()
    return {f"assignment_77_export/{name}": data for name, data in files.items()}


def export(lms, people=PEOPLE, *, title="Blackjack", maximum=100, marks=None):
    """A gradebook export's bytes. `marks` is {Person: what their cell holds already}.

    All but Moodle's also have a column for a quiz that has been marked.
    """
    marks = marks or {}
    rows = _headers(lms, title, maximum)
    rows += [_row(lms, person, marks.get(person, ""), maximum) for person in people]
    text = io.StringIO()
    quoting = csv.QUOTE_ALL if lms == "Blackboard" else csv.QUOTE_MINIMAL
    csv.writer(text, quoting=quoting, lineterminator="\n").writerows(rows)
    return text.getvalue().encode("utf-8" if lms == "Canvas" else "utf-8-sig")


def _headers(lms, title, maximum):
    lines = {
        "Canvas": (
            f"Student;ID;SIS User ID;SIS Login ID;Section;Quiz (55);{title} (56);Current Score\n"
            ";;;;;Manual Posting;;\n"
            f"    Points Possible;;;;;10.00;{maximum:.2f};(read only)"
        ),
        "Moodle": (
            "Identifier;Full name;Email address;Status;Grade;Maximum Grade;Grade can be changed;"
            "Last modified (submission);Last modified (grade);Feedback comments"
        ),
        "Blackboard": (
            "Last Name;First Name;Username;Student ID;Total [Total Pts: up to 110 Score] |400;"
            f"Quiz [Total Pts: 10 Score] |401;{title} [Total Pts: {maximum} Score] |402"
        ),
        "Brightspace": (
            "OrgDefinedId;Username;Last Name;First Name;Quiz Points Grade <Numeric MaxPoints:10>;"
            f"{title} Points Grade <Numeric MaxPoints:{maximum}>;End-of-Line Indicator"
        ),
    }[lms]
    return [line.split(";") for line in lines.split("\n")]


def _row(lms, person, mark, maximum):
    first, last, user, number = person.first, person.last, person.username, person.student_number
    own = person.id_in(lms)
    return {
        "Canvas": [f"{last}, {first}", own, number, user, "Tut 3", "7.50", mark, "75.00"],
        "Moodle": [
            *(f"Participant {own}", person.name, f"{user}@example.edu", "Submitted for grading"),
            *(mark, f"{maximum:.2f}", "Yes", "Saturday, 1 March 2025, 11:58 PM", "-", "See me"),
        ],
        "Blackboard": [last, first, user, number, "7.50", "7.50", mark],
        "Brightspace": [f"#{number}", f"#{user}", last, first, "7.5", mark, "#"],
    }[lms]


def uploaded_marks(lms, data, people=PEOPLE):
    """{Person: mark as text} from a filled `export`, for those who have a row in it."""
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))
    key, mark = {"Canvas": (1, -1), "Moodle": (0, 4), "Blackboard": (2, -1)}.get(lms, (1, -2))
    owners = {_row(lms, person, "", 0)[key]: person for person in people}
    return {owners[row[key]]: row[mark] for row in rows if row[key] in owners}
