"""Grading into a folder again: what is reused, and what a run that fails leaves behind."""

import json
import os
import resource
import shutil
import signal
import subprocess
import time

import pytest

from harness.batch.folder import ResultsFolder
from harness.batch.grade_run import GradeRun, Options
from tests.lms_samples import write
from tests.support import (
    CHANGE,
    FAULTY,
    GRADE,
    RIGHT,
    ROOT,
    fairdeal,
    processes_in,
    scores,
    stored,
)


def submissions(out):
    return (out / "results.json").read_bytes().partition(b'"run"')[0]


def until(condition):
    while not condition():
        time.sleep(0.02)


def test_only_what_changed_is_graded_again_and_moved_marks_are_shown(graded_course, tmp_path):
    course = graded_course
    assert scores(tmp_path / "out") == {"ivy": 20, "max": 15, "two": None}
    (tmp_path / "class/max/lab4.py").write_bytes(RIGHT)
    shutil.rmtree(tmp_path / "class/two")
    said = fairdeal(*course).stdout
    assert "1 unchanged, 1 graded; 1 automatic mark moved.\n  max: 15 -> 20\n" in said
    assert len(list((tmp_path / "out/students").iterdir())) == 2
    assert "unchanged" not in fairdeal(*course, "--seed", 1).stdout


@pytest.mark.slow
def test_a_changed_spec_regrades_everyone(graded_course, tmp_path):
    course = graded_course
    (tmp_path / "ours.toml").write_text(f'extends = "{CHANGE}"\n[marks]\nprogram = 6')
    assert (
        "0 unchanged, 3 graded; 2 automatic"
        in fairdeal(*course, "--assignment", tmp_path / "ours.toml").stdout
    )


@pytest.mark.slow
def test_a_change_to_a_specs_data_regrades_everyone(course, tmp_path):
    spec = shutil.copytree(CHANGE, tmp_path / "spec")
    for text in ("old", "new"):
        write(spec, {"data/cases.dat": text.encode()})
        assert "unchanged" not in fairdeal(*course, "--assignment", spec).stdout


def test_an_override_after_a_stopped_regrade_publishes_only_the_old_marks(graded_course, tmp_path):
    course, finished = graded_course, []

    def stop_after_two():
        finished.append(1)
        if finished[1:]:
            raise KeyboardInterrupt

    out = tmp_path / "out"
    pages = {page: page.read_bytes() for page in out.glob("students/*")}
    write(course[0], {"ivy/coins.py": FAULTY, "max/lab4.py": RIGHT})
    with pytest.raises(KeyboardInterrupt):
        GradeRun(Options(path=course[0], assignment=str(CHANGE), out=out)).carry_out(stop_after_two)
    assert {page: page.read_bytes() for page in out.glob("students/*")} == pages
    fairdeal("override", out, "two", "--score", 1, "--reason", "why not")
    assert scores(out) == {"ivy": 20, "max": 15, "two": 1}
    assert "2 automatic marks moved.\n  ivy: 20 -> 15\n  max: 15 -> 20" in fairdeal(*course).stdout
    assert scores(out) == {"ivy": 15, "max": 20, "two": 1}


