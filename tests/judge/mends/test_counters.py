"""The `global` or the first value that a variable lacks. No program runs."""

import re

import pytest

from harness.intake.program import Code
from harness.judge.mends.counters import set_up
from harness.judge.mends.edits import edited


# What is to be added stands in angle brackets, and the line that crashed ends in "#".
@pytest.mark.parametrize(
    "text",
    [
        "a = b = 0\ndef f():\n    <global a, b; >a += 2 #\n    b = b + 1\n",
        "a = 0\ndef f():\n    <global a; >g()\n    while a < 3: #\n        a += 1\n",
        "<a = b = 0; >g()\nwhile g():\n    a += 1 #\n    b = b + 1\n",
        "def f():\n    <a = 0; >g()\n    while g():\n        a += 1 #\n",
        "a = 0\ndef f():\n    if g():\n        a = 1\n    print(a) #\n",
        "g()\na += 1 #\na = 0\n",
        "g()\na += g() #\n",
    ],
)
def test_only_a_plain_omission_is_made_good(text):
    code = Code.of_reference(written := re.sub("<[^<>]*; >", "", text))
    edit = set_up(code.main, text[: text.index("#")].count("\n") + 1)
    [after] = edited(code, [edit]).values() if edit else [written]
    assert after == re.sub("<([^<>]*; )>", r"\1", text)
