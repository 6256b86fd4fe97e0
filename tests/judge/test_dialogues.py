"""Dialogue files, and the parts of the Python API that the tables are built on."""

import pytest

from harness import Failure
from harness.errors import UsageError
from harness.judge import spec as specs
from harness.judge.soundness import require_sound
from harness.judge.suite import checks_of
from tests.support import RAFFLE, conditions, graded, loaded, reference, write_spec

GREETER = 'name = input("Name: ")\nprint("Version 3")\nprint("Hello,", name)'


def with_dialogue(folder, source, dialogue, top=""):
    """It has no checks.py."""
    (folder / "reference.py").write_text(source)
    (folder / "one.txt").write_text(dialogue)
    tables = '[marks]\np = 2\n[transcripts]\np = "*.txt"'
    (folder / "rubric.toml").write_text(f'name = "d"\nreference = "reference.py"\n{top}\n{tables}')
    return folder


@pytest.mark.parametrize(
    ("top", "middle", "old", "new", "score"),
    [
        ("", "Version 3", "Name: ", "Who? ", 0),
        ('prompts = "free"', "Version 3", "Name: ", "Who? ", 2),
        ('prompts = "free"', "Version 3", "Hello", "Hi", 0),
        ("", "Version ...", "Version 3", "Version 4", 0),
        ("wildcards = true", "Version ...", "Version 3", "Version 4", 2),
        ("wildcards = true", "...", "Version 3", "Two\\nlines", 2),
        ("wildcards = true", "...", "Hello", "Hi", 0),
    ],
)
def test_a_dialogue_is_looser_only_on_request(tmp_path, top, middle, old, new, score):
    spec = with_dialogue(tmp_path, GREETER, f"Name: [[Ann]]\n{middle}\nHello, Ann\n", top)
    assert graded(spec, GREETER.replace(old, new)).score == score


def test_brackets_that_the_reference_prints_are_not_typed(tmp_path):
    source = (
        'print([[1]])\nn = int(input(f"{[[0]]} times: "))\nprint([[n, 0], [0, n]])\nprint([[n]])'
    )
    spec = with_dialogue(tmp_path, source, "[[1]]\n[[0]] times: [[2]]\n[[2, 0], [0, 2]]\n[[2]]\n")
    assert graded(spec, source).score == 2
    assert graded(spec, source.replace("[0, n]", "[n, n]")).score == 0


def test_cases_whose_names_come_to_one_id_are_told_apart(tmp_path):
    checks = "".join(
        f"@check('f', cases={{'1': 1, '-1': -1}})\ndef {name}(program, case): pass\n"
        for name in ("first", "second")
    )
    spec = specs.named(str(write_spec(tmp_path, "def f(n): pass", checks, ["f"])))
    assert [it.id for it in checks_of(spec, 0)] == ["f.1", "f.1--2", "f.1--3", "f.1--4"]


def test_a_check_can_expect_an_exception_and_keep_an_object():
    with loaded(reference(RAFFLE), RAFFLE) as program:
        program.expect("tickets_for", -1, raises=Exception)
        with pytest.raises(Failure, match="should raise ValueError, but it returned 1"):
            program.expect("tickets_for", 50, raises=ValueError)
        with pytest.raises(Failure, match=r"crashed with ValueError.* It should raise KeyError"):
            program.expect("tickets_for", -1, raises="KeyError")
        code = "d = Drum()\nd.draw()\nd.add('A', 50); d.add('B', 50)\nd.draw()"
        outcomes = program.evaluate(code, draws=[0.5]).outcomes
        assert (outcomes[1].error.name, outcomes[-1].value) == ("ValueError", "B")


def test_a_run_takes_arguments_files_draws_and_the_end_of_input():
    with loaded(reference(RAFFLE), RAFFLE) as program:
        run = program.run(args=["s"], files={"s": "Al,50"}, keys=["Bo", "<EOF>"], draws=[0.4])
        assert (run.files, run.output.split()[-1]) == ({"winner.txt": b"Bo\n"}, "3")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("program.run(returns={'randint': [3]})", "not watched. Use draws= for random numbers"),
        ("program.call('f', 1, after={'double': print})", "not watched. List it under watch"),
        ("program.run().returned", "a run of the whole program makes no call and returns nothing"),
        ("program.call('dubble', 1)", 'the reference has no function "dubble". Did you mean'),
        ("program.expect('f', 1)", "expect needs either returns= or raises="),
        ("program.run(args='a b')", "args= takes a list"),
        ("program.run(files=['in.txt'])", "there is no file"),
        ("program.expect_same(compare='status')", "compare takes a list"),
        ("program.expect_same('f(1)', args=['a'])", "args= is for a whole run"),
    ],
)
def test_a_mistake_in_a_check_gets_its_line_and_cause(tmp_path, line, said):
    source = "def double(n): return 2 * n\ndef f(n): return double(n)"
    folder = write_spec(tmp_path, source, f"@check('f')\ndef c(program):\n    {line}", ["f"])
    with pytest.raises(UsageError) as raised:
        require_sound(specs.named(str(folder)), conditions())
    assert str(raised.value).startswith(f"{folder / 'checks.py'}, line 4: ")
    assert said in str(raised.value)


def test_an_unwatched_function_can_be_called_and_its_calls_are_said_to_be_unrecorded(tmp_path):
    checks = """
@check('f')
def called(program):
    assert program.defines('double') and program.expect('double', 2, returns=4)
@check('f')
def seen(program):
    assert program.call('f', 1).calls_to('double')
"""
    source = "def double(n): return 2 * n\ndef f(n): return double(n)"
    with pytest.raises(UsageError, match=r"(?s)fails f\.seen.*double .* list it under watch"):
        require_sound(specs.named(str(write_spec(tmp_path, source, checks, ["f"]))), conditions())
