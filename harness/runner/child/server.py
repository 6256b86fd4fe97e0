"""The fork server: compiles one submission, confines itself, and forks for its runs."""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import faulthandler
import gc
import marshal
import os
import site
import sys
import warnings

from . import START, STOP
from .channel import receive
from .confine import Confinement
from .host import Host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import NoReturn

_ACTS_ON_IMPORT = {"this", "antigravity", "idlelib", "__hello__", "__phello__", "__main__"}
_exit = os._exit


def serve(control_fd: int) -> NoReturn:
    control = _socket.socket(fileno=control_fd)
    setup = marshal.loads(sys.stdin.buffer.read())
    warnings.simplefilter("ignore")
    host = Host(setup)
    confinement = Confinement(setup["confinement"], host.deny)
    layers = confinement.confine_server()
    _prepare_interpreter(host, setup["path"])
    control.send(f"{','.join(layers):<64}".encode())
    child = 0
    while True:
        order, passed, _, _ = control.recvmsg(1, _socket.CMSG_SPACE(4))
        status = _reap(child) if child else 0
        child = 0
        if order == START:
            [terminal] = memoryview(passed[0][2]).cast("i")
            child = os.fork()
            if not child:
                _run(host, confinement, control, terminal)
            os.close(terminal)
        elif order != STOP:  # the grader has gone, however it went
            _exit(0)
        try:
            control.send((child or status).to_bytes(4, "little"))
        except OSError:
            continue


def _prepare_interpreter(host: Host, path: list[str]) -> None:
    sys.path[:] = path
    sys.dont_write_bytecode = True
    sys.setrecursionlimit(1500)  # watched calls take extra frames
    site.setquit()
    site.sethelper()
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
    sys.meta_path.insert(0, host.importer)
    host.channel.mute(True)
    gc.freeze()
    gc.set_threshold(100_000)


def _run(host: Host, confinement: Confinement, control: _socket.socket, terminal: int) -> NoReturn:
    try:
        control.close()
        for standard in (0, 1, 2):
            os.dup2(terminal, standard)
        os.close(terminal)
        # This works even inside one long built-in call, where no step is ever counted.
        faulthandler.register(_signal.SIGUSR1, 1, all_threads=False)
        confinement.confine_run()
        while True:
            host.run(receive())
    finally:
        _exit(70)


def _reap(child: int) -> int:
    try:  # noqa: SIM105 - contextlib is slow to import
        os.kill(child, _signal.SIGKILL)
    except ProcessLookupError:  # macOS, for a child that has already ended
        pass
    return os.waitpid(child, 0)[1]
