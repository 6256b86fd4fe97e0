import re
import tomllib

import pexpect
import pytest

from tests.support import GRADE, edited, fairdeal, graded

MODEL = """
import random, sys
total = int(open(sys.argv[1]).read()) if sys.argv[1:] else 0
try:
    while True:
        total += int(input("Dice: ")) * random.randint(1, 1000)
except EOFError:
    print("Total", total)
"""
RUBRIC = """\
# Ours.
name = "dice"
reference = "reference.py"   # the model

[marks]
program = 6 # all of it
"""


@pytest.fixture
def spec(tmp_path):
    (folder := tmp_path / "spec").mkdir()
    (folder / "reference.py").write_text(MODEL)
    (folder / "rubric.toml").write_text(RUBRIC)
    return folder


def runs(spec):
    return tomllib.loads((spec / "rubric.toml").read_text())["run"]


@pytest.mark.slow
def test_a_terminal_session_is_recorded_with_its_draws_unless_it_is_given_up(spec):
    for ending in ("c", "d"):
        child = pexpect.spawn(
            GRADE[0], [*GRADE[1:], "record", str(spec)], encoding="utf-8", timeout=60
        )
        child.expect("Dice: ")
        child.sendline("2")
        child.expect("Dice: ")
        child.sendcontrol(ending)
        said = child.read()
        child.close()
        if ending == "c":
            assert (child.exitstatus, (spec / "rubric.toml").read_text()) == (130, RUBRIC)
    [run] = runs(spec)
    assert (run["keys"], run["costs"]) == (["2", "<EOF>"], 6)
    [draw] = run["draws"]
    assert int(re.search(r"Total (\d+)", said)[1]) == 2 * (int(draw * 1000) + 1)
    assert (spec / "rubric.toml").read_text().startswith(RUBRIC)
    assert graded(spec, edited(MODEL, "randint(1, 1000)", "randrange(1, 1001)")).score == 6
    assert graded(spec, edited(MODEL, "+=", "-=")).score == 0


def test_options_arguments_and_files_go_into_the_table(spec, tmp_path):
    (spec / "rubric.toml").write_bytes(RUBRIC.replace("\n", "\r\n").encode("utf-8-sig"))
    (tmp_path / "start.txt").write_text("7")
    options = ("--title", 'Starts "there"', "--costs", 1.5, "--file", tmp_path / "start.txt")
    said = fairdeal("record", spec, *options, "--", "start.txt", typed="0\n").stdout
    assert "Total 7" in said
    [run] = runs(spec)
    assert (run["title"], run["costs"], run["args"]) == ('Starts "there"', 1.5, ["start.txt"])
    assert (spec / run["files"][0]).read_text() == "7"
    assert "Total 7" in fairdeal("play", spec).stdout
    assert (spec / "rubric.toml").read_bytes().startswith(b"# Ours.\r\n")


def test_an_item_is_added_for_the_program_and_a_run_may_stop_at_a_prompt(spec):
    (spec / "reference.py").write_text("def f(): pass\nwhile True: print(input('> '))\n")
    (spec / "rubric.toml").write_text(RUBRIC.replace("program", "f"))
    assert "still asking" in fairdeal("record", spec, typed="a\nb\n").stderr
    assert "f = 6 # all of it\nprogram = 10\n" in (spec / "rubric.toml").read_text()
    assert runs(spec)[0]["keys"] == ["a", "b"]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ((), "crashed with ValueError"),
        (("--item", "progam"), 'Did you mean "program"?'),
        (("--costs", "nan"), "not a price"),
        (("--file", "nowhere.txt"), "there is no file nowhere.txt"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_written(spec, options, said):
    assert said in fairdeal("record", spec, *options, typed="two\n", status=2).stderr
    assert (spec / "rubric.toml").read_text() == RUBRIC
