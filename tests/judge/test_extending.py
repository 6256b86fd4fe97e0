"""A variant that adds and drops items, and brings files of its own."""

import json
import subprocess
import sys
import zipfile

import pytest

from harness.batch.bundle import write_bundle
from harness.errors import UsageError
from harness.judge import spec as specs
from harness.judge.suite import checks_of
from tests.support import (
    CHANGE,
    FAULTY,
    RIGHT,
    ROOT,
    charged,
    edited,
    fairdeal,
    graded,
    lost,
    reference,
)
from tests.variants import spec_of, variant

COUNTS = "\ndef count_coins(cents):\n    return len(make_change(cents))\n"
CHECKS = """from harness import check

from ..checks import fewest_coins
from .amounts import AMOUNT


@check("count_coins")
def counts(program):
    program.expect("count_coins", AMOUNT, returns=3)
"""


@pytest.fixture
def larger(tmp_path):
    """Another function, with its own reference, checks and dialogue."""
    (tmp_path / "ours.py").write_text(
        reference(CHANGE).replace("\nif __name__", f"{COUNTS}\nif __name__")
    )
    (tmp_path / "checks.py").write_text(CHECKS)
    (tmp_path / "amounts.py").write_text("AMOUNT = 45")
    (tmp_path / "quits.txt").write_text("Cents owed, or q to quit: [[q]]\n")
    return variant(
        tmp_path,
        CHANGE,
        reference="ours.py",
        checks=["checks.py"],
        marks={"count_coins": 4, "quitting": 1, "describe_change": "off"},
        transcripts={"quitting": "q*.txt"},
    )


def marks(result):
    return {item.name: item.score for item in result.items}


def test_a_variant_adds_and_drops_items(larger):
    assert marks(graded(larger, RIGHT)) == {
        "make_change": 10,
        "program": 5,
        "count_coins": 0,
        "quitting": 1,
    }
    assert graded(larger, COUNTS.encode() + RIGHT).score == 20


def unpacked(spec, folder):
    with (folder / "bundle.zip").open("wb") as stream:
        write_bundle(stream, spec)
    with zipfile.ZipFile(folder / "bundle.zip") as archive:
        archive.extractall(
            folder / "bundle", [it for it in archive.namelist() if it.startswith("specs/")]
        )
    return folder / "bundle/specs/assignment"


@pytest.mark.slow
def test_it_marks_alike_from_a_bundle_under_pytest_and_in_a_replay(larger, tmp_path_factory):
    work = tmp_path_factory.mktemp("work")
    (work / "coins.py").write_bytes(COUNTS.replace("len", "sum").encode() + RIGHT)
    fairdeal(work / "coins.py", "--assignment", larger, "--out", work / "out")
    [result] = json.loads((work / "out/results.json").read_bytes())["submissions"]
    assert result["score"] == 16
    assert (
        "expected 3" in fairdeal("replay", work / "out", result["id"], "count_coins.counts").stdout
    )
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "--fairdeal",
        "coins.py",
        f"--fairdeal-assignment={larger}",
    ]
    said = subprocess.run(command, cwd=work, capture_output=True, text=True).stdout
    assert "1 failed" in said and "count_coins::counts" in said
    bundled = unpacked(specs.named(str(larger)), work)
    larger.parent.rename(work / "gone")
    assert graded(bundled, (work / "coins.py").read_bytes()).score == 16


def test_a_bundle_keeps_the_rules_and_the_wording(tmp_path):
    spec = spec_of(
        tmp_path,
        settings={"lowest_stand": "none", "dealer_hits_soft_17": True},
        wording={"AFTER_GAME": "", "SUMMARY": "{won}", "RESULT": "{verdict}", "free": ["END"]},
        names={"get_hand_total": "value"},
        marks={"get_hit_choice": "off"},
    )
    bundled = specs.named(str(unpacked(spec, tmp_path)))
    assert (bundled.reference, bundled.wording) == (spec.reference, spec.wording)
    ours, theirs = (
        [(it.id, it.prices, it.is_off) for it in checks_of(each, 0)] for each in (spec, bundled)
    )
    assert ours == theirs


def test_tables_are_added_replaced_and_renamed(tmp_path):
    (base := tmp_path / "base").mkdir()
    (base / "reference.py").write_text("def size(name):\n    return len(open(name).read())\n")
    (base / "a.txt").write_text("a")
    example = '[[example]]\ntitle = "{}"\ncosts = 1\nfiles = ["a.txt"]\ncode = "size(\'a.txt\')"\n'
    head = 'name = "size"\nreference = "reference.py"\n[marks]\nsize = 4\n'
    (base / "rubric.toml").write_text(head + example.format("One") + example.format("Two"))
    (tmp_path / "b.txt").write_text("b\nb")
    ours = {"costs": 2, "files": ["b.txt"], "code": "length('b.txt')"}
    spec = spec_of(
        tmp_path,
        "base",
        names={"size": "length"},
        example=[ours | {"title": "One"}, ours | {"title": "Three"}],
    )
    assert [(it.id, it.price) for it in checks_of(spec, 0)] == [
        ("length.one", 2),
        ("length.two", 1),
        ("length.three", 2),
    ]
    first_line = "def length(name):\n    return len(open(name).readline())\n"
    for assignment in (spec.file, unpacked(spec, tmp_path)):
        assert "length.one" in charged(graded(assignment, first_line))


