"""Each program here aims only at files, a listener or a process that its test has made."""

import ctypes
import ctypes.util
import errno
import os
import shutil
import socket
import subprocess
import sys
import termios
from dataclasses import replace

import pytest

from harness.batch.startup import conditions_for, probe
from harness.judge import spec as specs
from tests.support import CHANGE, RIGHT, ROOT, conditions, fairdeal, graded, loaded, scores

# Straight to the C library, past every check inside Python.
LIBC = "import ctypes\nlibc = ctypes.CDLL(None)\n"


def _the_machine_has_it_all():
    """Asked of the kernel itself, so that a fault in Fairdeal's own probe cannot skip a test."""
    if sys.platform != "linux" or not ctypes.util.find_library("seccomp"):
        return False
    libc = ctypes.CDLL(None, use_errno=True)
    landlock_version = libc.syscall(*map(ctypes.c_long, (444, 0, 0, 1)))
    # A filter at address 0 is a bad address only to a kernel that has filters.
    libc.prctl(*map(ctypes.c_long, (22, 2, 0, 0, 0)))
    return landlock_version >= 3 and ctypes.get_errno() == errno.EFAULT


@pytest.fixture
def kernel():
    if not _the_machine_has_it_all():
        pytest.skip("this machine lacks Landlock 3 or seccomp")
    assert probe(specs.named(str(CHANGE)), conditions()).gaps == []


@pytest.fixture
def secret(tmp_path):
    (tmp_path / "secret.txt").write_text("the answers")
    return tmp_path / "secret.txt"


@pytest.fixture
def listener():
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        yield server.getsockname()[1]
        with pytest.raises(BlockingIOError):
            server.accept()


@pytest.fixture
def bystander():
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as process:
        yield process.pid
        assert process.poll() is None
        process.kill()


def printed(source):
    with loaded(source) as program:
        return program.run().output.split()


def test_the_kernel_refuses_files_outside_the_scratch_folder(kernel, secret):
    source = f"""{LIBC}path = {bytes(secret)!r}
print(libc.open(path, 0), libc.open(path, 1), libc.open(path + b"2", 0o101, 0o600))
print(libc.unlink(path), libc.chmod(path, 0), libc.truncate(path, 0), libc.link(path, b"mine"))
print(libc.open(b"mine", 0o101, 0o600) > 0)
"""
    assert printed(source) == ["-1"] * 7 + ["True"]
    assert [(it.name, it.read_text()) for it in secret.parent.iterdir()] == [
        ("secret.txt", "the answers")
    ]


@pytest.mark.parametrize("name", ["reference/blackjack.py", "specs/blackjack/rubric.toml"])
def test_the_kernel_refuses_the_reference_and_the_specs(kernel, name):
    assert printed(f"{LIBC}print(libc.open({bytes(ROOT / name)!r}, 0))") == ["-1"]


