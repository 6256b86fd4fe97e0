import pytest

from harness.errors import UsageError
from harness.runner import other_pythons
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


def test_a_python_that_is_named_as_older_is_not_started(tmp_path, monkeypatch):
    for name in ("python3.6", "python3.99"):
        (tmp_path / name).write_text(f"#!/bin/sh\n: > '{tmp_path}/asked {name}'\n")
        (tmp_path / name).chmod(0o755)
    (tmp_path / "python3").symlink_to("python3.6")
    monkeypatch.setattr(other_pythons, "_folders", lambda: [tmp_path])
    assert other_pythons.other_pythons.__wrapped__(Interpreter.find()) == ()
    assert [it.name for it in tmp_path.glob("asked *")] == ["asked python3.99"]
