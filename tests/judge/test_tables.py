"""Whole gradings against [[run]] and [[example]] tables."""

import shutil
import zipfile

import pytest

from harness.judge import spec as specs
from harness.judge.suite import checks_of
from tests.support import RAFFLE, edited, explanations, fairdeal, graded, reference

COUNTS = "program.counts-the-tickets-and-writes-down-a-winner"
LATE, DIGIT = "program.sells-to-late-buyers", "program.refuses-a-name-with-a-digit"
USAGE, HOLDS = "program.fails-without-its-argument", "Drum.holds-a-name-for-each-ticket"
EACH_50 = "tickets_for.gives-a-ticket-for-each-50-cents"
NEGATIVE = "tickets_for.refuses-a-negative-price"
ASKING = 'name = input("Late buyer: ")'


def raffle(*edits, **beside):
    return graded(RAFFLE, {"raffle.py": edited(reference(RAFFLE), *edits), **beside})


def costs(result):
    return {it.id: it.cost for it in result.findings if it.cost}


def one_item(folder, source, *tables, top=""):
    """Each table is a run that costs 2, of 10."""
    folder.mkdir(exist_ok=True)
    (folder / "reference.py").write_text(source)
    runs = "".join(f'[[run]]\ntitle = "r{n}"\ncosts = 2\n{it}\n' for n, it in enumerate(tables, 1))
    head = f'name = "small"\nreference = "reference.py"\n{top}\n[marks]\np = 10\n'
    (folder / "rubric.toml").write_text(head + runs)
    return folder


def test_a_definition_is_judged_before_what_uses_it():
    ids = [it.id for it in checks_of(specs.named(str(RAFFLE)), 0)]
    assert ids[:3] == [EACH_50, NEGATIVE, HOLDS]
    assert ids[4:] == [COUNTS, LATE, DIGIT, USAGE]


def test_data_is_in_the_fingerprint_and_what_acts_on_marks_is_not(tmp_path):
    folder = shutil.copytree(RAFFLE, tmp_path / "spec")
    rubric = folder / "rubric.toml"
    (tmp_path / "far.txt").write_text("one")
    rubric.write_text('files = ["../far.txt"]\n' + rubric.read_text())

    def fingerprint():
        return specs.load.__wrapped__(rubric).fingerprint

    first = fingerprint()
    late = '[late]\ncost_per_day = 1\nextensions = "more.csv"\n[criteria.style]\nmarks = 2\n'
    rubric.write_text("pass_mark = 3\n" + rubric.read_text() + late)
    (folder / "more.csv").write_text("student,days\nada,2\n")
    assert fingerprint() == first
    (tmp_path / "far.txt").write_text("two")
    assert fingerprint() != first


@pytest.mark.parametrize(
    "edits",
    [
        (ASKING, "name = input()"),
        (ASKING, 'print("Who else is buying")\n            name = input("> ")'),
        (ASKING, 'name = input("\\nAnyone else?\\nName: ")', "Tickets sold:", "TICKETS   SOLD:"),
        ("random.randrange(len(self.names))", "int(random.random() * len(self.names))"),
        ("raise ValueError(", 'raise type("Negative", (ValueError,), {})('),
        ("sys.exit(f", "print(file=sys.stderr) or sys.exit(3) or (f"),
        ('"Letters only"', '"Letters only\\nTry again"'),
        ("print(drum.draw(), file=result)", "result.write(drum.draw())"),
        ("    main()", '    main()\n    input("Press Enter to exit")'),
        ("    drum = Drum()", '    drum = Drum()\n    open("own.log", "w").write("started")'),
    ],
)
def test_right_programs_keep_every_mark(edits):
    result = raffle(*edits)
    assert (result.score, result.review) == (20, [])


