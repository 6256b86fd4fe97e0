"""Each LMS's hard cases, from the download's names and the export's rows to the upload."""

import csv
import io

import pytest
from msgspec.structs import replace

from harness.batch.roster import Roster
from harness.errors import UsageError
from harness.intake.discover import discover
from harness.report.gradebook import Gradebook
from harness.results import Result
from tests.lms_samples import ADA, OMAR, ZOE, Person, download, export, uploaded_marks, write

PROGRAM = b"def deal(): pass\n"
DATES = "Last modified (submission),Last modified (grade),Feedback comments"
WORKSHEET = f"Identifier,Full name,Email address,Status,Grade,Maximum grade,{DATES}\n"
TEAM_WORKSHEET = f"Identifier,Full name,Status,Group,Grade,Maximum grade,{DATES}\n"
SENT = "Submitted for grading -  - "
EXTENSION = "Extension granted until: Monday, 21 December 2026, 5:00 PM -  - "
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Game (5)\n    Points Possible,,,,,100.00\n"
    '"Example, Ada",1201,s1,aex,T1,{0}\n"Nobody, Bo",1202,s2,bno,T2,{0}\n'
    '"Student, Test",1299,,0a1b2c3d,T1,\n'
)
NO_DETAIL = {"max_score": 100, "items": [], "flags": [], "review": []}
NAMESAKE = Person("Ada", "Example", "aexample2", 5)


class Marked:
    """A class whose submissions get 10, 20, 30 and so on, in the order of their ids."""

    def __init__(self, folder, files, sheet, identified=None, by_hand=None, upload=None):
        files = files if isinstance(files, dict) else dict.fromkeys(files, PROGRAM)
        self.reading = discover(write(folder / "all.zip", files), lambda _, it: b"def deal" in it)
        path = folder / "export.csv"
        path.write_bytes(sheet.encode() if isinstance(sheet, str) else sheet or b"")
        column = sheet and Gradebook.open(path, None, ["Game", "Blackjack"]).header
        sent = {it.id: it.student for it in self.reading.submissions}
        self.roster = Roster(sheet and path, column, sent, identified)
        results = [result(it, 10 * place) for place, it in enumerate(sorted(sent), 1)]
        results += [result(it, (by_hand or {}).get(it)) for it in self.roster.absentees]
        self.filled = self.roster.fill(results, upload)
        self.warnings = " ".join(self.filled.warnings)
        self.states = [it.state for it in self.filled.roster]
        self.marks = {it.row: float(it.mark) for it in self.filled.roster if it.mark}

    @property
    def rows(self):
        return list(csv.reader(io.StringIO(self.filled.data.decode("utf-8-sig"))))


def result(name, score):
    blank = Result(id=name, assignment="game", status="missing", score=None, **NO_DETAIL)
    return blank if score is None else replace(blank, status="graded", score=score)


@pytest.fixture
def marked(tmp_path):
    return lambda *arguments, **options: Marked(tmp_path, *arguments, **options)


def folders(*names):
    return [f"{name}_assignsubmission_file/game.py" for name in names]


def team_rows(*teams, status=SENT):
    return "".join(
        f'Participant {at},Member {at},{status},"{team}",,100.00,-,-,\n'
        for at, team in enumerate(teams, 1)
    )


def test_moodle_gives_names_times_and_lateness(marked):
    rows = [
        ("Zoë O'Sample", "Submitted for grading - 1 day 2 hours late -  - "),
        ("Bo Nobody", f"Submitted for grading - 3 hours late - {EXTENSION}"),
        ("明 示例", f"Submitted for grading - {EXTENSION}"),
        ("Di Draft", "Draft (not submitted) - 1 min 30 secs late -  - "),
        ("Ro Again", "Reopened - 6 days 19 hours late -  - "),
    ]
    sheet = WORKSHEET + "".join(
        f'Participant {at},{name},{at}@example.edu,"{status}",,100.00,'
        '"Saturday, 19 December 2026, 7:05 PM",-,See me\n'
        for at, (name, status) in enumerate(rows, 1)
    )
    it = marked(folders("Zoë OSample_1", "Bo Nobody_2", "明 示例_3", "Di Draft_4"), sheet)
    students = [it.roster.student(each) for each in "1234"]
    assert [(each.name, each.late, each.seconds_late) for each in students] == [
        ("Zoë O'Sample", True, 26 * 3600),
        ("Bo Nobody", True, 3 * 3600),
        ("明 示例", False, 0),
        ("Di Draft", True, 90),
    ]
    assert (students[0].handed_in, students[0].email) == ("2026-12-19T19:05:00", "1@example.edu")
    assert [each.extended_until for each in students[:2]] == ["", "2026-12-21T17:00:00"]
    assert not it.roster.absentees["5"].late
    assert [each.draft for each in it.filled.roster] == [False, False, False, True, False]
    assert "draft" in it.roster.doubts("4")[0]
    assert it.marks == {"1": 10, "2": 20, "3": 30, "4": 40}
    assert b"comments" not in it.filled.data and b"See me" not in it.filled.data


