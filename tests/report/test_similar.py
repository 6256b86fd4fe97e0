import ast
import builtins
from pathlib import Path

import pytest
from msgspec.structs import replace

from harness.errors import UsageError
from harness.report import similar
from harness.report.similar import likenesses

pytest.importorskip("copydetect", reason="the similar extra is not installed")

SAMPLES = Path(__file__).parents[1] / "programs/blackjack/right"
ORIGINAL = (SAMPLES / "plain-globals/blackjack.py").read_text(encoding="utf-8")


@pytest.fixture
def pairs(faulty_result):
    def found(programs, discounted=()):
        results = [replace(faulty_result, id=k, sources={"a.py": v}) for k, v in programs.items()]
        return [(pair.first, pair.second) for pair in likenesses(results, discounted)[0]]

    return found


def disguised(source):
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id not in vars(builtins):
            node.id = f"my_{node.id}"
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = node.value.upper()
    tree.body.reverse()
    return f"# All my own work\n{ast.unparse(tree)}"


def test_a_disguised_copy_is_the_only_lead_among_independent_programs(pairs):
    names = ("recursion", "classes", "tidy-main", "interleaved", "late-tables")
    programs = {name: next((SAMPLES / name).glob("*.py")).read_text("utf-8") for name in names}
    assert pairs({**programs, "kim": ORIGINAL, "lee": disguised(ORIGINAL)}) == [("kim", "lee")]


def test_code_that_everyone_was_given_is_no_lead(pairs):
    assert pairs({"kim": ORIGINAL, "lee": ORIGINAL}, [ORIGINAL]) == []


def test_many_copies_are_named_as_one_group(faulty_result):
    programs = {f"copy{n}": f"{disguised(ORIGINAL)}\nprint({'1, ' * n})" for n in range(6)}
    programs |= {
        it: next((SAMPLES / it).glob("*.py")).read_text("utf-8") for it in ("recursion", "classes")
    }
    results = [replace(faulty_result, id=k, sources={"a.py": v}) for k, v in programs.items()]
    [group] = likenesses(results, [])[1]
    assert group.submissions == [f"copy{n}" for n in range(6)]
    assert likenesses(results, [disguised(ORIGINAL)])[1] == []


def test_code_that_most_of_the_class_has_is_no_lead(pairs):
    assert pairs(dict.fromkeys("abcdef", ORIGINAL)) == []


def test_stubs_and_empty_programs_are_no_lead(pairs):
    stub = "def get_hand_total(hand):\n    pass\n"
    assert pairs({"a": stub, "b": stub, "c": "", "d": ""}) == []
    assert pairs({"a": ""}) == pairs({}) == []


def test_a_copy_that_does_not_parse_is_still_found(pairs):
    assert pairs({"kim": ORIGINAL, "lee": ORIGINAL + "\nprint 'Bye'"}) == [("kim", "lee")]


def test_a_missing_library_is_explained(monkeypatch):
    monkeypatch.setattr(similar, "find_spec", lambda name: None)
    with pytest.raises(UsageError, match="--similar needs the copydetect library"):
        likenesses([], [])
