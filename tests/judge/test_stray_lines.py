"""A stray line that has a price costs that once. An extra answer costs its table."""

import pytest

from harness.errors import UsageError
from tests.support import charged, edited, explanations, graded

MODEL = """
def bonus(score):
    return 5 if score > 20 else 0

if __name__ == "__main__":
    score = int(input("Enter your score: "))
    print("Total:", score + bonus(score))
    print("You win" if score > 9 else "You lose")
"""
RUBRIC = """
name = "bonus"
reference = "reference.py"
prompts = "free"
stray_lines = 1
marks = {bonus = 8, program = 12}
example = [{item = "bonus", title = "gives", costs = 8, code = "bonus(3); bonus(30)"}]
run = [
  {item = "program", title = "wins", costs = 6, keys = [30]},
  {item = "program", title = "loses", costs = 4, keys = [3]},
  {item = "program", title = "edge", costs = 2, keys = [10], needs = ["wins"]},
]
"""
STRAY = "program.stray-lines"
TOTAL, RETURN = '    print("Total:"', "    return 5"
DEBUG = (TOTAL, f"    print('DEBUG', score)\n{TOTAL}")


def marked(folder, edits, rubric=RUBRIC, model=MODEL):
    (folder / "reference.py").write_text(model)
    (folder / "rubric.toml").write_text(rubric)
    return graded(folder, edited(model, *edits))


def printing(what, before=TOTAL):
    return before, f"    {what}\n{before}"


CASES = {
    "in a function and its caller": (printing("print('score', score)", RETURN), {STRAY: 1}),
    "a bare value": (printing("print([score])"), {STRAY: 1}),
    "hundreds of them": (printing("for at in range(300): print('at', at)"), {STRAY: 1}),
    "both answers": (printing("print('You lose')"), {"program.wins": 6}),
    "a second total": (printing("print('Total:', 0)"), {"program.wins": 6}),
    "it hides no table that builds on another": (
        (*DEBUG, "> 9", "> 10"),
        {STRAY: 1, "program.edge": 2},
    ),
    "it is seen past a faulty function": ((*DEBUG, "5 if", "6 if"), {STRAY: 1, "bonus.gives": 8}),
    "printing nothing earns nothing": (
        (TOTAL, '    # ("', 'print("You win"', '("You win"'),
        {"program.wins": 12},
    ),
}


@pytest.mark.parametrize(("edits", "costs"), CASES.values(), ids=CASES)
def test_what_an_extra_line_costs(tmp_path, edits, costs):
    assert charged(marked(tmp_path, edits)) == costs


def test_a_table_is_explained_by_its_wrong_answer_and_not_by_a_stray_line(tmp_path):
    shown = explanations(marked(tmp_path, (*DEBUG, "> 9", "> 10")))
    assert [it.actual for it in shown] == ["You lose", "DEBUG 30"]


@pytest.mark.parametrize(
    ("old", "new", "costs"),
    [
        ("keys = [3]", 'keys = [3], extra_lines = "match"', {"program.loses": 4}),
        ("keys = [3]", 'keys = [3], extra_lines = "messages"', {}),
        ("keys = [3]", "keys = [3], exact = true", {"program.loses": 4}),
        ("marks =", 'hidden = ["program.loses"]\nmarks =', {f"{STRAY}--2": 1}),
        ("marks =", 'prices = {"program.loses" = "off"}\nmarks =', {}),
        ("marks =", f'prices = {{"{STRAY}" = 3}}\nmarks =', {STRAY: 3}),
        ("stray_lines = 1", "", {"program.loses": 4}),
    ],
)
def test_the_rubric_decides(tmp_path, old, new, costs):
    edits = printing("if score == 3: print('Too bad')")
    result = marked(tmp_path, edits, edited(RUBRIC, old, new))
    assert charged(result) == costs
    assert all(it.hidden == ("hidden" in new) for it in result.findings)


def test_messages_can_be_free_with_no_price_for_stray_lines(tmp_path):
    rubric = edited(RUBRIC, "stray_lines = 1", "", "[3]", '[3], extra_lines = "messages"')
    assert charged(marked(tmp_path, printing("if score == 3: print('Too bad')"), rubric)) == {}


@pytest.mark.parametrize(
    ("strict", "edits", "costs"),
    [
        ("", ("> 20", ">= 20"), {STRAY: 1, "bonus.edge": 2}),
        (", exact = true", (), {"bonus.edge": 2}),
    ],
)
def test_a_function_s_other_fault_hides_no_stray_line(tmp_path, strict, edits, costs):
    edge = f'{{item = "bonus", title = "edge", costs = 2, code = "bonus(20)"{strict}}}'
    rubric = edited(RUBRIC, 'bonus(30)"}', f'bonus(30)"}}, {edge}')
    assert (
        charged(marked(tmp_path, (*printing("print('at', score)", RETURN), *edits), rubric))
        == costs
    )


def test_a_price_of_nothing_is_refused(tmp_path):
    with pytest.raises(UsageError, match="stray_lines: 0 is not a price"):
        marked(tmp_path, DEBUG, edited(RUBRIC, "stray_lines = 1", "stray_lines = 0"))


@pytest.mark.parametrize(
    ("line", "costs"),
    [("'got', word", {"p.stray-lines": 0.5}), ("word", {"p.r": 6}), ("word[::-1]", {"p.r": 6})],
)
def test_where_the_reference_prints_bare_values_a_bare_value_is_an_answer(tmp_path, line, costs):
    model = "word = input()\nprint(word.upper())\n"
    rubric = 'name = "a"\nreference = "reference.py"\nstray_lines = 0.5\nmarks = {p = 10}\n'
    rubric += 'run = [{title = "r", costs = 6, keys = ["ab"]}]'
    assert charged(marked(tmp_path, ("print", f"print({line})\nprint"), rubric, model)) == costs
