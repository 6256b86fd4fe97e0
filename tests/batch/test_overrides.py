import json
import shutil

import pytest

from tests.support import FAULTY, ROOT, fairdeal, scores, stored


def override(out, who, score, *more, status=0):
    arguments = [out, who, "--score", score, "--reason", "seen in <the lab>", *more]
    return fairdeal("override", *arguments, status=status)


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
