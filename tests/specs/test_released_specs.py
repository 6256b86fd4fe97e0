"""A teacher's own copies of the released specs still load, and give the marks that they gave."""

import json

import pytest

from benchmarks.faults import PROGRAMS, files_in
from tests.support import ROOT, fairdeal, graded, scores

RELEASED = ROOT / "tests/fixtures/specs-19a8e07"
MARKS = json.loads((RELEASED / "marks.json").read_bytes())
# That release stopped searching for stand-ins after three failures of one cause, so these depended
# on the order of the checks.
CORRECTED = {"blackjack/faulty/half-finished": {"program": 7.24, "output": 8.57}}
QUICK = ["blackjack/faulty/ace-fixed-when-seen"]


@pytest.mark.parametrize(
    "name", [it if it in QUICK else pytest.param(it, marks=pytest.mark.slow) for it in MARKS]
)
def test_the_two_games(name):
    result = graded(RELEASED / "specs" / name.partition("/")[0], files_in(PROGRAMS / name))
    lost = {item.name: item.score for item in result.items if item.score < item.max_score}
    assert lost == MARKS[name]["lost"] | CORRECTED.get(name, {})
    assert name in CORRECTED or result.score == MARKS[name]["score"]


def test_the_small_example(tmp_path):
    change = RELEASED / "examples/change"
    fairdeal(change / "submissions", "--assignment", change, "--out", tmp_path)
    assert scores(tmp_path) == {"ivy-invented": 20, "max-madeup": 15}


def test_a_dialogue_that_leaves_out_the_message_of_an_exit(tmp_path):
    source = "import sys\nprint('Hello')\nsys.exit('Bye')"
    (tmp_path / "reference.py").write_text(source)
    (tmp_path / "rubric.toml").write_text(
        'name = "a"\nreference = "reference.py"\nchecks = []\n'
        '[marks]\nprogram = 2\n[transcripts]\nprogram = "*.txt"'
    )
    (tmp_path / "without.txt").write_text("Hello\n")
    (tmp_path / "with.txt").write_text("Hello\nBye\n")
    assert graded(tmp_path, source).score == 2
    assert graded(tmp_path, source.replace("Bye", "Out")).score == 1
