"""The launcher process: imports what a fork server needs, and forks one whenever it is told to.

It never sees a program or a reference, so no server inherits anything of another. Each order is a
letter and the server's number. END is answered once that server and its process are gone.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import _socket
import ctypes  # noqa: F401 - every server needs it to confine itself
import os
import sys
from typing import NoReturn

from . import END, LAUNCH, server

_MOST_DESCRIPTORS = 4


def serve() -> NoReturn:
    """Its standard input is a socket from the grader."""
    orders = _socket.socket(fileno=0)
    servers: dict[bytes, int] = {}
    try:
        while True:
            order, passed, _, _ = orders.recvmsg(5, _socket.CMSG_SPACE(4 * _MOST_DESCRIPTORS))
            if order[:1] == LAUNCH:
                servers[order[1:]] = _launch(orders, list(memoryview(passed[0][2]).cast("i")))
            elif order[:1] == END:
                if order[1:] in servers:  # a number that was lent may not have been used
                    _end(servers.pop(order[1:]))
                orders.send(END)
            else:
                break
    except ConnectionError:
        pass
    os._exit(0)  # the grader has gone, and each server finds that out for itself


def _launch(orders: _socket.socket, descriptors: list[int]) -> int:
    if process := os.fork():
        for descriptor in descriptors:
            os.close(descriptor)
        return process
    try:
        os.setsid()
        orders.detach()
        setup, side, control, *ruleset = descriptors
        for descriptor, standard in ((setup, 0), (side, 2)):
            os.dup2(descriptor, standard)
            os.close(descriptor)
        server.serve(control, ruleset[0] if ruleset else None)
    except BaseException as error:
        print(f"{type(error).__name__}: {error}", file=sys.stderr, flush=True)
    os._exit(1)


def _end(process: int) -> None:
    for kill in (os.kill, os.killpg):  # it may be too young to have a group of its own
        try:
            kill(process, _signal.SIGKILL)
        except (ProcessLookupError, PermissionError):
            continue
    os.waitpid(process, 0)
