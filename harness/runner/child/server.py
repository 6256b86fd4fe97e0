"""The fork server: compiles one program, confines itself, and forks a process when told to.

It has one process at a time. It answers START with that process's id, and KILL or AWAIT with how
the process ended and the processor time that it used.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import faulthandler
import gc
import os
import site
import sys
import time
import warnings
from typing import NoReturn

from . import AWAIT, KILL, START, orders
from .host import Host
from .program_host import ProgramHost
from .reference_host import ReferenceHost

_ACTS_ON_IMPORT = {"this", "antigravity", "idlelib", "__hello__", "__phello__", "__main__"}
_FOLDER_VARIABLES = ("HOME", "TMPDIR", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP")
_SECONDS_TO_AWAIT = 2
_exit, _sleep = os._exit, time.sleep


def serve(control_fd: int, ruleset: int | None) -> NoReturn:
    control = _socket.socket(fileno=control_fd)
    setup: orders.Setup = orders.read(sys.stdin.buffer.read())
    os.chdir(setup.folder)
    os.environ.update(dict.fromkeys(_FOLDER_VARIABLES, setup.folder))
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        host = (ReferenceHost if setup.sources.is_stand_in else ProgramHost)(setup)
    layers = host.guard.confine_server(ruleset)
    _prepare_interpreter(host, setup.path)
    control.send(f"{','.join(layers):<64}".encode())
    child = 0
    while True:
        order, passed, _, _ = control.recvmsg(1, _socket.CMSG_SPACE(4))
        reply = _reap(child, patient=order == AWAIT) if child else (0, 0, 0)
        child = 0
        if order == START:
            [terminal] = memoryview(passed[0][2]).cast("i")
            child = os.fork()
            if not child:
                _run(host, control, terminal)
            os.close(terminal)
            reply = (child, 0, 0)
        elif order not in (KILL, AWAIT):  # the grader has gone, however it went
            _exit(0)
        try:
            control.send(b"".join(number.to_bytes(4, "little") for number in reply))
        except OSError:
            continue


def _prepare_interpreter(host: Host, path: list[str]) -> None:
    sys.path[:] = path
    sys.dont_write_bytecode = True
    site.setquit()
    site.sethelper()
    site.setcopyright()
    # No program can send this to itself, so it must look like the machine's doing.
    _signal.signal(_signal.SIGINT, _signal.SIG_DFL)
    host.install()
    for name in sorted(host.imports):
        top = name.partition(".")[0]
        if not host.importer.serves(top) and _ACTS_ON_IMPORT.isdisjoint(name.split(".")):
            try:
                __import__(name)
            except BaseException:  # the program will meet this at its own line
                continue
    for name in list(sys.modules):
        if host.importer.serves(name) or name.partition(".")[0] == __package__:
            del sys.modules[name]
    host.install_after_libraries()
    sys.path.insert(0, os.getcwd())
    sys.meta_path.insert(0, host.importer)
    gc.freeze()
    gc.set_threshold(100_000)
    gc.enable()  # it was off for a quick start


def _run(host: Host, control: _socket.socket, terminal: int) -> NoReturn:
    try:
        control.close()
        side = os.dup(2)  # the server's own pipe to the grader, for heartbeats and stack dumps
        os.set_blocking(side, False)
        for standard in (0, 1, 2):
            os.dup2(terminal, standard)
        host.channel.descriptor = terminal
        # This works even inside one long built-in call, where the meter's timer is not heard.
        faulthandler.register(_signal.SIGUSR1, side, all_threads=False)
        host.meter.start_timer(side)
        host.guard.confine_run()
        host.serve()
    finally:
        _exit(70)


def _reap(child: int, patient: bool) -> tuple[int, int, int]:
    """Its wait status, its milliseconds of processor time, and whether it had to be killed."""
    ended = 0
    for _ in range(_SECONDS_TO_AWAIT * 1000 if patient else 0):
        ended, status, usage = os.wait4(child, os.WNOHANG)
        if ended:
            break
        _sleep(0.001)
    if not ended:
        try:  # noqa: SIM105 - contextlib is slow to import
            os.kill(child, _signal.SIGKILL)
        except ProcessLookupError:  # macOS, for a child that has already ended
            pass
        _, status, usage = os.wait4(child, 0)
    return status, int((usage.ru_utime + usage.ru_stime) * 1000), not ended
