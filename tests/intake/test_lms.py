import pytest

from harness.errors import RefusedError
from harness.intake.discover import discover
from tests.lms_samples import ADA, FORMATS, MING, OMAR, ZOE, download, write, zipped

GAME = b"def deal(): pass\n"


@pytest.fixture
def read(tmp_path):
    def submissions(files):
        reading = discover(write(tmp_path / "all.zip", files), lambda _, data: b"def deal" in data)
        return {each.id: each for each in reading.submissions}

    return submissions


@pytest.mark.parametrize("place", ["all.zip", "all"])
@pytest.mark.parametrize("lms", FORMATS)
def test_a_download_gives_each_student_their_own_files_under_their_own_names(tmp_path, lms, place):
    work = {
        ADA: {"my_game - 2.py": GAME, "tools.py": b"# tools"},
        ZOE: {"a2.zip": zipped({"a2/game.py": GAME, "__MACOSX/a2/._game.py": b""})},
        MING: {"游戏.py": GAME},
        OMAR: {"cut short.zip": zipped({"game.py": GAME})[:50]},
    }
    reading = discover(write(tmp_path / place, download(lms, work)), lambda _, data: data == GAME)
    assert reading.description == f"a class of 4 submissions ({lms} download)"
    assert reading.notes == []
    found = {each.id: each for each in reading.submissions}
    ada, zoe, ming, omar = (found[person.id_in(lms)] for person in work)
    assert ada.read().files == work[ADA]
    assert zoe.read().files == {"a2/game.py": GAME}
    assert ming.read().files == work[MING]
    assert zoe.student.name == ("osampletestzoë" if lms == "Canvas" else ZOE.name)
    with pytest.raises(RefusedError, match=r"cut short\.zip is damaged"):
        omar.read()


@pytest.mark.parametrize("lms", FORMATS)
def test_a_download_of_one_student_is_recognised_inside_a_folder(read, lms):
    files = {f"Downloads/{name}": data for name, data in download(lms, {ZOE: GAME}).items()}
    assert {key: each.student.lms for key, each in read(files).items()} == {ZOE.id_in(lms): lms}


@pytest.mark.parametrize("lms", ["Blackboard", "Brightspace"])
def test_the_latest_attempt_is_taken_and_a_file_left_behind_is_pointed_out(read, lms):
    earlier = download(lms, {ADA: {"game.py": b"old", "tools.py": b""}}, day=9)
    contents = read(earlier | download(lms, {ADA: GAME}, day=10))[ADA.id_in(lms)].read()
    assert contents.files == {"game.py": GAME}
    assert contents.notes == ["The latest of 2 attempts was taken."]
    assert contents.review == ["Only in an earlier attempt, so not graded: tools.py."]


@pytest.mark.parametrize(
    "names",
    [
        ["game_2025_11_final.py"],
        ["110012345_2025_game.py", "110012346_2025_game.py"],
        ["submission_1/game.py", "submission_2/game.py"],
    ],
)
def test_names_that_only_look_like_an_lms_are_left_alone(read, names):
    found = read(dict.fromkeys(names, GAME))
    assert [each.student for each in found.values()] == [None] * len(names)


def test_work_added_to_a_download_by_hand_is_graded(read):
    found = read(download("Moodle", {ADA: GAME}) | {"emailed/game.py": GAME})
    assert list(found) == ["4701", "emailed"]


def test_canvas_suffixes_are_undone_unless_they_are_the_students_own(read):
    sent = ["tools-1.py", "game-0a1b2c3d-0000-4000-8000-0123456789ab.py.txt", "p-1.py", "p-2.py"]
    files = read(download("Canvas", {ADA: dict.fromkeys(sent, GAME)}))["1201"].read().files
    assert list(files) == ["game.py.txt", "p-1.py", "p-2.py", "tools.py"]


@pytest.mark.parametrize(
    ("name", "key", "shown", "late"),
    [
        ("exampleada_LATE_1201_98765_2_game.py", "1201", "exampleada", True),
        ("exampleada_late_1201_98765_game.py", "1201", "exampleada", True),
        ("110012345_1201_98765_game.py", "1201", "110012345", False),
        ("lab_1_1201_98765_game.py", "1201", "lab_1", False),
        ("exampleada_12_98765_game.py", "12", "exampleada", False),
        ("anon_aB3xZ_98765_game.py", "anon_aB3xZ", "", False),
        ("LATE_anon_aB3xZ_98765_game.py", "anon_aB3xZ", "", True),
        ("Ada Example_4701_assignsubmission_file_/game.py", "4701", "Ada Example", False),
        ("Ada Example_4701_assignsubmission_file_game.py", "4701", "Ada Example", False),
        ("Participant_4701_assignsubmission_file/game.py", "4701", "", False),
        ("Default team_assignsubmission_file/game.py", "Default team", "Default team", False),
        ("Game_aexample_attempt_2025-03-01-23-58-07_game.py", "aexample", "", False),
        ("133-805 - Ada Example - Sep 7, 2018 237 PM/game.py", "133", "Ada Example", False),
    ],
)
def test_each_form_of_name_is_understood(read, name, key, shown, late):
    submission = read({name: GAME})[key]
    assert (submission.student.name, submission.student.late) == (shown, late)
    assert list(submission.read().files) == ["2_game.py" if "_2_" in name else "game.py"]


@pytest.mark.parametrize(
    "name",
    ["exampleada_1201_text.html", "Ada Example_47_assignsubmission_onlinetext/onlinetext.html"],
)
def test_code_typed_into_the_lms_goes_to_review(read, name):
    [submission] = read({name: GAME}).values()
    assert "instead of a file" in submission.read().review[0]


def test_a_covering_note_in_moodle_needs_no_review(read):
    note = {"Ada Example_4701_assignsubmission_onlinetext/onlinetext.html": b"Sorry"}
    assert read(download("Moodle", {ADA: GAME}) | note)["4701"].read().review == []


def test_brightspace_times_are_read_as_a_clock_shows_them(read):
    times = ["1205 AM", "959 AM", "1259 PM", "110 PM"]
    files = {f"1-8 - Ada Example - Mar 1, 2025 {time} - a.py": time.encode() for time in times}
    assert read(files)["1"].read().files == {"a.py": b"110 PM"}


def test_attempts_whose_dates_cannot_be_read_are_all_kept_for_review(read):
    files = {f"1-8 - Ada Example - {day} 2025 1310 - a.py": GAME for day in ("1 févr.", "2 août")}
    contents = read(files)["1"].read()
    assert len(contents.files) == 2
    assert contents.review == ["The dates of the 2 attempts cannot be read, so all were taken."]


def test_gradescope_groups_and_unowned_submissions_are_kept(read):
    metadata = (
        b"submission_1:\n  :submitters:\n  - :name: Ada Example\n    :sid: 007\n"
        b"  - :name: Omar Placeholder\n    :sid:\n  :score: 0\nsubmission_2:\n  :submitters:\n"
    )
    files = {f"submission_{n}/game.py": GAME for n in (1, 2)}
    group, unowned = read(files | {"submission_metadata.yml": metadata}).values()
    assert group.student.identifiers == ("007",)
    assert [partner.name for partner in group.student.partners] == ["Omar Placeholder"]
    assert "does not say whose" in unowned.review[0]
