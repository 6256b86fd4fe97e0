"""A program written on Windows, or beside packages that are not here, runs as it did there."""

from contextlib import closing

import pytest

from harness.intake.program import Code
from harness.intake.source import parse
from harness.runner.runner import Installation, Runner
from harness.runner.scenario import Scenario, typing
from tests.pythons import python_of
from tests.support import conditions, loaded, runner_for

DATA = {"Data/Words.txt": b"cat", "scores.txt": b"7", "old.txt": "caf\xe9 \u2013".encode("cp1252")}


def run(source, keys=(), data=None, under=None):
    with runner_for(source, data=data, under=under) as runner:
        return runner.run(Scenario(keys=typing(keys)))


def printed(source, keys=(), data=None, under=None):
    seen = run(source, keys, data, under)
    assert (seen.ending.kind, seen.ending.detail, seen.denied) == ("finished", "", [])
    return seen.output.split()


def test_an_absent_import_that_is_never_used_takes_nothing_with_it():
    source = """from math import *
import not_here, random, not_here.part as part
from nor_this.inner import one, two
from nor_that import *
def later(sound: not_here.mixer.Sound = None):
    import gone, string
    return string.digits[:3]
RED = one.RED
print(random.choice("a"), later(), floor(2.5))
"""
    seen = run(source)
    assert seen.output == "a 012 2\n"
    assert seen.lacked == dict.fromkeys(["not_here", "nor_this", "nor_that", "gone"], False)


@pytest.mark.parametrize(
    "source",
    [
        "import gone\ngone.mixer.init()",
        "from gone import Fore\nprint('a' + Fore.RED)",
        "from gone import *\nprint(f'{RED}')",
        "import gone\nclass Card(gone.Sprite): pass",
        "import gone\ntry: gone.play()\nexcept: pass",
        "try: import gone\nexcept ImportError: raise SystemExit('Install it')\ngone.play()",
        "try:\n import gone\n while gone.on: input()\nexcept Exception: pass",
    ],
)
def test_a_use_of_an_absent_import_is_reported(source):
    assert run(source).lacked == {"gone": True}


def test_the_imports_that_an_editor_adds_by_itself_cost_nothing():
    source = """from asyncio.windows_events import NULL
from signal import CTRL_C_EVENT, SIGINT
from colorama.gone import one
from colorama import two, Fore
from unittest import nothing_like_it
print(int(SIGINT), len(Fore.RED))
"""
    seen = run(source)
    assert (seen.output, len(seen.lacked), any(seen.lacked.values())) == ("2 5\n", 5, False)


def test_a_program_that_is_ready_for_an_import_error_gets_one():
    source = """try:
    from gone import colored
except ImportError:
    colored = str.upper
try:
    import gone; has_it = True
except:
    has_it = False
print(colored("a"), has_it)
"""
    assert printed(source) == ["A", "False"]


@pytest.mark.parametrize(
    "statement",
    [
        "import randon",
        "import Random",
        "import os.paths",
        "from math import sqroot",
        "import maths",
        "from random import deal\ndeal()",
    ],
)
def test_an_import_that_fails_on_every_machine_still_fails(statement):
    seen = run(statement)
    assert seen.ending.error.is_a("ImportError")
    assert seen.lacked == {}


def test_a_name_near_a_standard_one_is_not_a_slip_if_other_things_are_taken_from_it():
    assert run("import timer\ntimer.countdown()").lacked == {"timer": True}


def test_the_course_module_is_one_module_in_any_case_or_folder():
    files = {
        "game.py": """import playing_cards, Playing_Cards, lib.PLAYING_CARDS as third
from cards import playing_cards as fourth
from lib.playing_cards import deck
from lib import tools
same = playing_cards is Playing_Cards is third is fourth is tools.playing_cards
print(same, len(deck))
""",
        "lib/Tools.py": "from . import playing_cards",
        "lib/Playing_Cards.py": "deck = []",
    }
    with loaded(files, "blackjack") as program:
        assert [program.run().output for _ in range(2)] == ["True 52\n"] * 2


def test_a_module_in_a_folder_finds_its_data_beside_it():
    files = {
        "a.py": "import Data.reader",
        "Data/reader.py": "import os\nprint(open(os.path.dirname(__file__) + '/words.txt').read())",
    }
    assert printed(files, data=DATA) == ["cat"]


