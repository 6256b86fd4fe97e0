"""Keeps a few tries that have, between them, every feature that was seen."""

from collections.abc import Callable, Iterable, Sequence

from harness.batch.search.trying import Feature, Try

_GOOD_SIZE = 4  # enough for one step to build on another
Features = Callable[[Try], frozenset[Feature]]


def size(tried: Try) -> int:
    return len(tried.input.keys) + len(tried.input.args) + len(tried.input.code)


def covering(tries: Sequence[Try], features: Features, kept: Iterable[Try], most: int) -> list[Try]:
    """Up to `most` tries that add features to `kept`. Short ones first, to show one thing each."""
    seen = {feature for each in kept for feature in features(each)}
    chosen: list[Try] = []
    while tries and len(chosen) < most:
        best = max(tries, key=lambda it: len(features(it) - seen) / (2 + size(it)))
        if features(best) <= seen:
            break
        chosen.append(best)
        seen |= features(best)
    return chosen


def differing(tries: Sequence[Try], kept: Sequence[Try], least: int) -> list[Try]:
    """More tries to add to `kept`.

    Enough with other results to make `least`, so that a fixed answer cannot pass.
    """
    results, chosen = {each.result for each in kept}, list[Try]()
    for each in sorted(tries, key=lambda it: abs(size(it) - _GOOD_SIZE)):
        if len(results) < least and each.result not in results:
            results.add(each.result)
            chosen.append(each)
    return chosen
