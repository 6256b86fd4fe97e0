"""The laws of marking, on right programs with seeded faults put in."""

import random
from functools import cache

import pytest

from benchmarks.faults import FAULTS, right_programs, with_faults
from harness.batch import laws
from tests import slips
from tests.support import charged, graded

pytestmark = [
    pytest.mark.slow,
    pytest.mark.parametrize("seed", range(4)),
    pytest.mark.parametrize("game", FAULTS),
]


@cache
def chosen(game, seed):
    """A right program of one file, and two faults of different items."""
    chance = random.Random(f"laws {game} {seed}")
    programs = [files for files in right_programs(game).values() if len(files) == 1]
    items = chance.sample(sorted({it.item for it in FAULTS[game]}), 2)
    faults = [chance.choice([it for it in FAULTS[game] if it.item == item]) for item in items]
    return chance.choice(programs), faults


@cache
def result(game, seed, *which, slip=None):
    files, faults = chosen(game, seed)
    [(name, data)] = with_faults(files, [faults[it] for it in which]).items()
    text = slips.slipped(data.decode(), slip, random.Random(seed)) if slip else data.decode()
    return graded(game, {name: text})


def test_two_faults_add_up_and_each_is_one_finding_that_leaves_the_other_alone(game, seed):
    first, second, both = (result(game, seed, *it) for it in ((0,), (1,), (0, 1)))
    assert max(first.score, second.score) < 100
    for one in (first, second):
        assert laws.adds_up(one) + laws.one_finding(one) == []
    assert laws.of_a_pair(first, second, both) == []


def test_a_slip_is_mended_and_charged_once_and_the_rest_is_marked_as_before(game, seed):
    before = result(game, seed, 0)
    after = result(game, seed, 0, slip=("colon", "closing bracket")[seed % 2])
    assert laws.never_raises(before, after) == []
    assert charged(after) == charged(before) | {"program.starts": 10}


def test_a_function_that_does_nothing_earns_nothing_and_costs_only_itself(game, seed):
    files, [fault, _] = chosen(game, seed)
    stub = type(fault)(fault.item, fault.function, "return None")
    found = graded(game, with_faults(files, [stub]))
    assert {it.name: it.score for it in found.items}[fault.item] == 0
    assert laws.one_finding(found) == []
