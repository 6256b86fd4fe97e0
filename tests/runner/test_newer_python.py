"""Telling what a later Python would run from what no Python would."""

import json
import random
import subprocess
import sys

import pytest

from harness.intake.source import parse
from harness.runner.newer_library import ADDED, newer_library
from harness.runner.newer_syntax import newer_syntax
from tests import slips
from tests.pythons import other_pythons, python_of

before_3_12 = pytest.mark.skipif(sys.version_info >= (3, 12), reason="these parse here")
PARSES = """import json, sys, warnings
warnings.simplefilter("ignore")
def parses(text):
    try: return bool(compile(text, "", "exec"))
    except (SyntaxError, ValueError): return False
print(json.dumps([parses(it) for it in json.load(sys.stdin)]))
"""


def needs(text):
    return max((it.minor for it in newer_syntax(text)), default=None)


def parsed_by(python, texts):
    command = [python, "-I", "-c", PARSES]
    return json.loads(subprocess.check_output(command, input=json.dumps(texts), text=True))


F_STRINGS = [
    'print(f"{names["A"]} of {suit}")',
    "print(f'{'\\n'.join(rows)}')",
    'print(f"Total: {", ".join(f"{card["face"]:>{width}}" for card in hand)!r} {{}}")',
    'print(f"{a +\n b  # both\n}", "done")',
    'x = rf"{"a" if b != c else "d" = } \\d" + "{"',
]


@before_3_12
@pytest.mark.parametrize("text", F_STRINGS)
def test_f_strings_of_3_12_are_known(text):
    assert needs(text) == 12


@pytest.mark.parametrize(
    ("text", "minor"),
    [
        ("type Hand = list[str]", 12),
        ("def first[T: (int, str), *Ts](items: list[T]) -> T: ...", 12),
        ("class Pile[T]:\n    pass", 12),
        ("type Pair[T = int] = tuple[T, T]", 13),
        ("x = t'{name}!'", 14),
        ("try: pass\nexcept ValueError, json.JSONDecodeError:\n    pass", 14),
        ("try: pass\nexcept ValueError, error:\n    pass", None),
        ("def total[hand]:\n    pass", None),
        ("type = 3\n'''\ntype Hand = 3\n'''  # t'x'", None),
        ('print(f"Total {total")\nprint("}")', None),
        ('print(f"He said "hi" to {name}")', None),
        ('swaps = {T": "10"}', None),
        ("print('don't', 'x')", None),
        ("print('it isn't')\nprint('Hit')", None),
    ],
)
def test_newer_syntax_is_told_from_a_slip(text, minor):
    assert needs(text) == minor


@pytest.mark.slow
@before_3_12
def test_a_real_python_3_13_agrees_on_mistyped_f_strings():
    chance, texts = random.Random(0), []
    for _ in range(1500):
        text = chance.choice([*F_STRINGS, 'print(f"{a[0]:>3} and {b!r}", f\'{c["k"]}\')'])
        at = chance.randrange(text.index("f") + 2, len(text) - 1)
        texts.append(
            text[:at] + chance.choice(["", *"\"'{}[]:!=\\ x"]) + text[at + chance.randrange(2) :]
        )
    rows = zip(
        texts, parsed_by(sys.executable, texts), parsed_by(python_of(13), texts), strict=True
    )
    newer = [text for text, here, there in rows if there and not here]
    assert len(newer) > 200
    assert [text for text in newer if not needs(text)] == []


@pytest.mark.slow
def test_no_beginners_slip_is_taken_for_newer_syntax():
    chance = random.Random(0)
    programs = chance.sample(slips.right_programs(), 4)
    wrong = [slips.slipped(text, kind, chance) for text in programs for kind in slips.KINDS]
    assert sum(map(bool, wrong)) > 20
    assert [text for text in wrong if text and needs(text)] == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("import itertools as it\nit.batched(a, 2)", [12]),
        ("from typing import List, override", [12]),
        ("import copy\ncopy.replace(a)\ncopy.copy(a)", [13]),
        ("text.replace('a', 'b', count=1)", [13]),
        ("class Card:\n    def beats(self, other: Card): pass", [14]),
        ("class Card: pass\ndef show(card: Card): pass", []),
        ("import os\nos.walk('.')\nbatched = 1", []),
    ],
)
def test_newer_parts_of_the_library_are_found(text, found):
    assert [it.minor for it in newer_library(parse("a.py", text.encode()))] == found


@pytest.mark.slow
def test_each_addition_is_in_its_python_and_in_none_before():
    for minor, python in other_pythons().items():
        script = """import sys
for name in sys.argv[1:]:
    module, _, part = name.partition(".")
    try: exec(f"from {module} import {part}" if part else f"import {module}")
    except ImportError: continue
    print(name)"""
        there = subprocess.check_output([python, "-I", "-c", script, *ADDED], text=True).split()
        assert there == [name for name, since in ADDED.items() if since <= minor]
