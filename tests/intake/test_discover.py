import json
import os
import pickle

import pytest

from harness.errors import UsageError
from harness.intake.discover import discover
from tests.lms_samples import write, zipped
from tests.wrapper_samples import word

GAME = b"def deal(): pass\n"
OTHER_GAME = b"def fish(): pass\n"


def is_program(name, data):
    return "cards" if b"def deal" in data else "fish" if b"def fish" in data else None


def read(path, **options):
    reading = discover(path, is_program, **options)
    return {each.id: list(each.read().files) for each in reading.submissions}


@pytest.fixture(params=["work", "work.zip"])
def place(request, tmp_path):
    return tmp_path / request.param


@pytest.mark.parametrize(
    "files",
    [
        {"game.py": GAME},
        {"a/b/c/game.py": GAME},
        {"game.py": GAME, "fish.py": OTHER_GAME},
        {"game.py": GAME, "game.txt": GAME},
        {"main.py": b"import tools\n" + GAME, "tools.py": GAME},
        {"game.py": GAME, "old/game.py": GAME},
        {"src/game.py": GAME, "docs/notes.txt": b"", "tests/check.py": b""},
        {"main.py": b"import rules.a, words", "rules/a.py": GAME, "words/b.py": b""},
    ],
    ids=" ".join,
)
def test_one_students_work_is_read_as_one(place, files):
    assert read(write(place, files)) == {"work": sorted(files)}
    assert not discover(place, is_program).is_class


@pytest.mark.parametrize("wrapper", ["", "download/week 9/"])
@pytest.mark.parametrize(
    ("files", "kim", "lee"),
    [
        ({"kim/a.py": GAME, "lee/x/b.py": GAME}, ["a.py"], ["x/b.py"]),
        ({"kim.zip": zipped({"a.py": GAME}), "lee/b.py": GAME}, ["a.py"], ["b.py"]),
        ({"kim.py": GAME, "lee.py": GAME}, ["kim.py"], ["lee.py"]),
        ({"kim/a.py": GAME, "lee/report.pdf": b"%PDF"}, ["a.py"], []),
        ({"kim/a.py": GAME, "lee/.DS_Store": b""}, ["a.py"], []),
        ({"kim/a.py": GAME, "lee/venv/pyvenv.cfg": b""}, ["a.py"], []),
    ],
)
def test_a_class_accounts_for_everyone(place, wrapper, files, kim, lee):
    write(place, {wrapper + name: data for name, data in files.items()})
    assert read(place) == {"kim": kim, "lee": lee}
    assert discover(place, is_program).description == "a class of 2 submissions"


@pytest.mark.parametrize("report", ["report.docx", "docs/report.docx"])
@pytest.mark.parametrize("program", ["game.py", "game/a.py"])
def test_a_report_that_quotes_the_program_is_no_second_student(place, program, report):
    write(place, {program: GAME, report: word(GAME.decode())})
    assert not discover(place, is_program).is_class


def test_the_reading_can_be_forced(tmp_path):
    assert read(write(tmp_path / "a", {"x.py": GAME, "y.py": GAME}), force="one") == {
        "a": ["x.py", "y.py"]
    }
    assert read(write(tmp_path / "b", {"kim/x.py": GAME}), force="class") == {"kim": ["x.py"]}


@pytest.mark.parametrize("pack", [False, True])
def test_the_courses_and_the_staffs_files_are_not_students(place, pack):
    game = b"import playing_cards\nopen('words.txt')\n" + GAME
    given = {
        "README.md": b"Week 9",
        "export.csv": b"Student,ID,Section\n",
        "index.html": b"<html>",
        "playing_cards.py": b"",
        "words.txt": b"",
    }
    work = {f"{who}/a.py": game for who in ("kim", "lee")}
    if pack:
        work = {f"{who}.zip": zipped({"a.py": game}) for who in ("kim", "lee")}
    assert list(read(write(place, work | given))) == ["kim", "lee"]
    notes = discover(place, is_program).notes
    assert notes == [f"{name} belongs to no student and was not graded." for name in given]


def test_every_other_loose_file_in_a_class_has_a_student(place):
    loose = {"max.pdf": b"%PDF", "max.png": b"", "noa": b"help", "oli.csv": b"1,2", "pat.txt": b""}
    write(place, {"kim/a.py": GAME, "lee/a.py": GAME, "kim.pdf": b"%PDF", **loose})
    reading = discover(place, is_program)
    assert {it.id: [entry.name for entry in it.entries] for it in reading.submissions} == {
        "kim": ["a.py", "kim.pdf"],
        "lee": ["a.py"],
        "max": ["max.pdf", "max.png"],
        "noa": ["noa"],
        "oli": ["oli.csv"],
        "pat": ["pat.txt"],
    }
    assert reading.notes == []


