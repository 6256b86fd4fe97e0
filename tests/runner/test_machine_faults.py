"""A fault of the machine is retried or held. It is never a mark, and it is never kept."""

import os
import signal
import subprocess
import threading
import time

import psutil
import pytest

from harness.judge.subject import RunOptions
from harness.runner.faults import MachineFault
from harness.runner.scenario import Scenario
from tests.lms_samples import write
from tests.support import (
    GRADE,
    fairdeal,
    hurried,
    runner_for,
    scores,
    stored,
    subject_for,
    write_spec,
)

REFERENCE = "def ask(): return input()\ndef twice(): return ask() * 2"
# The check kills what its own grader started, as the system would, while the file `kills` says to.
CHECKS = """
import os, pathlib, psutil
KILLS = pathlib.Path(__file__).with_name("kills")
@check("ask")
def asks(program): program.expect("ask", keys=["a"], returns="a")
@check("twice")
def doubles(program):
    def answer(prompt):
        left, victim = KILLS.read_text().split()
        if int(left) and "mine" in program.source.text:
            KILLS.write_text(f"{int(left) - 1} {victim}")
            found = [psutil.Process()]
            for _ in range(["launcher", "server", "process"].index(victim) + 1):
                found = [child for each in found for child in each.children()]
            for process in found:
                process.kill()
        return "a"
    try:
        assert program.call("twice", keys=answer).returned == "aa"
    except Exception:
        raise Failure("Wrong.")
"""


def servers():
    return {server for launcher in psutil.Process().children() for server in launcher.children()}


def graded_with_kills(tmp_path, kills, source=REFERENCE, status=0):
    spec = write_spec(tmp_path / "spec", REFERENCE, CHECKS, ["ask", "twice"])
    (spec / "kills").write_text(kills)
    write(tmp_path / "class", {"kim/a.py": f"{source}  # mine".encode()})
    out = tmp_path / "out"
    fairdeal(tmp_path / "class", "--class", "--assignment", spec, "--out", out, status=status)
    assert status or (spec / "kills").read_text().startswith("0")
    return stored(out)["kim"]


@pytest.mark.parametrize("victim", ["process", "server", "launcher"])
def test_a_run_that_the_system_kills_is_made_again(tmp_path, victim):
    assert graded_with_kills(tmp_path, f"1 {victim}")["score"] == 4


@pytest.mark.slow
def test_one_that_it_keeps_killing_is_held_and_graded_the_next_time(tmp_path):
    held = graded_with_kills(tmp_path, "99 process", status=3)
    assert (held["status"], held["score"]) == ("held", None)
    assert "The system ended the program (Killed)" in held["review"][0]
    assert graded_with_kills(tmp_path, "0 process")["score"] == 4


def test_a_stand_in_that_the_system_kills_is_a_fault_of_the_machine():
    source = "make_change(1)\ninput()\nprint(make_change(2))"
    before = servers()

    def answer(prompt):
        *_, server = sorted(servers() - before, key=lambda it: it.pid)
        server.children()[0].kill()
        return ""

    with subject_for(source) as subject, pytest.raises(MachineFault, match="Killed"):
        subject.execute(Scenario(keys=answer), RunOptions(frozenset(["make_change"])))


def test_time_in_which_a_program_is_suspended_is_not_its_own():
    before = servers()

    def suspend(prompt):
        [server] = servers() - before
        [process] = server.children()
        process.suspend()
        threading.Timer(2, process.resume).start()
        return ""

    with runner_for("input()\nprint('done')") as runner:
        run = runner.run(Scenario(keys=suspend, budget=hurried().budget))
    assert (run.ending.kind, run.output) == ("finished", "\ndone\n")


@pytest.mark.slow
def test_a_machine_that_sleeps_in_the_middle_of_a_run_costs_nothing(tmp_path):
    checks = "@check('wait')\ndef waits(program): program.expect('wait', returns=1)"
    spec = write_spec(tmp_path / "spec", "def wait(): return 1", checks, ["wait"])
    source = (
        "import select\ndef wait():\n open('waiting', 'w'); select.select([], [], [], 1); return 1"
    )
    write(tmp_path, {"a.py": source.encode(), "tmp/keep": b""})
    command, temporary = [*GRADE, "a.py", "--assignment", spec], tmp_path / "tmp"
    environment = {**os.environ, "TMPDIR": str(temporary)}
    with subprocess.Popen(command, cwd=tmp_path, env=environment) as grader:
        while not list(temporary.glob("*/waiting")):
            time.sleep(0.01)
        family = [psutil.Process(grader.pid), *psutil.Process(grader.pid).children(recursive=True)]
        for order in (signal.SIGSTOP, signal.SIGCONT):
            for process in family:
                process.send_signal(order)
            time.sleep(7 if order == signal.SIGSTOP else 0)
    assert scores(tmp_path / "fairdeal-results") == {"a": 2}


@pytest.mark.parametrize("handling", ["raise", "return 0"])
@pytest.mark.slow
def test_a_full_temporary_disk_holds_the_submission_until_there_is_room(tmp_path, handling):
    source = f"""def save(size):
    try:
        with open("notes", "w") as file: return file.write("x" * size)
    except OSError: {handling}
"""
    checks = "@check('save')\ndef saves(program): program.expect('save', 400_000, returns=400_000)"
    write_spec(tmp_path / "spec", "def save(size): return size", checks, ["save"])
    write(tmp_path, {"a.py": source.encode(), "small/keep": b""})
    command = [*GRADE, "a.py", "--assignment", "spec"]
    private = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    mount = "mount -t tmpfs -o size=200k tmpfs small"
    if subprocess.run(["env", *private, mount], cwd=tmp_path, capture_output=True).returncode:
        pytest.skip("this machine lets no test mount a small disk of its own")
    script = f'{mount}; TMPDIR=$PWD/small exec "$@"'
    assert subprocess.run([*private, script, "sh", *command], cwd=tmp_path).returncode == 3
    assert "No space left" in stored(tmp_path / "fairdeal-results")["a"]["review"][0]
    subprocess.run(command, cwd=tmp_path, check=True)
    assert scores(tmp_path / "fairdeal-results") == {"a": 2}
