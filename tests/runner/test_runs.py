import ast

import pytest

from harness import Failure, Reply
from harness.results import Place
from harness.runner.reuse import leaves_no_trace
from harness.runner.scenario import Scenario
from tests.support import hurried, loaded, runner_for


def run(source, **options):
    with loaded(source) as program:
        return program.run(strict=False, **options)


@pytest.mark.parametrize(
    "asks",
    [
        "name = input('Name? ')",
        "print('Name? ', end=''); name = input()",
        "import sys; sys.stdout.write('Name? '); name = sys.stdin.readline().strip()",
        "from getpass import getpass; name = getpass('Name? ')",
        "import os; print('Name? ', end=''); name = os.read(0, 9999).decode().strip()",
        "import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.buffer); name = input('Name? ')",
    ],
)
def test_every_way_of_asking_is_one_prompt_and_typing_is_not_output(asks):
    seen = run(f"{asks}\nprint(len(name))", keys=["Zoë" * 2000])
    assert [prompt.line for prompt in seen.prompts] == ["Name?"]
    assert (seen.output, seen.ending.kind) == ("Name? \n6000\n", "finished")


def test_the_program_is_on_a_terminal_and_its_screen_is_read_as_a_person_would():
    source = """import os, sys, time
os.system("cls" if os.name == "nt" else "clear")
time.sleep(3600)
print("...\\r\\033[31m" + str(os.isatty(0) and os.isatty(1)) + "\\033[0m")
print("oops", file=sys.stderr)
"""
    seen = run(source)
    assert (seen.output, seen.denied) == ("True\n", [])


@pytest.mark.parametrize(
    ("source", "kind", "line"),
    [
        ("x = 1\nwhile True: pass", "endless", 2),
        ("while True:\n try:\n  while True: pass\n except: pass", "endless", 3),
        ("def f():\n while False: pass\nwhile True:\n f()", "endless", 3),
        ("x = [1]\nfor y in x: x.append(y)", "endless", 2),
        ("x = 1\nwhile True: print('spam' * 20)", "flooded", 2),
        ("for _ in range(10**9):\n print('spam' * 20)", "flooded", 1),
        ("def f():\n return 1 / 0\nf()", "crashed", 2),
        ("def f():\n return [0] * 10**9\nf()", "crashed", 2),
        ("x = 1\nexit()", "exited", 2),
        ("import os\nos._exit(3)", "exited", 2),
        ("while True:\n try: input()\n except: pass", "stopped", 2),
    ],
)
def test_a_run_that_goes_wrong_ends_with_a_reason_and_a_line(source, kind, line):
    with loaded(source, under=hurried()) as program:
        endings = [program.run(strict=False).ending for _ in range(2)]
    assert endings[0].kind == kind
    assert [it.place for it in endings] == [Place("program.py", line)] * 2


def test_a_crash_in_the_interpreter_ends_that_run_alone():
    with loaded("import ctypes\nif input(): ctypes.string_at(0)\nprint('fine')") as program:
        with pytest.raises(Failure, match=r"brought Python itself down \(Segmentation fault"):
            program.run(keys=["crash"])
        assert program.run(keys=[""]).output == "\nfine\n"


def test_all_that_is_random_follows_the_seed():
    source = """import datetime, os, random, secrets, time, uuid
random.seed(time.time()); print(random.random())
random.seed(); print(random.random(), random.Random().random(), secrets.token_hex(4))
print(datetime.datetime.now(), uuid.uuid4(), os.getpid(), os.getcwd(), object(), {*"abcdefgh"})
"""
    assert run(source, seed=1).output == run(source, seed=1).output != run(source, seed=2).output


@pytest.mark.parametrize(
    "source",
    [
        "import counter\ncounter.runs.append(1)\nprint(len(counter.runs))",
        "import random\nrandom.runs = getattr(random, 'runs', 0) + 1\nprint(random.runs)",
        "import sys\nsys.path.append('x')\nprint(sys.path.count('x'))",
        "import os\nos.environ['N'] = os.environ.get('N', '') + 'x'\nprint(len(os.environ['N']))",
        "import sys\nwith sys.stdin, sys.stdout: print(int(not sys.stdin.closed))",
        "open('n', 'a').write('x')\nprint(len(open('n').read()))",
        "with open('n', 'a') as f: f.write('x')\nwith open('n') as f: print(len(f.read()))",
        "log = open('n', 'a')\nlog.write('x')\nprint(len(open('n').read()) + 1)",
        'print(eval(\'len(vars(__import__("math")).setdefault("n", [])) + 1\'))\n'
        "eval('__import__(\"math\").n.append(0)')",
        "class Tally: runs = 0\nTally.runs += 1\nprint(Tally.runs)",
        "import datetime\nprint(datetime.datetime.now().microsecond // 10_000)",
    ],
)
def test_nothing_carries_over_from_one_run_to_the_next(source):
    with loaded({"program.py": source, "counter.py": "runs = []"}) as program:
        assert [program.run().output for _ in range(3)] == ["1\n"] * 3