@pytest.mark.parametrize(
    ("with_programs", "without", "is_class"),
    [
        (["week1", "week2"], [], False),
        (["A2-cards"], ["week1", "lab03", "notes"], False),
        (["A2-cards", "lab 07", "old"], ["hangman", "calculator"], False),
        (["03_Cards"], ["hangman", "calculator"], False),
        (["COMP1002-Assignment-2", "wk5"], [], False),
        ([], ["hw1-loops", "hw2-lists", "hw3-files"], False),
        (["my game"], ["week1", "week2", "misc"], False),
        (["A2", "A2/again"], ["A1"], False),
        (["A2/kim", "A2/lee", "A2/max", "A2/noa"], ["A1"], True),
        (["cards-kim"], ["cards-lee"], True),
        (["src", "old"], [], False),
        (["sample1", "sample2"], [], True),
        (["kim", "starter"], ["lee"], True),
        (["student1", "student2"], [], True),
        (["team1", "team2"], ["docs"], True),
        (["a2-kim", "a2-lee"], [], True),
        (["a2-kim"], ["a2-lee", "a2-max"], True),
        (["a1234567", "a7654321"], [], True),
        (["kim", "lee"], ["week1", "week2", "week3"], True),
        (["starter"], ["kim", "lee"], True),
    ],
    ids=str,
)
def test_weekly_folders_are_one_students_and_peoples_are_a_class(
    place, with_programs, without, is_class
):
    files = {f"{name}/a.py": GAME for name in with_programs}
    files |= {f"{name}/a.py": b"print()" for name in without}
    write(place, files | {"README.md": b"# Mine", ".git/HEAD": b""})
    assert discover(place, is_program).is_class == is_class


def test_two_submissions_never_share_an_id(place):
    write(place, {"kim/a.py": GAME, "kim.zip": zipped({"b.py": GAME}), "kim.py": GAME})
    assert read(place) == {"kim": ["a.py"], "kim.py": ["kim.py"], "kim.zip": ["b.py"]}


def test_clutter_environments_and_old_results_are_left_out(place):
    clutter = [
        *("__MACOSX/._game.py", ".git/hooks/a.py", "__pycache__/a.py", "out/.fairdeal", "out/a.py"),
        *("venv/pyvenv.cfg", "venv/bin/a.py", "venv/lib/a.py", "e/conda-meta/log", "e/lib/a.py"),
    ]
    write(place, dict.fromkeys([*clutter, "venv/mine.py"], GAME))
    assert read(place) == {"work": ["venv/mine.py"]}


def test_a_lone_file_brings_only_what_it_uses(tmp_path):
    files = {
        "kim.py": b"import words\nfrom lib import tools\nopen('scores.csv')\ndef broken(",
        "words.py": b"import colours",
        "colours.py": b"",
        "lib/tools.py": b"",
        "scores.csv": b"",
    }
    write(tmp_path, {**files, "lee.py": GAME, "private/a.py": GAME})
    assert read(tmp_path / "kim.py") == {"kim": sorted(files)}


def test_a_lone_notebook_brings_its_helper(tmp_path):
    notebook = json.dumps({"cells": [{"cell_type": "code", "source": ["import words\n"]}]})
    write(tmp_path, {"kim.ipynb": notebook.encode(), "words.py": b""})
    assert read(tmp_path / "kim.ipynb") == {"kim": ["kim.ipynb", "words.py"]}


@pytest.mark.parametrize("name", ["a2.final", "Assignment 2.1", "game.py (1)", "game"])
def test_a_file_with_an_odd_ending_is_read(tmp_path, name):
    assert list(read(write(tmp_path, {name: GAME}) / name).values()) == [[name]]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("report.pdf", b"%PDF", "is a PDF file"),
        ("work.rar", b"Rar!", "an archive, but not a zip"),
        ("work.zip", zipped({"a.py": GAME})[:40], "damaged or is not a zip"),
        ("work.zip", zipped({}), "is empty"),
        ("work.zip", zipped({"src/": b""}), "has folders but no files"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_explained(tmp_path, name, data, cause):
    with pytest.raises(UsageError, match=cause):
        read(write(tmp_path, {name: data}) / name)


def test_an_unusable_path_is_explained(tmp_path):
    with pytest.raises(UsageError, match="is empty"):
        read(tmp_path)
    with pytest.raises(UsageError, match="does not exist"):
        read(tmp_path / "nowhere")
    os.mkfifo(tmp_path / "pipe.py")
    with pytest.raises(UsageError, match="neither an ordinary file nor a folder"):
        read(tmp_path / "pipe.py")
    with pytest.raises(UsageError, match="is a results folder"):
        read(write(tmp_path, {".fairdeal": b""}))


def test_a_submission_can_be_sent_to_a_worker(place):
    [submission] = discover(write(place, {"a.py": GAME}), is_program).submissions
    assert pickle.loads(pickle.dumps(submission)).read().files == {"a.py": GAME}


def test_a_class_is_in_the_order_of_its_numbers(place):
    ids = ["2", "10", "s02", "s2", "s9", "s10"]
    assert list(read(write(place, {f"{it}/a.py": GAME for it in reversed(ids)}))) == ids
