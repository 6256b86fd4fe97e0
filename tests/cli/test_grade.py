import shlex

import pytest

from harness.batch.grade_run import GradeRun, Options
from harness.errors import UsageError
from harness.runner import sandbox
from tests.lms_samples import write
from tests.support import CHANGE, FAULTY, RIGHT, fairdeal, reference, stored


@pytest.mark.parametrize(
    ("files", "path", "said"),
    [
        ({}, "nowhere", "does not exist"),
        ({"work/.keep": b""}, "work", "is empty"),
        ({"a2.pdf": b"%PDF-1.7"}, "a2.pdf", "is a PDF file"),
        ({"work/a2.pdf": b"%PDF-1.7"}, "work", "There is no Python program, only a2.pdf"),
        ({"hello.py": b"print(1)"}, "hello.py", "with --assignment"),
        ({}, "replya", 'Did you mean the command "replay"'),
    ],
)
def test_what_cannot_be_graded_gets_its_cause_and_writes_nothing(tmp_path, files, path, said):
    write(tmp_path, files)
    assert said in fairdeal(path, cwd=tmp_path, status=2).stderr
    assert not (tmp_path / "fairdeal-results").exists()


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--assignment", "blakjack"], 'Did you mean "blackjack"'),
        (["--assignment", CHANGE, "--out", "work/out"], "never written to"),
        (["--assignment", CHANGE, "--column", "A2"], "--column needs --gradebook"),
        (["--jobs", "0"], "--jobs"),
    ],
)
def test_a_wrong_call_gets_its_cause(tmp_path, options, said):
    write(tmp_path, {"work/a.py": RIGHT})
    assert said in fairdeal("work", *options, cwd=tmp_path, status=2).stderr


def test_grading_the_current_folder_writes_beside_it(tmp_path):
    work = write(tmp_path / "work", {"a.py": FAULTY})
    fairdeal(".", "--assignment", CHANGE, "--fail-under", 15, cwd=work)
    fairdeal(".", "--assignment", CHANGE, "--fail-under", 15.5, cwd=work, status=1)
    assert [path.name for path in work.iterdir()] == ["a.py"]
    assert stored(tmp_path / "work-fairdeal-results")["work"]["score"] == 15


def test_a_folder_with_both_games_gets_a_result_for_each(tmp_path):
    files = {"a.py": reference("blackjack").encode(), "b.py": reference("go-fish").encode()}
    said = fairdeal(write(tmp_path / "kim", files), "--out", tmp_path / "out").stdout
    assert said.split("\n")[0].endswith("as one student's folder: Blackjack and Go Fish.")
    assert said.count("100 / 100") == 2


@pytest.mark.slow
def test_every_failure_can_be_replayed_after_the_submission_has_gone(tmp_path):
    source = b"open('data.txt').read()\n" + FAULTY.replace(b"whole number", b"\x1b]0;x\x07number")
    work = write(tmp_path / "it's mine", {"-a.py": source, "data.txt": b"1"})
    said = fairdeal(work, "--assignment", CHANGE, "--out", tmp_path / "out").stdout
    work.rename(tmp_path / "gone")
    commands = [shlex.split(line)[2:] for line in said.split("\n") if " replay " in line]
    replays = [fairdeal(*command).stdout for command in commands]
    assert len(replays) == 3
    assert all(replay.startswith("Failed") and "\x1b" not in replay for replay in replays)
    assert "Your program" in replays[-1] and "The model answer" in replays[-1]
    passed = fairdeal(*commands[0][:-1], "program.two-customers").stdout
    assert "Right, given a working make_change." in passed
    assert "Did you mean" in fairdeal(*commands[0][:-1], "program.mistype", status=2).stderr


def test_a_self_check_promises_no_person_and_says_where_to_replay(tmp_path):
    write(tmp_path, {"two/a.py": RIGHT, "two/b.py": FAULTY})
    said = fairdeal("two", "--one", "--assignment", CHANGE, cwd=tmp_path).stdout
    [page] = tmp_path.glob("fairdeal-results/students/*.html")
    for report in (" ".join(said.split()), page.read_text()):
        assert "a.py, b.py" in report and "naming the one file" in report
        assert "person" not in report and "index.html" not in report
    fairdeal("two/b.py", "--assignment", CHANGE, cwd=tmp_path)
    [page] = tmp_path.glob("fairdeal-results/students/*.html")
    assert f"in a terminal, in {tmp_path.resolve()}." in page.read_text()


def test_require_sandbox_refuses_less_than_full_containment(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox.syscalls, "filters", lambda: None)
    work = write(tmp_path / "work", {"a.py": RIGHT})
    with pytest.raises(UsageError, match="Without seccomp"):
        GradeRun(
            Options(path=work, assignment=str(CHANGE), out=tmp_path / "o", require_sandbox=True)
        )


@pytest.mark.slow
def test_a_penalty_or_a_whole_item_can_be_replayed_after_other_work_is_graded(tmp_path):
    write(tmp_path, {"one.py": FAULTY + b"while 0: break\n", "two.py": RIGHT})
    fairdeal("one.py", "--assignment", CHANGE, cwd=tmp_path)
    said = fairdeal("two.py", "--assignment", CHANGE, cwd=tmp_path).stdout
    assert "Removed an earlier run's 1 page" in said
    replays = [
        fairdeal("replay", "fairdeal-results", "one", it, cwd=tmp_path)
        for it in ("break", "make_change")
    ]
    assert "This costs 2 marks" in replays[0].stdout and "while 0: break" in replays[0].stdout
    assert "make_change(143) returned" in replays[1].stdout
