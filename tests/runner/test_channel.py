"""Nothing that a program sends can upset the grader."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from harness import on_screen
from harness.runner.child.values import decode, encode
from tests.support import CHANGE, RIGHT, graded, loaded, lost

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=150)
# A determined student can find the marker, and write whatever they like after it.
FORGER = """import os
marker = input.__self__.channel._marker
def make_change(lines):
    for line in lines: os.write(1, marker.encode() + line + b"\\n")
"""
scalars = st.none() | st.booleans() | st.integers() | st.text(max_size=5)
tags = st.sampled_from(["dict", "set", "tuple", "int", "float", "opaque"])
junk = st.recursive(scalars, lambda it: st.lists(it, max_size=3) | st.dictionaries(tags, it))
some, small, changes = st.lists(junk, max_size=2), st.integers(-2, 3), st.none() | st.just({"x": 1})
names, places = st.sampled_from(["make_change", "x"]), st.just([["program.py", 10**9]])
events = st.one_of(
    st.tuples(st.just("enter"), names, some, st.just([]), small, changes),
    st.tuples(st.just("leave"), small, junk, some, changes),
    st.tuples(st.just("unwind"), small),
    st.tuples(st.just("stand_in"), names, some, st.just([]), changes),
    st.tuples(st.just("value"), junk, some, changes),
    st.tuples(st.just("batch"), some, st.lists(small)),
    st.tuples(st.just("end"), st.just("finished"), names, places, changes, st.just(False)),
    junk,
)


@pytest.fixture(scope="module")
def forger():
    with loaded(FORGER) as program:
        yield program


@SEEDED
@given(st.lists(events.map(json.dumps).map(str.encode) | st.binary(max_size=20), max_size=4))
def test_forged_events_end_the_run_or_are_just_observations(forger, lines):
    run = forger.call("make_change", lines, strict=False)
    assert run.ending.kind == "garbled" or (run.ending.kind == "finished" and run.call.finished)


def test_garbage_costs_the_function_that_sent_it():
    garbage = (
        b"    if amount == 45: print(input.__self__.channel._marker + '[[[')\n    if amount =="
    )
    result = graded(CHANGE, RIGHT.replace(b"    if amount ==", garbage))
    assert (result.status, lost(result)) == ("graded", {"describe_change"})


def test_text_that_only_looks_like_a_marker_is_output():
    with loaded("print('\\x1e000000000000[\"end\"]', '\\ud83d')\ninput('\\ud83d')") as program:
        assert program.run(keys=[""]).output == '\x1e000000000000["end"] \\ud83d\n\\ud83d\n'


@SEEDED
@given(
    st.recursive(scalars | st.floats(allow_nan=False), lambda it: st.tuples(it, it), max_leaves=4)
)
def test_plain_values_survive_the_journey(value):
    assert decode(json.loads(json.dumps(encode(value)))) == value


@SEEDED
@given(st.text(alphabet="ab \n\r\b\x1b[0;m"))
def test_the_screen_keeps_its_lines_and_loses_its_cursor_movements(written):
    shown = on_screen(written)
    assert shown.count("\n") == written.count("\n")
    assert not {"\r", "\b"} & set(shown)