@pytest.mark.parametrize(
    ("edits", "lost"),
    [
        (("cents // 50", "round(cents / 50)"), {EACH_50: 3}),
        (("raise ValueError", "raise KeyError"), {NEGATIVE: 2}),
        (("[name] * tickets_for(cents)", "[name]"), {HOLDS: 3}),
        (("Tickets sold:", "Tickets soled:"), {COUNTS: 4}),
        (("Good luck, ", "Good luck "), {LATE: 3}),
        (("Welcome to", "Welcom to", "isalpha", "isalnum"), {COUNTS: 4, DIGIT: 2}),
        (("len(drum))", "len(drum) + 1)"), {COUNTS: 4}),
        (("except EOFError", "except KeyError"), {COUNTS: 4}),
        (('"winner.txt"', '"winners.txt"'), {COUNTS: 4}),
        (("len(sys.argv) != 2", "False"), {USAGE: 1}),
        (("class Drum:", "class Drum"), {"program.starts": 2}),
        (("Drum", "Barrel"), {"Drum.name": 0.5}),
        (("def add", "def put", "drum.add", "drum.put"), {"Drum.name": 0.5}),
        (("__init__", "_init_"), {"Drum.name": 0.5}),
        (("tickets_for", "ticketsFor"), {"tickets_for.name": 0.5}),
        (("    main()", "    main()\n    exitt()"), {"program.gets-through": 2}),
    ],
)
def test_each_mistake_costs_once(edits, lost):
    assert costs(raffle(*edits)) == lost


def test_a_crash_that_hides_later_runs_is_one_finding_that_pays_for_them():
    result = raffle('line.split(",")', 'line.split(";")')
    assert costs(result) == {COUNTS: 9}
    assert result.findings[0].hid == [LATE, DIGIT]


@pytest.mark.slow
def test_the_example_shown_is_the_smallest():
    result = raffle(
        'f"Good luck, {name}"', 'f"Good luck, {name}".replace("Cl", "K")', "// 50", "// 49 * 2"
    )
    function, run = explanations(result)
    assert (function.message, function.given) == ("tickets_for(50) gave 2, expected 1.", {})
    assert (run.keys, run.expected) == (["Cleo", "Ctrl-D"], "Good luck, Cleo")
    assert run.given["Command"] == "python raffle.py sales.csv"


def test_a_students_own_copy_of_a_file_changes_nothing():
    files = {"raffle.py": edited(reference(RAFFLE), '"w"', '"a"'), "winner.txt": "Zed\n"}
    assert graded(RAFFLE, files | {"sales.csv": "Zed,900\n"}).score == 20


def test_the_program_is_picked_by_its_name_or_its_class(tmp_path):
    spec = one_item(tmp_path, "print(2)", "", top='file = "sums.py"')
    others = {"week1/hello.py": "input()", "test_sums.py": "import sums"}
    assert graded(spec, others | {"week2/Sums (1).py": "print(2)"}).score == 10
    assert graded(spec, {"a.py": "print(1)", "b.py": "print(2)"}).status == "held"


VERDICT = 'print("Long" if len(input("Word: ")) > 3 else "Short")'
WORDS = ('keys = ["hello"]', 'keys = ["hi"]', 'keys = ["a"]')
FILTER = "import sys\nfor line in sys.stdin:\n    print(line.upper(), end='')"
DIE = "import random\nprint(random.randint(1, 1000), random.randint(1, 1000))"
USAGE_LINE = "import sys\nsys.exit(f'Usage: {sys.argv[0]} FILE')"
RETRY = "while not input('Age: ').isdecimal():\n    pass\nprint('Thanks')"
TABLE = "open('out.csv', 'w').write('a,b')"
COUNTDOWN = "print('You have', 6 - len(input('Guess: ')), 'guesses left')"


@pytest.mark.parametrize(
    ("model", "tables", "source", "score"),
    [
        (VERDICT, WORDS, "", 0),
        (VERDICT, WORDS, 'input("Word: ")\nprint("todo")', 0),
        (VERDICT, WORDS, 'input("Word: ")\nprint("Long")', 6),  # each may be a mistake of its own
        (VERDICT, WORDS, VERDICT.replace("Short", "Brief"), 8),
        (VERDICT, WORDS, VERDICT.replace("Word", "Text"), 8),
        (VERDICT, WORDS, f'print("debug")\n{VERDICT}', 8),
        (FILTER, ['keys = ["a", "b", "<EOF>"]'], "print(open(0).read().upper())", 10),
        (DIE, [""], DIE.replace("randint(1, 1000)", "choice(range(1000)) + 1"), 10),
        (DIE, [""], DIE.replace("randint(1, 1000)", "random().__mul__(1000).__ceil__()"), 10),
        (
            USAGE_LINE,
            [""],
            "import sys\nprint('Usage: program.py FILE', file=sys.stderr)\nexit(2)",
            10,
        ),
        (RETRY, ['keys = ["x"]', 'keys = ["1"]'], "input('Age: ')\nprint('Thanks')", 8),
        (RETRY, ['keys = ["1"]\nprompts = "free"'], f"{RETRY}\ninput()", 10),
        (RETRY, ['keys = ["1"]\nprompts = "free"'], f"{RETRY}\ninput('Age, or Enter to quit')", 8),
        (TABLE, [""], TABLE.replace("a,b", '"a","b"'), 10),
        ("print(0.1 + 0.2)", [""], "print(0.3)", 10),
        ("print(' *')", ["", "exact = true"], "print('*')", 8),
        (COUNTDOWN, ["keys = ['ab']\nonly = ['(\\d+) guess']"], "input()\nprint('4 guesses')", 10),
        (COUNTDOWN, ["keys = ['ab']\nonly = ['(\\d+) guess']"], "input()\nprint('5 guesses')", 0),
    ],
)
def test_kinds_of_small_program(tmp_path, model, tables, source, score):
    assert graded(one_item(tmp_path, model, *tables), source).score == score


