import pytest

from harness.errors import UsageError
from harness.runner.interpreter import Interpreter
from tests.pythons import python_of
from tests.support import CHANGE, FAULTY, RIGHT, conditions, graded


def test_a_newer_grammar_is_not_a_syntax_error():
    source = RIGHT.replace(b'return "no change"', b'return f"{"no"} change"')
    assert graded(CHANGE, source, conditions(python_of(12, 13, 14))).score == 20


def test_the_oldest_python_gives_the_same_marks():
    assert graded(CHANGE, FAULTY, conditions(python_of(9))).score == 15


@pytest.mark.parametrize(
    ("python", "cause"), [("no-such-python", "no such"), ("true", "not answer")]
)
def test_what_is_not_a_python_is_refused(python, cause):
    with pytest.raises(UsageError, match=cause):
        Interpreter.find(python)