def test_moodles_marks_go_before_its_feedback(marked):
    first, again, last = marked(
        download("Moodle", {ADA: PROGRAM}), export("Moodle")
    ).filled.upload_steps
    assert "gradebook.csv" in first and "skips every mark if the feedback goes first" in first
    assert "Allow updating records" in again and "feedback.zip" in last


def test_without_an_export_the_steps_say_how_to_get_marks_to_upload(marked):
    it = marked(download("Moodle", {ADA: PROGRAM}), None)
    assert it.filled.data is None and it.roster.student("4701").name == "Ada Example"
    assert "--gradebook" in it.filled.upload_steps[0]
    assert marked(["kim/game.py", "lee/game.py"], None).filled.upload_steps == []


def test_a_workflows_columns_are_no_teams(marked):
    sheet = (
        f"Identifier,Full name,Status,Marker,Grade,Maximum grade,Marking workflow state,{DATES}\n"
        "Participant 7,Ada Example,Submitted for grading - 2 hours late - Not marked -  - ,"
        "Ada Example,,20.00,Not marked,-,-,\n"
    )
    it = marked(folders("Ada Example_7"), sheet)
    assert (it.marks, it.roster.student("7").seconds_late) == ({"7": 2}, 7200)


def test_anonymous_work_stays_so_even_beside_a_worksheet_with_names(marked):
    it = marked(folders("Participant_4701", "Participant_4702"), export("Moodle"))
    assert it.marks == {"4701": 10, "4702": 20}
    shown = repr([it.filled, it.roster.rows, it.roster.absentees, it.roster.student("4701")])
    assert not [word for word in ("Example", "Omar", "example.edu") if word in shown]


def test_canvas_anonymous_work_names_nobody_and_shows_nobody_absent(marked):
    it = marked(["anon_aB3xZ_901_game.py", "anon_cD4yW_902_game.py"], CANVAS.format("N/A"))
    assert (it.marks, it.roster.absentees) == ({}, {})
    assert "anonymous assignment" in it.warnings and "Example" not in repr(it.filled)


def test_moodle_teams_match_by_their_mangled_names_and_never_by_number(marked):
    teams = ["O'Sample_& Co", "O'Sample_& Co", "Team 1.2", "Team 12", "Default group"]
    sheet = TEAM_WORKSHEET + team_rows(*teams) + "Participant 6,Idle,No submission,Idle,,100,-,-,\n"
    it = marked(folders("OSample amp; Co_3", "Team 1.2_4", "Team 12_6", "Default group"), sheet)
    assert [(row[0][-1], row[4]) for row in it.rows[1:]] == [
        *[("1", "10.00"), ("2", "10.00"), ("3", "20.00"), ("4", "30.00"), ("5", "40.00")]
    ]
    team = it.roster.student("3")
    assert (team.name, team.lms_id) == ("O'Sample_& Co", "")
    assert [member.name for member in team.members] == ["Member 1", "Member 2"]
    assert list(it.roster.absentees) == ["row-6"]
    assert "The default group gets no feedback file" in it.warnings


def test_teams_whose_names_moodle_makes_alike_wait_for_a_tutor(marked):
    arguments = (
        folders("OB_7", "OB_8", "Red_9"),
        TEAM_WORKSHEET + team_rows("O'B", "O'B", "OB", "Red"),
    )
    assert marked(*arguments).marks == {"4": 30}
    assert marked(*arguments, identified={"8": "2"}).marks == {"1": 20, "2": 20, "4": 30}


