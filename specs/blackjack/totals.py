"""get_hand_total, on every hand that matters."""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import cycle, product
from typing import Any

from harness import Failure, Program, check, diagnosis, remembered, uncompared_value

from .cards import BLACKJACK, FACES, POINTS, TOTAL, total

_CARDS = {face: [face + suit for suit in "HDSC"] for face in FACES}
_LONG = 6  # cards
_FEW = 12  # hands, for a function that has to be loaded afresh for each
Hands = list[list[str]]


def _combinations(start: int, hand: list[str], points: int) -> Iterator[tuple[list[str], int]]:
    """Each set of cards without aces, lowest first, whose last card could have been drawn."""
    yield hand, points
    for value in range(start, 11) if points <= BLACKJACK else ():
        face = str(value) if value < 10 else "TJQK"[(len(hand) + points) % 4]
        if len(hand) < 4 or hand[-4][0] != face:
            yield from _combinations(value, [*hand, _CARDS[face][len(hand) % 4]], points + value)


def _hands() -> Iterator[list[str]]:
    for length in (1, 2, 3):
        for faces in product(FACES, repeat=length):
            yield [_CARDS[face][place] for place, face in enumerate(faces)]
    turn = cycle(range(7))  # a prime, so that it keeps in step with nothing
    for others, points in _combinations(2, [], 0):
        before_last, half = points - POINTS[others[-1][0]] if others else 0, len(others) // 2
        for count in range(max(0, 4 - len(others)), min(4, BLACKJACK - before_last) + 1):
            places = sorted({0, half, len(others)}) if count else [0]
            # Long hands are so many that the aces can take each place in turn.
            for at in places if len(others) + count < _LONG else [places[next(turn) % len(places)]]:
                yield others[:at] + _CARDS["A"][:count] + others[at:]


@cache
def groups() -> dict[str, Hands]:
    """The shortest hands come first."""
    found: dict[str, Hands] = {}
    for hand in sorted(_hands(), key=len):
        found.setdefault(_group_of(hand), []).append(hand)
    return found


def _group_of(hand: list[str]) -> str:
    if len(hand) >= _LONG:
        return "long"
    if (aces := "".join(hand).count("A")) > 1:
        return "aces"
    if aces:
        return "low ace" if total(hand) == _low(hand) else "high ace"
    return "tens" if any(POINTS[card[0]] == 10 for card in hand) else "numbers"


@cache
def _right_totals(group: str) -> list[int]:
    return list(map(total, groups()[group]))


def _low(hand: list[str]) -> int:
    return sum(POINTS[card[0]] for card in hand)


@remembered
def _carries_over(program: Program) -> bool:
    first, second = program.each(TOTAL, [(["2H", "3D"],), (["2H", "3D"],)]).values
    return isinstance(first, int) and first != second


