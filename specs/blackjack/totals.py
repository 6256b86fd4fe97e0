"""get_hand_total, on every hand that matters."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import product
from typing import Any

from harness import Failure, Program, Run, Undecided, check, diagnosis, remembered

from .cards import BLACKJACK, DECK, FACES, POINTS, total

ITEM = "get_hand_total"
NUMBERS, TENS, LONG = "number cards", "tens and court cards", "long hands with no ace"
HIGH_ACE, LOW_ACE, ACES = "an ace that counts 11", "an ace that must count 1", "several aces"
_CARDS = {face: [face + suit for suit in "HDSC"] for face in FACES}
_LOW = {card: POINTS[card[0]] for card in DECK}
_Hand = tuple[list[str], int, int]  # its cards, its points with every ace at 1, and its aces


def _combinations(start: int, hand: list[str], points: int) -> Iterator[tuple[list[str], int]]:
    """Each set of cards without aces, lowest first, whose last card could have been drawn."""
    yield hand, points
    for value in range(start, 11) if points <= BLACKJACK else ():
        face = str(value) if value < 10 else "TJQK"[(len(hand) + points) % 4]
        if len(hand) < 4 or hand[-4][0] != face:
            yield from _combinations(value, [*hand, _CARDS[face][len(hand) % 4]], points + value)


def _hands() -> Iterator[_Hand]:
    for length in (1, 2, 3):
        for faces in product(FACES, repeat=length):
            hand = [_CARDS[face][place] for place, face in enumerate(faces)]
            yield hand, _low(hand), faces.count("A")
    for others, points in _combinations(2, [], 0):
        before_last, half = points - POINTS[others[-1][0]] if others else 0, len(others) // 2
        for count in range(max(0, 4 - len(others)), min(4, BLACKJACK - before_last) + 1):
            aces = _CARDS["A"][:count]
            yield aces + others, points + count, count
            if aces and others:
                yield others + aces, points + count, count
            if aces and half:
                yield others[:half] + aces + others[half:], points + count, count


@cache
def _groups() -> dict[str, tuple[list[tuple[list[str]]], list[int]]]:
    """The calls of each group, the shortest first, and what each should return."""
    groups: dict[str, tuple[list[tuple[list[str]]], list[int]]] = {
        group: ([], []) for group in (HIGH_ACE, LOW_ACE, ACES, NUMBERS, TENS, LONG)
    }
    for hand, low, aces in sorted(_hands(), key=lambda each: len(each[0])):
        if aces:
            group = ACES if aces > 1 else HIGH_ACE if low <= 11 else LOW_ACE
        elif len(hand) > 3:
            group = LONG
        else:
            group = NUMBERS if max(hand) < "A" else TENS
        calls, totals = groups[group]
        calls.append((hand,))
        totals.append(low + 10 if aces and low <= 11 else low)
    return groups


@remembered
def _totalled(program: Program, group: str) -> Run:
    return program.each(ITEM, _groups()[group][0])


def _totals_are_right(program: Program, group: str) -> None:
    """Adds up"""
    calls, totals = _groups()[group]
    values = _totalled(program, group).values
    if values == totals and set(map(type, values)) == {int}:
        return
    (hand,), right, value = next(
        (call, right, value)
        for call, right, value in zip(calls, totals, values, strict=True)
        if type(value) is not int or value != right
    )
    alone = program.call(ITEM, hand)
    if type(alone.returned) is int and alone.returned == right:
        raise Failure(
            f"{alone.label} returns {right} at first, but {value!r} after other hands have been "
            "added up. Each call must start afresh.",
            cause="afresh",
        )
    plain_right = _totalled(program, NUMBERS).values == _groups()[NUMBERS][1]
    raise Failure(
        f"{alone.label} returned {alone.returned!r}, expected {right}.",
        expected=str(right),
        actual=repr(alone.returned),
        cause="aces" if plain_right and group in (HIGH_ACE, LOW_ACE, ACES) else "points",
    )


plain = check(ITEM, cases={it: it for it in (NUMBERS, TENS, LONG)}, weight=2)(_totals_are_right)
aces = check(ITEM, cases={it: it for it in (HIGH_ACE, ACES, LOW_ACE)}, weight=2.5)(
    _totals_are_right
)


@check(ITEM, weight=1.5)
def only_reads(program: Program) -> None:
    """Leaves the hand as it was, and prints nothing."""
    if len(set(map(repr, _totalled(program, NUMBERS).values))) == 1:
        raise Undecided("It gives no totals.")
    changed = [
        calls[position][0]
        for group, (calls, _) in _groups().items()
        for position in sorted(_totalled(program, group).changed)[:1]
        if 0 <= position < len(calls)
    ]
    for hand in [*sorted(changed, key=len)[:1], ["AH", "KS"], ["9C", "AD", "AS", "QH", "5D"]]:
        run = program.call(ITEM, hand, strict=False)
        if run.ended_well and run.call.args_after != [hand]:
            after = run.call.args_after[0]
            raise Failure(f"{run.label} changed the hand.", expected=repr(hand), actual=repr(after))
        if run.output.strip():
            raise Failure(f"{run.label} printed something. It should only return the total.")


def _behaves_as(program: Program, model: Callable[[list[str]], Any]) -> bool:
    return all(
        value == model(hand)
        for group, (calls, _) in _groups().items()
        for (hand,), value in zip(calls, _totalled(program, group).values, strict=True)
    )


def _low(hand: list[str]) -> int:
    return sum(map(_LOW.__getitem__, hand))


def _high(hand: list[str]) -> int:
    return _low(hand) + 10 * "".join(hand).count("A")


@diagnosis(ITEM)
def aces_always_eleven(program: Program) -> bool:
    """Every ace is counted as 11.

    An ace drops to 1 when counting it as 11 would take the hand past 21.
    """
    return _behaves_as(program, _high)


@diagnosis(ITEM)
def aces_always_one(program: Program) -> bool:
    """Every ace is counted as 1.

    An ace is worth 11 unless that would take the hand past 21.
    """
    return _behaves_as(program, _low)


@diagnosis(ITEM)
def one_ace_drops(program: Program) -> bool:
    """Only one ace ever drops to 1.

    A hand can still be past 21 after one ace has dropped. In A, A, K both have to count 1.
    """
    return _behaves_as(
        program, lambda it: max(_low(it), _high(it) - 10) if _high(it) > BLACKJACK else _high(it)
    )


@diagnosis(ITEM)
def aces_drop_together(program: Program) -> bool:
    """All the aces drop to 1 together.

    Only as many aces drop as are needed to stay at 21 or under. A, A makes 12: one 11 and one 1.
    """
    return _behaves_as(program, lambda it: _low(it) if _high(it) > BLACKJACK else _high(it))


def _as_met(hand: list[str]) -> int:
    points = 0
    for card in hand:
        points += 11 if card[0] == "A" and points <= 10 else POINTS[card[0]]
    return points


@diagnosis(ITEM)
def ace_decided_when_met(program: Program) -> bool:
    """An ace's value is settled before the later cards are counted.

    Whether an ace can be 11 depends on the whole hand. In A, 9, 5 it has to be 1, although 11
    looked safe when it came up.
    """
    return _behaves_as(program, _as_met)


@diagnosis(ITEM)
def first_ace_forgets_the_rest(program: Program) -> bool:
    """The first ace takes 11 without leaving room for the other aces.

    Every ace adds at least 1. In A, A, K an 11 would make 22, so both aces count 1.
    """
    return _behaves_as(program, lambda it: _as_met(sorted(it, key=lambda card: card[0] == "A")))


@diagnosis(ITEM)
def ace_drops_at_21(program: Program) -> bool:
    """An ace drops to 1 when the hand is exactly 21.

    A hand of 21 is not bust. An ace drops only when the total would be more than 21.
    """
    return _behaves_as(program, lambda it: _low(it) if total(it) == BLACKJACK else total(it))


@diagnosis(ITEM)
def total_not_returned(program: Program) -> bool:
    """The total is never returned.

    A function that prints its answer, or just reaches its end, gives None to its caller.
    """
    return _behaves_as(program, lambda hand: None)
