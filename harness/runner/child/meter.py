"""Holds a program to its budget, and finds the code to blame when it is used up.

A program is stopped for its processor time or its output, and is blamed at the code that has been
running throughout: the innermost call that has lasted, and in it the innermost loop that has not
been entered anew. That confirms the line. Passing the quick budget stops a program only where the
line to blame is one that was confirmed before. A loop that is proved endless (`repeats`) is
confirmed at once.

Time is read at a tick of the processor-time timer. Steps are counted by `instrument`'s calls, so
that a confirmed loop is stopped at the same turn on every run.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]
import builtins
import os
import sys
import time
from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import cycle
from types import FrameType

from .channel import Channel
from .events import Confirmed, Line, Long, Overrun, Presumed
from .instrument import CHECK, ENTER, STEP, Loop
from .orders import Budget

HEARTBEAT = b"\0"
# What the costlier things count as, in steps.
STEPS_IN_A_RECORDED_CALL, STEPS_IN_A_TRANSFER, _STEPS_IN_A_BYTE = 400, 1000, 4
_STEPS_IN_A_CHECK = 1000
_EVERY_THOUSANDTH = [False] * (_STEPS_IN_A_CHECK - 1) + [True]
_CHECKS_BEFORE_LOOKING, _STEPS_TO_LOOK_AT, _TURNS_TO_COMPARE = 10, 2000, 12
_SUSPENDS = 0x20 | 0x80 | 0x200  # the flags of a generator's or a coroutine's code
_TICK = 0.05  # seconds
_SECONDS_IN_A_TRANSFER = 50e-6  # so that a loop of calls to a stand-in also ends
# Time in these is the grader's, not the program's, and none may be interrupted.
_BOOKKEEPING = {
    os.path.join(os.path.dirname(__file__), f"{name}.py")
    for name in ("channel", "describe", "link", "meter", "repeats", "sharing")
}
_processor_seconds, _write = time.process_time, os.write


class Meter:
    def __init__(
        self,
        channel: Channel,
        loops: Mapping[str, list[Loop]],
        stop: Callable[[Overrun, Line | None], None],
        state_at: Callable[[FrameType], Hashable | None],
    ) -> None:
        """`loops` has an entry for each file of the student's. `stop` does not return.

        `state_at` gives the program's whole state, or None if that cannot be read.
        """
        self._channel = channel
        self._loops = loops
        self._stop = stop
        self._state_at = state_at
        self._whiles = {
            (file, it.first): it.key for file in loops for it in loops[file] if it.is_while
        }
        self._budget = Budget()
        self._confirmed: dict[Line, Overrun] = {}
        self._entered: set[str] = set()
        self._entered_at: dict[str, int] = {}
        self._marks = 0
        self._heartbeats = -1
        self._last_tick = 0.0
        self._interrupt: Callable[[], None] | None = None
        # While it looks for a repeat: for each entry into a loop, the output so far at each state.
        self._states: dict[Hashable, dict[Hashable, int]] | None = None
        self._steps_looked_at = 0
        self.reports_length = False
        self._is_unspent = False  # then there is nothing to renew, as after most calls of a batch
        self.renew()
        self._count_steps()
        vars(builtins).update({CHECK: self._check, ENTER: self._entered.add})

    def start_timer(self, heartbeats: int) -> None:
        """A byte goes to `heartbeats` at each tick, to show that the timer can still be heard."""
        self._heartbeats = heartbeats
        _signal.signal(_signal.SIGPROF, self._tick)
        _signal.setitimer(_signal.ITIMER_PROF, _TICK, _TICK)

    def begin(self, budget: Budget) -> None:
        self._budget, self._confirmed = budget, dict(budget.confirmed)
        self._is_unspent = False
        self._count_steps()
        self.renew()

    def renew(self) -> None:
        """Start the budget again, as at a prompt."""
        if self._is_unspent:
            return
        self._is_unspent = True
        if self._interrupt or self._states is not None:
            self._count_steps()
        self._steps_left = self._budget.quick_steps // 10
        self._printed = self._checks = 0
        self._seconds: float | None = None
        # Each is the mark from which to look for code that has been running ever since.
        self._step_marks: tuple[int, ...] = ()
        self._quick_mark = self._time_mark = self._output_mark = 0
        self._quick_mark_at = 0.0
        self._was_printing: bool | None = None
        self._suspect: Line | None = None

    def interrupt(self, action: Callable[[], None]) -> None:
        """Call `action` at every step until the budget is renewed."""
        self._interrupt, self._is_unspent = action, False
        vars(builtins)[STEP] = object

    def spend(self, steps: int) -> None:
        if self._interrupt:
            self._interrupt()
        self._is_unspent = False
        self._steps_left -= steps
        if self._steps_left <= 0:
            self._pass_a_tenth()

    def count_transfer(self) -> None:
        self._seconds = (self._seconds or 0) + _SECONDS_IN_A_TRANSFER
        self.spend(STEPS_IN_A_TRANSFER)
        self._check_output()
        self._check_time()

    def count_output(self, size: int) -> None:
        if self._interrupt:  # our own flushes come this way too
            return
        self._is_unspent = False
        self._printed += size
        self._steps_left -= size * _STEPS_IN_A_BYTE
        is_due = self._steps_left <= 0 or 2 * self._printed > self._budget.output_bytes
        if is_due and not self._is_bookkeeping(sys._getframe(1)):
            self._check_output()
            self.spend(0)

    def endless_loop(self) -> Line | None:
        """For a program that ran out of memory: the loop that had long been running."""
        if self._suspect:
            self._note("endless", self._suspect)
        return self._suspect

    def frames(self) -> Iterator[FrameType]:
        """The student's, innermost first."""
        frame: FrameType | None = sys._getframe(1)
        while frame:
            if frame.f_code.co_filename in self._loops:
                yield frame
            frame = frame.f_back

    def here(self) -> Line | None:
        frame: FrameType | None = sys._getframe(1)
        while frame:
            # Reading a frame's code calls the audit hook, so our own are passed over first.
            is_ours = frame.f_globals.get("__package__") == __package__
            if not is_ours and (file := frame.f_code.co_filename) in self._loops:
                return file, frame.f_lineno
            frame = frame.f_back
        return None

    def _count_steps(self) -> None:
        self._interrupt = self._states = None
        vars(builtins)[STEP] = cycle(_EVERY_THOUSANDTH).__next__

    def _check(self) -> None:
        if self._states is not None and not self._interrupt:
            self._look_for_a_repeat(sys._getframe(1), self._states)
            return
        self._checks += 1
        self.spend(_STEPS_IN_A_CHECK)
        if self._checks == _CHECKS_BEFORE_LOOKING:
            self._start_looking()

    def _start_looking(self) -> None:
        self._states, self._steps_looked_at = {}, 0
        vars(builtins)[STEP] = object  # so that every step is checked

    def _look_for_a_repeat(
        self, frame: FrameType, states: dict[Hashable, dict[Hashable, int]]
    ) -> None:
        """At one step. Only turns of one entry into a loop are compared with each other."""
        line = frame.f_code.co_filename, frame.f_lineno
        self._steps_looked_at += 1
        if self._steps_looked_at > _STEPS_TO_LOOK_AT:
            self._count_steps()
        elif line in self._whiles and not frame.f_code.co_flags & _SUSPENDS:
            self._mark()
            entry = line, id(frame), self._entered_at.get(self._whiles[line])
            seen = states.setdefault(entry, {})
            if sum(map(len, states.values())) > 4 * _TURNS_TO_COMPARE:
                self._count_steps()
            elif len(seen) < _TURNS_TO_COMPARE:
                if (state := self._state_at(frame)) is None:
                    self._count_steps()
                elif state in seen:
                    if self.reports_length and not self._step_marks:
                        self._channel.emit_in_place(Long())
                    self._confirm("flooded" if self._printed > seen[state] else "endless", line)
                else:
                    seen[state] = self._printed

    def _pass_a_tenth(self) -> None:
        """Of the quick budget's steps."""
        self._steps_left, marks = self._budget.quick_steps // 10, self._step_marks
        if marks:
            kind, line = self._blame(marks[-1])
            self._suspect = line if kind == "endless" else None
        else:
            self._was_printing = self._is_printing()
            if self.reports_length:
                self._channel.emit_in_place(Long())
            self._start_looking()
        if len(marks) == 10 and self._confirmed:
            self._presume(self._blame(marks[0])[1])
        self._step_marks = (*marks[-9:], self._mark())

    def _tick(self, signal: int, frame: FrameType | None) -> None:
        try:  # noqa: SIM105 - contextlib is slow to import
            _write(self._heartbeats, HEARTBEAT)
        except OSError:
            pass
        now, before = _processor_seconds(), self._last_tick
        self._last_tick = now
        if self._is_bookkeeping(frame):
            return
        self._is_unspent = False
        self._seconds = 0 if self._seconds is None else self._seconds + now - before
        if not self._interrupt:
            self._check_time()
        elif self.here():
            self._interrupt()

    def _check_output(self) -> None:
        if 2 * self._printed > self._budget.output_bytes:
            self._output_mark = self._output_mark or self._mark()
            if self._printed > self._budget.output_bytes:
                self._confirm("flooded", self._blame(self._output_mark)[1])

    def _check_time(self) -> None:
        budget, seconds = self._budget, self._seconds or 0
        if not self._quick_mark or seconds - self._quick_mark_at >= budget.quick_seconds:
            if self._quick_mark:
                self._presume(self._blame(self._quick_mark)[1])
            self._quick_mark, self._quick_mark_at = self._mark(), seconds
        if 2 * seconds >= budget.seconds and not self._time_mark:
            self._time_mark = self._mark()
        elif seconds >= budget.seconds:
            kind, line = self._blame(self._time_mark)
            self._confirm("flooded" if self._is_printing() else kind, line)

    def _is_printing(self) -> bool:
        """Settled after a number of steps, where it can be, since that is the same on every run."""
        if self._was_printing is not None:
            return self._was_printing
        return 2 * self._printed * _STEPS_IN_A_BYTE > self._budget.quick_steps // 10

    def _is_bookkeeping(self, frame: FrameType | None) -> bool:
        while frame and frame.f_code.co_filename not in self._loops:
            if frame.f_code.co_filename in _BOOKKEEPING:
                return True
            frame = frame.f_back
        return False

    def _mark(self) -> int:
        """Stamp the calls and loops that began since the last mark. Returns the new mark."""
        self._marks += 1
        self._entered_at.update(dict.fromkeys(self._entered, self._marks))
        self._entered.clear()
        for frame in self.frames():
            if frame.f_trace is not None:
                break
            # Python reads this only while tracing. Keeping the frame would keep its files open.
            frame.f_trace = self._marks  # type: ignore[assignment]
        return self._marks

    def _blame(self, mark: int) -> tuple[Overrun, Line | None]:
        self._mark()
        for frame in self.frames():
            if isinstance(frame.f_trace, int) and frame.f_trace <= mark:
                code, line = frame.f_code, frame.f_lineno or 0
                for loop in self._loops[code.co_filename]:
                    inside = code.co_firstlineno <= loop.first <= line <= loop.last
                    if inside and self._entered_at.get(loop.key, 0) <= mark:
                        kind: Overrun = "endless" if loop.may_not_end else "timed out"
                        return kind, (code.co_filename, loop.first)
                line = line if code.co_name == "<module>" else code.co_firstlineno
                return "timed out", (code.co_filename, line)
        return "timed out", self.here()

    def _presume(self, line: Line | None) -> None:
        if line and line in self._confirmed:
            self._channel.emit_in_place(Presumed())
            self._stop(self._confirmed[line], line)

    def _confirm(self, kind: Overrun, line: Line | None) -> None:
        if line:
            self._note(kind, line)
        self._stop(kind, line)

    def _note(self, kind: Overrun, line: Line) -> None:
        self._confirmed[line] = kind
        self._channel.emit_in_place(Confirmed(kind, line))