@pytest.mark.slow
def test_replay_the_guide_and_the_autograder_take_tables(tmp_path):
    for name, edits in {"ann": (), "bob": ("isalpha", "isalnum")}.items():
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "raffle.py").write_text(edited(reference(RAFFLE), *edits))
    out = tmp_path / "out"
    fairdeal(tmp_path / "class", "--assignment", RAFFLE, "--out", out, "--jobs", 1)
    assert "Letters only" in fairdeal("replay", out, "bob", DIGIT).stdout
    assert "Refuses a name with a digit" in fairdeal("guide", RAFFLE).stdout
    fairdeal("gradescope", RAFFLE, "--out", tmp_path / "autograder.zip")
    zipfile.ZipFile(tmp_path / "autograder.zip").extractall(tmp_path / "bundle")
    source = (tmp_path / "class/bob/raffle.py").read_text()
    assert costs(graded(tmp_path / "bundle/specs/assignment", source)) == {DIGIT: 2}


GAME = """import sys
def game(tries=3):
    print("You have", tries, "tries")
    while tries and input("Word: ") != "yes":
        tries -= 1
    print("Over")
"""


@pytest.mark.parametrize(
    ("compare", "edits", "lost", "said"),
    [
        ("output", ('("Over")', '("Over")\n    sys.exit()'), [], ""),
        ("output", ('("Over")', '("Over")\n    return tries'), [], ""),
        ("status", ('("Over")', '("Over")\n    sys.exit()'), [10], "ended the whole program"),
        ("output", ("=3", "=4"), [3], '"3" should be shown, and not "4"'),
    ],
)
def test_a_game_in_a_function(tmp_path, compare, edits, lost, said):
    (tmp_path / "reference.py").write_text(GAME)
    tables = "".join(
        f'[[example]]\ntitle = "{keys}"\ncosts = 3\ncode = "game()"\nkeys = {keys}\n'
        f'compare = ["{compare}"]\n'
        for keys in (["yes"], ["a", "b", "c"])
    )
    head = "name = 'g'\nreference = 'reference.py'\nonly = ['(\\d) tries', 'Over']\n"
    (tmp_path / "rubric.toml").write_text(f"{head}[marks]\ngame = 10\n{tables}")
    result = graded(tmp_path, edited(GAME, *edits))
    assert list(costs(result).values())[:1] == lost
    assert all(said in it.message for it in explanations(result)[:1])


def test_a_crash_before_anything_right_costs_the_dearest_run_that_has_it(tmp_path):
    model = "import math\nprint(math.isqrt(n) if (n := int(input())) else 0)"
    spec = one_item(tmp_path, model, "keys = [0]", "keys = [4]", "keys = [9]")
    rubric = spec / "rubric.toml"
    rubric.write_text(edited(rubric.read_text(), "2\nkeys = [9]", "5\nkeys = [9]"))
    assert costs(graded(spec, model.replace("import math", ""))) == {"p.r3": 5}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("edits", "lost"),
    [
        (("[name] *", "[name, name] *"), {HOLDS: 3}),
        (("[name] *", "[name, name] *", "names", "_stubs"), {HOLDS: 3}),
        ((".pop(", ".__getitem__("), {"Drum.draws-a-ticket-and-takes-it-out": 2}),
    ],
)
def test_a_faulty_method_costs_once_though_other_examples_use_it(tmp_path, edits, lost):
    rubric = shutil.copytree(RAFFLE, tmp_path / "spec") / "rubric.toml"
    rubric.write_text(edited(rubric.read_text(), "needs =", "# needs ="))
    model = rubric.with_name("reference.py")
    model.write_text(model.read_text().replace("names", "_names"))
    assert costs(graded(rubric, edited(model.read_text(), *edits))) == lost
