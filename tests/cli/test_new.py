import tomllib

import pytest

from harness.batch.drafting.solution import read_solution
from harness.errors import UsageError
from tests.support import edited, fairdeal, graded

SECRET = """
import random
secret = random.randint(1, 500)
while (guess := int(input("Guess: "))) != secret:
    print("More" if guess < secret else "Less")
print("Yes")
"""
BANDS = '''
def band(age):
    """
    >>> band(33)
    'adult'
    """
    if age < 0:
        raise ValueError(age)
    return "child" if age < 16 else "adult"

class Jar:
    def __init__(self):
        self._sweets = []
    def put(self, name):
        self._sweets.append(name)
    def last(self):
        return self._sweets[-1]

print(band(4))
'''
FILTER = """
import sys
from shapes import shout
if len(sys.argv) != 2:
    sys.exit("Name one file")
skipped = open("skip.txt").read().split()
for line in open(sys.argv[1]):
    print(shout(line.strip()) if line.strip() not in skipped else "-")
"""
TILL = """
MENU = {"pie": 4, "soup": 3}
total = 0
try:
    while True:
        total += MENU.get(item := input("Item: ").lower(), 0)
        if item in MENU:
            print(total)
except EOFError:
    print("Due", total)
"""
FINES = """
def fine(days, is_child):
    if days <= 0:
        return 0
    return min(days * (10 if is_child else 25), 500)

books = int(input("How many books? "))
is_child = input("Child's card (y/n)? ") == "y"
print(sum(fine(int(input("Days late: ")), is_child) for _ in range(books)))
"""
BESIDE = {
    "shapes.py": "def shout(text):\n    return text.upper()\n",
    "skip.txt": "owl\n",
    "birds.txt": "wren\nowl\n",
    "notes.md": "private",
}
# Each with its items, a right change, and wrong ones.
SOLUTIONS = {
    "a secret": (
        SECRET,
        ["program"],
        ("random.randint(1, 500)", "random.randrange(500) + 1", "Guess: ", "?"),
        [("500", "499"), ("guess <", "guess >")],
    ),
    "definitions": (
        BANDS,
        ["band", "Jar"],
        ("_sweets", "kept", "print(band(4))", ""),
        [("< 16", "<= 16"), ("age < 0", "age < -1"), ("[-1]", "[0]")],
    ),
    "files": (FILTER, ["program"], ("Name one file", "Usage?"), [('"-"', '""'), ("!= 2", "> 2")]),
    "end of input": (
        TILL,
        ["program"],
        ("Item: ", ""),
        [('"soup": 3', '"soup": 2'), ("total +=", "total =")],
    ),
}


def solution(folder, source):
    for name, text in {**BESIDE, "mine.py": source}.items():
        (folder / name).write_text(text)
    return folder / "mine.py"


@pytest.mark.slow
@pytest.mark.parametrize(("source", "items", "right", "wrong"), SOLUTIONS.values(), ids=SOLUTIONS)
def test_a_draft_passes_right_programs_and_catches_wrong_ones(
    tmp_path, source, items, right, wrong
):
    fairdeal("new", tmp_path / "spec", "--from", solution(tmp_path, source))
    rubric = tomllib.loads((tmp_path / "spec/rubric.toml").read_text())
    assert list(rubric["marks"]) == items
    assert not list(tmp_path.glob("spec/**/notes.md"))
    full = sum(rubric["marks"].values())
    assert graded(tmp_path / "spec", edited(source, *right)).score == full
    assert graded(tmp_path / "spec", "print('Hello')").score == 0
    for edit in wrong:
        assert graded(tmp_path / "spec", edited(source, *edit)).score < full, edit


@pytest.mark.slow
def test_a_fault_in_a_function_that_spoils_the_drafts_runs_costs_only_that_function(tmp_path):
    fairdeal("new", tmp_path / "spec", "--from", solution(tmp_path, FINES))
    for edit in [("25", "26"), ("10", "11"), ("500", "501")]:
        result = graded(tmp_path / "spec", edited(FINES, *edit))
        assert [it.name for it in result.items if it.score < it.max_score] == ["fine"], edit


