import codecs
import shutil

import pytest

from harness import Failure
from harness.errors import UsageError
from harness.judge import spec as specs
from harness.judge.suite import checks_of
from tests.support import CHANGE, FAULTY, edited, explanations, fairdeal, graded, loaded


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(CHANGE, tmp_path / "spec", ignore=shutil.ignore_patterns("__pycache__"))


def refusal(path):
    with pytest.raises(UsageError) as raised:
        checks_of(specs.named(str(path)), 0)
    return str(raised.value)


@pytest.mark.parametrize(
    ("file", "old", "new", "said"),
    [
        ("rubric.toml", "title =", "titel =", 'titel: there is no such key. Did you mean "title"'),
        ("rubric.toml", "program = 5", 'program = "five"', "marks.program: give a number, not"),
        ("rubric.toml", "program = 5", "program = -5", "marks.program: -5.0 is not a number of"),
        (
            "rubric.toml",
            "program = 5",
            "program = 5\nstyle = 1",
            "marks.style: no check is written",
        ),
        ("rubric.toml", 'name = "change"', "", "name: this key is required"),
        ("rubric.toml", '"change"', "“change”", "curly quotes"),
        ("rubric.toml", "break = 2", "goto = 2", "rules.goto: there is no such rule"),
        ("rubric.toml", '"reference.py"', '"answer.py"', "reference: there is no file"),
        ("rubric.toml", "dialogues/*", "dialogs/*", "transcripts.program: no file"),
        ("rubric.toml", "every-amount", "all", 'hidden: "make_change.all" matches no check'),
        (
            "checks.py",
            '@check("make_change")',
            '@check("make_chang")',
            "which has make_change",
        ),
        ("checks.py", "import Failure", "import Failur", "line 3: ImportError"),
        ("checks.py", "def every_amount(", "def every_amount((", "SyntaxError"),
        ("checks.py", '@check("make_change")', "@check", "line 12: TypeError: give the item"),
        (
            "checks.py",
            "program: Program, coins: list[int]",
            "program",
            "has to take (program, case)",
        ),
        ("rubric.toml", "break = 2", "break = 2\nwatch = []", "move it above the first [table]"),
        ("reference.py", "coins = []", "coins = [", "SyntaxError"),
    ],
)
def test_a_mistake_in_a_spec_gets_its_file_key_and_cause(folder, file, old, new, said):
    (folder / file).write_text(edited((folder / file).read_text(), old, new), "utf-8")
    message = refusal(folder)
    assert message.startswith(str(folder / file))
    assert said in message


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("[marks]\nprogam = 1", 'marks.progam: the assignment has no such key. Did you mean "prog'),
        ('[settings]\nexact = "yes"', "settings.exact: give a value such as false"),
        ('[wording]\nGOODBY = "Bye"', "wording.GOODBY: the reference has no such message. Did you"),
        ('[wording]\nGAMES_WON = "Won"', "wording.GAMES_WON: it needs {count}"),
    ],
)
def test_a_mistake_in_a_teachers_changes_names_their_file(tmp_path, change, said):
    (tmp_path / "ours.toml").write_text(f'extends = "blackjack"\n{change}')
    assert refusal(tmp_path / "ours.toml").startswith(f"{tmp_path / 'ours.toml'}: {said}")


def test_a_file_cannot_extend_itself(tmp_path):
    (tmp_path / "a.toml").write_text('extends = "a.toml"')
    assert "leads back" in refusal(tmp_path / "a.toml")


@pytest.mark.parametrize(("mark", "encoding"), [(b"", "utf-8"), (codecs.BOM_UTF16_LE, "utf-16-le")])
def test_a_small_file_changes_weights_and_penalties_however_it_is_saved(folder, mark, encoding):
    lines = [
        'extends = "spec"',
        "[marks]",
        "make_change = 40",
        "[rules]",
        'break = "off"',
        "exit = 3",
    ]
    text = "\r\n".join(lines)
    (folder.parent / "ours.toml").write_bytes(mark + text.encode(encoding))
    result = graded(folder.parent / "ours.toml", FAULTY + b"while False:\n    exit()\n    break\n")
    assert (result.score, result.max_score) == (27, 50)
    assert [flag.rule for flag in result.flags] == ["exit"]


def test_a_spec_that_its_own_reference_fails_is_refused(folder):
    dialogue = folder / "dialogues/mistyped.txt"
    dialogue.write_text(edited(dialogue.read_text(), "whole", "hole"))
    said = fairdeal(folder / "submissions", "--assignment", folder, cwd=folder, status=2).stderr
    assert "the reference fails program.mistyped" in said
    assert "Expected:      Please type a hole number." in said


def test_a_plain_assert_is_a_failed_check(folder):
    with (folder / "checks.py").open("a") as checks:
        checks.write(
            "@check('program')\ndef short(it):\n assert 'out' not in it.source.text, 'No.'"
        )
    assert explanations(graded(folder, FAULTY))[-1].message == "No."


def test_floats_may_differ_by_rounding_alone():
    with loaded("def make_change(f): return [{'c': (f - 32) / 1.8}]") as program:
        assert program.expect("make_change", 98.6, returns=[{"c": 37}]).returned != [{"c": 37}]
        with pytest.raises(Failure, match=r"expected \[\{'c': 37\.001"):
            program.expect("make_change", 98.6, returns=[{"c": 37.001}])
