import io
import zipfile

import pytest
from msgspec.structs import replace

from harness.intake.discover import discover
from harness.report.feedback import write_feedback
from tests.lms_samples import ADA, download, write


def feedback(results):
    stream = io.BytesIO()
    write_feedback(stream, results, lambda r: f"<p>{r.id}", lambda r: r.id)
    with zipfile.ZipFile(stream) as archive:
        assert len(archive.namelist()) == len(results)
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.parametrize(
    ("lms", "name", "text"),
    [
        ("Canvas", "exampleada_LATE_1201_912011_feedback-dice.txt", "1201"),
        ("Moodle", "Ada Example_4701_assignsubmission_file/feedback-dice.html", "<p>4701"),
        ("Blackboard", "aexample/feedback-dice.html", "<p>aexample"),
        (
            "Brightspace",
            "13301-80551 - Ada Example - Mar 1, 2025 110 PM - feedback-dice.html",
            "<p>13301",
        ),
    ],
)
def test_feedback_is_named_as_the_lms_routes_it(tmp_path, faulty_result, lms, name, text):
    files = download(lms, {ADA: {"essay.pdf": b"", "game.py": b""}}, late=[ADA])
    [sent] = discover(write(tmp_path, files), lambda *_: True).submissions
    assert feedback([replace(faulty_result, id=sent.id, student=sent.student)]) == {name: text}


def test_held_work_gets_feedback_before_it_has_a_mark(held_result):
    assert feedback([held_result]) == {"s003/feedback-dice.html": "<p>s003"}


def test_each_student_has_a_folder_of_their_own_inside_the_zip(faulty_result):
    results = [replace(faulty_result, id=each, student=None) for each in ("kim", "Kim", "../kim")]
    files = feedback([*results, replace(results[0], assignment="cards")])
    folders = {}
    for name, text in files.items():
        folder, _ = name.casefold().split("/")
        folders.setdefault(folder, []).append(text)
    assert list(folders.values()) == [["<p>kim", "<p>kim"], ["<p>Kim"], ["<p>../kim"]]
