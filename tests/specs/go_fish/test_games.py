"""The reference's games of Go Fish, as the referee and the sample output have them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.judge.suite import module_of
from tests.specs.go_fish.edits import SOURCE, SPEC
from tests.support import (
    ROOT,
    as_dialogue_file,
    loaded,
)

games, referee = (module_of(SPEC, name) for name in ("games.py", "referee.py"))


@pytest.fixture(scope="module")
def program():
    with loaded(SOURCE, "go-fish") as loaded_reference:
        yield loaded_reference


@pytest.mark.slow
@given(
    st.builds(
        games.Match,
        st.integers(0, 10**6),
        st.sampled_from(games.STRATEGIES),
        st.integers(1, 2),
        st.none() | st.sampled_from(list(games.RIGGED.values())),
    )
)
def test_the_referee_finds_nothing_in_the_references_games(program, match):
    run = games.played(program, match)
    referee.referee(program, run, match.games, match.rigged)
    assert len(run.calls_to("score")) == match.games


def test_the_sample_output_is_what_the_reference_prints(program):
    screen = as_dialogue_file(games.played(program, games.Match(1, "always hitting")))
    assert screen == (ROOT / "specs/go_fish/sample_output.txt").read_text()