@pytest.mark.slow
def test_results_are_the_same_bytes_whatever_the_jobs(tmp_path):
    clock = (
        b"import random, time\nrandom.seed(time.time())\nprint(random.random(), {None, 'a', 'b'})\n"
    )
    files = {f"s{n}/a.py": clock + (FAULTY, RIGHT + b"while 1: pass")[n % 2] for n in range(8)}
    write(tmp_path / "class", files)
    for jobs in (1, 8):
        fairdeal(
            tmp_path / "class",
            "--assignment",
            CHANGE,
            "--out",
            tmp_path / str(jobs),
            "--jobs",
            jobs,
        )
    assert submissions(tmp_path / "1") == submissions(tmp_path / "8")
    assert b"0." in submissions(tmp_path / "1")


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
@pytest.mark.slow
def test_a_stopped_run_leaves_nothing_behind_and_resumes_to_the_same_results(tmp_path, ending):
    files = {f"s{n:02}/a.py": (RIGHT, FAULTY)[n % 2] for n in range(16)}
    command = [write(tmp_path / "class", files), "--assignment", CHANGE, "--out"]
    out, temporary = tmp_path / "out", tmp_path / "tmp"
    temporary.mkdir()
    with subprocess.Popen(
        [*GRADE, *command, out, "--jobs", "2"],
        env={**os.environ, "TMPDIR": str(temporary)},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        until(lambda: len(list(out.glob("records/*.json"))) >= 2)
        process.send_signal(ending)
        assert b"Traceback" not in process.stderr.read()
    assert process.returncode == {signal.SIGKILL: -9, signal.SIGINT: 130}[ending]
    until(lambda: not processes_in(temporary))
    finished = [json.loads(record.read_bytes()) for record in out.glob("records/*.json")]
    assert 2 <= len(finished) < 16
    assert {record["results"][0]["status"] for record in finished} == {"graded"}
    assert list(temporary.iterdir()) == []
    assert f"{len(finished)} unchanged" in fairdeal(*command, out).stdout
    fairdeal(*command, tmp_path / "whole")
    assert submissions(out) == submissions(tmp_path / "whole")


@pytest.mark.slow
def test_a_write_that_fails_loses_nothing_and_leaves_no_part_of_a_file(graded_course, tmp_path):
    course = graded_course
    fairdeal("override", tmp_path / "out", "max", "--score", 17, "--reason", "appeal")
    before = {path: path.read_bytes() for path in (tmp_path / "out").rglob("*") if path.is_file()}
    (tmp_path / "class/ivy/coins.py").write_bytes(FAULTY)

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    assert "too large" in fairdeal(*course, status=2, preexec_fn=small_disk).stderr
    assert {it: it.read_bytes() for it in (tmp_path / "out").rglob("*") if it.is_file()} == before


def test_a_second_run_on_one_folder_is_refused(course, tmp_path):
    with ResultsFolder(tmp_path / "out").claimed():
        assert "Another run is using" in fairdeal(*course, status=2).stderr


def test_someone_elses_folder_is_never_written_to(course, tmp_path):
    write(tmp_path / "out", {"index.html": b"my site"})
    assert "not Fairdeal's" in fairdeal(*course, status=2).stderr
    assert [it.read_bytes() for it in (tmp_path / "out").iterdir()] == [b"my site"]


def test_a_fault_in_a_check_holds_that_submission_alone(course, tmp_path):
    spec = shutil.copytree(CHANGE, tmp_path / "spec")
    with (spec / "checks.py").open("a") as checks:
        checks.write(
            '@check("program")\ndef buggy(program):\n    1 / ("out" not in program.source.text)\n'
        )
    fairdeal(*course, "--assignment", spec, status=3)
    results = stored(tmp_path / "out")
    assert [results[name]["status"] for name in ("ivy", "max")] == ["graded", "held"]
    assert "checks.py, line" in results["max"]["review"][0]


@pytest.mark.slow
def test_a_class_keeps_its_variant_when_the_assignment_is_left_out(tmp_path):
    program = (ROOT / "reference/blackjack.py").read_bytes()
    arguments = [
        write(tmp_path / "class", {"kim/a.py": program}),
        "--class",
        "--out",
        tmp_path / "out",
    ]
    (tmp_path / "ours.toml").write_text('extends = "blackjack"\n[marks]\noutput = 5')
    fairdeal(*arguments, "--assignment", tmp_path / "ours.toml")
    assert "ours.toml, as last time" in fairdeal(*arguments).stdout
    assert scores(tmp_path / "out") == {"kim": 95}
    (tmp_path / "ours.toml").unlink()
    assert "which is not there now" in fairdeal(*arguments, status=2).stderr
