import ast
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.errors import RefusedError
from harness.intake.source import parse
from tests.pythons import other_pythons

PROGRAM = 'def greet():\n    return "Olá"\n\ndef leave():\n    return "Adeus"\n'
DEEP = ("x = " + "-" * 200 + "1", "x = 1" + " + 1" * 100_000, "if a: pass\n" + "elif a: 0\n" * 999)


def functions(file):
    names = {}
    exec(file.runnable, names)
    return names


@pytest.mark.parametrize(
    ("data", "repair"),
    [
        (PROGRAM.encode(), None),
        (PROGRAM.replace("\n", "\r\n").encode() + b"\x1a", None),
        (PROGRAM.replace("\n", "\r").encode(), None),
        (PROGRAM.replace("\n", "\r\r\n").encode(), None),
        (PROGRAM.encode("utf-16"), "a.py was read as utf-16."),
        (PROGRAM.encode("cp1252"), "a.py was read as cp1252."),
        (
            f"# coding: cp850\n{PROGRAM}".encode("cp850"),
            "a.py was read as cp850.",
        ),
        (PROGRAM.replace("def ", "def\xa0").encode(), "The spacing of a.py was tidied."),
        (PROGRAM.replace("    ", "\xa0 \xa0 ").encode(), "The spacing of a.py was tidied."),
        (textwrap.indent(PROGRAM, "  ").encode(), "The spacing of a.py was tidied."),
    ],
)
def test_how_a_file_was_saved_costs_nothing_and_is_noted(data, repair):
    file = parse("a.py", data)
    assert functions(file)["greet"]() == "Olá"
    assert file.text.rstrip().split("\n")[-5:][0] == "def greet():"
    assert file.broken == ()
    assert file.repairs == ((repair,) if repair else ())


def test_pasted_indentation_is_tidied_even_beside_a_real_mistake():
    file = parse(
        "a.py", PROGRAM.replace("    ", "\xa0" * 4).replace("leave():", "leave()").encode()
    )
    assert functions(file)["greet"]() == "Olá"
    assert [each.function for each in file.broken] == ["leave"]


@pytest.mark.parametrize(
    "text", [*DEEP, "import a" + ".a" * 200], ids=["signs", "sum", "branches", "dots"]
)
def test_code_nested_past_the_limit_is_refused(text):
    with pytest.raises(RefusedError, match=r"a\.py nests its code more than 150 levels deep"):
        parse("a.py", text.encode())


@pytest.mark.parametrize(
    ("data", "limit"),
    [(b"$\n" * 20_001, "20000 lines"), (b"lambda: 0;" * 2001, "2000 functions")],
    ids=["lines", "functions"],
)
def test_a_file_that_would_take_minutes_to_compile_is_refused(data, limit):
    with pytest.raises(RefusedError, match=f"more than {limit}"):
        parse("a.py", data)


def test_a_branch_for_each_card_is_within_the_limit():
    assert parse("a.py", b"if a: pass\n" + b"elif a: pass\n" * 52).broken == ()


@given(st.binary() | st.text().map(str.encode))
def test_any_bytes_give_text_that_compiles_and_can_be_stored(data):
    file = parse("a.py", data)
    assert ast.dump(ast.parse(file.runnable)) == ast.dump(file.tree)
    assert b"\r" not in file.text.encode()


@pytest.fixture(params=[min, max], ids=["oldest", "newest"])
def other(request):
    if not other_pythons():
        pytest.skip("no other Python of 3.9 or later is on PATH or under pyenv")
    return request.param(other_pythons().items())


def test_the_students_python_decides_what_is_a_syntax_error(other):
    minor, python = other
    text = (
        'def show(d):\n    return f"{d["a"]}"\n\ndef pick(x):\n    match x:\n        case 1: pass\n'
    )
    broken = {each.function for each in parse("a.py", text.encode(), python).broken}
    assert broken == {name for name, since in (("show", 12), ("pick", 10)) if minor < since}


def test_another_python_gives_the_same_tree_and_salvage(other):
    data = f"{PROGRAM}\ndef broken(:\n    pass\n".encode()
    ours, theirs = parse("a.py", data), parse("a.py", data, other[1])
    assert [(each.line, each.function) for each in theirs.broken] == [(7, "broken")]
    assert [type(node) for node in theirs.nodes] == [type(node) for node in ours.nodes]
    assert functions(theirs)["greet"]() == "Olá"


def test_syntax_newer_than_the_graders_can_be_walked(other):
    minor, python = other
    file = parse("a.py", b"type Hand = list[str]\ndef first[T](x: T): return b'', ...\n", python)
    assert any(isinstance(node, ast.Return) for node in file.nodes) == (minor >= 12)


def test_another_python_refuses_deep_code_too(other):
    with pytest.raises(RefusedError, match="levels deep"):
        parse("a.py", DEEP[1].encode(), other[1])