@pytest.mark.slow
def test_where_the_answer_is_a_number_its_wording_costs_one_mark(tmp_path):
    source = 'side = int(input("Side: "))\nprint("The area is", side * side)\n'
    fairdeal("new", tmp_path / "spec", "--from", solution(tmp_path, source))
    for edit, score in {
        ("Side: ", "Side 1? "): 10,
        ("The area is", "Area:"): 9,
        ("= int(", "= float(", "print(", "print('Side', side)\nprint("): 9,
        ("side * side", "side + side + 1"): 0,
    }.items():
        assert graded(tmp_path / "spec", edited(source, *edit)).score == score, edit


@pytest.mark.slow
def test_a_wrong_number_is_not_charged_again_in_a_run_with_an_odd_key(tmp_path):
    source = """
while not (side := input("Side: ")).isdecimal():
    print("Try again")
print("The area is", int(side) ** 2)
"""
    fairdeal("new", tmp_path / "spec", "--from", solution(tmp_path, source))
    assert "Copes with" in (tmp_path / "spec/rubric.toml").read_text()
    assert len(graded(tmp_path / "spec", edited(source, "** 2", "** 2 + 1")).findings) == 1


@pytest.mark.slow
def test_a_subclass_gets_tables_for_what_it_adds_and_a_change_is_looked_at(tmp_path):
    source = """
class Lamp:
    def __init__(self):
        self._watts, self._make = 40, "Acme"
    def watts(self):
        return self._watts
    def make(self):
        return self._make

class Dimmer(Lamp):
    def turn(self, level):
        self._level = level
    def level(self):
        return self._level
"""
    fairdeal("new", tmp_path / "spec", "--from", solution(tmp_path, source))
    tables = tomllib.loads((tmp_path / "spec/rubric.toml").read_text())["example"]
    own = {it["title"].split()[0]: it["code"] for it in tables if it["item"] == "Dimmer"}
    assert set(own) == {"Dimmer.turn", "Dimmer.level"}
    assert "dimmer.level()" in own["Dimmer.turn"]


@pytest.mark.slow
def test_where_no_run_is_found_one_can_be_recorded(tmp_path):
    source = "assert sum(map(ord, input())) == 1029\nprint('Open')\n"
    said = fairdeal("new", tmp_path / "spec", "--from", solution(tmp_path, source)).stderr
    assert "Play it with `record`" in said
    fairdeal("record", tmp_path / "spec", typed="zzzzzzzz5\n")
    assert graded(tmp_path / "spec", source).score == 10


@pytest.mark.slow
def test_the_solution_runs_contained_and_a_failed_draft_writes_nothing(tmp_path):
    outside = tmp_path / "outside.txt"
    file = solution(tmp_path, f"print(1)\nopen({str(outside)!r}, 'w')\n")
    said = fairdeal("new", tmp_path / "spec", "--from", file, status=2).stderr
    assert "mine.py, line 2" in said
    assert not outside.exists()
    assert not (tmp_path / "spec").exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_solution_is_read_with_what_it_uses_however_it_was_saved(tmp_path, encoding):
    file = solution(tmp_path, "")
    file.write_bytes(f"{FILTER}# café\n".replace("\n", "\r\n").encode(encoding))
    read = read_solution(file)
    assert read.source == f"{FILTER}# café\n"
    assert (list(read.modules), read.named) == (["shapes"], {"data/skip.txt": b"owl\n"})
    assert set(read.data) == {"data/skip.txt", "data/birds.txt"}


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("x = (\n", "mine.py, line 1: SyntaxError"),
        ("import kit.tools\n", "imports the folder kit"),
        ("# To do\n", "has no code"),
    ],
)
def test_an_unusable_solution_is_refused_with_the_cause(tmp_path, source, said):
    (tmp_path / "kit").mkdir()
    (tmp_path / "kit/tools.py").touch()
    with pytest.raises(UsageError, match=said):
        read_solution(solution(tmp_path, source))


@pytest.mark.slow
def test_a_secret_word_is_won_and_a_default_is_used(tmp_path):
    source = """
def is_won(word, tried=()):
    return all(letter in tried for letter in word)

tried = []
while len(tried) < 5 and not is_won("wry", tried):
    tried.append(input("Letter: "))
print("Won" if is_won("wry", tried) else "Lost")
"""
    fairdeal("new", tmp_path / "spec", "--from", solution(tmp_path, source))
    for edit in (('"Won"', '"Lost"'), ("tried=()", "tried")):
        assert graded(tmp_path / "spec", edited(source, *edit)).score < 15, edit
