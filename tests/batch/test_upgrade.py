"""Folders that were graded under another scheme, and ids from an earlier release."""

import shutil
from typing import get_args

import pytest

from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.batch.releases import releases
from harness.decisions.actions import Action
from harness.judge import spec as specs
from harness.judge.suite import checks_of
from tests.parking import MODEL, NO_COLON, PARKING
from tests.support import ROOT, edited, fairdeal, reference, scores, stored

RELEASED = ROOT / "tests/fixtures/specs-19a8e07/specs"


@pytest.mark.slow
def test_marks_by_weight_stand_until_a_regrade_which_says_first_that_the_scheme_changed(tmp_path):
    (tmp_path / "kim.py").write_text(edited(reference("blackjack"), "< DEALER_ST", "<= DEALER_ST"))
    arguments = [tmp_path / "kim.py", "--out", tmp_path / "out"]
    fairdeal(*arguments, "--assignment", RELEASED / "blackjack")
    before = scores(tmp_path / "out")["kim"]
    fairdeal(
        "override", tmp_path / "out", "kim", "--item", "output", "--score", 10, "--reason", "x"
    )
    assert scores(tmp_path / "out")["kim"] == before != 97
    said = fairdeal(*arguments).stdout
    assert said.startswith("The marking scheme of Blackjack has changed")
    assert f"kim: {before:g} -> 97" in said
    assert "scheme" not in fairdeal(*arguments).stdout
    replayed = fairdeal("replay", tmp_path / "out", "kim", "play_dealer_hand.draws-on-16").stdout
    assert "where the dealer stands" in replayed


@pytest.mark.slow
def test_a_new_price_is_a_new_scheme(tmp_path):
    (tmp_path / "kim.py").write_text(edited(MODEL, *NO_COLON))
    (tmp_path / "mine.toml").write_text(f'extends = "{PARKING}"\n[prices]\nslips = 1.5')
    arguments = [tmp_path / "kim.py", "--out", tmp_path / "out", "--assignment"]
    assert "scheme" not in fairdeal(*arguments, PARKING).stdout
    said = fairdeal(*arguments, tmp_path / "mine.toml").stdout
    assert said.startswith("The marking scheme of")
    assert "kim: 45 -> 48.5" in said


@pytest.mark.parametrize("game", ["blackjack", "go_fish"])
def test_every_released_check_id_still_names_a_requirement(game):
    spec = specs.named(game)
    known = {it.id for it in checks_of(spec, 0)}
    assert spec.rubric.former_ids.keys() <= known
    known.update(old for ids in spec.rubric.former_ids.values() for old in ids)
    assert {it.id for it in checks_of(specs.named(str(RELEASED / game)), 0)} <= known


def test_a_folder_with_findings_opens_whole(tmp_path):
    """Never make this fixture again: every release has to open it as it is."""
    kept = shutil.copytree(ROOT / "tests/fixtures/format-1-findings", tmp_path / "kept")
    before = stored(kept)
    assert {it["id"] for it in before["mo-madeup"]["findings"]} == {
        "program.starts",
        "output.wording",
    }
    fairdeal("override", kept, "ivy-invented", "--score", 99, "--reason", "Late.")
    assert stored(kept)["mo-madeup"] == before["mo-madeup"]


def test_a_folder_with_every_kind_of_decision_opens_whole():
    """Never make this fixture again: every release has to open it as it is."""
    folder = ResultsFolder(ROOT / "tests/fixtures/format-1-decisions")
    classroom = Classroom(folder)
    assert {type(it.action) for it in classroom.log} == set(get_args(Action))
    marks = {it.id: it.result.score for it in classroom.works.values()}
    assert marks == {name: it["score"] for name, it in stored(folder.path).items()}
    assert marks == {"1201": 57.5, "1202": 52, "1203": 57, "1204": None, "1205": 40, "1206": 20}
    [release] = releases(folder)
    sent = {classroom.works[key].id: it.score for key, it in release.marks.items()}
    assert sent == {"1201": 57.5, "1202": 52, "1203": 56, "1205": 40}
