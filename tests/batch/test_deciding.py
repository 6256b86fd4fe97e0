"""decide, history and release, on a class that was really graded."""

import csv
import io
import subprocess
import zipfile

import pytest
from click.testing import CliRunner

from harness.cli.main import commands
from harness.errors import UsageError
from tests import courses
from tests.courses import BY_EYE, CAPITALS, LUKASZ, NIA, PART_HOURS, PEOPLE, WORK, marks
from tests.lms_samples import ADA, MING, OMAR, ZOE, uploaded_marks
from tests.support import GRADE, ROOT, fairdeal, stored

AS_GRADED = {"Ada": 50, "Zoë": 48.5, "明": None, "Omar": None, "Łukasz": 45.5, "Nia": None}


@pytest.fixture
def out(tmp_path_factory, tmp_path):
    return courses.copy_of_graded(tmp_path_factory, tmp_path)


@pytest.fixture
def by_eye(tmp_path_factory, tmp_path):
    return courses.copy_of_graded(tmp_path_factory, tmp_path, BY_EYE)


def run(*arguments):
    return CliRunner().invoke(commands, list(map(str, arguments)), catch_exceptions=False).output


def decide(out, who, *options):
    return run("decide", out, who, "--reason", "as agreed", "--by", "Tess", *options)


def uploaded(folder):
    found = uploaded_marks("Canvas", (folder / "gradebook.csv").read_bytes(), PEOPLE)
    return {person.first: float(mark) for person, mark in found.items()}


def feedback(folder):
    with zipfile.ZipFile(folder / "feedback.zip") as archive:
        return {name.split("_")[-3]: archive.read(name).decode() for name in archive.namelist()}


def test_a_waiver_for_all_reaches_late_arrivals_and_spares_exceptions(out):
    said = decide(out, "all", "--waive", CAPITALS, "--except", "linvent")
    assert "1 mark moved.\n  O'Sample-Test, Zoë (1202): 48.5 -> 50" in said
    courses.grade(out.parent, work=WORK | {OMAR: courses.LOWER_CASE.encode()})
    assert marks(out) == AS_GRADED | {"Zoë": 50, "Omar": 50}
    [finding] = stored(out)["1202"]["findings"]
    assert (finding["id"], finding["cost"]) == (CAPITALS, 0)
    assert "A tutor waived this, which had cost 1.5: as agreed" in feedback(out)["1202"]


@pytest.mark.slow
def test_a_choice_and_an_edit_outlive_a_fresh_download_and_can_be_replayed(out, tmp_path):
    decide(out, "1203", "--choose", "b.py")
    assert (marks(out)["明"], stored(out)["1203"]["review"]) == (45.5, [])
    (tmp_path / "copy.py").write_text(courses.LOWER_CASE)
    decide(out, "1203", "--edit", "b.py", tmp_path / "copy.py", "--cost", 1)
    courses.grade(out.parent, seed=3)
    assert (marks(out)["明"], stored(out)["1203"]["review"]) == (47.5, [])
    assert "automatic mark 45.5" in feedback(out)["1203"]  # the chosen file's, as handed in
    assert run("replay", out, "1203", PART_HOURS).startswith("Passed")
    assert run("replay", out, "1203", "#1").startswith("Failed: Shows the plate in capitals")
    assert "+     return (minutes + 59) // 60" in feedback(out)["1203"]
    decide(out, "1203", "--undo", 2)
    assert marks(out)["明"] == 45.5


def test_an_edit_of_a_file_that_has_since_changed_is_set_aside_and_reopened(out, tmp_path):
    (tmp_path / "copy.py").write_text(courses.RIGHT)
    decide(out, "1205", "--edit", "game.py", tmp_path / "copy.py", "--cost", 2)
    assert (marks(out)["Łukasz"], stored(out)["1205"]["automatic_score"]) == (48, 45.5)
    courses.grade(out.parent, work=WORK | {LUKASZ: courses.LOWER_CASE.encode()})
    [entry] = stored(out)["1205"]["review"]
    assert (marks(out)["Łukasz"], entry.endswith("is set aside.")) == (48.5, True)
    decide(out, "1205", "--accept")
    assert stored(out)["1205"]["review"] == []


