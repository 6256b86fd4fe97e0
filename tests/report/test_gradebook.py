import csv
import io
import re

import pytest
from msgspec.structs import replace

from harness.batch.roster import Roster
from harness.errors import UsageError
from harness.intake.discover import discover
from harness.report.gradebook import Gradebook
from harness.results import Result
from harness.student import Student
from tests.lms_samples import (
    ADA,
    GRADEBOOKS,
    MING,
    OMAR,
    ZOE,
    Person,
    download,
    export,
    uploaded_marks,
    write,
)

NAMESAKE = Person("Ada", "Example", "aexample2", 5)


def result(name, score=80, student=None):
    return Result(
        id=name,
        assignment="blackjack",
        status="held" if score is None else "graded",
        score=score,
        max_score=100,
        items=[],
        flags=[],
        review=["Two programs."] if score is None else [],
        student=student,
    )


@pytest.fixture
def graded(tmp_path):
    """Results for {Person: score}, with each student as a real download describes them."""

    def results(lms, scores):
        path = write(tmp_path / "all.zip", download(lms, dict.fromkeys(scores, b"pass")))
        students = {each.id: each.student for each in discover(path, lambda *_: True).submissions}
        return [result(p.id_in(lms), score, students[p.id_in(lms)]) for p, score in scores.items()]

    return results


@pytest.fixture
def fill(tmp_path):
    def filled(data, results, column=None):
        path = tmp_path / "export.csv"
        path.write_bytes(data.encode() if isinstance(data, str) else data)
        header = Gradebook.open(path, column, ["Blackjack"]).header
        return Roster(path, header, {it.id: it.student for it in results}).fill(results)

    return filled


def states(filled):
    return [entry.state for entry in filled.roster]


def rows_of(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def saved(rows, delimiter=",", encoding="utf-8", newline="\r\n"):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator=newline).writerows(rows)
    return text.getvalue().encode(encoding, "replace")


@pytest.mark.parametrize("lms", GRADEBOOKS)
def test_marks_are_scaled_and_everyone_is_accounted_for(fill, graded, lms):
    stranger = Person("Una", "Listed", "ulisted", 9)
    results = graded(lms, {ADA: 87.5, ZOE: 0, MING: None, stranger: 50})
    filled = fill(export(lms, maximum=15, marks={MING: "9", OMAR: "8"}), results)
    assert uploaded_marks(lms, filled.data) == {ADA: "13.13", ZOE: "0.00"}
    assert states(filled) == ["graded", "graded", "held", "no submission", "not on the roster"]
    assert b"Quiz" not in filled.data


def test_a_canvas_upload_keeps_the_layout_that_its_importer_needs(fill, graded):
    assert fill(export("Canvas"), graded("Canvas", {ADA: 80})).data.decode().splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Blackjack (56)",
        "Points Possible,,,,,100.00",
        '"Example, Ada",1201,011000001,aexample,Tut 3,80.00',
    ]


def test_a_moodle_upload_changes_nothing_but_the_grade_and_sends_no_comments_back(fill, graded):
    header, ada, *_ = (row[:-1] for row in rows_of(export("Moodle")))
    ada[4] = "80.00"
    assert rows_of(fill(export("Moodle"), graded("Moodle", {ADA: 80})).data) == [header, ada]


RESAVES = {
    "UTF-16 with tabs": lambda rows: saved(rows, "\t", "utf-16"),
    "the Windows code page": lambda rows: saved(rows, encoding="cp1252"),
    "old Mac line ends": lambda rows: saved(rows, newline="\r"),
    "a title and empty rows": lambda rows: saved([["Name: CS1", "Term 2"], [], *rows, ["", ""]]),
    "a separator line": lambda rows: b"sep=,\r\n" + saved(rows),
    "spare columns": lambda rows: saved([["", *row, "", ""] for row in rows]),
    "capitals": lambda rows: saved([[title.upper() for title in rows[0]], *rows[1:]]),
    "zeros lost": lambda rows: saved([[re.sub(r"^0|\.00$", "", c) for c in row] for row in rows]),
}


@pytest.mark.parametrize("resave", RESAVES)
@pytest.mark.parametrize("lms", GRADEBOOKS)
def test_an_export_that_excel_saved_again_gives_the_same_marks(fill, graded, lms, resave):
    data = RESAVES[resave](rows_of(export(lms, maximum=20)))
    filled = fill(data, graded(lms, {ADA: 87.5, ZOE: 55}))
    assert states(filled) == ["graded", "graded", "no submission", "no submission"]
    text = filled.data.decode("utf-16" if filled.data.startswith(b"\xff\xfe") else "utf-8")
    assert re.search(r"Example.*17\.50.*\s+.*O'Sample-Test.*11\.00", text)
    assert "Zoë" in text


