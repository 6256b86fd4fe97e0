import contextlib
import io
import random

import pytest

from harness.judge.alternatives import NAMES, alternatives

SOURCE = """
import random, sys

class Empty(Exception):
    pass

def take(stock):
    if stock < 0:
        raise ValueError("negative")
    if not stock:
        raise Empty
    return stock - 1

def names():
    print("Loading")
    return open("names.txt").read()

def tell(count):
    print("Left:", count)

def game():
    while True:
        try:
            count = int(input("How many? "))
            break
        except ValueError:
            pass
    if count > 9:
        print("Too many")
        sys.exit()
    if count == 0:
        sys.exit("None")
    print(random.randint(3, 5), random.choice(["red", "blue"]))
"""


def played(name, *keys):
    """What was shown, and what it exited with."""
    source = {it.name: it.source for it in alternatives(SOURCE)}.get(name, SOURCE)
    typed, shown, ending = iter(keys), io.StringIO(), "returned"
    namespace = {"input": lambda prompt: print(prompt, end="") or next(typed)}
    with contextlib.redirect_stdout(shown):
        try:
            exec(source + "\ngame()", namespace)
        except SystemExit as error:
            ending = error.code
    return shown.getvalue(), ending


def test_only_those_that_change_the_reference_are_made():
    assert tuple(it.name for it in alternatives(SOURCE)) == NAMES
    assert not list(alternatives("print(1 + 1)"))


@pytest.mark.parametrize(
    ("name", "keys", "expected"),
    [
        ("plain", ["x", "10"], ("How many? How many? Too many\n", None)),
        ("prompts", ["10"], ("Your answer: Too many\n", None)),
        ("refusals", ["x", "10"], ("How many? That will not do.\nHow many? Too many\n", None)),
        ("exit", ["10"], ("How many? ", "Too many")),
        ("failures", ["0"], ("How many? That will not do.\n", 2)),
    ],
)
def test_each_makes_its_one_choice(name, keys, expected):
    assert played(name, *keys) == expected


def test_a_label_is_reworded_and_a_loader_is_silenced():
    sources = {it.name: it.source for it in alternatives(SOURCE)}
    assert "print('So, Left:', count)" in sources["label"]
    assert "def names():\n    return open" in sources["progress"]


def test_a_game_that_returned_now_exits():
    assert [played(name, "1")[1] for name in ("plain", "ending")] == ["returned", None]


def test_other_spellings_and_orders_have_the_same_outcomes():
    random.seed(0)
    plain, *others = ({played(it, "1") for _ in range(40)} for it in ("plain", "random", "order"))
    assert len(plain) == 6
    assert others == [plain, plain]


def test_exceptions_are_subclassed_or_renamed():
    def raised(name, stock):
        namespace = {}
        exec(next(it.source for it in alternatives(SOURCE) if it.name == name), namespace)
        with pytest.raises(Exception) as caught:
            namespace["take"](stock)
        return [it.__name__ for it in caught.type.__mro__[:2]]

    assert raised("exceptions", -1) == ["OwnError", "ValueError"]
    assert raised("exception-names", 0) == ["MyEmpty", "Exception"]
