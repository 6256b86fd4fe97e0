"""From an LMS's download and export to what is uploaded, through the command line."""

import csv
import json
import shutil
import zipfile

import pytest

from benchmarks.faults import right_programs
from tests.lms_samples import (
    ADA,
    FORMATS,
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
from tests.support import CHANGE, FAULTY, RIGHT, fairdeal, scores, stored

WORK = {ADA: RIGHT, ZOE: FAULTY, MING: {"work.zip": b"PK\x03\x04 cut short"}}
NAMESAKES = [ADA, Person("Ada", "Example", "aexample2", 5)]


@pytest.mark.parametrize("lms", FORMATS)
@pytest.mark.slow
def test_a_download_becomes_marks_feedback_and_a_gradebook(lms, tmp_path):
    out = tmp_path / "out"
    arguments = [write(tmp_path / "all.zip", download(lms, WORK)), "--assignment", CHANGE]
    if lms in GRADEBOOKS:
        (tmp_path / "export.csv").write_bytes(export(lms, title="Making change", maximum=50))
        arguments += ["--gradebook", tmp_path / "export.csv"]
    said = fairdeal(*arguments, "--out", out).stdout
    assert f"({lms} download)" in said.split("\n")[0]
    assert [scores(out)[person.id_in(lms)] for person in WORK] == [20, 15, None]
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        feedback = {name: archive.read(name).decode() for name in archive.namelist()}
    assert [name.rpartition(".")[2] for name in feedback] == [
        "txt" if lms == "Canvas" else "html"
    ] * 3
    assert sorted(text.count(ZOE.id_in(lms)) > 0 for text in feedback.values()) == [
        False,
        False,
        True,
    ]
    assert sum("What to do" in text and "no mark" in text for text in feedback.values()) == 1
    if lms in GRADEBOOKS:
        assert uploaded_marks(lms, (out / "gradebook.csv").read_bytes()) == {
            ADA: "50.00",
            ZOE: "37.50",
        }
        roster = json.loads((out / "results.json").read_bytes())["run"]["roster"]
        assert [row["state"] for row in roster] == ["graded", "graded", "held", "no submission"]
        assert stored(out)[roster[3]["id"]]["status"] == "missing"
        fairdeal("override", out, roster[3]["id"], "--score", 10, "--reason", "on paper")
        assert uploaded_marks(lms, (out / "gradebook.csv").read_bytes())[OMAR] == "25.00"


@pytest.fixture(scope="module")
def namesakes(tmp_path_factory):
    """A results folder with work that either of two students may have sent, and what was said."""
    root = tmp_path_factory.mktemp("namesakes")
    (root / "export.csv").write_bytes(export("Brightspace", NAMESAKES, title="Making change"))
    work = write(root / "all.zip", download("Brightspace", {ADA: RIGHT}))
    options = ["--assignment", CHANGE, "--gradebook", root / "export.csv", "--out", root / "out"]
    return root / "out", fairdeal(work, *options).stdout


def test_a_namesakes_work_goes_to_review_and_an_override_settles_it(namesakes, tmp_path):
    out, said = shutil.copytree(namesakes[0], tmp_path / "out"), namesakes[1]
    assert 'Gradebook: 0 marks in "Making change' in said
    [result] = stored(out).values()
    assert result["review"][0].startswith("Gradebook, ambiguous")
    roster = json.loads((out / "results.json").read_bytes())["run"]["roster"]
    fairdeal("override", out, roster[1]["id"], "--score", 20, "--reason", "asked them")
    marks = uploaded_marks("Brightspace", (out / "gradebook.csv").read_bytes(), NAMESAKES)
    assert marks == {NAMESAKES[1]: "100.00"}
    assert scores(out) == {"aexample": None, "aexample2": 20}
    assert "1 submission: 1 graded." in (out / "index.html").read_text()


def test_a_tutor_says_which_namesake_it_is_and_the_mark_is_uploaded(namesakes, tmp_path):
    out = shutil.copytree(namesakes[0], tmp_path / "out")
    fairdeal("decide", out, "13301", "--identify", "aexample2", "--reason", "asked them")
    marks = uploaded_marks("Brightspace", (out / "gradebook.csv").read_bytes(), NAMESAKES)
    assert marks == {NAMESAKES[1]: "100.00"}
    assert scores(out) == {"13301": 20, "aexample": None}
    assert stored(out)["13301"]["review"] == []


def everything_written(out):
    with zipfile.ZipFile(out / "feedback.zip") as archive:
        feedback = [name.encode() + archive.read(name) for name in archive.namelist()]
    reports = [*out.glob("*.*"), *out.glob("students/*")]
    return b"\n".join(feedback + [it.read_bytes() for it in reports]).decode(errors="replace")


@pytest.mark.slow
def test_every_report_has_the_exports_names_and_the_same_counts(tmp_path):
    out = tmp_path / "out"
    (tmp_path / "export.csv").write_bytes(export("Canvas", title="Making change"))
    work = write(tmp_path / "all.zip", download("Canvas", WORK))
    arguments = ["--assignment", CHANGE, "--gradebook", tmp_path / "export.csv", "--out", out]
    said = fairdeal(work, *arguments).stdout
    page = (out / "index.html").read_text()
    for report in (" ".join(said.split()), page):
        assert "3 submissions: 2 graded, 1 held" in report
        assert "2 graded, 1 held, 1 no submission (4 students in the export)" in report
        assert "Example, Ada" in report and "exampleada" not in report
        assert "(1203) as work.zip" in report
    assert "Re-Upload Submissions" in said.splitlines()[-1]
    with (out / "marks.csv").open(encoding="utf-8-sig") as stream:
        rows = list(csv.DictReader(stream))
    assert [(it["id"], it["login"], it["submitted"]) for it in rows] == [
        (it.id_in("Canvas"), it.username, "yes" if it in WORK else "no") for it in (*WORK, OMAR)
    ]
    assert [it["student"].get("absent") for it in stored(out).values()] == [None, None, None, True]
    assert "feedback for Example, Ada" in everything_written(out)


@pytest.mark.slow
def test_anonymous_marking_names_nobody_in_any_report(tmp_path):
    out = tmp_path / "out"
    (tmp_path / "export.csv").write_bytes(export("Moodle"))
    work = {"Participant_4701_assignsubmission_file/change.py": RIGHT}
    arguments = ["--assignment", CHANGE, "--gradebook", tmp_path / "export.csv", "--out", out]
    said = fairdeal(write(tmp_path / "all.zip", work), *arguments).stdout + everything_written(out)
    assert uploaded_marks("Moodle", (out / "gradebook.csv").read_bytes()) == {ADA: "100.00"}
    assert not [it for it in (ADA, ZOE, MING, OMAR) if it.name in said or it.username in said]


@pytest.mark.slow
def test_similar_pairs_are_for_staff_and_change_no_mark(tmp_path):
    programs = right_programs("blackjack")
    [original], [other] = programs["plain-globals"].values(), programs["recursion"].values()
    work = {
        ADA: original,
        ZOE: original.replace(b"total", b"points_sum").replace(
            b"get_hand_points_sum", b"get_hand_total"
        ),
        OMAR: other,
    }
    fairdeal(
        write(tmp_path / "all.zip", download("Moodle", work)),
        "--similar",
        "--out",
        tmp_path / "out",
    )
    [pair] = json.loads((tmp_path / "out/results.json").read_bytes())["run"]["similar"]
    assert {pair["first"], pair["second"]} == {ADA.id_in("Moodle"), ZOE.id_in("Moodle")}
    assert set(scores(tmp_path / "out").values()) == {100}
    with zipfile.ZipFile(tmp_path / "out/feedback.zip") as archive:
        assert not any(b"imilar" in archive.read(name) for name in archive.namelist())


def test_another_lmss_export_is_refused_and_a_stranger_goes_to_review(tmp_path):
    arguments = [write(tmp_path / "all.zip", download("Moodle", WORK)), "--assignment", CHANGE]
    arguments += ["--out", tmp_path / "out", "--gradebook", tmp_path / "export.csv"]
    (tmp_path / "export.csv").write_bytes(export("Canvas", title="Making change"))
    assert (
        "is from Canvas, but the download is from Moodle" in fairdeal(*arguments, status=2).stderr
    )
    (tmp_path / "export.csv").write_bytes(export("Moodle", [ADA, MING]))
    fairdeal(*arguments)
    assert "not on the roster" in stored(tmp_path / "out")[ZOE.id_in("Moodle")]["review"][0]