@pytest.mark.parametrize("lms", GRADEBOOKS)
def test_semicolons_and_decimal_commas_are_kept(fill, graded, lms):
    rows = rows_of(export(lms, maximum=12.5))
    data = saved([[re.sub(r"(?<=\d)\.(?=\d)", ",", cell) for cell in row] for row in rows], ";")
    text = fill(data, graded(lms, {ADA: 50})).data.decode()
    assert "6,25" in list(csv.reader(text.splitlines(), delimiter=";"))[-1]


def test_a_total_under_a_canvas_export_is_nobody(fill):
    assert len(fill(export("Canvas") + b"Average,,,,,7.5,,\n", []).roster) == 4


def test_a_persons_decision_is_kept_and_a_changed_mark_is_pointed_out(fill, graded):
    data = export("Canvas", marks={ADA: "EX", ZOE: "40"})
    filled = fill(data, graded("Canvas", {ADA: 80, ZOE: 80}))
    assert uploaded_marks("Canvas", filled.data) == {ZOE: "80.00"}
    assert [entry.detail for entry in filled.roster[:2]] == [
        'the gradebook\'s "EX" was kept; the mark would be 80.00',
        "replaces 40",
    ]


def test_a_locked_moodle_grade_is_left(fill, graded):
    filled = fill(export("Moodle").replace(b",Yes,", b",No,"), graded("Moodle", {ADA: 80}))
    assert (states(filled)[0], uploaded_marks("Moodle", filled.data)) == ("held", {})


@pytest.mark.parametrize("lms", GRADEBOOKS)
def test_namesakes_are_told_apart_by_id_or_not_marked(fill, graded, lms):
    people = [ADA, NAMESAKE]
    filled = fill(export(lms, people), graded(lms, {NAMESAKE: 80}))
    by_name = lms == "Brightspace"
    assert uploaded_marks(lms, filled.data, people) == ({} if by_name else {NAMESAKE: "80.00"})
    assert states(filled) == (["ambiguous"] * 2 if by_name else ["no submission", "graded"])


def test_two_results_for_one_row_are_not_chosen_between(fill, graded):
    [first] = graded("Canvas", {ADA: 80})
    filled = fill(export("Canvas"), [first, replace(first, assignment="go-fish", score=10)])
    assert (states(filled)[0], uploaded_marks("Canvas", filled.data)) == ("ambiguous", {})


def test_gradescope_results_fill_another_lms_for_every_partner(fill, graded):
    ada, zoe = graded("Gradescope", {ADA: 80, ZOE: 0})
    pair = replace(ada, student=replace(ada.student, partners=(zoe.student,)))
    marks = uploaded_marks("Canvas", fill(export("Canvas"), [pair]).data)
    assert marks == {ADA: "80.00", ZOE: "80.00"}


def test_a_moodle_team_marks_its_members_and_not_the_holder_of_its_number(fill):
    sheet = "Identifier,Full name,Group,Grade\nParticipant 1,A B,Red,\nParticipant 2,C D,Blue,\n"
    team = result("2", student=Student(lms="Moodle", name="Red", lms_id="2"))
    assert states(fill(sheet, [team])) == ["graded", "no submission"]
    assert states(fill(sheet.replace("Group", "Notes"), [team])) == ["no submission", "ambiguous"]


def test_a_teams_number_does_not_mark_a_nameless_row_that_has_no_submission(fill):
    sheet = "Identifier,Status,Grade\nParticipant 2,No submission,\n"
    team = result("2", student=Student(lms="Moodle", name="Red", lms_id="2"))
    assert states(fill(sheet, [team])) == ["ambiguous"]


@pytest.mark.parametrize(("name", "marks"), [("Ada Example", {ADA: "80.00"}), ("Al Example", {})])
def test_the_start_of_an_email_address_counts_only_with_the_name(fill, name, marks):
    sender = Student(lms="Gradescope", name=name, identifiers=("999", "aexample@mail.example"))
    filled = fill(export("Canvas"), [result("1", student=sender)])
    assert uploaded_marks("Canvas", filled.data) == marks