def test_the_queue_can_be_emptied_and_the_pages_show_what_was_settled(out):
    decide(out, "Madeup, Nia", "--give", 30)
    decide(out, "all", "--accept")
    assert [it["review"] for it in stored(out).values()] == [[]] * 6
    assert uploaded(out) == {"Ada": 60, "Zoë": 58.2, "Łukasz": 54.6, "Nia": 36}
    index = (out / "index.html").read_text()
    assert "No submission is waiting" in index and "Accepted by Tess" in index


def test_work_is_uploaded_only_when_it_is_fully_marked(by_eye):
    assert uploaded(by_eye) == {}
    for who in ("1201", "1202"):
        decide(by_eye, who, "--mark", "names", 3)
        decide(by_eye, who, "--mark", "layout", 6)
    decide(by_eye, "1201", "--comment", "Say what it is for.", "--line", 7, "--cost", 0.5)
    assert uploaded(by_eye) == {"Ada": 58.5}
    assert "game.py, line 7: Say what it is for. (costs 0.5 marks)" in feedback(by_eye)["1201"]
    assert "1202" not in feedback(by_eye)
    with pytest.raises(UsageError, match="Give the days late"):
        decide(by_eye, "1202", "--accept")
    decide(by_eye, "1202", "--days-late", 2)
    assert uploaded(by_eye) == {"Ada": 58.5, "Zoë": 47.5}
    assert "[2 days late, at 5 for each day or part of one]" in feedback(by_eye)["1202"]
    assert "Canvas may take its own late penalty" in run("release", by_eye)


def test_a_new_late_policy_grades_nothing_again_and_lists_the_marks_that_it_moves(by_eye):
    decide(by_eye, "1202", "--days-late", 2)
    (by_eye.parent / "more.csv").write_text("student,days\nz_sample,1\nnobody,2")
    finished = courses.grade(by_eye.parent, f'{BY_EYE}extensions = "more.csv"')
    [move] = finished.moves
    assert (finished.reused, move.id, move.before, move.after) == (5, "1202", 38.5, 43.5)
    assert finished.published.warnings == ["Extensions fit nobody, or several people: nobody."]


def test_a_second_release_holds_only_those_who_changed(out):
    assert "Release 1 holds 5 submissions" in run("release", out, "--by", "Cora")
    with pytest.raises(UsageError, match="nothing to release"):
        run("release", out, "--changed")
    decide(out, "1205", "--adjust", 2)
    decide(out, "1201", "--comment", "Well done.")
    run("release", out, "--changed", "--by", "Cora")
    assert uploaded(out / "releases/2") == {"Ada": 60, "Łukasz": 57}
    assert feedback(out / "releases/2").keys() == {"1201", "1205"}
    assert uploaded(out / "releases/1")["Łukasz"] == 54.6
    story = [line.split("  ", 1)[-1] for line in run("history", out, "linvent").splitlines()]
    assert story == [
        "Release 1, by Cora: 45.5.",
        "Decision 1: Tess adjusted the mark by +2. as agreed",
        "Release 2, by Cora: 47.5.",
        "Invented, Łukasz (1205) now has 47.5 / 50 (automatic mark 45.5).",
        f"#1 {PART_HOURS}: 3 marks from hours_started",
        f"#2 {CAPITALS}: 1.5 marks from show_ticket",
        "All parts: 45.5 / 50",
        "Adjustment: +2 (as agreed)",
        "Total: 47.5 / 50",
    ]


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["1201", "--waive", CAPITALS], "Example, Ada has no finding"),
        (["all", "--waive", "show_ticket.capitols"], f'Did you mean "{CAPITALS}"'),
        (["1202", "--reprice", CAPITALS, "nan"], "has to be from 0 to 50"),
        (["1203", "--choose", "c.py"], 'has no file "c.py"'),
        (["1203", "--adjust", 1], "has no mark to adjust"),
        (["1201", "--give", 1], "has an automatic mark"),
        (["1201", "--extend", 1], r"no \[late\] table"),
        (["1201", "--comment", "x", "--line", 999], "line has to be from 1 to"),
        (["1201", "--adjust", 1, "--accept"], "exactly one of"),
        (["1201", "--adjust", 1, "--cost", 1], "--cost goes with --edit or --comment"),
        (["all", "--choose", "a.py"], "one submission at a time"),
        (["Łukasz", "--adjust", 1], r"Did you mean Invented, Łukasz \(1205\)"),
        (["1201", "--undo", 1], "no decision 1"),
        (["1201", "--identify", "9"], "no row"),
    ],
)
def test_a_decision_that_makes_no_sense_is_refused_and_not_logged(out, arguments, said):
    with pytest.raises(UsageError, match=said):
        decide(out, *arguments)
    assert not (out / "decisions.sqlite").exists()


