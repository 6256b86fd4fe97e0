import ast
import random
import re
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.intake.salvage import salvage

PROGRAMS = sorted((Path(__file__).parents[1] / "programs").glob("*/right/*/*.py"))
MISTAKES = {
    "missing colon": (r":$", ""),
    "unclosed bracket": (r"[)\]]$", ""),
    "spare bracket": (r"\)$", "))"),
    "unclosed quote": (r"""["'](?=[^"']*$)""", ""),
    "a space too many": (r"^(?=.)", " "),
    "a space too few": (r"^ ", ""),
    "a level too many": (r"^(?=.)", "    "),
    "a level too few": (r"^    ", ""),
    "a tab": (r"^    ", "\t"),
    "= for ==": (r"==", "="),
    "Python 2 print": (r"print\((.+)\)$", r"print \1"),
    "missing def": (r"^def ", ""),
}
GAME = '''\
LIMIT = 21

def total(hand):
    """Add up."""
    points = 0
    for card in hand:
        points += card
    return points

@cache
def is_bust(points):
    return points > LIMIT

class Table:
    def deal(self):
        """Two cards."""
        return [2, 3]

    def clear(self):
        """No cards."""
        return []

def greet():
    print("Hello")

again = "y"
while again == "y":
    if total([1]) == 1:
        print("One")
    again = input()
greet()
'''


def compiles(text):
    try:
        compile(text, "game.py", "exec")
    except SyntaxError:
        return False
    return True


@cache
def sample(path):
    text = path.read_text(encoding="utf-8-sig")
    return text.split("\n"), {ast.dump(node): node for node in ast.parse(text).body}


@pytest.mark.parametrize("mistake", MISTAKES)
def test_a_mistake_in_a_sample_program_costs_no_other_function(mistake):
    pattern, replacement = MISTAKES[mistake]
    places = [
        (path, n)
        for path in PROGRAMS
        for n, line in enumerate(sample(path)[0])
        if re.search(pattern, line)
    ]
    tried = 0
    for path, n in random.Random(0).sample(places, 12):
        lines, statements = sample(path)
        text = "\n".join([*lines[:n], re.sub(pattern, replacement, lines[n]), *lines[n + 1 :]])
        _, tree, broken = salvage(text)
        tried += bool(broken)
        others = {
            dump
            for dump, node in statements.items()
            if isinstance(node, ast.FunctionDef) and not node.lineno <= n + 1 <= node.end_lineno
        }
        assert not broken or others <= set(map(ast.dump, tree.body)), (path.name, n + 1)
    assert tried


@pytest.mark.parametrize(
    ("right", "wrong", "function", "lines"),
    [
        ("def total(hand):", "def total(hand)", "total", [3]),
        ("def total(hand):", "total(hand):", "total", [3]),
        ("def total(hand):", "Def total(hand):", "total", [3]),
        ('"""Add up."""', '"""Add up.', "total", [4]),
        ("points = 0", "points = int(0", "total", [5]),
        ("    points = 0", "points = 0", "total", [6]),
        ("    for card", "for card", "total", [8]),
        ("        points +=", "    points +=", "total", [7]),
        ("    return points\n", "return points\n", "total", [8]),
        ("is_bust(points):", "is_bust(points:", "is_bust", [11]),
        ("[2, 3]", "[2, 3", "Table.deal", [17]),
        ('"""Two cards."""', '"""Two cards.', "Table.deal", [16]),
        ("def greet", " def greet", "greet", [23]),
        ("def greet", "    def greet", "greet", [23, 24]),
        ('print("Hello")', 'print "Hello"', "greet", [24]),
        ('print("Hello")', "break", "greet", [24]),
        ("LIMIT = 21", "LIMIT = 21)", None, [1]),
        ("while again", "    while again", None, [27]),
        ("== 1:", "= 1:", None, [28]),
        ('print("One")', 'print("One)', None, [29]),
        ('print("One")', "return", None, [29]),
        ("    again = input", "  again = input", None, [30]),
        ("\ngreet()", "\ngreet():", None, [31]),
    ],
)
def test_a_mistake_is_placed_and_everything_else_keeps_its_line(right, wrong, function, lines):
    runnable, tree, [broken] = salvage(GAME.replace(right, wrong, 1))
    assert broken.function == function
    assert broken.line in lines
    sound = {
        ast.dump(node, include_attributes=True)
        for node in ast.walk(ast.parse(GAME))
        if isinstance(node, ast.FunctionDef) and node.name != (function or "").split(".")[-1]
    }
    assert sound <= {ast.dump(node, include_attributes=True) for node in ast.walk(tree)}
    assert "raise SyntaxError" in runnable.split("\n")[broken.line - 1]
    assert function is None or 'while again == "y":' in runnable


def test_a_broken_function_raises_its_error_only_when_called():
    names = {}
    exec(salvage("def one():\n    print 1\ndef two():\n    return 2\n")[0], names)
    assert names["two"]() == 2
    with pytest.raises(SyntaxError, match="Missing parentheses"):
        names["one"]("any", arguments=True)


def test_each_of_several_mistakes_is_found():
    text = GAME.replace("hand:", "hand").replace("[]", "[").replace("3]", "3").replace("==", "=")
    functions = [each.function for each in salvage(text)[2]]
    assert functions == ["total", "Table.deal", "Table.clear", None]


def test_functions_inside_main_are_salvaged_one_by_one():
    text = "def main():\n    def one()\n        pass\n    def two():\n        return 2\n"
    runnable, _, broken = salvage(text)
    assert [each.function for each in broken] == ["one"]
    assert "return 2" in runnable


def test_hundreds_of_mistakes_still_leave_the_sound_functions():
    text = GAME.replace('print("Hello")', 'print "Hello"') + 'print "Bye"\n' * 400 + GAME
    runnable, _, broken = salvage(text)
    assert runnable.count("return points\n") == 2
    assert (broken[0].line, broken[0].function) == (24, "greet")


PIECES = [*GAME.split("\n"), "(", ")", '"""', "\\", "else:", "\t", "@", "def", "global x", "\x0c"]


@settings(max_examples=100)
@given(st.lists(st.sampled_from(PIECES), max_size=20))
def test_any_jumble_of_lines_is_cut_down_to_what_compiles(lines):
    text = "\n".join(lines)
    runnable, _, broken = salvage(text)
    assert compiles(runnable + "\n")
    assert (not broken) == compiles(text + "\n") == (runnable == text)
    assert all(1 <= each.line <= len(lines) for each in broken)
