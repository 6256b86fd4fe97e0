"""What a program does in plain Python it does under the runner: screen, status and files."""

import random
import re
import sys
from dataclasses import replace
from itertools import chain, cycle, islice

import pytest

from benchmarks.faults import PROGRAMS, files_in
from harness.judge import spec as specs
from harness.judge.grading import data_files, finder_for, programs_in
from harness.runner.scenario import END_OF_INPUT, Budget, Scenario, typing
from tests.plain_python import under_plain_python, under_the_runner
from tests.pythons import python_of
from tests.support import ROOT, conditions, runner_for

# make_change is watched, as an assignment's functions are.
PARTS = [
    "print('a', 1, sep='-', end='!\\n')",
    "print('no line end', end='')\nprint(' and its end')",
    "print('problem', file=sys.stderr)",
    "sys.stdout.write('held back ')\nsys.stderr.write('first\\n')\nprint()",
    "sys.stdout.buffer.write('bytes é\\n'.encode()); sys.stdout.flush()",
    "os.write(1, b'raw\\n'); os.write(2, b'raw error\\n')",
    "print('Zoë ♠ 😀')",
    "print(sys.stdin.isatty(), sys.stdout.isatty(), sys.stderr.isatty(), sys.stdout.encoding)",
    "print(sys.stdout.name, sys.stdin.mode, sys.stdout.line_buffering, os.get_terminal_size())",
    "print(repr(input('Name? ')))",
    "print(repr(input(7)))",
    "print(repr(sys.stdin.readline()))",
    "print(repr(sys.stdin.read()))",
    "print([line for line in sys.stdin])",
    "print(repr(sys.stdin.buffer.readline()))",
    "print(repr(open(0, closefd=False).read()))",
    "try:\n while True: print(int(input('N? ')) + 1)\nexcept (EOFError, ValueError) as e: print(e)",
    "with sys.stdin as keys: print(repr(keys.readline()))",
    "try: exit(3)\nexcept SystemExit as e: print(e.code, sys.stdin.closed)",
    "sys.stdin, kept = io.StringIO('pretend\\n'), sys.stdin\nprint(input('? '))\nsys.stdin = kept",
    "with contextlib.redirect_stdout(io.StringIO()) as out: input('hidden')\nprint(out.getvalue())",
    "with open(1, 'w', closefd=False) as out: out.write('by number\\n')",
    "sys.stdout.reconfigure(encoding='ascii', errors='replace')\nprint('é')",
    "print(sys.argv[1:], __name__, __doc__, os.path.basename(__file__))",
    "print(open(os.path.join(sys.path[0], 'data.txt')).read())",
    "print(len(open(__file__).read()))",
    "with open('out.txt', 'a') as file: file.write('line\\n')",
    "left_open = open('left.txt', 'w')\nleft_open.write('never closed')",
    "open('data.txt', 'a').write('more')",
    "os.makedirs('a/b', exist_ok=True)\nopen('a/b/c.bin', 'wb').write(bytes(range(256)))",
    "os.path.exists('spare.txt') and os.rename('spare.txt', 'moved.txt')",
    "try: open('nowhere.txt')\nexcept OSError as e: print(type(e).__name__, e)",
    "import csv\nwith open('t.csv', 'w', newline='') as f: csv.writer(f).writerow([1, 'a,b'])",
    "import atexit\natexit.register(print, 'at exit')",
    "class Loud:\n def __del__(self): sys.stdout.closed or print('deleted')\nloud = Loud()",
    "import threading\nt = threading.Thread(target=print, args=['thread']); t.start(); t.join()",
    "import logging\nlogging.warning('careful')",
    "print(random.randint(1, 100), random.sample(range(9), 3), {*'abcdef'})",
    "def make_change(n): return n and 1 + make_change(n - 1)\nprint(make_change(980))",
    "def make_change(n): return n and make_change(n - 1)\n"
    "try: make_change(1100)\nexcept RecursionError: print('too deep')",
    "sys.setrecursionlimit(9000)\ndef make_change(n): return n and 1 + make_change(n - 1)\n"
    "print(make_change(8000), sys.getrecursionlimit())\nsys.setrecursionlimit(1000)",
    "import functools\n@functools.lru_cache\ndef make_change(n): 'Doc.'; return n\n"
    "print(make_change(1), make_change.cache_info(), make_change.__name__, make_change.__doc__)",
    "def make_change(n):\n make_change.calls += 1\n return n < 2 or make_change(n - 1) + "
    "make_change(n - 2)\nmake_change.calls = 0\nprint(make_change(21), make_change.calls)",
    "import dataclasses, pickle\n@dataclasses.dataclass\nclass P:\n x: int\n"
    "print(pickle.loads(pickle.dumps(P(1))))",
    "import datetime\nprint([datetime.datetime(2020, 1, 2)], datetime.datetime)",
    "'only a string'\nprint(__doc__)",
]
ENDINGS = [
    "",
    "print('unfinished', end='')",
    "sys.exit()",
    "sys.exit(3)",
    "sys.exit(258)",
    "sys.exit(True)",
    "sys.exit('Goodbye')",
    "raise SystemExit([1, 2])",
    "quit()",
    "os._exit(4)",
    "print('lost', end='')\nos._exit(0)",
    "sys.stdout.close()",
    "sys.stdout.close()\nprint('too late')",
    "sys.stderr.close()",
    "sys.stdout = open('log.txt', 'w')\nprint('to the log')",
    "1 / 0\nprint('not reached')",
    "print('half', end='')\nraise ValueError('bad value')",
    "class Mine(KeyError): pass\ndef f(): raise Mine('key')\nf()",
    "assert 1 > 2, 'no'",
    "def make_change(n): return make_change(n)\nmake_change(1)",
    "try: sys.exit('inner')\nfinally: print('finally')",
    "print('\\ud83d')",
    "import randon",
    "import argparse\np = argparse.ArgumentParser(); p.add_argument('n', type=int); p.parse_args()",
    "import threading\nthreading.Timer(0.05, print, ['after the end']).start()",
    "while True: input()",
]
HEAD = '"""A title."""\nimport contextlib, io, os, random, sys\n'
DATA = {"data.txt": b"given\n", "spare.txt": b"spare"}
KEYS = ["12", "two words", "", "<EOF>"] * 8


