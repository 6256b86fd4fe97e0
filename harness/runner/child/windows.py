"""Stands in for what only Windows has: single keys are read, and sounds and windows do nothing."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import partial
from types import CodeType, ModuleType
from typing import Any

from .streams import Streams

_ENTER = ("\r", b"\r", "\r\n", b"\r\n", 13)
# How often kbhit() says no before a key is pressed: with nothing printed in between, and at most.
_IDLE_POLLS, _MOST_POLLS = 20, 2000
_SOUND_FLAGS = {
    "SND_SYNC": 0,
    "SND_ASYNC": 1,
    "SND_NODEFAULT": 2,
    "SND_MEMORY": 4,
    "SND_LOOP": 8,
    "SND_NOSTOP": 16,
    "SND_PURGE": 64,
    "SND_APPLICATION": 128,
    "SND_NOWAIT": 0x2000,
    "SND_ALIAS": 0x10000,
    "SND_FILENAME": 0x20000,
    "MB_OK": 0,
    "MB_ICONHAND": 16,
    "MB_ICONQUESTION": 32,
    "MB_ICONEXCLAMATION": 48,
    "MB_ICONASTERISK": 64,
    "MB_ICONERROR": 16,
    "MB_ICONSTOP": 16,
    "MB_ICONWARNING": 48,
    "MB_ICONINFORMATION": 64,
}


def install(streams: Streams) -> dict[str, ModuleType]:
    """Returns the modules, by name. Libraries are loaded first, so that none is misled."""
    vars(os).update(startfile=_nothing, getlogin=lambda: os.environ["USER"])
    if "ctypes" in sys.modules:
        library = _Library()
        vars(sys.modules["ctypes"]).update(windll=library, WinDLL=lambda *_, **__: library)
    if locale := sys.modules.get("locale"):
        vars(locale)["setlocale"] = partial(_set_locale, locale.setlocale, locale.Error)
    return {"msvcrt": _msvcrt(streams), "winsound": _winsound()}


class _Keyboard:
    """Gives the lines that the grader types to a program that reads one key at a time.

    Code that looks for Enter gets each character, and then Enter. To other code a line is one key,
    so that a word which it should refuse is not taken for its first letter.
    """

    def __init__(self, streams: Streams) -> None:
        self._streams = streams
        self._unread = ""
        self._reader: object = None  # who the rest of the line is for, and at which prompt
        self._put_back = ""
        self._polls = self._idle_polls = 0
        self._polled_at = (0, 0)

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


class _Library:
    """Any of Windows' libraries, and any function in one. Each call succeeds."""

    def __getattr__(self, name: str) -> _Library:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: Any) -> int:
        return 1


def _msvcrt(streams: Streams) -> ModuleType:
    keyboard = _Keyboard(streams)

    def reader(kind: Callable[[str], Any], echo: bool) -> Callable[[], Any]:
        return lambda: kind(keyboard.read(sys._getframe(1).f_code, echo))

    return _module(
        "msvcrt",
        getch=reader(str.encode, echo=False),
        getche=reader(str.encode, echo=True),
        getwch=reader(str, echo=False),
        getwche=reader(str, echo=True),
        kbhit=keyboard.is_hit,
        putch=lambda key: print(key.decode("latin-1"), end=""),
        putwch=lambda key: print(key, end=""),
        ungetch=lambda key: keyboard.put_back(key.decode("latin-1")),
        ungetwch=keyboard.put_back,
        get_osfhandle=int,
        setmode=_nothing,
    )


def _winsound() -> ModuleType:
    def beep(frequency: int, duration: int) -> None:
        if not 37 <= frequency <= 32767:
            raise ValueError("frequency must be in 37 thru 32767")

    return _module("winsound", Beep=beep, MessageBeep=_nothing, PlaySound=_nothing, **_SOUND_FLAGS)


def _set_locale(plain: Any, error: type[Exception], category: int, locale: Any = None) -> Any:
    """Each system has its own locales, and its own names for them. The present one is kept."""
    try:
        return plain(category, locale)
    except error:
        return plain(category)


def _module(name: str, **contents: Any) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(contents)
    return module


def _looks_for_enter(code: CodeType) -> bool:
    groups = (it if isinstance(it, (tuple, frozenset)) else [it] for it in code.co_consts)
    return any(each in _ENTER for group in groups for each in group)


def _nothing(*_: Any, **__: Any) -> None:
    return None
