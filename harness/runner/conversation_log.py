"""Writes a run's conversation down, and gives it again in place of a process.

In a replay the check is asked for every answer, as in a real run. If one differs from the answer
that the program was given, the rest of the log is not what the program would do, and is not used.
"""

from collections.abc import Iterator
from typing import NamedTuple

from harness.runner.child.events import Event, Transfer
from harness.runner.child.orders import Answer, Order
from harness.runner.faults import WrongAssumption
from harness.runner.terminal import Terminal
from harness.runner.values import Uncomparable


class ConversationLog(NamedTuple):
    folder: str  # the working folder, whose path the program may have printed
    # Each event, after the output before it. A call to a stand-in is None: it is not replayed.
    events: list[tuple[str, Event | None]]
    answers: list[Answer]
    files: dict[str, bytes | Uncomparable | None]  # those that the run changed


class LoggedTerminal:
    """A terminal whose conversation is added to a log."""

    def __init__(self, terminal: Terminal, log: ConversationLog) -> None:
        self._terminal = terminal
        self._log = log
        self.events = self._events()

    def send(self, order: Order) -> None:
        if type(order) is Answer:
            self._log.answers.append(order)
        self._terminal.send(order)

    def restart_watchdog(self) -> None:
        self._terminal.restart_watchdog()

    def _events(self) -> Iterator[tuple[str, Event]]:
        for text, event in self._terminal.events:
            self._log.events.append((text, None if type(event) is Transfer else event))
            yield text, event


class ReplayedTerminal:
    """Gives a log's events. Raises WrongAssumption at an answer that is not the log's."""

    def __init__(self, log: ConversationLog) -> None:
        self.events = iter(log.events)
        self._answers = iter(log.answers)

    def send(self, order: Order) -> None:
        if type(order) is Answer and order != next(self._answers, None):
            raise WrongAssumption

    def restart_watchdog(self) -> None:
        """There is no process to watch."""


AnyTerminal = Terminal | LoggedTerminal | ReplayedTerminal