def test_anonymous_work_is_marked_without_being_named(fill):
    filled = fill(export("Moodle"), [result("4701", student=Student(lms="Moodle", lms_id="4701"))])
    assert uploaded_marks("Moodle", filled.data) == {ADA: "80.00"}
    assert filled.roster[0].name == ""


def test_a_translated_moodle_worksheet_is_filled_once_its_column_is_named(fill, graded):
    sheet = (
        "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Änderbar,Zuletzt geändert\n"
        'Teilnehmer/in4701,Ada Example,Abgegeben,,"20,00",Ja,-\n'
    )
    with pytest.raises(UsageError, match="--column:\n  Bewertung"):
        fill(sheet, [])
    assert rows_of(fill(sheet, graded("Moodle", {ADA: 80}), "Bewertung").data)[1][3] == "16,00"


def test_an_export_without_the_names_that_brightspace_needs_says_so(fill, graded):
    sheet = "OrgDefinedId,Blackjack Points Grade,End-of-Line Indicator\n#1,,#\n"
    assert "export the names" in fill(sheet, graded("Brightspace", {ADA: 80})).roster[1].detail


@pytest.mark.parametrize(
    ("folder", "state"),
    [
        ("ADA", "graded"),
        ("11000001", "graded"),
        ("a2_011000001", "graded"),
        ("Example, Ada", "graded"),
        ("adaline_blackjack", "no submission"),
        ("Omar Sample", "no submission"),
    ],
)
def test_folders_are_matched_to_a_teachers_own_sheet(fill, folder, state):
    sheet = (
        "Name,Email,Student number,Quiz,Blackjack (/20)\n"
        "Ada Example,ada@example.edu,011000001,7,\nOmar Placeholder,omar@example.edu,2,8,9\n"
    )
    filled = fill(sheet, [result(folder)])
    assert states(filled)[0] == state
    marks = [row[3:] for row in rows_of(filled.data)[1:]]
    assert marks == [["7", "16.00" if state == "graded" else ""], ["8", "9"]]


@pytest.mark.parametrize("header", ["Blackjack quiz,Task 2", "Blackjacks,Task 2"])
def test_a_column_that_may_be_another_assignments_is_not_filled_unasked(fill, header):
    with pytest.raises(UsageError, match=r"(?s)--column:.*Task 2"):
        fill(f"Name,{header}\nAda Example,7,\n", [])


def test_the_summary_names_the_column_and_what_was_done_to_it(fill):
    filled = fill("Name,Quiz,A2: BlackJack\nAda Example,7,9\n", [result("Ada Example")])
    assert filled.summary == (
        '1 mark in "A2: BlackJack", not scaled, as it has no maximum; '
        "1 of them in place of another mark."
    )


def test_canvas_gets_commas_for_the_tabs_that_excel_put_in(fill, graded):
    filled = fill(saved(rows_of(export("Canvas")), "\t", "utf-16"), graded("Canvas", {ADA: 80}))
    assert uploaded_marks("Canvas", filled.data) == {ADA: "80.00"}


def test_an_unclear_column_lists_the_candidates_and_can_be_named(fill, graded):
    data = export("Canvas", title="Assignment 2")
    with pytest.raises(UsageError, match=r"--column:\n  Quiz \(55\)\n  Assignment 2 \(56\)$"):
        fill(data, [])
    with pytest.raises(UsageError, match=r'No column .* matched "Exam"'):
        fill(data, [], "Exam")
    filled = fill(data, graded("Canvas", {ADA: 80}), "assignment 2")
    assert uploaded_marks("Canvas", filled.data) == {ADA: "80.00"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"PK\x03\x04", "Save it as CSV"),
        (b"a,b\n1,2\n", "no header row"),
        (b"Name,Tutor\nAda Example,Kim\n", "not clear which column"),
        (b"Name,Email\nAda Example,ada@example.edu\n", "no column that takes marks"),
        (export("Canvas", []), "lists no students"),
        (export("Canvas", maximum=0), 'out of "0.00"'),
        (export("Canvas").replace(b"100.00", b"1.000"), "thousands or a decimal"),
        (export("Canvas").replace(b"011000001", b"1.1E+07"), "rounded the id of Example, Ada"),
        (export("Canvas").replace(b'"', b""), "more cells than the header"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_export_is_explained(fill, data, cause):
    with pytest.raises(UsageError, match=cause):
        fill(data, [])


def test_a_missing_export_is_explained(tmp_path):
    with pytest.raises(UsageError, match="cannot be read: No such file"):
        Gradebook.open(tmp_path / "nowhere.csv", None, [])