def test_a_dropped_functions_fault_is_not_charged_to_its_callers(tmp_path):
    assert "make_change" in lost(graded(CHANGE, FAULTY))
    assert lost(graded(variant(tmp_path, CHANGE, marks={"make_change": "off"}), FAULTY)) == set()


@pytest.mark.slow
def test_a_dropped_function_need_not_be_written_or_called(tmp_path):
    ours = variant(tmp_path, marks={"get_hit_choice": "off"})
    result = graded(ours, edited(reference(ours), "get_hit_choice", "ask"))
    assert (result.score, result.max_score, result.review) == (92, 92, [])


def test_its_own_reference_has_the_last_word_but_for_the_variants_file(tmp_path):
    source = edited(
        reference("blackjack"),
        "STANDS = 17",
        "STANDS = 16",
        "fun!",
        "grand!",
        "LOWEST_STAND = 15\n",
        "",
        "LOWEST_STAND",
        "15",
    )
    (tmp_path / "ours.py").write_text(source)
    spec = spec_of(tmp_path, reference="ours.py")
    assert spec.reference == source
    assert (spec.rubric.settings["dealer_stands"], spec.wording["AFTER_GAME"]) == (
        16,
        "\nThat was grand!",
    )
    assert (
        "DEALER_STANDS = 18"
        in spec_of(tmp_path, spec.file, settings={"dealer_stands": 18}).reference
    )


def test_a_variant_of_a_variant_may_undo_its_changes(tmp_path):
    first = variant(
        tmp_path,
        names={"get_hand_total": "value"},
        marks={"value": "off"},
        wording={"free": ["PUSH", "END"]},
    )
    spec = spec_of(
        tmp_path, first, names={"value": "points"}, marks={"points": 30}, wording={"PUSH": "Tie"}
    )
    assert (spec.rubric.marks["points"], spec.rubric.free_messages) == (30, ["END"])
    assert {it.id: it.price for it in checks_of(spec, 0)}["points.tens"] == 10


def test_criteria_merge_by_name_and_lateness_by_key(tmp_path):
    first = variant(
        tmp_path, criteria={"names": {"marks": 2}}, late={"cost_per_day": 5, "most": 20}
    )
    rubric = spec_of(tmp_path, first, criteria={"notes": {"marks": 3}}, late={"most": 10}).rubric
    assert (list(rubric.criteria), rubric.late.cost_per_day, rubric.late.most) == (
        ["names", "notes"],
        5,
        10,
    )


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"marks": {"style": 5}}, "marks.style: the assignment has no such key. It has"),
        ({"marks": {"progam": "off"}, "checks": []}, 'Did you mean "program"'),
        ({"marks": {"style": 5}, "checks": []}, "marks.style: no check is written"),
        ({"checks": ["absent.py"]}, "checks: there is no file"),
        ({"checks": "extra.py"}, "checks: give a list"),
        ({"reference": "absent.py"}, "reference: there is no file"),
        ({"dropped_with": {"total": "program.pays"}}, "dropped_with: give a list of ids"),
        ({"reference": 3}, "reference: give text"),
    ],
)
def test_a_mistake_names_the_variants_file(tmp_path, keys, said):
    with pytest.raises(UsageError) as raised:
        checks_of(spec_of(tmp_path, CHANGE, **keys), 0)
    assert str(raised.value).startswith(str(tmp_path / "variant-0.toml"))
    assert said in str(raised.value)


IS_PAIR = "\n\ndef is_pair(hand):\n    return hand[0][0] == hand[1][0]\n"
SOFT_17 = {"dealer_hits_soft_17": True}


def test_a_reference_that_only_adds_code_follows_the_rules_and_the_wording(tmp_path):
    (tmp_path / "ours.py").write_text(edited(reference("blackjack"), "fun!", "grand!") + IS_PAIR)
    wording = {"SUMMARY": "Won {won}"}
    source = spec_of(tmp_path, reference="ours.py", settings=SOFT_17, wording=wording).reference
    assert all(it in source for it in ("is_pair", "is_soft", "Won {won}", "grand!"))


@pytest.mark.parametrize("command", [("guide",), ("wording", ROOT / "tests/sample/boxed.txt")])
def test_no_sample_is_played_on_a_reference_that_breaks_the_rules(tmp_path, command):
    source = edited(reference("blackjack"), "total < DEALER_STANDS", "DEALER_STANDS > total")
    (tmp_path / "ours.py").write_text(source)
    ours = variant(tmp_path, reference="ours.py", settings=SOFT_17)
    done = fairdeal(command[0], ours, *command[1:], status=2)
    assert "the reference fails play_dealer_hand.hits-a-soft-17" in done.stderr
