import re

import harness
from tests.support import ROOT


def test_the_engine_names_neither_game():
    files = [it for it in (ROOT / "harness").rglob("*.*") if "__pycache__" not in it.parts]
    games = re.compile(r"blackjack|go.?fish|dealer|playing_cards", re.IGNORECASE)
    assert [it.name for it in files if games.search(it.read_text("utf-8"))] == []


def test_every_public_name_exists_and_is_in_the_authoring_reference():
    documented = (ROOT / "docs/spec-reference.md").read_text("utf-8")
    for name in harness.__all__:
        assert getattr(harness, name).__name__ == name
        assert re.search(rf"`@?{name}\b", documented), name
