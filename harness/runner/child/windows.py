"""Stands in for what only Windows has: single keys are read, and sounds and windows do nothing."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from functools import partial
from types import ModuleType
from typing import Any

from .keyboard import Keyboard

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


def install(keyboard: Keyboard) -> dict[str, ModuleType]:
    """Returns the modules, by name. Libraries are loaded first, so that none is misled."""
    vars(os).update(startfile=_nothing, getlogin=lambda: os.environ["USER"])
    if "ctypes" in sys.modules:
        library = _Library()
        vars(sys.modules["ctypes"]).update(windll=library, WinDLL=lambda *_, **__: library)
    if locale := sys.modules.get("locale"):
        vars(locale)["setlocale"] = partial(_set_locale, locale.setlocale, locale.Error)
    return {"msvcrt": _msvcrt(keyboard), "winsound": _winsound()}


class _Library:
    """Any of Windows' libraries, and any function in one. Each call succeeds."""

    def __getattr__(self, name: str) -> _Library:
        if name.startswith("_"):
            raise AttributeError(name)
        return self

    def __call__(self, *_: Any) -> int:
        return 1


def _msvcrt(keyboard: Keyboard) -> ModuleType:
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


def _nothing(*_: Any, **__: Any) -> None:
    return None
