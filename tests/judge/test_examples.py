"""What a self-check adds to the judge: hidden checks are not run, and a finding can be played."""

from contextlib import closing
from dataclasses import replace

import pytest

from harness.judge.marking import Marker
from harness.judge.subject import reference_of
from tests.support import conditions, graded, subject_for, write_spec

MODEL = """
def roll():
    return 1

def double(n):
    return 2 * n

def ask():
    return [roll() for _ in iter(lambda: input("More? "), "n")]
"""
CHECKS = """
@check("double"{price})
def small(program):
    program.expect("double", 2, returns=4)

@check("double", hidden=True{price})
def large(program):
    program.expect("double", 1000, returns=2000)

@check("double"{price})
def batch(program):
    if program.each("double", [(n,) for n in range(9)]).values != list(range(0, 18, 2)):
        raise Failure("Some are wrong.")

@check("ask"{price})
def rolls(program):
    replies = iter([*(Reply("y", returns={{"roll": it}}) for it in ([5, 6], [4])), "n"])
    if program.call("ask", keys=lambda prompt: next(replies, None)).returned != [5, 4]:
        raise Failure("Wrong rolls.")
"""


def selfcheck():
    return replace(conditions(), is_selfcheck=True)


def spec_in(folder, price=""):
    checks = CHECKS.format(price=price)
    return write_spec(folder / "spec", MODEL, checks, ["double", "ask"], 'watch = ["roll"]')


@pytest.mark.parametrize("price", ["", ", costs=1"])
def test_a_fault_that_only_a_hidden_check_finds_leaves_no_trace(tmp_path, price):
    spec, sly = spec_in(tmp_path, price), MODEL.replace("2 * n", "min(2 * n, 99)")
    assert graded(spec, sly).score < 4
    right, wrong = (graded(spec, it, selfcheck()) for it in (MODEL, sly))
    wrong.sources = right.sources
    assert wrong == right and right.score == 4


def test_an_example_repeats_its_run_and_goes_its_own_way_with_other_keys(tmp_path):
    faulty = MODEL.replace("2 * n", "2 * n - (n == 7)").replace("[roll()", "[-roll()")
    with subject_for(faulty, spec_in(tmp_path), selfcheck()) as subject:
        marker = Marker(subject)
        marker.examine()
        batch, rolls = marker.example("double.batch"), marker.example("ask.rolls")
        assert rolls.yours.keys == ["y", "y", "n"]
        assert subject.repeat(rolls.yours, rolls.yours.keys).returned == [-5, -4]
        assert subject.repeat(rolls.yours, ["x", "y", "n"]).returned == [-5, -6]
        assert subject.repeat(batch.yours, []).label == "double(7)"
        with closing(reference_of(subject.spec, subject.conditions)) as reference:
            assert reference.repeat(rolls.model, rolls.model.keys).returned == [5, 4]
            assert reference.repeat(batch.model, []).returned == 14
