import re
from typing import get_args

import harness
from harness.judge.rubric import Rubric
from harness.judge.tables import ExampleTable, RunTable
from harness.runner.observation import Kind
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


def test_the_authoring_reference_has_every_key_member_and_ending():
    documented = (ROOT / "docs/spec-reference.md").read_text("utf-8")
    keys = [key for table in (Rubric, RunTable, ExampleTable) for key in table.__struct_fields__]
    members = [name for name in vars(harness.Program) if not name.startswith("_")]
    names = [*keys, *members, *get_args(Kind)]
    assert [it for it in names if not re.search(rf'`[\["]*{it}\b', documented)] == []