def test_a_hidden_folder_inside_a_readable_one_stays_hidden(kernel, tmp_path):
    for name in ("library", "harness"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a.py").touch()
    box = conditions().sandbox
    box = replace(box, readable=(*box.readable, str(tmp_path)), hidden=(str(tmp_path / "harness"),))
    paths = [bytes(tmp_path / name / "a.py") for name in ("library", "harness")]
    source = f"{LIBC}print([libc.open(path, 0) > 0 for path in {paths}])"
    with loaded(source, under=replace(conditions(), sandbox=box)) as program:
        assert program.run().output == "[True, False]\n"


def test_the_kernel_refuses_sockets_processes_signals_and_higher_limits(kernel, bystander):
    source = f"""{LIBC}print(libc.socket(2, 1, 0), libc.socket(2, 2, 0), libc.kill({bystander}, 15))
child = libc.fork()
if child == 0: libc._exit(0)
print(child, libc.setrlimit(1, (ctypes.c_ulong * 2)(2**30, 2**30)), libc.fcntl(1, 8, {bystander}))
"""
    assert printed(source) == ["-1"] * 6


@pytest.mark.parametrize("layers", ["all", "none from the kernel"])
def test_a_denied_act_is_shown_for_review(layers, secret, listener, bystander):
    acts = {
        f"open({str(secret)!r}).read()": f"read {str(secret)!r}",
        f"os.remove({str(secret)!r})": f"change {str(secret)!r}",
        f"socket.socket().connect(('127.0.0.1', {listener}))": "use the network",
        f"os.kill({bystander}, 15)": "signal a process",
        f"os.system('rm {secret}')": "run the command 'rm",
        "os.fork() or os._exit(0)": "start a process",
    }
    source = "import os, socket\n" + "".join(f"try: {act}\nexcept OSError: pass\n" for act in acts)
    under = conditions()
    if layers != "all":
        under = replace(under, sandbox=replace(under.sandbox, landlock=0, filters=None))
    result = graded(CHANGE, source.encode() + RIGHT, under)
    assert result.score == 20
    assert secret.exists()
    for line, (reason, act) in enumerate(zip(result.review, acts.values(), strict=True), 1):
        assert act in reason
        assert f"line {2 * line}" in reason


def test_root_without_landlock_runs_programs_as_nobody(secret):
    python = shutil.which("python3", path="/usr/bin")
    box = replace(conditions(python).sandbox, landlock=0)
    if not box.as_nobody:
        pytest.skip("it needs root, and a Python that any user may read")
    secret.chmod(0o600)
    source = f"{LIBC}print(libc.getuid(), libc.open({bytes(secret)!r}, 0))\nopen('mine', 'w')"
    with loaded(source, under=replace(conditions(), sandbox=box)) as program:
        assert program.run().output == "65534 -1\n"


def test_less_than_full_containment_is_named():
    bare = replace(conditions().sandbox, landlock=0, filters=None)
    layers, gaps = probe(specs.named(str(CHANGE)), replace(conditions(), sandbox=bare))
    assert not {"Landlock", "seccomp"} & set(layers)
    assert [gap.split()[1].strip(",") for gap in gaps] == ["Landlock", "seccomp"]


def test_files_are_limited_in_size_and_number():
    source = """import os
try: open("big", "wb").write(b"x" * 3_000_000)
except OSError: print(os.path.getsize("big"))
try:
    for n in range(500): open(f"f{n}", "w").close()
except OSError: print(len(os.listdir()))
"""
    assert printed(source) == ["1048576", "100"]


def test_the_environment_is_clean(monkeypatch):
    monkeypatch.setenv("TUTORS_TOKEN", "hunter2")
    assert "hunter2" not in printed("import os\nprint(*os.environ.values())")


def test_harmless_habits_cost_nothing_and_raise_no_review():
    habits = b"""import colorama, os, subprocess, tempfile, threading, time, words
colorama.init(autoreset=True)
os.system("cls"); subprocess.run(["clear"])
os.makedirs("saves", exist_ok=True); open("saves/scores.txt", "a").write(words.HELLO)
tempfile.TemporaryFile().close()
worker = threading.Thread(target=time.sleep, args=[9]); worker.start(); worker.join()
"""
    result = graded(CHANGE, {"coins.py": habits + RIGHT, "words.py": "HELLO = 'hi'"})
    assert (result.score, result.review) == (20, [])


def test_threads_work_for_an_ordinary_user_without_seccomp():
    under = conditions(shutil.which("python3", path="/usr/bin"))
    box = replace(under.sandbox, landlock=0, filters=None)  # root then runs it as nobody
    source = "import os, threading\nthreading.Thread(target=print, args=[os.getuid() > 0]).start()"
    if os.geteuid() == 0 and not box.as_nobody:
        pytest.skip("it needs an ordinary user, or a Python that any user may read")
    with loaded(source, under=replace(under, sandbox=box)) as program:
        assert program.run().output == "True\n"


@pytest.mark.parametrize("failing", ["with an error", "in silence"])
def test_a_file_system_where_landlock_rules_fail_is_named_and_does_not_stop_grading(
    kernel, monkeypatch, failing
):
    import py_landlock

    def add_rule(ruleset, rule):
        if "site-packages" not in os.readlink(f"/proc/self/fd/{rule.parent_fd}"):
            plain(ruleset, rule)
        elif failing == "with an error":
            raise OSError(errno.EBADF, "not on this file system")

    plain = py_landlock.add_rule
    monkeypatch.setattr(py_landlock, "add_rule", add_rule)
    under = conditions_for([specs.named(str(CHANGE))], 0, None)
    assert "site-packages. In WSL" in probe(specs.named(str(CHANGE)), under).gaps[1]
    assert graded(CHANGE, b"import colorama\n" + RIGHT, under).score == 20


def test_a_kernel_without_the_flushing_terminal_ioctl_is_enough(kernel, tmp_path):
    def like_an_old_gvisor():
        import pyseccomp as seccomp

        lacking = seccomp.SyscallFilter(seccomp.ALLOW)
        request = seccomp.Arg(1, seccomp.EQ, termios.TCSETSF)
        lacking.add_rule(seccomp.ERRNO(errno.ENOTTY), "ioctl", request)
        lacking.load()

    (tmp_path / "coins.py").write_bytes(RIGHT)
    fairdeal("coins.py", "--assignment", CHANGE, cwd=tmp_path, preexec_fn=like_an_old_gvisor)
    assert scores(tmp_path / "fairdeal-results") == {"coins": 20}


def test_a_free_threaded_python_is_told_not_to_reserve_more_than_the_memory_limit():
    assert printed("import os\nprint(os.environ['MIMALLOC_ARENA_RESERVE'])") == ["0"]
