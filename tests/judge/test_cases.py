"""Carrying forward, and what a report then shows as the student's program."""

import random

import pytest

from harness.judge.marking import Marker
from harness.judge.suite import checks_of
from harness.report.plain import result_text
from harness.runner import runner
from tests.support import (
    check_of,
    edited,
    explanations,
    graded,
    hurried,
    lost,
    subject_for,
    write_spec,
)

REFERENCE = """def parse(text):
    return int(text)
def show(number):
    print("Number", number)
def ask():
    try:
        number = parse(input("Number? "))
    except ValueError:
        number = 0
    show(number)
    print("Done")
if __name__ == "__main__":
    ask()
"""
CHECKS = """
@check("parse")
def parses(program): program.expect("parse", "12", returns=12)
@check("show")
def shows(program):
    run = program.call("show", 1)
    assert (run.output, run.returned) == ("Number 1\\n", None)
@check("ask", cases={"number": "7", "word": "seven"})
def asks(program, key):
    own, right = (it.call("ask", keys=[key]).output for it in (program, program.reference))
    assert own == right
@check("program")
def whole(program): assert program.run(keys=["7"]).output.endswith("Done\\n")
"""
MARKS = ["parse", "show", "ask", "program"]
WRONG_PARSE = ("return int(text)", "return -1")
WRONG_SHOW = ('print("Number", number)', 'return f"No. {number}"')


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    folder = tmp_path_factory.mktemp("spec")
    return write_spec(folder, REFERENCE, CHECKS, MARKS, 'whole_program = "program"')


def screen(shown):
    return [(chunk.kind, chunk.text.strip()) for chunk in shown.transcript]


def test_a_right_caller_keeps_its_marks_where_the_stand_in_raises(spec):
    result = graded(spec, edited(REFERENCE, *WRONG_PARSE))
    assert lost(result) == {"parse"}
    assert check_of(result, "ask.word").given_working == ["parse"]


def test_a_caller_that_does_not_catch_it_loses_them_and_is_shown_its_own_run(spec):
    result = graded(spec, edited(REFERENCE, *WRONG_PARSE, "except ValueError", "except KeyError"))
    assert [it.passed for it in result.items[2].checks] == [True, False]
    shown = check_of(result, "ask.word").explanation
    assert ("output", "Number -1\nDone") in screen(shown)
    assert "crashed" not in shown.message


def test_with_no_function_of_its_own_the_stand_ins_exception_is_called_that(spec):
    source = edited(REFERENCE[REFERENCE.index("def show") :], "ValueError", "KeyError")
    shown = check_of(graded(spec, source), "ask.word").explanation
    assert shown.message == "ask() did not catch the ValueError that a working parse raises here."
    assert shown.place.line == 5


def test_a_caller_that_suits_its_own_interface_keeps_that_and_gets_the_other_stand_in(spec):
    suited = (
        "return int(text)",
        "return int(text[0])",
        'parse(input("Number? "))',
        'parse([input("Number? ")])',
    )
    assert lost(graded(spec, edited(REFERENCE, *suited, *WRONG_SHOW))) == {"parse", "show"}


def test_a_failure_that_the_code_as_handed_in_shares_is_shown_without_stand_ins(spec):
    result = graded(spec, edited(REFERENCE, *WRONG_PARSE, '"Done"', "1 / 0"))
    failed = check_of(result, "ask.number")
    assert (failed.given_working, failed.explanation.stand_ins) == (["parse"], [])
    assert screen(failed.explanation)[-1] == ("output", "Number -1")


def test_a_stand_ins_lines_and_its_printed_result_are_marked(spec):
    edits = (
        "def show(number):",
        "def show(number):\n    1 / 0",
        "    show(number)\n",
        "    print(show(number))\n",
    )
    result = graded(spec, edited(REFERENCE, *edits))
    shown = check_of(result, "ask.number").explanation
    assert screen(shown)[2:] == [("stand-in", "Number 7\nNone"), ("output", "Done")]
    assert "with a working show standing in (lines marked * are" in result_text(result)
    assert "  * Number 7\n  * None\n  | Done" in result_text(result)


CRASH = (
    'if __name__ == "__main__":',
    'print("Lab")\nprint("Lab " + 4)\nif __name__ == "__main__":',
)


def test_nothing_is_shown_after_the_line_that_crashed(spec):
    [shown] = explanations(graded(spec, edited(REFERENCE, *CRASH)))
    assert (screen(shown), shown.keys, shown.place.line) == ([("output", "Lab")], [], 13)


def test_a_skipped_statement_is_marked_where_another_fault_is_shown(spec):
    result = graded(spec, edited(REFERENCE, *CRASH, '"Done"', '"Over"') + "print('More')")
    _, remark, prompt, *_ = screen(check_of(result, "program.whole").explanation)
    assert remark[1].startswith("line 13 crashed with TypeError")
    assert (remark[0], prompt) == ("remark", ("prompt", "Number?"))
    assert "skipped it to load" in screen(check_of(result, "ask.number").explanation)[0][1]


