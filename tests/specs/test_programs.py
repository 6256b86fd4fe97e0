"""Whole programs, each written afresh by a model that had not seen the checks."""

import random
import tomllib
from functools import cache

import pytest

from benchmarks.faults import FAULTS, PROGRAMS, files_in, right_programs, with_faults
from harness.batch import laws
from harness.judge import marking
from harness.judge import spec as specs
from harness.judge.suite import checks_of
from harness.runner import runner
from harness.runner.scenario import Scenario
from tests.support import charged, explanations, graded, lost, reference, slow

RIGHT, FAULTY = (sorted(PROGRAMS.glob(f"*/{kind}/*/")) for kind in ("right", "faulty"))
LEEWAY = {"blackjack": 4, "go_fish": 2.5}  # from the markers' total


def each(folders, is_quick):
    def case(folder):
        marks = [] if is_quick(folder) else [pytest.mark.slow]
        return pytest.param(folder, id=f"{folder.parts[-3]}-{folder.name}", marks=marks)

    return pytest.mark.parametrize("folder", list(map(case, folders)))


@cache
def labels_in(folder):
    return tomllib.loads((folder / "labels.toml").read_text("utf-8"))


def label_of(folder):
    return labels_in(folder.parent)[folder.name]


def has_one_finding(folder):
    return len(label_of(folder)["findings"]) == 1


def assert_as_labelled(folder):
    result, label = graded(folder.parts[-3], files_in(folder)), label_of(folder)
    assert charged(result) == label["findings"]
    assert result.penalties == label.get("penalties", {})
    assert set(label["loses"]) <= lost(result) <= {*label["loses"], *label["may_lose"]}
    assert laws.adds_up(result) == []
    if "markers" in label:
        assert abs(result.score - label["markers"]) <= LEEWAY[folder.parts[-3]]


@pytest.mark.parametrize("game", FAULTS)
def test_the_reference_gets_full_marks_and_an_empty_program_none(game):
    result = graded(game, reference(game))
    assert (result.score, result.max_score, result.review) == (100, 100, [])
    assert graded(game, "").score == 0


@pytest.mark.parametrize("body", ["pass", *slow("return True", "print('TODO')")])
@pytest.mark.parametrize("game", FAULTS)
def test_functions_that_do_nothing_earn_nothing(game, body):
    heads = [line for line in reference(game).split("\n") if line.startswith("def ")]
    result = graded(game, "".join(f"{head}\n    {body}\n" for head in heads))
    earned = {item.name: item.score for item in result.items if item.score}
    assert earned.keys() <= {"style"}  # the headings do have their type hints


@each(RIGHT, is_quick=RIGHT[::12].__contains__)
def test_a_right_program_gets_full_marks(folder):
    result = graded(folder.parts[-3], files_in(folder))
    assert [it.message for it in explanations(result)] == []
    assert result.score == 100


@each(FAULTY, is_quick=has_one_finding)
def test_a_faulty_program_is_charged_its_findings_and_no_others(folder):
    assert_as_labelled(folder)


@each([it for it in FAULTY if not has_one_finding(it)], is_quick=bool)
def test_the_checks_of_the_faulty_items_alone_give_those_findings(folder, monkeypatch):
    """This leaves out most of a grading: showing that each fault spares every other item."""
    spec, label = specs.named(folder.parts[-3]), label_of(folder)
    items = {*label["loses"], *label["may_lose"]}
    chosen = [it for it in checks_of(spec, 0) if it.item in items or it.id in spec.rubric.own_work]
    monkeypatch.setattr(marking, "checks_of", lambda *_: chosen)
    assert_as_labelled(folder)


@each(random.Random(0).sample(RIGHT + FAULTY, 10), is_quick=lambda _: False)
def test_no_saving_of_time_changes_a_result(folder, monkeypatch):
    """The other reuses no process, proves no loop, waits at each prompt and records each call."""
    quick, plan = graded(folder.parts[-3], files_in(folder)), Scenario.plan
    monkeypatch.setattr(runner, "leaves_no_trace", lambda *_: False)
    monkeypatch.setattr(Scenario, "plan", lambda scenario, _: plan(scenario, assumes_enter=False))
    monkeypatch.setattr(Scenario, "_recorded_once", lambda _: frozenset())
    assert graded(folder.parts[-3], files_in(folder)) == quick


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("game", FAULTS)
def test_independent_faults_cost_exactly_their_own_items(game, seed):
    chance = random.Random(f"{game} {seed}")
    name, files = chance.choice(list(right_programs(game).items()))
    items = chance.sample(sorted({it.item for it in FAULTS[game]}), chance.randint(2, 5))
    faults = [chance.choice([it for it in FAULTS[game] if it.item == item]) for item in items]
    assert lost(graded(game, with_faults(files, faults))) == set(items), (name, faults)