def test_a_team_that_is_not_on_the_worksheet_does_not_mark_the_holder_of_its_number(marked):
    it = marked(folders("Member 1_1"), TEAM_WORKSHEET + team_rows("Red"))
    assert (it.marks, it.states) == ({}, ["no submission", "not on the roster"])
    assert it.roster.is_in_doubt("1")


def test_older_moodle_has_a_folder_for_each_member(marked):
    it = marked(
        folders("Red-Member 1_1", "Red-Member 2_2"), TEAM_WORKSHEET + team_rows("Red", "Red")
    )
    assert it.marks == {"1": 10, "2": 20}
    assert it.roster.student("1").name == "Member 1"


def test_every_member_is_marked_from_a_german_worksheet(marked):
    sheet = (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Gruppe,Bewertung,Bestwertung,Änderbar,"
        "Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar\n"
    ) + "".join(
        f'Teilnehmer/in{at},Mitglied {at},{at}@example.edu,Abgegeben,{team},,"20,00",Ja,-,-,Gut\n'
        for at, team in ((7, "Rot"), (8, "Rot"), (9, "Blau"))
    )
    it = marked(folders("Blau_7", "Rot_9"), sheet)
    assert [row[5] for row in it.rows[1:]] == ["4,00", "4,00", "2,00"]
    assert it.rows[0][-1] == "Zuletzt geändert (Bewertung)"
    assert "not in English" in it.warnings


@pytest.mark.parametrize("lms", ["Brightspace", "Blackboard"])
def test_a_later_upload_without_a_program_adds_to_the_earlier_one(marked, lms):
    first = download(lms, {ADA: {"game.py": PROGRAM, "cards.py": b"# old"}}, day=1)
    it = marked(first | download(lms, {ADA: {"cards.py": b"# new"}}, day=2), None)
    contents = it.reading.submissions[0].read()
    assert (contents.files, contents.review) == ({"game.py": PROGRAM, "cards.py": b"# new"}, [])


def test_a_report_that_follows_the_program_does_not_change_its_time(marked):
    files = download("Blackboard", {ADA: PROGRAM}) | download(
        "Blackboard", {ADA: {"a.pdf": b""}}, day=2
    )
    assert marked(files, None).roster.student("aexample").handed_in == "2025-03-01T23:58:07"


def test_a_blackboard_attempt_without_a_file_goes_to_review(marked):
    files = download("Blackboard", {ADA: PROGRAM})
    files["Game_1_bno_attempt_2025-03-01-10-00-00.txt"] = b"Name: Bo Nobody (bno)\n"
    assert "has no file" in marked(files, None).reading.submissions[1].review[0]


def test_brightspace_with_a_number_and_no_space_before_the_date(marked):
    jan = "12-65 - N0111111 - Jan Example- {} March, 2024 {} - game.py"
    files = {jan.format(12, "905 AM"): PROGRAM, jan.format(13, "1105 PM"): PROGRAM + b"# 2"}
    files["13-65 - N0222222 - May Nobody- 12 March, 2024 110 PM - game.py"] = PROGRAM
    sheet = "OrgDefinedId,Game Points Grade,End-of-Line Indicator\n#N0111111,,#\n#N0222222,,#\n"
    it = marked(files, sheet)
    assert it.marks == {"N0111111": 10, "N0222222": 20}
    assert it.reading.submissions[0].read().files == {"game.py": PROGRAM + b"# 2"}
    student = it.roster.student("12")
    assert (student.name, student.handed_in) == ("Jan Example", "2024-03-13T23:05:00")


@pytest.mark.parametrize("listed", [("Zoe", ZOE.last), (ZOE.last, "Zoë"), ("Zoë", "OSample Test")])
def test_a_name_that_is_only_like_a_rows_is_not_marked(marked, listed):
    it = marked(
        download("Brightspace", {ZOE: PROGRAM}), export("Brightspace", [Person(*listed, "z", 9)])
    )
    assert (it.marks, it.states, it.roster.candidates("13302")) == ({}, ["ambiguous"], ["z"])


