"""Runs a Python script in a process of its own, without starting Python again.

Most of a short command's time goes on importing Fairdeal. So its process is forked from one that
has made those imports, and has done nothing else.
"""

import atexit
import multiprocessing
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

_processes = multiprocessing.get_context("forkserver")
# Nothing from harness.cli, which looks at the terminal when it is imported.
_processes.set_forkserver_preload(
    [
        __name__,
        "click",
        "harness.batch.audit",
        "harness.batch.deciding",
        "harness.batch.grade_run",
        "harness.batch.publish",
        "harness.batch.replaying",
        "harness.report.pages",
        "harness.report.terminal",
    ]
)


def forked(command, environment, typed, cwd):
    """Like subprocess.run with its output captured. `command` is Python, a script and arguments."""
    with tempfile.TemporaryDirectory() as folder:
        streams = [Path(folder, name) for name in ("stdin", "stdout", "stderr")]
        streams[0].write_text(typed)
        process = _processes.Process(target=_run, args=(command[1:], environment, streams, cwd))
        process.start()
        try:
            process.join()
        finally:
            process.kill()  # if the test has timed out
        said = [stream.read_text() for stream in streams[1:]]
    return subprocess.CompletedProcess(command, process.exitcode, *said)


def _run(argv, environment, streams, cwd):
    for number, stream in enumerate(streams):
        os.dup2(os.open(stream, os.O_RDWR | os.O_CREAT), number)
    sys.stdin = sys.__stdin__ = os.fdopen(0, closefd=False)
    os.environ.clear()
    os.environ.update(environment)
    os.chdir(cwd)
    sys.argv = argv
    try:
        runpy.run_path(argv[0], run_name="__main__")
    finally:
        atexit._run_exitfuncs()  # which multiprocessing would skip
