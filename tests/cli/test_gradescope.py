"""The bundle, run on a local copy of Gradescope's folders."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from msgspec.structs import replace

from harness.report import gradescope
from tests.lms_samples import write
from tests.support import CHANGE, FAULTY, RIGHT, edited, fairdeal, graded, reference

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


def test_a_hint_about_a_hidden_check_is_hidden_with_it():
    slips = ('"10" if card[0] == "T" else card[0]', "card[0]", 'join(names)}"', 'join(names)} |"')
    result = graded("blackjack", edited(reference("blackjack"), *slips))
    [item] = [it for it in result.items if it.name == "display_hand"]
    item.checks[:] = [replace(it, hidden=it.id.endswith("layout")) for it in item.checks]
    tests = [it for it in gradescope.results(result)["tests"] if "display_hand" in it["name"]]
    assert [(it["status"], "bar after the last" in it["output"]) for it in tests] == [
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
