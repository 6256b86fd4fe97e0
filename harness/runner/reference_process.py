"""The process in which the reference stands in for part of a student's program, for one run.

The grader only passes each Transfer between the two processes. Neither runs the other's code, and
the grader runs neither's. If the reference hangs or crashes on what it is given, it declines that
call and all later ones, and the student's own functions run.
"""

from collections.abc import Callable

from harness.runner.child import events
from harness.runner.child.events import Event, Transfer
from harness.runner.child.orders import Order, Plan
from harness.runner.fork_server import ForkServer
from harness.runner.terminal import Cut, Terminal

FILE = "<reference>"
_DECLINED = Transfer("decline", None, [], [], {}, [])
_OF_THE_RUN = (events.Wrote, events.Denied, events.Confirmed, events.Presumed)


class ReferenceProcess:
    def __init__(
        self,
        server: Callable[[], ForkServer],
        plan: Plan,
        fresh: bool,
        record: Callable[[Event], object],
    ) -> None:
        """It starts at the first Transfer. `record` is given the events that concern the run."""
        self._server = server
        self._plan = plan
        self._wants_fresh = fresh
        self._record = record
        self._terminal: Terminal | None = None
        self._open_requests = 0
        self._stays = self._has_ended = False
        self.is_fresh = True

    def answer(self, transfer: Transfer) -> Transfer:
        if self._terminal is None:
            self._terminal = self._server().process(self._wants_fresh)
            self.is_fresh = not self._terminal.plans
            ready = self._exchange(self._plan)
            self._stays = isinstance(ready, events.Ready) and ready.stays
        reply = self._exchange(transfer)
        if not isinstance(reply, Transfer):
            return _DECLINED
        self._open_requests += (transfer.kind == "request") - (reply.kind != "request")
        return reply

    def finish(self) -> None:
        if self._terminal and (self._has_ended or self._open_requests or not self._stays):
            self._server().kill()

    def _exchange(self, order: Order) -> Event | None:
        assert self._terminal
        try:
            if not self._has_ended:
                self._terminal.send(order)
            while not self._has_ended:
                _, event = next(self._terminal.events)
                if isinstance(event, Transfer | events.Ready):
                    return event
                if isinstance(event, _OF_THE_RUN):
                    self._record(event)
                self._has_ended = isinstance(event, events.End)
        except Cut as cut:
            self._has_ended = True
            if cut.kind == "died":
                self._server().await_death()
            elif cut.hang and cut.hang.frames:
                self._record(events.Confirmed("timed out", cut.hang.frames[0].line))
        return None
