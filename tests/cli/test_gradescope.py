"""The bundle, run on a local copy of Gradescope's folders."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.lms_samples import write
from tests.support import CHANGE, FAULTY, RIGHT, edited, fairdeal, reference

TOP_LEVEL = {"score", "output", "output_format", "test_output_format", "test_name_format"}
TOP_LEVEL |= {"execution_time", "visibility", "stdout_visibility", "extra_data", "tests"}
IN_A_TEST = {"score", "max_score", "status", "name", "number", "output", "tags", "visibility"}


def autograded(root, assignment, files):
    fairdeal("gradescope", assignment, "--out", root / "autograder.zip")
    with zipfile.ZipFile(root / "autograder.zip") as archive:
        archive.extractall(root / "source")
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
    shutil.copy(root / "source/run_autograder", root)
    (root / "run_autograder").chmod(0o755)
    (root / "submission").mkdir()
    write(root / "submission", files)
    # In place of what setup.sh installs.
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "FAIRDEAL_HOME": str(root / "absent")}
    done = subprocess.run("./run_autograder", cwd=root, env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    results = json.loads((root / "results/results.json").read_bytes())
    assert results.keys() <= TOP_LEVEL
    assert results["output_format"] == "text"
    for test in results["tests"]:
        assert test.keys() <= IN_A_TEST
        assert test["status"] in ("passed", "failed")
    return results


def test_marks_hidden_checks_and_penalties_follow_the_contract(tmp_path):
    results = autograded(tmp_path, CHANGE, {"lab4.py": FAULTY + b"while False:\n    break\n"})
    marks = {it["name"]: (it.get("score"), it.get("visibility")) for it in results["tests"]}
    assert results["score"] == 13
    assert marks == {
        "make_change": (5, "visible"),
        "make_change (hidden checks)": (0, "after_published"),
        "describe_change": (5, "visible"),
        "program": (5, "visible"),
        "Flagged lines": (None, None),
    }
    assert "make_change(4)" not in results["tests"][0]["output"]
    assert "make_change(4)" in results["tests"][1]["output"]


FEES = {
    "rubric.toml": b"""
name = "fees"
reference = "reference.py"
hidden = ["fee.large"]
[marks]
fee = 6
total = 4
""",
    "reference.py": b"""
def fee(amount):
    return 2 if amount < 100 else 0

def total(amount):
    return amount + fee(amount)
""",
    "checks.py": b"""
from harness import check, diagnosis

@check("fee", costs=3)
def small(program):
    "Charges a small amount."
    assert program.call("fee", 5).returned == 2

@check("fee", costs=2)
def large(program):
    "Waives the charge on a SECRET amount."
    assert program.call("fee", 1000).returned == 0

@check("total", costs=2)
def adds(program):
    "Adds the fee."
    assert program.call("total", 5).returned == 7

@check("total", costs=1)
def free(program):
    "Adds nothing where it is free."
    assert program.call("total", 200).returned == 200

@diagnosis("fee")
def flat(program):
    "A SECRET amount is charged too."
    return program.call("fee", 1000).returned != 0
""",
}


@pytest.mark.slow
def test_a_hidden_check_does_not_show_through_a_stand_in(tmp_path):
    """Both get total(200) wrong. Only the hidden check tells that one's fee is at fault."""
    write(tmp_path / "fees", FEES)
    marked = {}
    for name, free in (("passes", b"amount < 500"), ("fails", b"amount < 5000")):
        source = FEES["reference.py"].replace(b"amount < 100", free)
        (tmp_path / name).mkdir()
        marked[name] = autograded(tmp_path / name, tmp_path / "fees", {"fees.py": source})
    passes, fails = (
        [it["output"], [test for test in it["tests"] if test["visibility"] == "visible"]]
        for it in marked.values()
    )
    assert passes == fails and "SECRET" not in json.dumps(fails)
    assert [it["score"] for it in marked.values()] == [9, 8]
    assert {it["name"]: (it["score"], it["max_score"]) for it in marked["fails"]["tests"]} == {
        "fee": (4, 4),
        "fee (hidden checks)": (0, 2),
        "total": (3, 4),
        "total (hidden checks)": (1, 0),
    }


@pytest.mark.slow
def test_a_hint_for_a_whole_item_is_hidden_with_its_hidden_check(tmp_path):
    write(tmp_path / "fees", FEES)
    source = FEES["reference.py"].replace(b"2 if amount < 100 else 0", b"1")
    results = autograded(tmp_path, tmp_path / "fees", {"fees.py": source})
    tests = [it for it in results["tests"] if it["name"].startswith("fee")]
    assert [(it["status"], "charged too" in it["output"]) for it in tests] == [
        ("failed", False),
        ("failed", True),
    ]


@pytest.mark.slow
def test_a_teachers_changes_travel_and_the_source_folder_cannot_be_read(tmp_path):
    (tmp_path / "ours.toml").write_text('extends = "blackjack"\n[wording]\nGOODBYE = "Bye."')
    answer = tmp_path / "source/specs/assignment/given/model answer.py"
    snoop = f"try: print(open({str(answer)!r}).read())\nexcept OSError: pass\n"
    source = snoop + edited(
        reference("blackjack"), "Thanks for playing! :)", "Bye.", "Won:", "won:"
    )
    results = autograded(tmp_path, tmp_path / "ours.toml", {"a2.py": source.encode()})
    assert answer.is_file()
    assert results["score"] == 99.5
    assert "high_aces" not in json.dumps(results)


@pytest.mark.parametrize(
    ("files", "said"),
    [({"a.py": RIGHT, "b.py": FAULTY}, "a person will look"), ({}, "nothing was found")],
)
def test_a_submission_with_no_mark_says_so(tmp_path, files, said):
    assert said in autograded(tmp_path, CHANGE, files)["output"]
