"""Puts in a clock, randomness and a shell that cost nothing and are the same on every run."""

from __future__ import annotations

import os
import random
import sys
import time
from collections.abc import Callable
from typing import Any

from .draws import Draws

_NOON = 1_750_075_200
_TICK = 0.01  # each look at the clock moves it, so that waiting on it ends
# They change how the terminal looks, wait, or make a sound.
_HARMLESS_COMMANDS = {"", "cls", "clear", "reset", "tput", "color", "title", "mode", "chcp", "stty"}
_HARMLESS_COMMANDS |= {"pause", "timeout", "sleep", "read", "afplay", "say"}


class _Entropy(random.Random):
    """Stands for the system's, so it takes none of a scenario's draws."""

    getrandbits = random.Random.getrandbits


class Surroundings:
    def __init__(self, deny: Callable[[str], None]) -> None:
        self._deny = deny
        self._generator = _Entropy(0)
        self._entropy_seed: int | None = None  # until it is used, since seeding is slow
        self.now: float = _NOON
        self.draws = Draws()

    def start(self, seed: int, draws: tuple[float, ...]) -> None:
        self.draws.start(draws)
        self._entropy_seed = seed + 1
        self.now = _NOON + seed % 86_400
        random.seed(seed)
        if "numpy.random" in sys.modules:
            sys.modules["numpy.random"].seed(seed % 2**32)

    def install(self, imports: set[str]) -> None:
        self._install_clock()
        self._install_randomness()
        os.system = self._shell
        if "datetime" in imports:
            self._install_calendar()
        if "subprocess" in imports:
            self._install_subprocess()

    def _entropy(self) -> random.Random:
        if self._entropy_seed is not None:
            self._generator.seed(self._entropy_seed)
            self._entropy_seed = None
        return self._generator

    def _time(self) -> float:
        self.now += _TICK
        return self.now

    def _sleep(self, seconds: float) -> None:
        if seconds < 0:
            raise ValueError("sleep length must be non-negative")
        self.now += seconds

    def _install_clock(self) -> None:
        def at_our_time(convert: Any) -> Any:
            return lambda seconds=None: convert(self._time() if seconds is None else seconds)

        clock = vars(time)
        clock["sleep"] = self._sleep
        for name in ("time", "monotonic", "perf_counter", "process_time"):
            clock[name] = self._time
            clock[name + "_ns"] = lambda: int(self._time() * 1e9)
        for name in ("localtime", "gmtime", "ctime"):
            clock[name] = at_our_time(clock[name])
        strftime, asctime = time.strftime, time.asctime
        clock["strftime"] = lambda form, when=None: strftime(form, when or time.localtime())
        clock["asctime"] = lambda when=None: asctime(when or time.localtime())

    def _install_calendar(self) -> None:
        import datetime as module

        class datetime(module.datetime):
            @classmethod
            def now(cls, tz: Any = None) -> Any:
                return cls.fromtimestamp(time.time(), tz)

            utcnow = today = now

            def __repr__(self) -> str:
                return "datetime." * (type(self) is datetime) + super().__repr__()

        datetime.__module__, datetime.__qualname__ = "datetime", "datetime"
        vars(module)["datetime"] = datetime

    def _install_randomness(self) -> None:
        plain_seed = random.Random.seed

        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            plain_seed(generator, self._entropy().getrandbits(64) if a is None else a, version)

        def urandom(size: int) -> bytes:
            return self._entropy().randbytes(size)

        random.Random.seed = seed  # type: ignore[method-assign, assignment]
        vars(random).update(seed=vars(random)["_inst"].seed, _urandom=urandom)
        vars(os).update(urandom=urandom, getpid=lambda: 4242)

    def _shell(self, command: Any, *_: Any, **__: Any) -> int:
        line = " ".join(map(str, command)) if isinstance(command, (list, tuple)) else str(command)
        if all(it in _HARMLESS_COMMANDS for it in _commands(line)):
            return 0
        self._deny(f"run the command {line[:80]!r}")
        return 1

    def _install_subprocess(self) -> None:
        import subprocess

        def run(args: Any, *_: Any, **__: Any) -> Any:
            return subprocess.CompletedProcess(args, self._shell(args), "", "")

        vars(subprocess).update(run=run, call=self._shell, check_call=self._shell)


def _commands(line: str) -> list[str]:
    """The name of each command in a line for cmd or for sh."""
    line = line.lower()
    for filler in ("cmd /c", "cmd.exe /c", "echo off", "2>&1", "@", '"'):
        line = line.replace(filler, "")
    parts = line.replace("|", ";").replace("&", ";").split(";")
    return [os.path.basename((it.replace(">", " ").split() or [""])[0]) for it in parts]