@pytest.mark.slow
def test_eight_overrides_at_once_all_land_and_say_who_made_them(out):
    wanted = [(who, item) for who in ("1201", "1202") for item in ("fee", "program", "ask_number")]
    wanted += [("1205", "fee"), ("1205", "program")]
    started = [
        subprocess.Popen(
            [
                *GRADE,
                "override",
                out,
                who,
                "--item",
                item,
                "--score",
                "1",
                "--reason",
                "x",
                "--by",
                f"tutor{n}",
            ],
            stdout=subprocess.DEVNULL,
        )
        for n, (who, item) in enumerate(wanted)
    ]
    assert [process.wait() for process in started] == [0] * 8
    assert {name: it["score"] for name, it in stored(out).items() if it["score"]} == {
        "1201": 19,
        "1202": 17.5,
        "1205": 21.5,
    }
    assert all(f"tutor{n} set" in run("history", out) for n in range(8))


def test_undoing_an_override_sets_it_aside_until_it_is_made_again(out):
    for number in (1, 3):
        run("override", out, "1201", "--score", 10, "--reason", "x")
        assert marks(out)["Ada"] == 10
        decide(out, "1201", "--undo", number)
        assert marks(out)["Ada"] == 50


def test_a_smaller_download_names_each_mark_that_it_takes_away(out):
    decide(out, "1205", "--adjust", 2)
    fewer = {ADA: WORK[ADA], ZOE: WORK[ZOE], MING: WORK[MING], NIA: WORK[NIA]}
    [move] = courses.grade(out.parent, work=fewer).moves
    assert (move.id, move.before, move.after, move.cause) == (
        "1205",
        45.5,
        None,
        "no longer handed in",
    )
    assert courses.grade(out.parent).reused == 5
    assert (marks(out)["Łukasz"], stored(out)["1205"]["review"]) == (47.5, [])


@pytest.mark.slow
def test_a_student_with_only_a_pdf_in_a_mixed_class_can_be_given_a_mark(tmp_path):
    for name, file in {"kim": "blackjack.py", "lee": "go_fish.py"}.items():
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / file).write_bytes((ROOT / "reference" / file).read_bytes())
    for name in ("pat", "sam"):
        (tmp_path / "class" / f"{name}.pdf").write_bytes(b"%PDF-1.4\n")
    out = tmp_path / "out"
    fairdeal(tmp_path / "class", "--out", out)
    with pytest.raises(UsageError, match="--assignment blackjack or go-fish"):
        decide(out, "pat", "--give", 40)
    decide(out, "pat", "--give", 40, "--assignment", "go-fish")
    run("override", out, "sam", "--score", 60, "--reason", "x", "--assignment", "blackjack")
    rows = csv.DictReader(io.StringIO((out / "marks.csv").read_text("utf-8-sig")))
    given = {it["id"]: (it["assignment"], it["score"], it["max_score"]) for it in rows}
    assert (given["pat"], given["sam"]) == (("go-fish", "40", "100"), ("blackjack", "60", "100"))


def test_a_release_warns_only_of_those_who_are_in_it(out):
    said = run("release", out)
    assert "2 submissions going out with no mark, and with feedback that only says why" in said
    decide(out, "1205", "--adjust", 2)
    assert "going out with" not in run("release", out, "--changed")


def test_with_nothing_to_release_it_names_who_is_still_to_mark(by_eye):
    run("release", by_eye)
    with pytest.raises(UsageError, match="3 submissions left out, as not fully marked: Example"):
        run("release", by_eye, "--changed")