def test_a_site_that_puts_every_family_name_first_is_followed(marked):
    turned = {Person(it.last, it.first, it.username, it.number): PROGRAM for it in (ADA, ZOE, OMAR)}
    it = marked(download("Brightspace", turned), export("Brightspace"))
    assert it.marks == {"aexample": 10, "z_sample": 20, "oplace": 30}


@pytest.mark.parametrize("display", ["Percentage", "Letter", "Complete/Incomplete", "Prozentsatz"])
def test_blackboard_gets_no_points_in_a_column_of_another_unit(marked, display):
    sheet = export("Blackboard").replace(b"100 Score", f"100 {display}".encode())
    with pytest.raises(UsageError, match=f"shown as {display}.* to Score"):
        marked(download("Blackboard", {ADA: PROGRAM}), sheet)


def test_a_blackboard_username_without_its_receipt_is_not_guessed(marked):
    people = [Person("Al", "Example", "a_kim", 1), Person("Bo", "Nobody", "kim", 2)]
    files = ["Game_a_kim_attempt_2025-03-01-23-58-07_game.py"]
    assert marked(files, export("Blackboard", people)).states == ["ambiguous"] * 2


def test_canvas_names_come_from_the_export(marked):
    it = marked(["exampleada_LATE_1201_901_game.py"], CANVAS.format(""))
    ada = it.roster.student("1201")
    assert (ada.name, ada.number, ada.login, ada.section) == ("Example, Ada", "s1", "aex", "T1")
    assert (ada.late, ada.seconds_late, it.warnings) == (True, None, "")


@pytest.mark.parametrize("names", [("exampleada", "nobodybo"), ("example_ada", "nobody_bo")])
def test_a_canvas_quiz_is_of_students_and_not_of_questions(marked, names):
    files = [f"{name}120{at}_question_555_90{at}_game.py" for at, name in enumerate(names, 1)]
    assert marked(files, CANVAS.format("")).marks == {"1201": 10, "1202": 20}


def test_canvas_group_work_and_feedback_under_a_zips_name_are_warned_of(marked):
    it = marked({"labgroup1_1201_901_all.zip": b"PK"}, CANVAS.format(""))
    assert (it.marks, it.roster.student("1201").group) == ({"1201": 10}, "labgroup1")
    for words in ("group work", "one member's mark to all", "would replace", "(1201) as all.zip"):
        assert words in it.warnings


def test_canvas_cells_that_take_no_mark_are_warned_of_and_the_test_student_is_nobody(marked):
    files = ["exampleada_1201_901_game.py", "studenttest_1299_902_game.py"]
    it = marked(files, CANVAS.format("N/A"))
    assert "ignore the marks of Example, Ada (1201), whose cells read N/A" in it.warnings
    assert it.reading.description.startswith("a class of 1 submission")
    assert it.reading.notes == ["1299 is Canvas's test student, and was not graded."]
    assert it.states == ["graded", "no submission"]


def gradescope(*people):
    metadata = "".join(
        f"submission_{at}:\n  :submitters:\n  - :name: {name}\n    :sid: '{sid}'\n"
        f"    :email: {email}\n  :created_at: 2025-03-01 23:58:07.123456000 -08:00\n"
        for at, (name, sid, email) in enumerate(people)
    )
    files = {f"submission_{at}/game.py": PROGRAM for at in range(len(people))}
    return files | {"submission_metadata.yml": metadata.encode()}


def test_gradescope_students_with_one_number_are_told_apart_by_email(marked):
    files = gradescope(
        ("Ada Example", 0, "a@x.edu"), ("Ada Example", 0, "b@x.edu"), ("Cy", 7, "c@x.edu")
    )
    it = marked(files, "Email,Game\na@x.edu,\nb@x.edu,\nc@x.edu,\n")
    assert it.marks == {"c@x.edu": 10, "a@x.edu": 20, "b@x.edu": 30}
    assert it.roster.student("7").handed_in == "2025-03-01T23:58:07-08:00"


@pytest.mark.parametrize(
    "row", ["Bo Nobody,7,", "Ada Example,7,other@x.edu", "Ada Example,8,7@x.edu"]
)
def test_a_number_typed_into_gradescope_yields_to_another_name_or_email(marked, row):
    it = marked(gradescope(("Ada Example", 7, "a@x.edu")), f"Name,SID,Email,Game\n{row},\n")
    assert it.states == ["ambiguous"]


