"""Whole programs, each written afresh by a model that had not seen the checks."""

import random
import tomllib

import pytest

from benchmarks.faults import FAULTS, PROGRAMS, files_in, right_programs, with_faults
from tests.support import explanations, graded, lost, reference


def folders(kind):
    """Every twelfth is in the quick tests."""
    found = sorted(it for it in PROGRAMS.glob(f"*/{kind}/*") if it.is_dir())
    marked = [
        pytest.param(it, marks=[pytest.mark.slow] * bool(n % 12)) for n, it in enumerate(found)
    ]
    return pytest.mark.parametrize("folder", marked, ids=lambda it: f"{it.parts[-3]}-{it.name}")


@pytest.mark.parametrize("game", FAULTS)
def test_the_reference_gets_full_marks_and_an_empty_program_none(game):
    result = graded(game, reference(game))
    assert (result.score, result.max_score, result.review) == (100, 100, [])
    assert graded(game, "").score == 0


@pytest.mark.parametrize("body", ["pass", "return True", "print('TODO')"])
@pytest.mark.parametrize("game", FAULTS)
def test_functions_that_do_nothing_earn_nothing(game, body):
    heads = [line for line in reference(game).split("\n") if line.startswith("def ")]
    result = graded(game, "".join(f"{head}\n    {body}\n" for head in heads))
    earned = {item.name: item.score for item in result.items if item.score}
    assert earned.keys() <= {"style"}  # the headings do have their type hints


@folders("right")
def test_a_right_program_gets_full_marks(folder):
    result = graded(folder.parts[-3], files_in(folder))
    assert [it.message for it in explanations(result)] == []
    assert result.score == 100


@folders("faulty")
def test_a_faulty_program_loses_marks_where_its_faults_are(folder):
    label = tomllib.loads((folder.parent / "labels.toml").read_text("utf-8"))[folder.name]
    result = graded(folder.parts[-3], files_in(folder))
    assert set(label["loses"]) <= lost(result) <= {*label["loses"], *label["may_lose"]}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", FAULTS)
def test_independent_faults_cost_exactly_their_own_items(game, seed):
    chance = random.Random(f"{game} {seed}")
    name, files = chance.choice(list(right_programs(game).items()))
    items = chance.sample(sorted({it.item for it in FAULTS[game]}), chance.randint(2, 5))
    faults = [chance.choice([it for it in FAULTS[game] if it.item == item]) for item in items]
    assert lost(graded(game, with_faults(files, faults))) == set(items), (name, faults)