def agree(tmp_path, source, python=None):
    keys = typing(END_OF_INPUT if key == "<EOF>" else key for key in KEYS)
    with runner_for(source, under=conditions(python)) as runner:
        run = runner.run(Scenario(keys=keys, arguments=["x", "y z"], files=DATA))
    files = {**DATA, "program.py": source.encode()}
    plain = under_plain_python(
        tmp_path, "program.py", files, KEYS, ["x", "y z"], python=python or sys.executable
    )
    assert under_the_runner(run) == plain


@pytest.mark.parametrize("part", PARTS + ENDINGS, ids=lambda part: part[:40])
def test_each_small_program(tmp_path, part):
    agree(tmp_path, f"{HEAD}{part}\n")


def composed(seed):
    chance = random.Random(seed)
    return HEAD + "\n".join([*chance.sample(PARTS, 4), chance.choice(ENDINGS), ""])


@pytest.mark.parametrize("seed", range(20))
def test_seeded_mixtures_of_them(tmp_path, seed):
    agree(tmp_path, composed(seed))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(20, 140))
def test_more_mixtures_on_each_python(tmp_path, seed):
    agree(tmp_path, composed(seed), [None, *map(python_of, [9, 12, 13][: seed % 4])][-1])


SAMPLES = [
    *sorted(it for it in PROGRAMS.glob("*/*/*") if it.is_dir()),
    *sorted((ROOT / "examples/class").iterdir()),
]
_SAMPLE_KEYS = {
    "blackjack": ["y", "x", "h", "s", "s", "y", "h", "h", "s", "y", "s", "s", "n", "n", "n"],
    "go-fish": [*islice(cycle(["", *"23456789", "10", *"JQKA", "y"]), 300)],
}


@pytest.mark.slow
@pytest.mark.parametrize("folder", SAMPLES, ids=lambda it: "-".join(it.parts[-3:]))
def test_every_sample_program(tmp_path, folder):
    files = files_in(folder)
    found = programs_in(finder_for(files, specs.built_in(), conditions()), specs.built_in())
    found = found or {
        specs.named("blackjack"): [finder_for(files, [], conditions()).code(min(files))]
    }
    for number, (spec, [code, *_]) in enumerate(found.items()):
        keys = typing(chain(_SAMPLE_KEYS[spec.name], [END_OF_INPUT]))
        data = data_files(files, {it.name: it.text for it in code.files})
        with runner_for(code, spec, data=data) as runner:
            run = runner.run(Scenario(keys=keys, budget=Budget(seconds=1)))
        ours, beside = under_the_runner(run), code.main.name.rpartition("/")[0] or "."
        # The text as it was decoded, and the course's own modules.
        plain_files = files | {it.name: it.text.encode() for it in code.files}
        plain_files |= {f"{beside}/{name}.py": it.encode() for name, it in spec.provided.items()}
        until = ours.screen if ours.status is None else None
        plain = under_plain_python(
            tmp_path / str(number), code.main.name, plain_files, run.keys, until=until
        )
        if any(it.broken for it in code.files):  # the runner is given what does compile
            assert plain.error[0] in ("SyntaxError", "IndentationError", "TabError")
        else:
            assert _undated(ours) == _undated(plain)


def _undated(seen):
    return re.sub(
        r"\d{4}-\d\d-\d\d [\d:.]+",
        "(the time)",
        repr(replace(seen, files=sorted(seen.files.items()))),
    )
