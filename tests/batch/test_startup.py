"""Telling whose work a folder holds, and which assignment it answers."""

import pytest

from harness.batch import startup
from tests.lms_samples import write

SCRIPT = {
    "reference.py": b"print(1)",
    "rubric.toml": b"""
name = "small"
reference = "reference.py"
file = "sums.py"
marks = {p = 10}
run = [{title = "Adds", costs = 2}]
""",
}


@pytest.mark.parametrize(
    ("files", "ids"),
    [
        (["ann.py", "bob.py"], ["ann", "bob"]),
        (["ann_sums.py", "bob_sums.py"], ["ann_sums", "bob_sums"]),
        (["ann/sums.py", "bob/work/Sums.py", "bob/hello.py"], ["ann", "bob"]),
        (["sums.py", "hello.py", "age.py"], ["work"]),
        (["week1/hello.py", "week2/sums.py"], ["work"]),
    ],
)
def test_a_class_is_told_from_one_students_work_with_no_functions_to_go_by(tmp_path, files, ids):
    spec = write(tmp_path / "spec", SCRIPT)
    work = write(tmp_path / "work", {name: b"print(%d)" % n for n, name in enumerate(files)})
    assert [it.id for it in startup.read(work, str(spec))[0].submissions] == ids


def test_work_just_begun_is_recognised_by_one_function(tmp_path):
    write(tmp_path, {"start.py": b"def get_hand_total(hand):\n    return 0\n"})
    assert [it.name for it in startup.read(tmp_path / "start.py", None)[1]] == ["blackjack"]
