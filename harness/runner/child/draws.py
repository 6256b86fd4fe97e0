"""Makes each random draw come out as a scenario says, however the program spells it.

A draw is a number from 0 up to 1. Of n equally likely outcomes it picks number floor(draw * n), and
`random()` returns it. All of the random module is built on the three methods that are replaced
here. When the draws run out, the seed decides.
"""

from __future__ import annotations

import random
from collections.abc import Callable
from typing import Any

_OUTCOMES: dict[str, Callable[..., Any]] = {
    "random": lambda draw: draw,
    "_randbelow": lambda draw, count: min(int(draw * count), count - 1) if count else 0,
    "getrandbits": lambda draw, bits: (int(draw * 2**53) << bits) >> 53,
}


class Draws:
    def __init__(self) -> None:
        self._draws: tuple[float, ...] = ()
        self.taken = 0
        self.is_installed = False  # for good, so the process takes no other run

    def start(self, draws: tuple[float, ...]) -> None:
        self._draws, self.taken = draws, 0
        if draws and not self.is_installed:
            self.is_installed = True
            for kind in (random.SystemRandom, random.Random):
                for name, outcome in _OUTCOMES.items():
                    setattr(kind, name, self._method(getattr(kind, name), outcome))
            shared = vars(random)["_inst"]
            vars(random).update(random=shared.random, getrandbits=shared.getrandbits)

    def _method(self, plain: Callable[..., Any], outcome: Callable[..., Any]) -> Any:
        def method(generator: random.Random, *args: Any) -> Any:
            if self.taken == len(self._draws):
                return plain(generator, *args)
            self.taken += 1
            return outcome(self._draws[self.taken - 1], *args)

        return method
