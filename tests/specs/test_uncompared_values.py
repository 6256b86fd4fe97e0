"""The hint for `answer == "Y" or "YES"` and its kin."""

import pytest

from harness import check, uncompared_value
from tests.specs.blackjack import edits as blackjack
from tests.specs.go_fish import edits as go_fish
from tests.support import charged, loaded, slow


def line_found(code, of="ask", **options):
    hint = uncompared_value(check(of, costs=1)(lambda program: None), **options)
    with loaded(code) as program:
        found = hint.matches(program)
    return found and found.lineno


@pytest.mark.parametrize(
    ("test", "is_found"),
    [
        ('x == "y" or "yes"', True),
        ('"y" or "yes" == x', True),
        ('x != "y" and "n"', True),
        ('x == ("y" or "n")', True),
        ('not (x == 1 or 11) and x != ""', True),
        ('x == "y" or x == "yes"', False),
        ('x in ("y", "yes")', False),
        ('x or "n"', False),
        ('(x or "n") == "y"', False),
        ('x == 1 and "game" or "games"', False),
        ('x == "y" or False', False),
    ],
)
def test_only_a_value_that_stands_for_a_comparison_is_pointed_at(test, is_found):
    assert line_found(f"def ask(x):\n    return {test}\n") == (2 if is_found else None)


def test_it_looks_only_at_the_code_and_the_values_that_could_be_to_blame():
    code = (
        'def ask(x):\n    return x\nx = 0\nif x == "win" or "tie": pass\nif x == "y" or "Y": pass'
    )
    assert line_found(code) is None
    assert (line_found(code, "program"), line_found(code, "program", among="yn")) == (4, 5)


NO = 'if answer == "N":'
MISTAKES = [
    (go_fish, NO, 'if answer == "N" or "NO":', {"play_again.resets": 4}),
    *slow(
        (go_fish, NO, 'if not (answer == "Y" or "YES"):', {"play_again.returns-the-answer": 2.5}),
        (blackjack, 'choice == "y":', 'choice == "y" or "Y":', {"program.ends": 4}),
    ),
]


@pytest.mark.parametrize("mistake", MISTAKES)
def test_it_is_one_finding_which_points_at_its_line(mistake):
    game, old, new, findings = mistake
    result = game.grade(old, new)
    assert charged(result) == findings
    [source], [finding] = result.sources.values(), result.findings
    assert new in source.split("\n")[finding.place.line - 1]
    assert finding.advice.startswith('Each side of an "or"')
