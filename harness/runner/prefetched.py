"""Keeps the logs of prefetched runs, and passes them from the process that made them to the grader.

The socket between the two keeps messages whole, so the grader never waits for the other process.
"""

import hashlib
import pickle
import socket
from contextlib import suppress

from harness.runner.conversation_log import ConversationLog
from harness.runner.scenario import Scenario

_LONGEST_MESSAGE = 400_000  # bytes, which is about what Linux allows by default
_KEY_BYTES = 16


def key_of(scenario: Scenario, is_reference: bool) -> bytes:
    """A digest of all that the run depends on, apart from the program and the answers."""
    given = hash(scenario.purpose), is_reference, scenario.plan(True), dict(scenario.files)
    return hashlib.blake2b(repr(given).encode(), digest_size=_KEY_BYTES).digest()


class Prefetched:
    """Logs by key. There is one of these at each end of the socket."""

    def __init__(self, end: socket.socket) -> None:
        end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _LONGEST_MESSAGE)
        self._end = end
        self._pickles: dict[bytes, bytes] = {}
        self._buffer = memoryview(bytearray(_LONGEST_MESSAGE))

    def add(self, key: bytes, log: ConversationLog) -> None:
        """Keep it, and send it to the other end unless it is too long."""
        if len(message := key + pickle.dumps(log, pickle.HIGHEST_PROTOCOL)) <= _LONGEST_MESSAGE:
            self._pickles[key] = message[_KEY_BYTES:]
            with suppress(OSError):
                self._end.send(message)

    def find(self, key: bytes) -> ConversationLog | None:
        with suppress(OSError):
            while size := self._end.recv_into(self._buffer, 0, socket.MSG_DONTWAIT):
                message = self._buffer[:size]
                self._pickles[bytes(message[:_KEY_BYTES])] = bytes(message[_KEY_BYTES:])
        return pickle.loads(self._pickles[key]) if key in self._pickles else None

    def discard(self, key: bytes) -> None:
        del self._pickles[key]
