"""Decides whose job runs next, and who is told to wait. Checks and play have a queue each.

A client is an address, which may be a whole lab, and a browser within it. No address gets all of a
queue's workers or all of its places, and the next to run is whoever has least running already.
"""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from werkzeug.exceptions import ClientDisconnected, ServiceUnavailable, TooManyRequests

_SECONDS_BETWEEN_LOOKS = 0.25
_RETRY_SECONDS = 10
_JOBS_OF_A_BROWSER = 3
_JOBS_AVERAGED = 5


class Client(NamedTuple):
    address: str
    browser: str = ""  # empty for curl and the like, which cannot be told apart


@dataclass(frozen=True, kw_only=True)
class Limits:
    """The sizes and the times of one queue."""

    workers: int
    jobs: int  # running and waiting
    per_minute: int  # for an address; a browser has a tenth
    slow_after: float  # these three are in seconds
    deadline: float
    longest_wait: float


class CountsByTheMinute:
    """Counts by the minute, and then forgets, so that it never grows."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._counts: Counter[Hashable] = Counter()
        self._ends = 0.0

    def require_under(self, key: Hashable, most: int, what: str) -> None:
        if (now := self._clock()) >= self._ends:
            self._counts, self._ends = Counter(), now + 60
        if self._counts[key] >= most:
            seconds = math.ceil(self._ends - now)
            message = f"Too many {what} in one minute. Try again in {seconds} s."
            raise TooManyRequests(message, retry_after=seconds)

    def add(self, key: Hashable) -> None:
        self._counts[key] += 1


@dataclass(eq=False)
class _Job:
    client: Client
    has_left: Callable[[], bool]
    since: float  # when it came, and then when it started


class JobQueue:
    """Shares some workers fairly among clients. Each request's own thread waits in it."""

    def __init__(self, limits: Limits, clock: Callable[[], float] = time.monotonic) -> None:
        self.limits = limits
        self._clock = clock
        self._changed = threading.Condition()
        self._waiting: list[_Job] = []
        self._running: list[_Job] = []  # the oldest first
        self._tally = CountsByTheMinute(clock)
        self._usual_seconds = 0.0  # of a recent job

    @contextmanager
    def turn(
        self, client: Client, has_left: Callable[[], bool] = lambda: False
    ) -> Iterator[Callable[[], None]]:
        """Wait for a worker. It gives a function to call often, which raises if the job must stop.

        Every refusal is an HTTP error, ready to send.
        """
        job = _Job(client, has_left, self._clock())
        with self._changed:
            self._admit(job)
        try:
            self._await_start(job)
            yield lambda: self._require_time(job)
        finally:
            with self._changed:
                self._end(job)

    def _admit(self, job: _Job) -> None:
        """Puts a job in the queue, or raises the HTTP error that refuses it."""
        client, limits = job.client, self.limits
        in_hand = [each.client for each in (*self._running, *self._waiting)]
        self._tally.require_under(client.address, limits.per_minute, "requests from your network")
        if client.browser:
            self._tally.require_under(client, math.ceil(limits.per_minute / 10), "requests")
        if client.browser and in_hand.count(client) >= _JOBS_OF_A_BROWSER:
            raise _too_many("Your earlier requests have not finished.")
        neighbours = sum(each.address == client.address for each in in_hand)
        if neighbours >= limits.jobs * 3 / 4 or in_hand.count(client) >= limits.jobs / 2:
            raise _too_many("Too many requests from your network are waiting.")
        if len(in_hand) >= limits.jobs:
            raise _busy("The queue is full.")
        # It is kinder to refuse now than after the longest wait.
        ahead = sum(each.client.address == client.address for each in self._waiting)
        if ahead * self._usual_seconds / (limits.workers - 1) > limits.longest_wait / 2:
            raise _busy("The queue is long.")
        self._tally.add(client.address)
        self._tally.add(client)
        self._waiting.append(job)
        self._start_those_that_can()

    def _await_start(self, job: _Job) -> None:
        with self._changed:
            while job in self._waiting:
                if job.has_left():
                    raise ClientDisconnected
                if self._clock() - job.since > self.limits.longest_wait:
                    raise _busy("The queue is moving slowly.")
                self._changed.wait(_SECONDS_BETWEEN_LOOKS)

    def _end(self, job: _Job) -> None:
        if job in self._running:
            self._running.remove(job)
            seconds = min(self._clock() - job.since, 2 * self.limits.slow_after)
            self._usual_seconds += (seconds - self._usual_seconds) / _JOBS_AVERAGED
        else:
            self._waiting.remove(job)
        self._start_those_that_can()

    def _start_those_that_can(self) -> None:
        while len(self._running) < self.limits.workers:
            ready = [it for it in self._wanting() if self._load(it)[0] < self.limits.workers - 1]
            if not ready:
                return
            job = min(ready, key=self._load)
            self._waiting.remove(job)
            self._running.append(job)
            job.since = self._clock()
            self._changed.notify_all()

    def _wanting(self) -> list[_Job]:
        """Those that wait for a worker, and not for their own browser's last job."""
        return [it for it in self._waiting if not (it.client.browser and self._load(it)[1])]

    def _load(self, job: _Job) -> tuple[int, int]:
        """How many jobs its address has running, and how many its browser has."""
        clients = [each.client for each in self._running]
        return sum(it.address == job.client.address for it in clients), clients.count(job.client)

    def _require_time(self, job: _Job) -> None:
        """Raises if a running job has to stop.

        Slow jobs may keep half of the workers while others wait. The newest gives way.
        """
        if job.has_left():
            raise ClientDisconnected
        limits, advice = self.limits, "Look for a loop that never ends."
        with self._changed:
            now = self._clock()
            slow = [each for each in self._running if now - each.since > limits.slow_after]
            if now - job.since > limits.deadline:
                raise _busy(f"Your program was stopped after {limits.deadline:g} s. {advice}")
            if len(slow) > limits.workers // 2 and job is slow[-1] and self._wanting():
                raise _busy(f"Your program was slow, and was stopped to let others run. {advice}")


def _too_many(cause: str) -> TooManyRequests:
    return TooManyRequests(f"{cause} Try again in {_RETRY_SECONDS} s.", retry_after=_RETRY_SECONDS)


def _busy(cause: str) -> ServiceUnavailable:
    message = f"{cause} Try again in {_RETRY_SECONDS} s."
    return ServiceUnavailable(message, retry_after=_RETRY_SECONDS)
