"""Nothing that a program sends can upset the grader."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness import on_screen
from tests.support import CHANGE, RIGHT, graded, loaded, lost

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)
# A determined student can find the marker, and write whatever they like after it.
FORGER = """import os
marker = input.__self__._channel._marker
def make_change(lines):
    for line in lines: os.write(1, marker.encode() + line + b"\\n")
"""
scalars = st.none() | st.booleans() | st.integers() | st.text(max_size=5)
kinds = "dict set tuple int float bytes standard object member named cycle opaque"
tags = st.sampled_from([*kinds.split(), "no answer", "too large"])
junk = st.recursive(scalars, lambda it: st.lists(it, max_size=3) | st.dictionaries(tags, it))
some, small, changes = st.lists(junk, max_size=2), st.integers(-2, 3), st.none() | st.just({"x": 1})
names, line = st.sampled_from(["make_change", "x"]), st.just(["program.py", 10**9])
nothing = st.just([])
error = st.tuples(st.lists(names), names, names, small, line, nothing, names)
_FIELDS = {
    "Enter": (small, names, some, nothing, st.booleans(), changes),
    "Leave": (small, junk, some, changes),
    "Unwind": (small,),
    "StoodIn": (names, small, st.sampled_from(["used", "declined"])),
    "Transfer": (st.just("request"), junk, some, nothing, st.just({}), nothing),
    "Batch": (some, st.lists(small)),
    "Skipped": (error, st.booleans()),
    "Evaluated": (junk, st.none() | error),
    "End": (st.just("finished"), small, line, nothing),
    "Ask": (junk,),
}
events = st.one_of(
    st.tuples(*fields).map(lambda it, name=name: f"{name} {json.dumps(it)}")
    for name, fields in _FIELDS.items()
)


@pytest.fixture(scope="module")
def forger():
    with loaded(FORGER) as program:
        yield program


@SEEDED
@given(st.lists(events.map(str.encode) | st.binary(max_size=20), max_size=4))
def test_forged_events_end_the_run_or_are_just_observations(forger, lines):
    run = forger.call("make_change", lines, strict=False)
    assert run.ending.kind == "garbled" or (run.ending.kind == "finished" and run.call.finished)


def test_garbage_costs_the_function_that_sent_it():
    garbage = (
        b"    if amount == 45: print(input.__self__._channel._marker + '[[[')\n    if amount =="
    )
    result = graded(CHANGE, RIGHT.replace(b"    if amount ==", garbage))
    assert (result.status, lost(result)) == ("graded", {"describe_change"})


def test_text_that_only_looks_like_a_marker_is_output():
    with loaded("print('\\x1e000000000000End[]')\ninput('\\ud83d')") as program:
        assert program.run(keys=[""]).output == "\x1e000000000000End[]\n\\ud83d\n"


@SEEDED
@given(st.text(alphabet="ab \n\r\b\x1b[0;m"))
def test_the_screen_keeps_its_lines_and_loses_its_cursor_movements(written):
    shown = on_screen(written)
    assert shown.count("\n") == written.count("\n")
    assert not {"\r", "\b"} & set(shown)
