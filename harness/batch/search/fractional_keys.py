"""Varies the fractions among a run's keys: to do without them, or to step over a limit."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from harness.batch.search.trying import Trier, Try

_LEAST_WHOLE = 3  # a factor of 1 or 2 would hide a wrong operator


def without_fractions(trier: Trier, tried: Try) -> Try:
    """With a whole number for each fraction that its branches and boundaries do not need."""
    for at, key in list(_fractions(trier, tried)):
        whole = _with_key(trier, tried, at, str(max(_LEAST_WHOLE, math.ceil(key))))
        if whole and (whole.branches, whole.boundaries) == (tried.branches, tried.boundaries):
            tried = whole
    return tried


def over_fractional_limits(trier: Trier, kept: list[Try]) -> list[Try]:
    """For each limit such as 0.6 that these type, a run just on its other side, as 0.59 is."""
    found = {it.input: it for it in kept}
    for tried in kept:
        for at, key in _fractions(trier, tried):
            if key % 1 and float(key) in trier.clues[_slot(tried, at)].near:
                step = Decimal(10) ** (int(key.as_tuple().exponent) - 1)
                sides = (_with_key(trier, tried, at, f"{it:f}") for it in (key - step, key + step))
                for side in (it for it in sides if it and it.branches != tried.branches):
                    found.setdefault(side.input, side)
    return [it for it in found.values() if it not in kept]


def _fractions(trier: Trier, tried: Try) -> Iterator[tuple[int, Decimal]]:
    """Each key that is read by `float` and has a decimal point, after its position."""
    for at, key in enumerate(tried.input.keys):
        if re.fullmatch(r"\d+\.\d+", key) and trier.clues[_slot(tried, at)].is_fraction:
            yield at, Decimal(key)


def _slot(tried: Try, at: int) -> str:
    return tried.placed[len(tried.input.args) + at][0]


def _with_key(trier: Trier, tried: Try, at: int, key: str) -> Try | None:
    """None unless that run takes all its keys, and succeeds."""
    keys = (*tried.input.keys[:at], key, *tried.input.keys[at + 1 :])
    other = trier.run(replace(tried.input, keys=keys))
    succeeds = other.run.ended_well and not other.run.ending.status
    return other if succeeds and other.input.keys == keys else None
