"""A difference of machine costs nothing: the program is marked as it ran at home, or is held."""

import subprocess
import sys
from dataclasses import replace

import pytest

from harness.judge import machine
from harness.judge.grading import data_files
from harness.runner import other_pythons
from harness.runner.interpreter import Interpreter
from tests.pythons import python_of
from tests.support import (
    CHANGE,
    FAULTY,
    RIGHT,
    conditions,
    edited,
    fairdeal,
    graded,
    lost,
    reference,
    stored,
)

before_3_12 = pytest.mark.skipif(sys.version_info >= (3, 12), reason="it needs a newer Python")
RIGHT, FAULTY = RIGHT.decode(), FAULTY.decode()
NEWER = edited(RIGHT, 'return "no change"', 'return f"{"no"} change"')


@pytest.fixture
def only_pythons(monkeypatch):
    def use(*paths):
        ours = conditions().sandbox.interpreter
        found = [Interpreter.find(str(it)).borrowing_from(ours) for it in paths]
        monkeypatch.setattr(machine, "other_pythons", lambda _: found)

    use()
    return use


def test_an_unused_import_neither_costs_nor_excuses_a_mistake(only_pythons):
    result = graded(CHANGE, f"import not_installed\n{FAULTY}")
    assert (result.score, result.review) == (15, [])
    assert "imports not_installed, which is not on this machine" in result.notes[-1]


@pytest.mark.parametrize(
    ("start", "hold", "said"),
    [
        ("from fpdf import FPDF as F\nF()", "package", "pip install fpdf2"),
        ("import cowsay\ncowsay.cow('Hi')", "package", "cowsay, which is not installed"),
        ("import banner\nbanner.show()", "package", "If banner.py is the student's own"),
        ("try: from art import *\nexcept ImportError: pass\ntprint('Hi')", "package", "needs art"),
        ("import winreg\nwinreg.OpenKey()", "package", "only Windows"),
        ("from colorama import Glow\nGlow()", "package", "install colorama --upgrade"),
        ("import my_tools\nmy_tools.show()", "missing file", "my_tools.py was not handed in"),
        ("print(open('C:\\\\Uni\\\\logo.txt').read())", "missing file", "logo.txt was not handed"),
        ("type Pence[T = int] = T", "python", "Python 3.13 or later"),
        ("import uuid\nuuid.uuid7()", "python", "Python 3.14 or later, for uuid.uuid7"),
    ],
)
def test_what_cannot_run_here_is_held_with_what_to_do(only_pythons, start, hold, said):
    if hold == "python" and sys.version_info >= (3, 13):
        pytest.skip("it needs an older Python")
    result = graded(CHANGE, f"{start}\n{RIGHT}")
    assert (result.status, result.score, result.hold) == ("held", None, hold)
    assert said in result.review[0]


def test_a_module_that_is_missing_from_the_students_folder_is_named(only_pythons):
    source = f"import coins.names\nfrom coins.art import show\nshow()\n{RIGHT}"
    result = graded(CHANGE, {"a.py": source, "coins/names.py": ""})
    assert "coins/art.py was not handed in" in result.review[0]


def test_functions_in_a_file_that_was_left_out_are_not_taken_as_unwritten(only_pythons):
    result = graded(CHANGE, "from coins import make_change\nprint('Amount?')")
    assert (result.hold, "coins.py was not handed in" in result.review[0]) == ("missing file", True)


@before_3_12
def test_a_newer_name_that_is_only_imported_costs_nothing(only_pythons):
    assert graded(CHANGE, f"from typing import List, override\nList[int]\n{FAULTY}").score == 15


@pytest.mark.slow
@before_3_12
def test_a_newer_python_is_used_with_our_packages_unless_one_was_named(only_pythons):
    only_pythons(python_of(12, 13, 14))
    result = graded(CHANGE, f"import colorama\ncolorama.init()\n{NEWER}")
    assert (result.score, result.review) == (20, [])
    assert "run with another Python, 3.1" in result.notes[0]
    named = graded(CHANGE, NEWER, conditions(sys.executable))
    assert (named.hold, "--python gave" in named.review[0]) == ("python", True)


