"""The comparison of screens, and the names of their differences. No program runs here."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness.judge.comparing.screens import Leniency, Pair, Turn, paired, paired_lines
from harness.judge.comparing.symptoms import Tally

FREE = Leniency(free_prompts=True)
lines = st.lists(st.sampled_from(["a", "b", "a b", "c"]), max_size=6)


def agrees(expected, actual, leniency):
    return all(pair.is_same for pairs in paired([expected], [actual], leniency) for pair in pairs)


@pytest.mark.parametrize(
    ("printed", "prompt", "is_right"),
    [
        ("Sum: 3\n", "", True),
        ("Sum: 3\n", "How much?\n> ", True),
        ("Sum: 3\nHow much? ", "", True),
        ("Sum: 3\nGive an amount\n", "", True),
        ("Sum: 3\nGive an amount\n", "> ", True),
        ("", "Sum: 3\nNext: ", True),
        ("Sum: 3 ", "Next: ", True),
        ("\n\x1b[1mSum:   3\x1b[0m\n\n", "Next: ", True),
        ("Sum: 30 ", "Next: ", False),
        ("", "Next: ", False),
        ("Sum: 4\n", "", False),
        ("Sum: 3\nSum: 0\n", "", False),
        ("Sum: 3\ndebug\n", "Next: ", False),
    ],
)
def test_a_free_prompt_may_say_anything_but_the_output_may_not(printed, prompt, is_right):
    for model in (Turn("Sum: 3\n", "Amount: "), Turn("Sum: 3\nEnter an amount\n", "")):
        assert agrees(model, Turn(printed, prompt), FREE) == is_right


def test_a_menu_that_the_reference_passes_to_input_may_be_printed():
    assert agrees(Turn("", "1 Add\n2 Quit\nChoice: "), Turn("1) Add\n2) Quit\n", "Which? "), FREE)


def test_a_prompt_must_match_by_default_but_may_have_its_own_line_except_in_a_dialogue():
    model, own_line = Turn("", "Name: "), Turn("Name:\n", "")
    assert not agrees(model, Turn("", "Who: "), Leniency())
    assert agrees(model, own_line, Leniency())
    assert not agrees(model, own_line, Leniency(is_drawn=True))


@settings(max_examples=100)
@given(lines, lines)
def test_a_difference_is_found_exactly_when_the_lines_differ(wanted, shown):
    pairs = paired_lines(wanted, shown, Leniency())
    assert all(it.is_same for it in pairs) == (wanted == shown)
    assert [it.expected for it in pairs if it.expected] == wanted
    assert [it.actual for it in pairs if it.actual] == shown


@settings(max_examples=100)
@given(st.lists(st.sampled_from(["a", "b", "...", "a..."]), max_size=5), lines, st.booleans())
def test_wildcards_and_extra_lines_agree_with_a_regular_expression(wanted, shown, extra):
    gap = r"(.*\n)*"
    parts = [gap if it == "..." else it.replace("...", ".*") + r"\n" for it in wanted]
    pattern = (gap if extra else "").join(["", *parts, ""])
    pairs = paired_lines(wanted, shown, Leniency(wildcards=True, extra_lines=extra))
    expected = bool(re.fullmatch(pattern, "".join(f"{it}\n" for it in shown)))
    assert all(it.is_same for it in pairs) == expected


def test_dots_are_only_dots_unless_wildcards_are_asked_for():
    assert not agrees(Turn("Wait...\n"), Turn("Wait 3 s\n"), Leniency())


def tallied(expected, actual):
    tally = Tally('print("Hello,", name, "Total:", "Higher", "Lower", "is", "is not")')
    tally.add_lines([Pair(expected, actual)], "")
    return tally


@pytest.mark.parametrize(
    ("one", "other", "is_one_symptom"),
    [
        (("Hello, Ann", "Hello Ann"), ("Hello, Bob", "Hello Bob"), True),
        (("Total: 3", "Sum: 3"), ("Total: 10", "Sum: 10"), True),
        (("Total: 3", "Total: 4"), ("Total: 10", "Total: 11"), True),
        (("Total: 2.50", "Total: 2.5"), ("Total: 0.33", "Total: 0.3333"), True),
        (("Total: 3", "Total: 4"), ("Total: 10", "Total: 0"), False),
        (("Total: 3", "Sum: 3"), ("Total: 10", "Sum: 0"), False),
        (("nna", "ann"), ("bob c", "c bob"), False),
    ],
)
def test_one_mistake_has_one_symptom(one, other, is_one_symptom):
    first, second = (tallied(*it).symptoms[0].failure.cause for it in (one, other))
    assert (first == second) == is_one_symptom


def test_a_word_left_out_beside_a_right_number_is_a_slip_in_wording():
    assert tallied("Total is 3", "Total: 3").is_partly_right
    assert tallied("Total: 3", "3").is_partly_right
    assert not tallied("Total is 3", "Total: 4").is_partly_right
    assert not tallied("3 is not Higher", "3 is Higher").is_partly_right


def test_a_wrong_answer_is_not_taken_for_a_slip_in_wording():
    assert tallied("Higher", "Higher!").is_partly_right
    assert not tallied("Higher", "Lower").symptoms[0].is_particular
    assert not tallied("Total: 3", "Total: 4").is_partly_right
    assert not tallied("quiet...words", "QUIET WORDS").is_partly_right
