from pathlib import Path

import pytest

from harness.intake.discover import discover
from harness.intake.program import Finder, defined_names

SAMPLES = sorted((Path(__file__).parents[1] / "programs").glob("*/*/*/"))
WANTED = {
    "blackjack": {"get_hand_total", "display_hand", "get_hit_choice", "play_dealer_hand"},
    "go_fish": {"draw_card", "deal_cards", "give_cards", "go_fish", "ask_user", "ask_comp"},
}
MAINS = {
    "settings-module": "play_blackjack.py",
    "functions-in-helper": "main.py",
    "helper-module": "main.py",
    "split-with-card-copy": "main.py",
}
FUNCTIONS = "def deal(): return 1\ndef show(): return 2\ndef play(): return input()\n"
GAME = FUNCTIONS + "play()\n"


def finder(files):
    return Finder({name: text.encode() for name, text in files.items()}, ["playing_cards"])


def candidates(files):
    found = finder(files).candidates({"deal", "show", "play"}, 1)
    return [[file.name for file in code.files] for code in found]


@pytest.mark.parametrize("folder", SAMPLES, ids=lambda folder: folder.name)
def test_each_sample_folder_is_one_student_with_one_program(folder):
    wanted = WANTED[folder.parts[-3]]
    [submission] = discover(folder, lambda *file: bool(defined_names(*file) & wanted)).submissions
    files = submission.read().files
    finder = Finder(files, ["playing_cards"])
    [code] = finder.candidates(wanted, 2) or finder.any_programs()
    assert code.main.name == MAINS.get(folder.name, min(files))
    assert {file.name for file in code.files} == files.keys() - {"playing_cards.py", "scores.txt"}
    assert any(file.broken for file in code.files) == ("syntax-error" in folder.name)


@pytest.mark.parametrize(
    "name", ["a/b/My Game (2).PY", "game.py.txt", "game.txt", "game", "a2.final", ".py"]
)
def test_the_program_is_found_whatever_it_is_called(name):
    assert candidates({name: GAME, "notes.txt": "Hello", "other.py": "x = 1"}) == [[name]]


@pytest.mark.parametrize(
    "rival",
    [
        {"game copy.py": f"# Mine\n{GAME}"},
        {"game.txt": GAME + "show()"},
        {"stage1.py": "def deal(): pass"},
        {"test_game.py": "import game\ngame.play()"},
        {"GameTests.py": "import game\ngame.play()"},
        {"try.py": "import game\nprint(game.deal())"},
        {"playing_cards.py": GAME + "deal()"},
    ],
    ids=lambda rival: min(rival),
)
def test_copies_drafts_and_tests_are_no_rivals(rival):
    assert candidates({"game.py": GAME, **rival}) == [["game.py"]]


def test_two_different_programs_are_both_candidates():
    assert candidates({"a.py": GAME, "b.py": GAME + "show()"}) == [["a.py"], ["b.py"]]


@pytest.mark.parametrize("main", ["main.py", "game_latest.py", "contest.py"])
def test_the_file_that_starts_the_game_is_the_program(main):
    files = {main: "from tools import *\nplay()", "tools.py": FUNCTIONS}
    assert candidates(files) == [[main, "tools.py"]]


def test_modules_are_found_in_packages_in_other_folders_and_in_another_case():
    files = {
        "src/main.py": "import words, playing_cards\nfrom lib import tools",
        "src/lib/__init__.py": "",
        "src/lib/tools.py": "from . import more",
        "src/lib/more.py": "",
        "Words.py": "",
        "playing_cards.py": "",
    }
    modules = finder(files).code("src/main.py").modules
    assert {name: file.name for name, file in modules.items()} == {
        "words": "Words.py",
        "lib": "src/lib/__init__.py",
        "lib.tools": "src/lib/tools.py",
        "lib.more": "src/lib/more.py",
    }


def test_a_stray_file_does_not_hide_a_standard_module():
    files = dict.fromkeys(
        ["random.py", "week1/string.py", "Copy.py", "code.py", "json.py"], "x = 1"
    )
    main = "import random, string, copy, code, json, queue\ncode.x, json.load, queue.Queue"
    code = finder({"queue.py": main, **files}).code("queue.py")
    assert list(code.modules) == ["code"]


def test_a_module_is_found_from_a_function_that_does_not_parse():
    code = finder({"a.py": "def f():\n    import words\n    print(", "words.py": ""}).code("a.py")
    assert list(code.modules) == ["words"]


def test_of_two_definitions_the_one_that_python_keeps_is_listed():
    code = finder({"a.py": "def deal(): 1\ndef deal(): 2\nclass A:\n  def show(): 3"}).code("a.py")
    assert {name: node.lineno for name, (_, node) in code.functions.items()} == {"deal": 2}


@pytest.mark.parametrize(
    ("files", "main"),
    [
        ({"a.py": ""}, "a.py"),
        ({"a.txt": "def other(): pass"}, "a.txt"),
        ({"a.py": "", "b.py": "print(1)", "c.py": "import d\ninput()", "d.py": "input()"}, "c.py"),
    ],
)
def test_a_program_that_defines_nothing_wanted_can_still_be_run(files, main):
    assert [code.main.name for code in finder(files).any_programs()] == [main]


def test_names_are_seen_through_an_encoding_and_a_syntax_error():
    assert defined_names("a.py", "def deal(\ndef show():".encode("utf-16")) == {"deal", "show"}


def test_a_package_whose_modules_import_each_other_is_part_of_its_program():
    package = {"lib/__init__.py": "from .rules import play", "lib/rules.py": "from . import cards"}
    files = {"run.py": "import lib\nlib.play()", **package, "lib/cards.py": FUNCTIONS}
    assert [sorted(names) for names in candidates(files)] == [sorted(files)]