def test_a_skipped_crash_costs_marks_without_a_whole_program_item(tmp_path):
    assert lost(
        graded(write_spec(tmp_path, REFERENCE, CHECKS, MARKS), edited(REFERENCE, *CRASH))
    ) == {"program"}


def test_a_crash_that_the_reference_has_too_costs_nothing(tmp_path):
    source = "import sys\nprint('Start')\nprint(int(input()))\nsys.argv[1]"
    checks = "@check('program')\ndef starts(it): assert 'Start' in it.run(keys=['x']).output"
    spec = write_spec(tmp_path, source, checks, ["program"], 'whole_program = "program"')
    assert graded(spec, source).score == 2


def test_no_mark_is_lost_to_a_process_that_should_not_have_been_reused(spec, monkeypatch):
    leaky = "import math\nmath.runs = getattr(math, 'runs', 0) + 1\n"
    source = leaky + edited(REFERENCE, '"Number", number', '"Number", number * math.runs')
    monkeypatch.setattr(runner, "leaves_no_trace", lambda *_: True)
    assert graded(spec, source).score == 8


def test_asking_for_the_marks_runs_nothing(spec, monkeypatch):
    with subject_for(edited(REFERENCE, *WRONG_PARSE), spec) as subject:
        marker = Marker(subject)
        marker.examine()
        monkeypatch.delattr(runner.Runner, "run")
        assert [it.score for it in marker.items()] == [0, 2, 2, 2]
        assert marker.items()[0].checks[0].explanation.actual == "-1"


# Each function has ways to be written, and whether each of its two checks should then pass.
WAYS = {
    "return n": (True, True),
    "return abs(n)": (False, True),
    "return n + n // (n + 1) * 0": (False, True),
    "t = 0\n    while t != n: t += 1\n    return t": (False, True),
    "t = 0\n    while t < 100 * n: t += 1\n    return n": (True, True),
    "while n < 0: print(n)\n    return n": (False, True),
    "return n if n > 0 else sum(range(10**12))": (False, True),
    "with sys.stdin, sys.stdout: return n": (True, True),
    "sys.exit(n)": (False, False),
    "seen.append(n)\n    return seen[0]": (True, True),
}
NAMES = ["first", "second", "third", "fourth"]
INDEPENDENT = "".join(
    f"@check('{it}', cases={{'below': -1, 'above': 9000}})\n"
    f"def {it}(program, n): program.expect('{it}', n, returns=n)\n"
    for it in NAMES
)


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_the_order_of_independent_checks_changes_no_verdict(tmp_path, seed):
    chance = random.Random(seed)
    ways = dict(zip(NAMES, chance.sample(list(WAYS), 4), strict=True))
    source = "import sys\nseen = []\n" + "".join(
        f"def {n}(n):\n    {it}\n" for n, it in ways.items()
    )
    spec = write_spec(
        tmp_path, "".join(f"def {n}(n): return n\n" for n in NAMES), INDEPENDENT, NAMES
    )
    right = {
        f"{name}.{case}": passes
        for name, way in ways.items()
        for case, passes in zip(("below", "above"), WAYS[way], strict=True)
    }
    for _ in range(3):
        with subject_for(source, spec, hurried()) as subject:
            checks = chance.sample(checks_of(subject.spec, 0), 8)
            verdicts = Marker(subject, checks).verdicts()
            assert {it.check.id: not it.decided.trouble for it in verdicts} == right


def test_a_table_made_while_loading_is_made_with_the_stand_in(tmp_path):
    model = "def double(n): return 2 * n\nTABLE = [double(n) for n in range(4)]\n"
    model += "def look_up(n): return TABLE[n]\n"
    checks = """
@check("double")
def doubles(program): program.expect("double", 3, returns=6)
@check("look_up")
def looks_up(program): program.expect("look_up", 3, returns=6)
"""
    spec = write_spec(tmp_path, model, checks, ["double", "look_up"])
    assert lost(graded(spec, model.replace("2 * n", "2 + n"))) == {"double"}


@pytest.mark.parametrize(("slip", "items"), [("", {"half"}), (" + (n == 5)", {"half", "quarter"})])
def test_a_hang_is_waited_for_in_only_one_of_a_callers_cases(tmp_path, monkeypatch, slip, items):
    model = "def half(n): return n // 2\ndef quarter(n): return half(half(n))"
    checks = """
@check("half")
def halves(program): program.expect("half", 8, returns=4)
@check("quarter", cases=range(8))
def quarters(program, n): program.expect("quarter", n, returns=n // 4)
"""
    spec = write_spec(tmp_path, model, checks, ["half", "quarter"])
    hung, run = set(), runner.Runner.run

    def noting(self, scenario):
        made = run(self, scenario)
        hung.update([made.label] if made.ending.kind == "endless" else [])
        return made

    monkeypatch.setattr(runner.Runner, "run", noting)
    source = model.replace(" return n // 2", "\n    while True: pass") + slip
    assert set(lost(graded(spec, source, hurried()))) == items
    assert hung == {"half(8)", "quarter(0)", *["quarter(5)"] * bool(slip)}