def test_windows_calls_do_nothing_and_mislead_no_library():
    source = """import colorama, ctypes, locale, msvcrt, os, subprocess, winsound
from ctypes import windll
from winsound import *
colorama.init()
Beep(440, 200); winsound.PlaySound("win.wav", SND_FILENAME | SND_ASYNC)
windll.kernel32.SetConsoleMode(ctypes.WinDLL("kernel32").GetStdHandle(-11), 7)
for command in ("@echo off", "cls & color 0A", "pause>nul", "title Hi", "timeout /t 2 >nul 2>&1"):
    os.system(command)
os.startfile("rules.pdf")
locale.setlocale(locale.LC_ALL, "English_United Kingdom.1252")
print(os.getlogin(), subprocess._mswindows, colorama.win32.windll)
"""
    assert printed(source) == ["student", "False", "None"]


def test_single_keys_are_read_from_what_is_typed():
    source = """import msvcrt
def word():
    typed = ""
    while (key := msvcrt.getwch()) != "\\r":
        typed += key
    return typed
def wait():
    while not msvcrt.kbhit():
        pass
    return msvcrt.getche()
while msvcrt.kbhit():
    msvcrt.getch()
print(msvcrt.getch(), msvcrt.getwche(), word(), wait(), msvcrt.getch(), word())
"""
    keys = ["h", "hit", "10", "s", "", "y"]
    assert printed(source, keys) == ["b'h'", "hit", "10", "b's'", r"b'\r'", "y"]


def test_single_keys_are_read_from_a_raw_terminal_in_the_same_way():
    source = """import sys, termios, tty
def key():
    before = termios.tcgetattr(0)
    tty.setraw(0)
    typed = sys.stdin.read(1)
    termios.tcsetattr(0, termios.TCSADRAIN, before)
    return typed
print(key(), key(), sys.stdin.read(1))
"""
    assert printed(source, ["hit", "s", "yes"]) == ["hit", "s", "y"]


PATHS = r"""import glob, os, pathlib
here = os.path.dirname(os.path.abspath(__file__))
for path in (
    "data\\words.txt", ".\\DATA/WORDS.TXT", here + "\\data\\words.txt", "..\\data\\words.txt",
    r"C:\Users\Ann\Uni\data\words.txt", "/Users/ann-invented/game/Data/Words.txt",
):
    assert open(path).read() == pathlib.Path(path).read_text() == "cat", path
assert os.path.isfile("data\\words.txt") and pathlib.Path("SCORES.txt").exists()
assert os.listdir("data\\") == ["Words.txt"] and glob.glob("data\\*.txt") == ["Data/Words.txt"]
assert not os.path.exists("backup/scores.txt") and not os.path.exists(r"C:\nothing.txt")
os.chdir(r"D:\Uni\Week 9")
os.makedirs("saves\\ann")
open("Saves\\ann\\game.txt", "w").write("saved")
open(r"C:\Users\Ann\Desktop\Scores.txt", "a").write("8")
open(os.path.join(os.path.expanduser("~"), "Documents", "log.txt"), "w").write("log")
print(open("old.txt").read(), pathlib.Path("old.txt").read_text())
print(open("old.txt", encoding="ansi").read())
"""


@pytest.mark.parametrize(
    "minor", [None, *(pytest.param(it, marks=pytest.mark.slow) for it in (9, 13))]
)
def test_paths_and_text_files_are_read_as_on_windows(minor):
    seen = run(PATHS, data=DATA, under=conditions(minor and python_of(minor)))
    assert (seen.ending.detail, seen.denied) == ("", [])
    assert seen.output.split() == ["caf\xe9", "\u2013"] * 3
    assert seen.files == {"saves/ann/game.txt": b"saved", "scores.txt": b"78", "log.txt": b"log"}


def test_a_file_that_is_nowhere_is_still_missing():
    error = run("open('data\\\\other.txt')", data=DATA).ending.error
    assert (error.name, error.missing) == ("FileNotFoundError", "Data/other.txt")


def test_a_program_can_read_its_own_source_but_the_reference_cannot():
    with loaded({"Game.py": "print(len(open('game.py').read()))"}) as program:
        assert program.run().output == "34\n"
    code = Code(parse("reference.py", b"open('reference.py')"), {})
    with closing(Runner(Installation(code, is_reference=True), conditions().sandbox)) as runner:
        assert runner.run(Scenario()).ending.error.name == "FileNotFoundError"
