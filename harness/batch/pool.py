"""Worker processes that cannot outlive the run, however it ends."""

import fcntl
import gc
import multiprocessing
import os
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from multiprocessing.connection import wait
from multiprocessing.queues import SimpleQueue
from pathlib import Path
from typing import TypeVar

from harness.judge.subject import Conditions, close_references
from harness.runner.cores import cores, keep_to_core, on_one_core

_Task = TypeVar("_Task")
_Done = TypeVar("_Done")
_TIDY_UP = """
import contextlib, fcntl, os, shutil, sys
with contextlib.suppress(OSError):
    fcntl.flock(os.open(sys.argv[1], os.O_RDONLY), fcntl.LOCK_EX)
    shutil.rmtree(sys.argv[1], ignore_errors=True)
"""


def in_parallel(
    work: Callable[[Conditions, _Task], _Done],
    tasks: Sequence[_Task],
    conditions: Conditions,
    jobs: int,
) -> Iterator[tuple[_Task, _Done | None]]:
    """Each task as it finishes, with None for one that killed its worker."""
    if len(tasks) == 1:  # a student's self-check need not wait for a pool
        with on_one_core():
            done = work(conditions, tasks[0])
        yield tasks[0], done
        return
    waiting, suspects = dict(enumerate(tasks)), 0
    while waiting:
        # After a worker dies, the tasks that were under way are run singly to find which did it.
        batch = dict([next(iter(waiting.items()))]) if suspects else dict(waiting)
        try:
            for number, each in _batch(work, batch, conditions, min(jobs, len(batch))):
                yield waiting.pop(number), each
        except BrokenProcessPool:
            if len(batch) == 1:
                yield waiting.pop(next(iter(batch))), None
            suspects = suspects or jobs + 2
        suspects = max(0, suspects - 1)


def _batch(
    work: Callable[[Conditions, _Task], _Done],
    tasks: dict[int, _Task],
    conditions: Conditions,
    jobs: int,
) -> Iterator[tuple[int, _Done]]:
    with _workers(jobs) as executor:
        futures = {executor.submit(work, conditions, it): number for number, it in tasks.items()}
        for future in as_completed(futures):
            yield futures.pop(future), future.result()


@contextmanager
def _workers(jobs: int) -> Iterator[ProcessPoolExecutor]:
    folder = Path(tempfile.mkdtemp(prefix="fairdeal-"))
    folder.chmod(0o711)  # programs may run as another user
    close_references()  # or the workers would share this process's servers
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    others = set(multiprocessing.active_children())
    free_cores: SimpleQueue[int] | None = None
    if jobs == cores():
        free_cores = context.SimpleQueue()
        for number in range(jobs):
            free_cores.put(number)
    executor = ProcessPoolExecutor(jobs, context, initializer=_start, initargs=(folder, free_cores))
    try:
        yield executor
    finally:
        # Each fork server ends its run and itself as soon as its worker has gone.
        for worker in set(multiprocessing.active_children()) - others:
            worker.kill()
        executor.shutdown(cancel_futures=True)
        shutil.rmtree(folder, ignore_errors=True)


def _start(folder: Path, free_cores: "SimpleQueue[int] | None") -> None:
    if free_cores:
        keep_to_core(free_cores.get())
    gc.freeze()  # the modules and specs stay, so no collection need look through them
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    tempfile.tempdir = str(folder)
    fcntl.flock(os.open(folder, os.O_RDONLY), fcntl.LOCK_SH)  # for as long as it may be grading
    threading.Thread(target=_leave_with_the_parent, args=(folder,), daemon=True).start()


def _leave_with_the_parent(folder: Path) -> None:
    if parent := multiprocessing.parent_process():
        wait([parent.sentinel])
        # This stops the work at once. Tidying up beside it could spoil a result.
        os.execv(sys.executable, [sys.executable, "-I", "-S", "-c", _TIDY_UP, str(folder)])
