"""Makes a program's later runs on a spare core, while the grader makes the earlier ones.

A fork of the grader tries the whole program's checks, whose runs are the longest, and then the
others from the last to the first. It takes each one's cases backwards, and throws its verdicts
away. The grader still judges every case itself, but replays a run if its log has arrived. It never
waits for the fork, and ends it once it has its verdicts.
"""

import ctypes
import io
import os
import pickle
import signal
import socket
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from typing import NamedTuple, NoReturn, cast

from harness.judge.allowance import Allowance
from harness.judge.cases import CaseJudge
from harness.judge.checks import Check
from harness.judge.noted import Noted
from harness.judge.subject import Subject, reference_of
from harness.runner.cores import move_to
from harness.runner.launcher import launcher_of
from harness.runner.prefetched import Prefetched
from harness.runner.spare_runner import NotPrefetchable, SpareRunner

_FEWEST_CASES = 60  # with fewer, starting it takes longer than it saves
_LONGEST_PROGRESS = 100_000  # bytes
_SERVERS = 3  # the program's, its stand-ins' and the reference's
_NICENESS = 10  # it gives way if the core turns out to be needed
_PR_SET_PDEATHSIG = 1


class _Progress(NamedTuple):
    """Which check the grader has reached, and what it has found that later runs depend on."""

    check: str
    noted: Noted
    allowance: Allowance


@contextmanager
def prefetching(
    subject: Subject, checks: Sequence[Check], judge: CaseJudge
) -> Iterator[Callable[[Check], None]]:
    """It gives a function, to be called with each check that the grader reaches."""
    core, theirs = subject.conditions.spare_core, None
    with ExitStack() as stack:
        if core is not None and sum(len(it.cases) for it in checks) >= _FEWEST_CASES:
            with suppress(OSError):  # the grader can do without it
                theirs = _start(stack, core, subject, checks, judge)

        def reach(check: Check) -> None:
            if theirs:
                progress = _Progress(check.id, subject.noted, subject.allowance)
                with suppress(OSError):
                    theirs.send(pickle.dumps(progress), socket.MSG_DONTWAIT)

        yield reach


def _start(
    stack: ExitStack, core: int, subject: Subject, checks: Sequence[Check], judge: CaseJudge
) -> socket.socket:
    """Forks the process, and returns the socket for progress. `stack` is to end it all."""
    reference = reference_of(subject.spec, subject.conditions)
    folders = stack.enter_context(ExitStack())  # to be removed after the servers have ended
    launcher = launcher_of(subject.conditions.sandbox.interpreter.executable)
    lent = stack.enter_context(launcher.lent(_SERVERS))
    spares = {
        each: folders.enter_context(closing(SpareRunner(each.runner, lent)))
        for each in (subject, reference)
    }
    logs_in, logs_out, progress_in, progress_out = (
        stack.enter_context(end)
        for _ in range(2)
        for end in socket.socketpair(type=socket.SOCK_SEQPACKET)
    )
    with warnings.catch_warnings():
        # If another thread holds a lock, the fork may stall. Nothing waits for it.
        warnings.simplefilter("ignore", DeprecationWarning)
        process = os.fork()
    if not process:
        try:
            _set_up_the_fork(core, spares, logs_out)
            _Prefetcher(subject, checks, judge, progress_in).run()
        finally:  # whatever went wrong, the grader will meet it for itself
            os._exit(0)
    stack.callback(_end, process)
    move_to(core, process)  # or it would wait for the grader's core before it could move
    prefetched = Prefetched(logs_in)
    for each in spares:
        each.runner.prefetched = prefetched
        stack.callback(setattr, each.runner, "prefetched", None)
    return progress_out


def _set_up_the_fork(core: int, spares: Mapping[Subject, SpareRunner], logs: socket.socket) -> None:
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))
    move_to(core)
    os.nice(_NICENESS)
    sys.stdout = sys.stderr = io.StringIO()  # a check may print
    prefetched = Prefetched(logs)
    for subject, spare in spares.items():
        subject.runner, spare.prefetched = spare, prefetched


def _end(process: int) -> None:
    with suppress(ProcessLookupError, ChildProcessError):  # where SIGCHLD is ignored
        os.kill(process, signal.SIGKILL)
        os.waitpid(process, 0)


class _Prefetcher:
    def __init__(
        self, subject: Subject, checks: Sequence[Check], judge: CaseJudge, progress: socket.socket
    ) -> None:
        self._subject = subject
        numbered, whole = list(enumerate(checks)), subject.spec.rubric.whole_program
        self._order = [it for it in numbered if it[1].item == whole]
        self._order += [it for it in reversed(numbered) if it[1].item != whole]
        self._judge = judge
        self._progress = progress
        self._numbers = {check.id: number for number, check in numbered}
        self._reached = 0

    def run(self) -> NoReturn:
        """A new fault calls for runs with a stand-in, so it then starts again."""
        while True:
            if not any(self._has_new_fault(wait=False) for _ in self._try_each_case()):
                while not self._has_new_fault(wait=True):
                    pass

    def _try_each_case(self) -> Iterator[None]:
        for number, check in self._order:
            for case in reversed(check.cases):
                if number < self._reached or any(map(self._subject.noted.is_unmet, check.needs)):
                    break
                may_pass = self._may_pass(check, case)
                yield
                if not may_pass:  # the grader stops at a failure too
                    break

    def _may_pass(self, check: Check, case: object) -> bool:
        """Out of its turn, a check may raise: it counts on those that it needs having passed."""
        with suppress(NotPrefetchable, Exception):
            return not self._judge.judge(check, case, insist=False).failure
        return False

    def _has_new_fault(self, *, wait: bool) -> bool:
        """Catches up with the grader's progress."""
        subject, latest = self._subject, b""
        with suppress(BlockingIOError):
            while True:
                flags = 0 if wait and not latest else socket.MSG_DONTWAIT
                latest = self._progress.recv(_LONGEST_PROGRESS, flags)
        if not latest:
            return False
        known, progress = subject.noted.faulty, cast(_Progress, pickle.loads(latest))
        subject.noted, subject.allowance = progress.noted, progress.allowance
        self._reached = self._numbers.get(progress.check, self._reached)
        return progress.noted.faulty != known
