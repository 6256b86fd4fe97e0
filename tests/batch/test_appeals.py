"""What a coordinator and a student are told when a mark is questioned or changed."""

import json
import zipfile

import msgspec
import pytest

from harness.batch import releases
from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from tests import courses
from tests.support import edited, fairdeal

pytestmark = pytest.mark.slow


@pytest.fixture
def out(tmp_path_factory, tmp_path):
    return courses.copy_of_graded(tmp_path_factory, tmp_path)


def test_a_finding_given_by_number_is_named_and_not_waived(out):
    said = fairdeal("decide", out, "1205", "--waive", "#2", "--reason", "Appeal", status=2).stderr
    assert f"#2 is now {courses.CAPITALS}:" in said
    assert courses.marks(out)["Łukasz"] == 45.5


def test_feedback_says_that_an_edited_copy_was_marked(out, tmp_path):
    copy = tmp_path / "copy.py"
    copy.write_text(courses.RIGHT)
    fairdeal("decide", out, "1205", "--edit", "game.py", copy, "--cost", 2, "--reason", "Typos")
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        [text] = [archive.read(it).decode() for it in archive.namelist() if "_1205_" in it]
    assert text.splitlines()[1:5] == [
        "Mark: 48 / 50",
        "Changed by a tutor (automatic mark 45.5):",
        "- The checks marked a tutor's edited copy of game.py.",
        "- Edit of game.py, -2: Typos",
    ]


def test_grading_again_remembers_an_authors_assignment_and_points_to_a_release(out):
    root = out.parent
    said = fairdeal(root / "download", "--gradebook", root / "export.csv", "--out", out).stdout
    assert "ours.toml, as last time" in said
    assert courses.marks(out)["Łukasz"] == 45.5
    assert f" release {out}\n" in said


def test_a_number_from_released_feedback_is_traced_after_a_waiver_has_moved_it(out):
    fairdeal("release", out)
    assert "release 1" not in fairdeal("replay", out, "1205", 1).stderr
    fairdeal("decide", out, "1205", "--waive", courses.PART_HOURS, "--reason", "Unclear text")
    was = f"In the feedback of release 1, #1 was {courses.PART_HOURS}."
    assert was in fairdeal("replay", out, "1205", 1).stderr
    assert was in fairdeal("decide", out, "1205", "--waive", 1, "--reason", "x", status=2).stderr
    history = fairdeal("history", out, "1205").stdout
    assert f"45.5. Its feedback had #1 {courses.PART_HOURS}, #2 {courses.CAPITALS}." in history
    assert f"  #1 {courses.CAPITALS}: 1.5 marks from show_ticket" in history
    by_name = fairdeal("replay", out, "1205", courses.PART_HOURS)
    assert "A tutor waived this, which had cost 3: Unclear text" in by_name.stdout
    assert not by_name.stderr


def test_a_number_that_a_resubmission_has_freed_is_traced(out):
    fairdeal("release", out)
    courses.grade(out.parent, work={**courses.WORK, courses.LUKASZ: courses.LOWER_CASE.encode()})
    said = fairdeal("replay", out, "1205", "#2", status=2).stderr
    assert f"#2 was {courses.CAPITALS}. No finding has that number now" in said


def test_a_release_that_kept_no_numbers_leaves_nobody_changed(out):
    classroom = Classroom(ResultsFolder(out))
    made = releases.release(classroom, "Cora", only_changed=False).release
    older = json.dumps({key: [it.score, it.feedback] for key, it in made.marks.items()})
    marks = msgspec.json.decode(older, type=dict[str, releases.Sent])
    assert releases.outlook(classroom, [msgspec.structs.replace(made, marks=marks)]).changed == []


def test_the_replay_of_a_penalty_has_the_tutors_price(tmp_path):
    breaks = edited(courses.RIGHT, "def hours_started", "while 0: break\ndef hours_started")
    work = {courses.ADA: breaks.encode(), courses.ZOE: courses.RIGHT.encode()}
    courses.grade(tmp_path, "[rules]\nbreak = 4", work)
    fairdeal("decide", tmp_path / "out", "1201", "--reprice", "break", 1, "--reason", "Harmless")
    said = fairdeal("replay", tmp_path / "out", "1201", "break").stdout
    assert "This costs 1 mark." in said
    assert "A tutor set the price of this to 1, which had cost 4: Harmless" in said