@pytest.mark.parametrize(
    ("source", "harmless"),
    [
        ("import os, sys, random\nos.system('cls')\nsys.stdout.write('')", True),
        ("class A:\n def __init__(self): self.x = 1", True),
        ("import sys\nalias = sys", False),
        ("from os import *", False),
        ("import sys\nsys.stdout.close()", True),
        ("import colorama", False),
        ("print.__self__", False),
        ("import os\nif os.path.exists('n'):\n with open('n') as f: f.read()", True),
        ("log = open('n', 'w')", True),
        ("import builtins\nbuiltins.print = len", False),
        ("class A: pass\nA.x = 1", True),
        ("import random\nclass A: pass\nA = random\nA.x = 1", False),
        ("class A: pass\ndef f(A): A.x = 1", False),
    ],
)
def test_a_process_is_reused_only_for_a_program_that_stays_in_its_own_modules(source, harmless):
    assert leaves_no_trace(ast.walk(ast.parse(source)), []) is harmless


def test_a_data_file_is_as_it_was_handed_in_at_every_run():
    source = "print(open('scores.txt').read())\nopen('scores.txt', 'w').write('new')"
    with loaded(source, data={"scores.txt": b"old"}) as program:
        assert [program.run().output for _ in range(2)] == ["old\n"] * 2


@pytest.mark.parametrize(
    "rest",
    [
        "input()\nUNIT = 5",
        "while True:\n try: input()\n except: pass\nUNIT = 5",
        "while input() == 'y':\n UNIT = 5",
        "def main():\n global UNIT\n input()\n UNIT = 5\nmain()",
        "if __name__ == '__main__':\n input()\n UNIT = 0\n for n in range(5): UNIT += 1",
        "size = int(input('Size? '))\nUNIT = size + 4",
        "def main():\n global UNIT\n name = input()\n UNIT = len(name) + 4",
        "L = [0, 5]\nUNIT = 5\ndef f():\n global UNIT\n x = L.pop()\n UNIT = x\n"
        "def make_change(cents): return cents * L[-1]",
        "UNIT = 0\nwhile UNIT < 500_000: UNIT += 1\nUNIT //= 100_000",
        "import sys\nUNIT = 5\nsys.stdout.close()\nsys.stdin.close()",
        "1 / 0\nexit()\nwhile True: pass\nUNIT = 5\ndel UNIT",
    ],
)
def test_a_function_can_be_called_whatever_the_top_level_does(rest):
    with loaded(
        f"def make_change(cents):\n return cents * UNIT\n{rest}", under=hurried()
    ) as program:
        seen = program.call("make_change", 2)
    assert (seen.returned, seen.output) == (10, "")


def test_another_functions_local_variable_is_still_not_there():
    source = "def make_change(n):\n return n * unit\ndef main():\n unit = int(input())"
    with loaded(source) as program:
        assert program.call("make_change", 2, strict=False).ending.error.missing == "unit"


def test_a_log_that_the_program_closes_at_its_end_is_open_for_its_functions():
    source = "with open('log', 'w') as log:\n def make_change(n): return log.write('ab')\n input()"
    with loaded(source) as program:
        assert program.call("make_change", 1).returned == 2


def test_values_cross_over_as_they_are():
    value = [None, True, 2**70, 1.5, "é", (1, [2]), {3}, {(4,): "x"}]
    with loaded("def make_change(x):\n x.append(print)\n return x[:-1]") as program:
        seen = program.call("make_change", value)
    assert seen.returned == value
    assert repr(seen.call.args_after[0][-1]) == "<builtin_function_or_method print>"


def test_a_reply_changes_a_list_in_place_and_calls_are_seen_with_their_callers():
    source = """import random
user = []
alias = user
def give_cards(card, to): to.append(card)
def ask_user():
    input()
    give_cards(to=alias, card="K")
"""
    with loaded(source, "go-fish") as program:
        seen = program.call("ask_user", keys=lambda prompt: Reply(state={"user": ["2"]}))
    [inner] = seen.call.calls
    assert (inner.args, inner.aliases) == (["K", ["2"]], [None, "user"])
    assert (inner.before["user"], inner.after["user"]) == (["2"], ["2", "K"])


@pytest.mark.parametrize(("fresh", "calls"), [(False, 1), (True, 3)])
def test_calls_that_will_not_be_read_are_left_out_unless_the_run_is_fresh(fresh, calls):
    source = "def make_change(n): print(n)\nfor n in range(3): make_change(n)"
    with runner_for(source) as runner:
        seen = runner.run(Scenario(unread=frozenset({"make_change"}), fresh=fresh))
    assert (seen.output, len(seen.calls), seen.is_fresh) == ("0\n1\n2\n", calls, fresh)
