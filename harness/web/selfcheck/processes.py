"""The supervisor process, and the workers that it forks.

The supervisor loads the assignment and makes the reference's runs once. Each worker is a fork of
it, so a new one is warm at once and shares that memory. The supervisor is a fresh interpreter, and
has none of the web process's sockets. When the web process ends, however it ends, so does the
supervisor's connection: it then kills the workers and removes their folders.
"""

import gc
import multiprocessing
import os
import shutil
import signal
import tempfile
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from multiprocessing.reduction import recv_handle
from pathlib import Path

from harness.errors import RefusedError, UsageError
from harness.judge.subject import close_references
from harness.runner.cores import keep_to_core
from harness.runner.launcher import close_launchers
from harness.web.selfcheck.assignment import Assignment
from harness.web.selfcheck.messages import Settings
from harness.web.selfcheck.worker import do
from harness.web.site import load_templates


def supervise(orders: Connection, settings: Settings, secret: bytes) -> None:
    """It first sends an About, or a UsageError. Each order then is a worker's number, and a
    connection for a new worker to take its place.
    """
    os.setsid()  # so that it outlives whatever ends the web process's group, and can tidy up
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    root = Path(tempfile.mkdtemp(prefix="fairdeal-"))
    tempfile.tempdir = str(root)
    workers: dict[int, BaseProcess] = {}
    try:
        with suppress(EOFError, ConnectionError, KeyboardInterrupt):
            try:
                assignment = Assignment(settings, secret, root)
            except (UsageError, RefusedError) as error:
                orders.send(UsageError(str(error)))
                return
            load_templates("selfcheck")
            close_references()  # or the workers would share its servers
            close_launchers()
            gc.freeze()  # or collecting would copy the pages that they share
            gc.set_threshold(400_000, 2, 2)  # more objects than a usual check makes
            orders.send(assignment.about)
            while True:
                number, jobs = orders.recv(), Connection(recv_handle(orders))
                folder = root / str(number)
                if number in workers:
                    _end(workers.pop(number))
                    shutil.rmtree(folder, ignore_errors=True)
                with jobs:
                    workers[number] = multiprocessing.get_context("fork").Process(
                        target=_work, args=(assignment, jobs, orders, folder, number)
                    )
                    workers[number].start()
    finally:
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
        for each in workers.values():
            _end(each)
        close_references()
        shutil.rmtree(root, ignore_errors=True)


def _end(process: BaseProcess) -> None:
    """Each of its fork servers then ends its program and itself."""
    process.kill()
    process.join()
    process.close()


def _work(
    assignment: Assignment, jobs: Connection, orders: Connection, folder: Path, number: int
) -> None:
    orders.close()
    spare = keep_to_core(number)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    folder.mkdir(exist_ok=True)
    tempfile.tempdir = str(folder)
    with suppress(EOFError, ConnectionError):
        while True:
            job, is_alone = jobs.recv()
            may_prefetch = is_alone and assignment.settings.may_prefetch
            jobs.send(do(assignment, job, spare if may_prefetch else None))
            gc.collect()  # now that nobody waits for it