@pytest.mark.slow
def test_syntax_that_is_too_new_for_a_named_python_is_held():
    source = f"match 1:\n    case 1: pass\n{RIGHT}"
    assert graded(CHANGE, source, conditions(python_of(9))).hold == "python"


def test_an_ordinary_program_starts_no_search(monkeypatch):
    monkeypatch.setattr(machine, "other_pythons", None)
    assert graded(CHANGE, f"import os, msvcrt, not_installed\nmsvcrt.kbhit()\n{RIGHT}").score == 20


@pytest.mark.slow
def test_an_environment_on_path_that_has_the_package_is_found_and_used(tmp_path, monkeypatch):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path], check=True)
    [packages] = tmp_path.glob("lib/*/site-packages")
    (packages / "invented_banner.py").write_text("def show(): pass")
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr(machine, "other_pythons", other_pythons.other_pythons.__wrapped__)
    assert graded(CHANGE, f"import invented_banner as it\nit.show()\n{RIGHT}").score == 20


def test_compiled_packages_are_not_lent_to_another_python(tmp_path):
    for name in ("plain/__init__.py", "built/__init__.py", "built/core/fast.so"):
        (path := tmp_path / "site-packages" / name).parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    ours = Interpreter.find()
    other = ours.borrowing_from(replace(ours, path=(str(tmp_path / "site-packages"),)))
    assert [other.has(it) for it in ("plain", "built", "neither")] == [True, False, False]


def test_a_file_that_hides_a_standard_module_is_named_and_costs_nothing():
    source = f"import random, string\nrandom.seed(string.digits)\n{RIGHT}"
    result = graded(CHANGE, {"coins.py": source, "random.py": "", "string.py": "x = input()"})
    named = [it.split()[0] for it in result.notes if "hides Python's standard module" in it]
    assert (result.score, named) == (20, ["random.py", "string.py"])


def test_a_data_file_that_the_program_names_is_there_from_any_folder():
    files = dict.fromkeys(["a/src/near.txt", "a/assets/Logo.txt", "a/other.txt"], b"")
    laid_out = data_files(files, {"a/src/game.py": "open('assets/logo.txt')"})
    assert list(laid_out) == ["assets/Logo.txt", "near.txt"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "asks",
    [
        "seats = int(input('Seats at the table? '))",
        "while input('Password: ') != 'ace': print('No.')",
        "if input('Password: ') != 'ace': raise SystemExit",
    ],
)
def test_a_question_that_takes_none_of_our_answers_is_held(asks):
    result = graded("blackjack", f"{asks}\n{reference('blackjack')}")
    assert (result.hold, ", line 1)" in result.review[0]) == ("question", True)


@pytest.mark.slow
def test_a_wait_for_a_key_at_the_end_costs_nothing():
    source = f"import msvcrt\n{reference('blackjack')}\nmsvcrt.getch()\ninput()\n"
    assert graded("blackjack", source).score == 100


@pytest.mark.slow
def test_a_misspelt_import_is_one_slip():
    source = edited(reference("blackjack"), "import playing_cards", "import playing_card")
    result = graded("blackjack", source)
    assert (lost(result), result.score) == ({"program"}, 90)


@pytest.mark.slow
@before_3_12
def test_replay_and_play_use_the_python_that_marked_it(tmp_path):
    python_of(12, 13, 14)
    (program := tmp_path / "coins.py").write_text(
        edited(FAULTY, "def make_change(", "def make_change[T](")
    )
    fairdeal(program, "--assignment", CHANGE, "--out", tmp_path / "out")
    [result] = stored(tmp_path / "out").values()
    assert result["score"] == 15
    shown = fairdeal("replay", tmp_path / "out", result["id"], "make_change.many")
    assert "returned [100, 20, 10, 5, 2, 1]" in shown.stdout
    played = fairdeal("play", CHANGE, "--submission", program, typed="7\n")
    assert (played.stderr, "5c + 2c" in played.stdout) == ("", True)
