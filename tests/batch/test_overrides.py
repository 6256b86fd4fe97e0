import json
import re
import shutil

import pytest

from harness.batch import overrides_file
from harness.batch.classroom import Classroom
from harness.batch.folder import ResultsFolder
from harness.batch.unused import unused_decisions
from harness.decisions.overrides import Entry
from harness.errors import UsageError
from tests.support import FAULTY, ROOT, fairdeal, scores, stored


def override(out, who, score, *more, status=0):
    arguments = [out, who, "--score", score, "--reason", "seen in <the lab>", *more]
    return fairdeal("override", *arguments, status=status)


@pytest.mark.slow
def test_an_override_shows_everywhere_survives_regrading_and_notices_new_work(course, tmp_path):
    out = tmp_path / "out"
    fairdeal(*course)
    override(out, "max", 1, "--item", "make_change")
    with (out / "overrides.toml").open("a") as file:
        file.write("# agreed with the coordinator\n")
    override(out, "max", 8, "--item", "make_change")
    override(out, "two", 12.5)
    fairdeal(*course, "--seed", 5)
    result = stored(out)["max"]
    assert scores(out) == {"ivy": 20, "max": 18, "two": 12.5}
    assert (result["automatic_score"], result["items"][0]["automatic_score"]) == (15, 5)
    assert (result["review"], stored(out)["two"]["automatic_score"]) == ([], None)
    assert (out / "overrides.toml").read_text().count("[[override]]") == 2
    assert "max,,change,graded,18,20,15,make_change set to 8" in (out / "marks.csv").read_text()
    assert "seen in &lt;the lab&gt;" in next(out.glob("students/max-*")).read_text()
    assert "automatic mark 15" in (out / "index.html").read_text()
    (tmp_path / "class/max/lab4.py").write_bytes(FAULTY + b"# again\n")
    fairdeal(*course)
    assert stored(out)["max"]["score"] == 18
    assert "the submission has changed since" in stored(out)["max"]["review"][0]


@pytest.fixture
def kept(tmp_path):
    return shutil.copytree(ROOT / "tests/fixtures/format-1", tmp_path / "kept")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["1202", 101], "from 0 to 100"),
        (["1202", "nan"], "from 0 to 100"),
        (["1202", 1, "--item", "get_hand_totl"], "the items are get_hand_total"),
        (["nobody", 1], 'no submission "nobody"'),
    ],
)
def test_an_override_that_makes_no_sense_changes_nothing(kept, arguments, said):
    before = (kept / "overrides.toml").read_bytes()
    assert said in override(kept, *arguments, status=2).stderr
    assert (kept / "overrides.toml").read_bytes() == before


def test_a_mistake_made_by_hand_in_the_file_is_named(kept):
    with (kept / "overrides.toml").open("a") as file:
        file.write('[[override]]\nid = "1201"\nscore = "lots"\nreason = "x"\n')
    assert "overrides.toml: Expected float, got str" in override(kept, "1201", 1, status=2).stderr


def test_a_results_folder_of_format_1_opens_whole(kept):
    """Never make this fixture again: every release has to open it as it is."""
    before, gradebook = stored(kept), (kept / "gradebook.csv").read_bytes()
    assert {it["status"] for it in before.values()} == {"graded", "held", "missing"}
    replayed = fairdeal("replay", kept, "1202", "get_hand_total.several-aces").stdout
    assert "returned 22, expected 12" in replayed
    override(kept, "1201", 99)
    after = stored(kept)
    assert after.pop("1201")["automatic_score"] == before.pop("1201")["score"]
    for name, result in before.items():
        # The export's name for a student now stands for the download's.
        assert {**result, "student": after[name]["student"]}.items() <= after[name].items()
        assert result["student"]["lms_id"] == after[name]["student"]["lms_id"]
    assert (kept / "gradebook.csv").read_bytes() == gradebook.replace(b"3,100.00", b"3,99.00")


def test_a_later_format_is_refused_untouched(kept):
    manifest = kept / "records/run.json"
    manifest.write_text(json.dumps({**json.loads(manifest.read_bytes()), "format": 2}))
    assert "a later Fairdeal" in override(kept, "1201", 1, status=2).stderr


def entry(who="kim", score=1.0):
    return Entry(id=who, score=score, reason="x")


@pytest.mark.parametrize(
    "text",
    [
        '[[override]]\nid = "lee"\nscore = 2 # why\nreason = "y"',
        '[[override]]\r\nid = "lee"\r\nscore = 2\r\nreason = "y"\r\n# why',
        '# why\noverride = [{id = "lee", score = 2, reason = "y"}]',
    ],
)
def test_an_entry_is_added_whatever_the_files_last_line(tmp_path, text):
    (file := tmp_path / "overrides.toml").write_bytes(text.encode())
    overrides_file.add(file, entry())
    assert [(it.id, it.score) for it in overrides_file.read(file)] == [("lee", 2), ("kim", 1)]
    assert "# why" in file.read_text()


def test_replacing_an_entry_keeps_every_comment(tmp_path):
    (file := tmp_path / "overrides.toml").write_text(
        '# one\n[[override]] # two\nid = "kim"\n# three\nscore = 2 # four\nreason = "y"\n\n'
        '# five\n[[override]]\nid = "lee"\nscore = 2\nreason = "y"\n'
    )
    overrides_file.add(file, entry(score=7.0))
    assert [(it.id, it.score) for it in overrides_file.read(file)] == [("kim", 7), ("lee", 2)]
    assert re.findall(r"# (\w+)", file.read_text()) == ["one", "two", "three", "four", "five"]


def test_an_override_for_a_misspelt_assignment_goes_to_review(kept):
    with (kept / "overrides.toml").open("a") as file:
        file.write('[[override]]\nid = "1201"\nassignment = "blakjack"\nscore = 5\nreason = "x"\n')
    classroom = Classroom(ResultsFolder(kept))
    [work] = classroom.results_of("1201")
    said = 'was not applied: it is for "blakjack", and this is blackjack.'
    assert work.result.score == 100
    assert work.result.review[0].endswith(said) and unused_decisions(classroom)[0].endswith(said)


def test_a_folder_that_an_earlier_release_left_half_regraded_is_not_published(kept):
    [record] = kept.glob("records/1201-*")
    record.write_text(json.dumps({**json.loads(record.read_bytes()), "setting": "newer"}))
    with pytest.raises(UsageError, match="did not finish"):
        Classroom(ResultsFolder(kept))
