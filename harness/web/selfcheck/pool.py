"""The web process's end of the workers: a fixed number of them, each replaced now and then."""

import multiprocessing
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.reduction import send_handle
from queue import LifoQueue
from typing import cast

from harness.errors import MachineError, UsageError
from harness.web.selfcheck.messages import About, Answer, Job, Settings
from harness.web.selfcheck.processes import supervise

_JOBS_OF_A_WORKER = 40  # so that what it remembers of the reference's runs cannot pile up
_SECONDS_BETWEEN_LOOKS = 0.25
_SECONDS_TO_END = 10


@dataclass
class _Handle:
    number: int
    jobs: Connection
    done: int = 0


class Pool:
    def __init__(self, settings: Settings, size: int) -> None:
        """It returns once the workers are warm. Raises UsageError if there can be none."""
        self._settings = settings
        self._size = size
        self._secret = secrets.token_bytes(32)
        self._ordering = threading.Lock()
        self._is_closed = False
        self._idle: LifoQueue[_Handle] = LifoQueue()  # the last one used is the warmest
        self.about = self._start_supervisor()
        for number in range(size):
            self._idle.put(self._new_worker(number))

    def run(self, job: Job, require_time: Callable[[], None] = lambda: None) -> Answer | None:
        """Have a worker do a job, unless `require_time` raises. Raises MachineError if it dies.

        A worker whose job failed is replaced too, for it may have been left in any state.
        """
        worker = self._idle.get()
        answer: Answer | None = None
        try:
            if worker.jobs.closed or worker.jobs.poll():  # it has ended while idle
                worker = self._replaced(worker)
            worker.jobs.send((job, self._idle.qsize() == self._size - 1))  # and if it is alone
            while not worker.jobs.poll(_SECONDS_BETWEEN_LOOKS):
                require_time()
            answer = cast("Answer | None", worker.jobs.recv())
        except (EOFError, OSError):
            raise MachineError("The process that was running your program stopped.") from None
        finally:
            worker.done += 1
            if answer is None or worker.done >= _JOBS_OF_A_WORKER:
                with suppress(UsageError, OSError):  # its next job will try again
                    worker = self._replaced(worker)
            self._idle.put(worker)
        return answer

    def close(self) -> None:
        with self._ordering:
            self._is_closed = True
            self._stop_supervisor()

    def _replaced(self, worker: _Handle) -> _Handle:
        worker.jobs.close()
        return self._new_worker(worker.number)

    def _new_worker(self, number: int) -> _Handle:
        ours, theirs = multiprocessing.Pipe()
        with self._ordering, theirs:
            if not (self._is_closed or self._supervisor.is_alive()):
                self._start_supervisor()
            self._orders.send(number)
            send_handle(self._orders, theirs.fileno(), self._supervisor.pid)
        return _Handle(number, ours)

    def _start_supervisor(self) -> About:
        self._orders, theirs = multiprocessing.Pipe()
        with theirs:
            self._supervisor = multiprocessing.get_context("spawn").Process(
                target=supervise, args=(theirs, self._settings, self._secret)
            )
            self._supervisor.start()
        try:
            first = self._orders.recv()
            if not isinstance(first, About):
                raise first
        except BaseException as error:
            self._supervisor.terminate()
            self._stop_supervisor()
            if isinstance(error, EOFError):
                raise UsageError("The process that loads the assignment stopped.") from None
            raise
        return first

    def _stop_supervisor(self) -> None:
        self._orders.close()
        self._supervisor.join(_SECONDS_TO_END)
