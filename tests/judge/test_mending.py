"""Slips and interfaces are mended, charged once and shown, and the rest is marked."""

import pytest

from harness.batch import laws
from tests.parking import A_MINUTE_OUT, MODEL, NO_COLON, PARKING
from tests.support import CHANGE, RIGHT, charged, check_of, edited, fairdeal, graded, stored

GUARD = 'if __name__ == "__main__":'

NO_BRACKET = ("return int(answer)", "return int(answer")
NO_QUOTE = ('ask_number("Minutes: ")', 'ask_number("Minutes: )')
SWAPPED = ("fee(minutes, voucher)", "fee(voucher, minutes)", "(stay, credit)", "(credit, stay)")
PRINTS = ("return (minutes + 59) // 60", "print((minutes + 59) // 60)")
RETURNS = ('print(f"{plate.upper()} pays ${amount}")', 'return f"{plate.upper()} pays ${amount}"')
IN_A_TUPLE = (
    *("return int(answer)", "return int(answer), question"),
    *("stay = ask", "stay, _ = ask", "credit = ask", "credit, _ = ask"),
)
TEST_CALLS = (GUARD, f'show_ticket("test", 1)\nshow_ticket("more", fee(90, 0))\n{GUARD}')


def marked(*edits):
    result = graded(PARKING, edited(MODEL, *edits))
    assert laws.adds_up(result) == []
    return result


def line_of(text, source=MODEL):
    return source[: source.index(text)].count("\n") + 1


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        NO_COLON,
        NO_BRACKET,
        NO_QUOTE,
        ('while car != "q":', 'while not car = "q":'),
        ("    return max(", "\treturn max("),
        ('"Takings:"', "\u201cTakings:\u201d"),
        ("HOURLY_RATE = 3", "import maths\nHOURLY_RATE = 3"),
        ("takings = 0", 'pritn("")\n    takings = 0'),
    ],
)
def test_a_slip_costs_a_tenth_at_its_line_and_the_rest_is_marked(right, wrong):
    result = marked(right, wrong)
    assert charged(result) == {"program.starts": 5}
    assert result.findings[0].place.line == line_of(right)
    assert f"@@ line {line_of(right)} @@" in check_of(result, "program.starts").explanation.mend
    assert result.sources == {"program.py": edited(MODEL, right, wrong)}


@pytest.mark.parametrize("edits", [("takings = 0", "takings = zero"), ("RATE = 3", "RATE = 3 / 0")])
def test_a_variable_that_a_crash_left_unset_is_not_a_second_finding(edits):
    assert charged(marked(*edits)).keys() == {"program.starts"}


def test_several_slips_cost_once_and_each_is_shown():
    result = marked(*NO_COLON, *NO_BRACKET, *NO_QUOTE, '"""\n\nFREE', '"""\nimport maths\nFREE')
    assert charged(result) == {"program.starts": 5}
    assert check_of(result, "program.starts").explanation.mend.split("\n") == [
        "@@ line 2 @@",
        "-import maths",
        "+import math",
        "@@ line 11 @@",
        "-def fee(minutes, voucher)",
        "+def fee(minutes, voucher):",
        "@@ line 26 @@",
        "-    return int(answer",
        "+    return int(answer)",
        "@@ line 33 @@",
        '-        stay = ask_number("Minutes: )',
        '+        stay = ask_number("Minutes: ")',
    ]


INTERFACES = {
    "a near name": (("hours_started", "hoursStarted"), "hours_started.name", "+def hours_started("),
    "another name": (("hours_started", "round_up"), "hours_started.name", "+def hours_started("),
    "another order": (SWAPPED, "fee.parameters", "+        due = fee(stay, credit)"),
    "another order in the def line alone": (SWAPPED[:2], "fee.parameters", "+def fee(minutes, v"),
    "a missing parameter": (
        ("(plate, amount)", "(plate)", "${amount}", "${due}", "(car, due)", "(car)"),
        "show_ticket.parameters",
        "+def show_ticket(plate, due):",
    ),
    "an extra parameter": (
        (
            *("(minutes, voucher)", "(minutes, voucher, rate)", "* HOURLY_RATE", "* rate"),
            *("(stay, credit)", "(stay, credit, HOURLY_RATE)"),
        ),
        "fee.parameters",
        "+def fee(minutes, voucher):",
    ),
    "a global for a parameter": (
        ("price - voucher", "price - credit"),
        "fee.parameters",
        "+    return max(price - voucher, 0)",
    ),
    "printing for returning": (PRINTS, "hours_started.returns", "+    return (minutes + 59) // 60"),
    "returning for printing": (RETURNS, "show_ticket.prints", '+    print(f"{plate'),
    "returning for the caller to print": (
        (*RETURNS, "show_ticket(car, due)", "print(show_ticket(car, due))"),
        "show_ticket.prints",
        '+    print(f"{plate',
    ),
    "a result inside a tuple": (IN_A_TUPLE, "ask_number.result-alone", "+    return int(answer)"),
}


@pytest.mark.parametrize("name", INTERFACES)
def test_an_interface_costs_a_fiftieth_and_its_mend_is_shown(name):
    edits, finding, line = INTERFACES[name]
    result = marked(*edits)
    assert charged(result) == {finding: 1}
    assert f"\n{line}" in check_of(result, finding).explanation.mend