def test_a_tutor_places_the_partner_who_has_no_row(marked):
    metadata = b"submission_1:\n  :submitters:\n  - :email: a@x.edu\n  - :email: bo@home.example\n"
    files = {"submission_1/game.py": PROGRAM, "submission_metadata.yml": metadata}
    sheet = "Email,Game\na@x.edu,\nb@x.edu,\n"
    assert marked(files, sheet).states == ["graded", "no submission", "not on the roster"]
    settled = marked(files, sheet, identified={"submission_1": "b@x.edu"})
    assert settled.marks == {"a@x.edu": 10, "b@x.edu": 10}


class TestNamesakes:
    @pytest.fixture
    def namesakes(self, marked):
        def both_or_one(senders=(ADA, NAMESAKE), **options):
            files = download("Brightspace", dict.fromkeys(senders, PROGRAM))
            return marked(files, export("Brightspace", [ADA, NAMESAKE]), **options)

        return both_or_one

    def test_neither_is_marked_or_given_a_number(self, namesakes):
        it = namesakes()
        assert (it.marks, it.filled.left_out) == ({}, {"aexample", "aexample2"})
        assert it.roster.student("13301").number == ""
        assert it.roster.doubts("13301") == [
            "Gradebook, ambiguous: 2 rows fit this name. It may be the work of Ada Example "
            "(aexample) or Ada Example (aexample2). No mark is uploaded until you say whose it "
            "is, with decide --identify or at the desk."
        ]

    def test_a_tutor_settles_one_and_the_other_is_not_guessed(self, namesakes):
        it = namesakes(identified={"13305": "aexample", "gone": "aexample2", "13301": "gone"})
        assert uploaded_marks("Brightspace", it.filled.data, [ADA, NAMESAKE]) == {ADA: "20.00"}
        assert (it.roster.student("13305").login, it.roster.doubts("13305")) == ("aexample", [])
        assert it.roster.candidates("13301") == ["aexample2"]
        assert (it.roster.is_in_doubt("13301"), it.roster.is_in_doubt("13305")) == (True, False)

    def test_two_submissions_settled_on_one_row_do_not_mark_it(self, namesakes):
        assert namesakes(identified={"13301": "aexample", "13305": "aexample"}).marks == {}

    def test_totals_by_hand_count_each_student_once(self, namesakes):
        it = namesakes(by_hand={"aexample": 20, "aexample2": 10})
        assert it.marks == {"aexample": 20, "aexample2": 10}
        assert [each.stands_for for each in it.filled.roster] == ["13305", "13301"]
        assert it.filled.left_out == {"13301", "13305"}

    @pytest.mark.parametrize(
        ("total", "other", "left_out"),
        [
            (10, "no submission", {"13301"}),
            (55, "ambiguous", {"13301", "aexample2"}),
            (0, "ambiguous", {"aexample2"}),
        ],
    )
    def test_only_the_works_own_mark_clears_the_other_row(self, namesakes, total, other, left_out):
        it = namesakes([ADA], by_hand={"aexample": total})
        assert (it.states, it.filled.left_out) == (["graded", other], left_out)


def test_work_that_a_tutor_gives_to_another_does_not_mark_the_row_with_its_id(marked):
    it = marked(download("Canvas", {ADA: PROGRAM}), export("Canvas"), identified={"1201": "1202"})
    assert (it.marks, next(iter(it.roster.absentees))) == ({"1202": 10}, "row-1201")


def test_a_withheld_mark_gets_no_row(marked):
    files = download("Canvas", {ADA: PROGRAM, ZOE: PROGRAM})
    it = marked(files, export("Canvas", marks={ADA: "7", ZOE: "7"}), upload={"1202"})
    assert uploaded_marks("Canvas", it.filled.data) == {ZOE: "20.00"}
    assert [(each.withheld, each.replaces) for each in it.filled.roster[:2]] == [
        (True, ""),
        (False, "7"),
    ]
    assert it.filled.summary.endswith("1 more left out of this upload.")
