"""Runs a program under plain `python` on a pty, to compare the runner with."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path

import pexpect

from harness import on_screen

# The departures that the manual lists, and the traceback as data.
_SITE = """
import json, os, random, sys, time
random.seed(0)
time.sleep = lambda seconds: None
os.system = lambda command: 0
def report(kind, error, trace):
    with open(os.environ["CRASH"], "w") as file:
        json.dump([kind.__name__, "" if kind is RecursionError else str(error)], file)
sys.excepthook = report
"""


@dataclass(frozen=True)
class Seen:
    screen: str  # without what was typed
    status: int | None  # None if it had to be ended
    error: tuple[str, str] | None
    files: dict[str, bytes | None]


def under_the_runner(run):
    screen = on_screen("".join(getattr(event, "text", "") for event in run.events))
    error = run.ending.error
    return Seen(screen, run.ending.status, error and (error.name, error.message), run.files)


def under_plain_python(folder, main, files, keys, arguments=(), until=None, python=sys.executable):
    """All the keys are typed ahead. `until` is the screen at which to end one that goes on."""
    work, site = folder / "work", folder / "site"
    for path, data in {site / "sitecustomize.py": _SITE.encode(), **_under(work, files)}.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    environment = {
        "PYTHONPATH": str(site),
        "CRASH": str(site / "crash"),
        "TERM": "xterm",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    start = work / main
    command = ["-W", "ignore::SyntaxWarning", start.name, *arguments]
    options = {"cwd": start.parent, "env": environment, "echo": False, "dimensions": (40, 100)}
    with pexpect.spawn(python, command, **options) as child:
        child.delaybeforesend, child.ptyproc.delayafterclose, shown = None, 0.005, b""
        child.send("".join("\x04" if key == "<EOF>" else f"{key}\n" for key in keys))
        try:
            while until is None or not _screen(shown).startswith(until):
                shown += child.read_nonblocking(65536, 30)
            child.kill(9)
        except pexpect.EOF:
            until = None
        child.wait()
    status = -child.signalstatus if child.signalstatus else child.exitstatus
    crash = site / "crash"
    error = tuple(json.loads(crash.read_text())) if crash.exists() else None
    now = {path: path.read_bytes() for path in work.rglob("*") if path.is_file()}
    before = _under(work, files)
    changed = {
        os.path.relpath(path, start.parent): now.get(path)
        for path in {*now, *before}
        if now.get(path) != before.get(path)
    }
    if until is not None:
        return Seen(until, None, None, changed)
    return Seen(_screen(shown), status, error, changed)


def _screen(data):
    return on_screen(data.decode("utf-8", "replace").replace("\r\n", "\n"))


def _under(folder: Path, files):
    return {folder / name: data for name, data in files.items()}