@pytest.mark.slow
@pytest.mark.parametrize("name", INTERFACES)
def test_a_slip_an_interface_and_wrong_logic_are_each_charged_once(name):
    edits, finding, _ = INTERFACES[name]
    result = marked(*edits, *A_MINUTE_OUT, *NO_QUOTE)
    assert charged(result) == {finding: 1, "fee.free-period": 2, "program.starts": 5}


def test_leftover_test_calls_are_one_finding_at_their_lines():
    result = marked(*TEST_CALLS)
    assert charged(result) == {"program.leftover-tests": 2.5}
    assert result.findings[0].place.line == line_of(GUARD)
    assert check_of(result, "program.leftover-tests").explanation.mend.count("\n-show_ticket(") == 2


@pytest.mark.slow
@pytest.mark.parametrize(
    "edits",
    [
        (GUARD, f'price = fee(90, 0)\nprint("Test pays", price)\n{GUARD}'),
        ("def ask_number", 'show_ticket("test", 1)\ndef ask_number'),
        (GUARD, f'{GUARD}\n    sample = "test"\n    show_ticket(sample, 1)'),
        (GUARD, f'print(ask_number("Try me: "))\n{GUARD}'),
    ],
)
def test_test_calls_are_found_however_they_are_written(edits):
    assert charged(marked(*edits)) == {"program.leftover-tests": 2.5}


def test_test_calls_that_spoil_nothing_cost_nothing():
    harmless = (GUARD, f"fee(90, 0)\nassert hours_started(60) == 1\n{GUARD}")
    assert marked(*harmless).score == 50
    assert charged(marked(*harmless, *A_MINUTE_OUT)) == {"fee.free-period": 2}


def test_a_banned_construct_is_found_in_code_that_had_to_be_mended():
    loop = "while True\n        if answer.isdecimal():\n            break"
    result = marked("while not answer.isdecimal():", loop)
    assert (charged(result), result.penalties) == ({"program.starts": 5}, {"break": 2})
    assert [flag.line for flag in result.flags] == [line_of("while not answer") + 2]


def test_what_cannot_be_mended_is_set_aside_and_goes_to_review():
    result = marked("return int(answer)", "give back the answer as a number")
    assert {each.id for each in result.findings} == {"program.starts"}
    assert [it.score for it in result.items] == [8, 16, 8, 0, 5]
    assert "ask_number was set aside" in result.review[0]


@pytest.mark.parametrize(
    ("edits", "found"),
    [
        (("minutes <= FREE_MINUTES:", "minutes = FREE_MINUTES:"), "fee.free-period"),
        (("max(price - voucher, 0)", "max(price + voucher, 0"), "fee.voucher"),
        (("return (minutes + 59) // 60", "print(minutes // 60)"), "hours_started.part-hours"),
        ((*SWAPPED, "price - voucher", "price"), "fee.voucher"),
    ],
)
def test_a_mend_never_makes_wrong_logic_right(edits, found):
    assert found in charged(result := marked(*edits))
    assert len(result.findings) == 2


def test_wrong_logic_that_a_swap_would_put_right_is_not_taken_for_an_interface():
    # The parameters are named and passed in the right order, and the body mixes them up.
    result = marked("{plate.upper()} pays ${amount}", "{str(amount).upper()} pays ${plate}")
    assert "show_ticket.amount" in charged(result)


@pytest.mark.slow
def test_a_swap_that_passes_a_check_by_luck_is_not_kept():
    renamed = ("(minutes, voucher)", "(m, v)", "(minutes) *", "(m) *", "- voucher", "- v")
    assert "fee.parameters" not in charged(marked(*renamed, "minutes <=", "m >"))


@pytest.mark.parametrize(
    "edits",
    [
        (),
        (
            *("(minutes, voucher)", "(voucher, minutes)", "if minutes <=", "if voucher <="),
            *("started(minutes) *", "started(voucher) *", "price - voucher", "price - minutes"),
        ),
        ("(plate, amount)", '(plate, amount, end="\\n")', '{amount}")', '{amount}", end=end)'),
        ("    ", "\t"),
    ],
)
def test_a_right_program_is_never_mended(edits):
    result = marked(*edits)
    assert (result.score, result.findings, result.review) == (50, [], [])


def test_an_assignment_without_prices_gets_no_mends():
    source = RIGHT.decode()
    result = graded(CHANGE, edited(source, "make_change", "makeChange"))
    assert result.items[0].score == 0
    assert not any(it.explanation.mend for it in result.items[0].checks)


@pytest.mark.slow
def test_each_finding_replays(tmp_path):
    edits = (*NO_QUOTE, *SWAPPED, *PRINTS, *A_MINUTE_OUT, *TEST_CALLS)
    (tmp_path / "pay.py").write_text(edited(MODEL, *edits))
    fairdeal(tmp_path / "pay.py", "--assignment", PARKING, "--out", tmp_path / "out")
    [(student, result)] = stored(tmp_path / "out").items()
    expected = {
        "program.starts": "unterminated string",
        "program.leftover-tests": "Test calls were left",
        "fee.parameters": "in another order",
        "fee.free-period": "fee(15, 0) is on the wrong side",
        "hours_started.returns": "prints its result",
    }
    assert {each["id"] for each in result["findings"]} == expected.keys()
    for finding, said in expected.items():
        assert said in fairdeal("replay", tmp_path / "out", student, finding).stdout