@remembered
def _totals(program: Program, group: str) -> list[tuple[list[str], int, Any]]:
    """Each hand, its total and its result. Cards that are known to be misvalued are left out."""
    cases = list(zip(groups()[group], _right_totals(group), strict=True))
    if group != "tens" and program.breaks(tens.id):
        cases = [it for it in cases if all(POINTS[card[0]] < 10 for card in it[0])]
    if _carries_over(program):
        few = cases[:_FEW] + cases[:: len(cases) // _FEW]
        return [(hand, right, program.call(TOTAL, hand).returned) for hand, right in few]
    values = program.each(TOTAL, [(hand,) for hand, _ in cases]).values
    return [(hand, right, value) for (hand, right), value in zip(cases, values, strict=True)]


@remembered
def _wrong(program: Program, *names: str) -> Hands:
    results = (each for group in names for each in _totals(program, group))
    wrong = [hand for hand, right, value in results if right != value != str(right)]
    return sorted(wrong, key=len)


def _require_none(program: Program, wrong: Hands, degree: str | None = None) -> None:
    for hand in wrong[:1]:
        run = program.call(TOTAL, hand, strict=False)
        program.require_end(run, degree=degree)
        message = f"{run.label} returned {run.returned!r}, expected {total(hand)}."
        if run.returned == total(hand):
            message = f"{run.label} is right at first, but not after other hands were added up."
        raise Failure(message, expected=str(total(hand)), actual=repr(run.returned), degree=degree)


def _require_some(program: Program, group: str, degree: str | None = None) -> None:
    """A few may be right by chance."""
    wrong = _wrong(program, group)
    results = _totals(program, group) if wrong else ()
    right = {points for _, points, value in results if str(value) == str(points)}
    _require_none(program, wrong if len(right) < 3 else [], degree)


@check(TOTAL, costs=15)
def gives_a_total(program: Program) -> None:
    """Returns a total in which number cards count their number.

    Go through the cards. The first character of each is its face.
    """
    _require_some(program, "numbers")


@check(TOTAL, costs={"wrong for two cards": 8, "only for more": 5}, needs=gives_a_total)
def every_card(program: Program) -> None:
    """Adds up every card, however many there are.

    Keep a running total in a loop over the whole hand, and return it after the loop.
    """
    wrong = _wrong(program, "numbers")
    _require_none(
        program, wrong, "wrong for two cards" if 2 in map(len, wrong) else "only for more"
    )


@check(TOTAL, costs=5, needs=every_card)
def tens(program: Program) -> None:
    """Counts T, J, Q and K as 10.

    The card module spells a ten as T.
    """
    _require_none(program, _wrong(program, "tens"))


@check(TOTAL, costs={"neither 11 nor 1": 8, "always 1": 5}, needs=every_card)
def ace_is_11(program: Program) -> None:
    """Counts an ace as 11 where there is room.

    An ace is worth 11 unless that would take the hand past 21.
    """
    _require_some(
        program, "high ace", "neither 11 nor 1" if _wrong(program, "low ace") else "always 1"
    )


@check(TOTAL, costs=6, needs=ace_is_11)
def ace_drops(program: Program) -> None:
    """Counts an ace as 1 where 11 would bust the hand.

    Count the aces. Afterwards, take 10 off for one ace at a time while the total is over 21.
    """
    _require_some(program, "low ace")


@check(TOTAL, costs=4, needs=ace_drops)
def one_ace(program: Program) -> None:
    """Values an ace rightly wherever it stands in the hand.

    Whether an ace can be 11 depends on the whole hand, so settle it after the other cards.
    """
    _require_none(program, _wrong(program, "high ace", "low ace"))


@check(TOTAL, costs=3, needs=one_ace)
def several_aces(program: Program) -> None:
    """Drops just as many aces to 1 as it has to.

    A, A makes 12, with one ace at 11. A, A, K also makes 12, with both at 1.
    """
    _require_none(program, _wrong(program, "aces"))


@check(TOTAL, costs=2, needs=several_aces)
def long_hands(program: Program) -> None:
    """Is right for very long hands too.

    A hand can have any number of cards, and all four aces.
    """
    _require_none(program, _wrong(program, "long"))


@check(TOTAL, costs=5, needs=gives_a_total)
def starts_afresh(program: Program) -> None:
    """Starts from 0 on every call.

    Keep the running total in a variable of the function's own, not in a global.
    """
    if _carries_over(program):
        raise Failure(f"{TOTAL}(['2H', '3D']) gives another total when it is called again.")


@check(TOTAL, costs=2.5, needs=gives_a_total)
def whole_number(program: Program) -> None:
    """Returns the total as an int.

    Its callers compare it with 21.
    """
    for hand, _, value in _totals(program, "numbers"):
        if isinstance(value, str | float):
            raise Failure(f"{program.call(TOTAL, hand).label} returned {value!r}.")


_READ = [["AH", "KS"], ["9C", "2D"], ["9C", "AD", "AS", "QH", "5D"], ["TH", "KD", "AC"]]


@check(TOTAL, costs={"loses cards": 4, "reorders or prints": 1}, needs=gives_a_total, cases=_READ)
def only_reads(program: Program, hand: list[str]) -> None:
    """Leaves the hand as it was, and prints nothing.

    The list is the caller's own. To sort it or take cards out, work on a copy.
    """
    run = program.call(TOTAL, hand, strict=False)
    if run.ended_well and (after := run.call.args_after[0]) != hand:
        degree = "reorders or prints" if sorted(map(str, after)) == sorted(hand) else "loses cards"
        message = f"{run.label} changed the hand."
        raise Failure(message, expected=repr(hand), actual=repr(after), degree=degree)
    if run.output.strip():
        raise Failure(f"{run.label} printed something.", degree="reorders or prints")


def _behaves_as(program: Program, model: Callable[[list[str]], int]) -> bool:
    results = (each for it in ("high ace", "low ace", "aces") for each in _totals(program, it))
    return all(value == model(hand) for hand, _, value in results)


@diagnosis(several_aces)
def one_ace_drops(program: Program) -> bool:
    """Only one ace ever drops to 1.

    A hand can still be past 21 after one ace has dropped, so that takes a loop and not an if.
    """
    return _behaves_as(
        program, lambda it: max(total(it), _low(it) + 10 * "".join(it).count("A") - 10)
    )


@diagnosis(one_ace)
def ace_drops_at_21(program: Program) -> bool:
    """An ace drops to 1 when the hand is exactly 21.

    A hand of 21 is not bust. An ace drops only when the total would be more than 21.
    """
    return _behaves_as(program, lambda it: _low(it) if total(it) == BLACKJACK else total(it))


uncompared = uncompared_value(gives_a_total, every_card, tens, ace_is_11, among="ATJQK")
