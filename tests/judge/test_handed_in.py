"""Work in the wrong form is marked with a note, or held with the form named."""

import pytest

from harness.batch import startup
from harness.judge.grading import grade
from harness.judge.mends.conflicts import resolved
from harness.report import next_step
from tests import wrapper_samples as saved
from tests.lms_samples import write, zipped
from tests.parking import MODEL, PARKING
from tests.support import (
    CHANGE,
    FAULTY,
    RIGHT,
    conditions,
    fairdeal,
    graded,
    reference,
    stored,
)

LINE = "    return (minutes + 59) // 60\n"


def result_of(folder, files, assignment=CHANGE):
    reading, specs = startup.read(write(folder / "kim", files), str(assignment), "one")
    [result] = grade("kim", reading.submissions[0].read(), specs, conditions())
    return result


def conflict(first, second):
    return f"<<<<<<< HEAD\n{first}=======\n{second}>>>>>>> laptop\n"


@pytest.mark.parametrize(
    ("files", "hold", "said"),
    [
        ({"a.py": b"%PDF-1.4"}, "no program", "a.py is a PDF file"),
        ({"shot.png": b"\x89PNG"}, "no program", "shot.png is an image"),
        ({"notes.txt": b"Sorry"}, "no program", "only notes.txt"),
        ({"a.zip": zipped({})}, "no program", "a.zip is a zip with no work in it"),
        ({"a.docx": saved.word("print(1)")}, "no program", "only a part of the program"),
        ({"a.py": b"def make_change(n):\n    print n\n"}, "python 2", "Python 2 (print without"),
        ({"a.py": conflict("a\n", "b\n").encode() + RIGHT}, "merge conflict", "conflict at line 1"),
    ],
)
def test_work_that_cannot_be_marked_is_held_with_its_cause(tmp_path, files, hold, said):
    result = result_of(tmp_path, files)
    assert (result.status, result.hold, result.assignment) == ("held", hold, "change")
    assert said in " ".join(result.review)
    assert "could not be marked automatically" not in next_step.notice(result).problem


def test_one_version_of_a_conflict_is_kept_where_it_stood():
    text = "a\n" + conflict("b\n||||||| base\nc\n", "d\n") + ">>>>>>> stray\ne"
    assert resolved(text, keep_first=True) == "a\n\nb\n\n\n\n\n\n\ne"
    assert resolved(text, keep_first=False) == "a\n\n\n\n\n\nd\n\n\ne"


@pytest.mark.slow
@pytest.mark.parametrize("versions", [(LINE, "    return 0\n"), ("    return 0\n", LINE)])
def test_a_merge_conflict_is_one_slip_whichever_version_is_right(tmp_path, versions):
    text = MODEL.replace(LINE, conflict(*versions))
    result = result_of(tmp_path, {"a.py": text.encode()}, PARKING)
    assert [finding.id for finding in result.findings] == ["program.starts"]
    assert "merge conflict" in result.review[0]


@pytest.mark.slow
def test_a_program_from_a_document_is_marked_noted_and_replayed(tmp_path):
    work = {"kim.docx": saved.word(RIGHT.decode()), "lee.rtf": saved.rich_text(FAULTY.decode())}
    path, out = write(tmp_path, {"all.tgz": saved.tarred(work, "gz")}) / "all.tgz", tmp_path / "out"
    fairdeal("grade", path, "--assignment", CHANGE, "--out", out, "--jobs", 1)
    kim, lee = stored(out)["kim"], stored(out)["lee"]
    assert (kim["score"], kim["review"]) == (kim["max_score"], [])
    assert kim["notes"] == [
        "kim.docx is a Word document; its code was taken out, and is shown as kim.docx.py."
    ]
    assert "Check that taking the code out of it cost no marks" in lee["review"][-1]
    assert "make_change(" in fairdeal("replay", out, "lee", "make_change").stdout


@pytest.mark.parametrize(
    ("source", "said"), [(reference("go-fish"), "looks like Go Fish"), ("print(1)", "none of the")]
)
def test_an_answer_to_something_else_is_graded_and_goes_to_review(source, said):
    result = graded(CHANGE, source)
    assert result.score == 0
    assert said in result.review[0]
