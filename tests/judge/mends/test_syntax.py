"""Mending the slips that stop a file from compiling. No program runs."""

import random

import pytest

from harness.judge.mends.syntax import mended
from tests import slips


@pytest.mark.parametrize(
    "text", ["", "(", "x = \\", 'x = "\x0c\n\x0c\n  y(', "if " + "a = " * 2000]
)
def test_text_that_is_no_program_keeps_its_lines(text):
    assert mended(text).count("\n") == text.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        "def a():$\n\ndef b():\n    return 1\n",
        "def a():$\n\nwon = 0\nprint(won)\n",
        "def a():$  # later\n",
        "def a(x):\n    for it in x:$\n\ndef b():\n    return 1\n",
        "def a(x):\n    for it in x:$\n\nprint(1)\n",
        "def a(x):\n    if x:$\n        # to do\n    return x\n",
        "if 1:$\nelse:\n    print(2)\n",
    ],
)
def test_a_block_that_was_never_written_takes_in_none_of_the_code_below(text):
    assert mended(text.replace("$", "")) == text.replace("$", " pass")


@pytest.mark.parametrize(
    "text",
    [
        "if 1:\n$print(1)\n",
        "def a():\n\n$return 1\n",
        "def a():\n    # set up\n$x = 1\n    return x\n",
        "class A:\n$def b(self): pass\n",
    ],
)
def test_a_body_that_lost_its_indentation_is_not_taken_for_an_empty_block(text):
    assert mended(text.replace("$", "")) == text.replace("$", "    ")


@pytest.mark.slow
def test_text_that_compiles_is_left_alone():
    assert [text for text in slips.right_programs() if mended(text) != text] == []


@pytest.mark.parametrize("tries", [5, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", slips.KINDS)
def test_a_slip_in_a_right_program_is_mended_to_what_was_written(kind, tries):
    chance, restored = random.Random(kind), []
    for text in chance.choices(slips.right_programs(), k=tries):
        if wrong := slips.slipped(text, kind, chance):
            after = mended(wrong)
            assert after.count("\n") == wrong.count("\n")
            restored.append(slips.tree_of(after) == slips.tree_of(text))
    # Where a bracket or a quote belonged is sometimes a matter of what was meant.
    is_ambiguous = kind.startswith(("closing", "opening"))
    assert sum(restored) >= len(restored) * (0.8 if is_ambiguous else 0.97) > 0


@pytest.mark.slow
def test_three_slips_at_once_are_mostly_all_mended_to_what_was_written():
    chance = random.Random(0)
    texts = chance.choices(slips.right_programs(), k=100)
    pairs = [(text, wrong) for text in texts if (wrong := slips.with_several(text, 3, chance))]
    restored = [slips.tree_of(mended(wrong)) == slips.tree_of(text) for text, wrong in pairs]
    assert sum(restored) >= 0.8 * len(restored) > 0
