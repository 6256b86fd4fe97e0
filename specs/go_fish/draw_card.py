"""draw_card, down to the last card and past it."""

import re
from collections import Counter

from harness import Call, Failure, Program, check, diagnosis

from .cards import REST, Position, position
from .table import act, finished, misplayed

ITEM = "draw_card"
MESSAGE = "Deck is out of cards"
_QUOTED = re.compile(rf"[\"'\u2018-\u201f]\s*{MESSAGE}")
EMPTY, LAST_CARD = position("7*4 K*2", REST, ""), position("7*4 K*2", REST, "K")


def _draws(program: Program, case: tuple[Position, int]) -> None:
    start, seed = case
    call = finished(program, ITEM, start, seed)
    after = Position.of(call.after)
    if not isinstance(call.returned, str) or call.returned not in start.deck:
        raise misplayed(call, f"returned {call.returned!r}, not a card from the deck", "draws")
    left = Counter(start.deck) - Counter([call.returned])
    if (after.user, after.comp, Counter(after.deck)) != (start.user, start.comp, left):
        raise misplayed(call, "should take that one card out of the deck, and no more", "draws")
    if MESSAGE.lower() in call.output.lower():
        raise misplayed(call, "said that the deck is out of cards, though it had one", "draws")


_STARTS = [position("2 3", "4 5"), position("7*4 K*2", REST, "K K")]
some = check(ITEM, cases=[(it, 0) for it in _STARTS], name="draws", title="Draws a card")(_draws)
# Several seeds, because an index that is one too high is only sometimes chosen.
last = check(
    ITEM, cases=[(LAST_CARD, n) for n in range(6)], name="last card", title="Draws the last card"
)(_draws)


def _on_empty(program: Program) -> Call:
    return finished(program, ITEM, EMPTY)


@check(ITEM, weight=1.5)
def message(program: Program) -> None:
    """Says that an empty deck is out of cards."""
    said = " ".join(_on_empty(program).output.split())
    if MESSAGE not in said or _QUOTED.search(said):
        problem = "With an empty deck, draw_card() did not print the assignment's message."
        raise Failure(problem, expected=MESSAGE, actual=said, given=EMPTY.described())


@check(ITEM, weight=1.5)
def returns_none(program: Program) -> None:
    """Returns None from an empty deck."""
    call = _on_empty(program)
    if call.returned is not None:
        raise misplayed(call, f"returned {call.returned!r} from an empty deck, expected None")
    if Position.of(call.after) != EMPTY:
        raise misplayed(call, "changed the cards, though there was nothing to draw")
    if not call.output.strip():
        _draws(program, (_STARTS[0], 0))  # a function that does nothing also returns None


@diagnosis(ITEM)
def checks_too_late(program: Program) -> bool:
    """The deck is checked after drawing.

    By then the last card has gone, and an empty deck has already caused an error. Look first.
    """
    last = act(program, ITEM, LAST_CARD)
    too_soon = last.ended_well and "out of cards" in last.output.lower()
    return too_soon and act(program, ITEM, EMPTY).ending.kind == "crashed"


@diagnosis(ITEM)
def never_checks(program: Program) -> bool:
    """An empty deck is not allowed for.

    There is no card to choose from an empty list, so that case has to be handled before drawing.
    """
    last = act(program, ITEM, LAST_CARD)
    drew = last.ended_well and last.returned == "K" and not last.output.strip()
    return drew and act(program, ITEM, EMPTY).ending.kind == "crashed"


@diagnosis(ITEM)
def quotes_in_the_message(program: Program) -> bool:
    """The message is printed with quotation marks round it.

    The quotation marks in the assignment only show where the message starts and ends.
    """
    return bool(_QUOTED.search(act(program, ITEM, EMPTY).output))
