"""Lets a program read single keys, though the grader types whole lines."""

from __future__ import annotations

import sys
from types import CodeType
from typing import Any

from .streams import Streams

_ENTER = ("\r", b"\r", "\r\n", b"\r\n", 13)
# How often kbhit() says no before a key is pressed: with nothing printed in between, and at most.
_IDLE_POLLS, _MOST_POLLS = 20, 2000


class Keyboard:
    """Code that looks for Enter gets each character of a line, and then Enter.

    To other code a line is one key, so that a word which it should refuse is not taken for its
    first letter.
    """

    def __init__(self, streams: Streams) -> None:
        self._streams = streams
        self._unread = ""
        self._reader: object = None  # who the rest of the line is for, and at which prompt
        self._put_back = ""
        self._polls = self._idle_polls = 0
        self._polled_at = (0, 0)

    def install_raw_mode(self) -> None:
        """Let a program read keys from a raw terminal, as it does where os.name is not "nt"."""
        if not (tty := sys.modules.get("tty")):
            return
        termios = sys.modules["termios"]

        def read(size: int = -1) -> str:
            return self.read(sys._getframe(1).f_code, echo=False)

        def enter(*_: Any, **__: Any) -> Any:
            vars(sys.stdin)["read"] = read
            return termios.tcgetattr(0)

        def leave(*_: Any) -> None:
            vars(sys.stdin).pop("read", None)

        vars(tty).update(setraw=enter, setcbreak=enter)
        vars(termios)["tcsetattr"] = leave

    def read(self, code: CodeType, echo: bool) -> str:
        self._polls = self._idle_polls = 0
        if self._put_back:
            key, self._put_back = self._put_back, ""
            return key
        if not (self._unread and self._reader == (code, self._streams.lines_read)):
            line = self._streams.line("", echo)
            if not _looks_for_enter(code):
                return (line[:1] if "ord" in code.co_names else line) or "\r"
            self._unread, self._reader = f"{line}\r", (code, self._streams.lines_read)
        key, self._unread = self._unread[0], self._unread[1:]
        return key

    def put_back(self, key: str) -> None:
        self._put_back = key

    def is_hit(self) -> bool:
        """No at first, for a program that only empties the buffer. Yes for one that waits."""
        self._streams.flush()
        before, now = self._polled_at, (self._streams.lines_read, self._streams.writes)
        self._polls = self._polls + 1 if now[0] == before[0] else 1
        self._idle_polls = self._idle_polls + 1 if now == before else 1
        self._polled_at = now
        return bool(self._put_back) or self._idle_polls > _IDLE_POLLS or self._polls > _MOST_POLLS


def _looks_for_enter(code: CodeType) -> bool:
    groups = (it if isinstance(it, (tuple, frozenset)) else [it] for it in code.co_consts)
    return any(each in _ENTER for group in groups for each in group)
