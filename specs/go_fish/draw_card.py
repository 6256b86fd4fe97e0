"""Checks draw_card, down to the last card and past it."""

import ast
import re
from collections import Counter

from harness import Failure, Program, check, diagnosis, setting

from .cards import DEALT, REST, Position, position
from .driving import act, ended, finished, misplayed
from .names import DRAW_CARD as ITEM
from .technique import RANDOM_INDEXES, index_out_of_range, use_of

MESSAGE: str = setting("empty_deck_message")
_QUOTED = re.compile(rf"[\"'\u2018-\u201f]\s*{re.escape(MESSAGE)}")
EMPTY, LAST_CARD, TWO_LEFT = (position("7*4 K*2", REST, deck) for deck in ("", "K", "K K"))


@check(ITEM, costs=7)
def draws(program: Program) -> None:
    """Returns a card from the deck.

    While the deck has cards, it should work as it did in part one.
    """
    call = finished(program, ITEM, DEALT)
    if call.returned not in DEALT.deck:
        raise misplayed(call, f"returned {call.returned!r}, not a card from the deck")


# Several seeds, because an index that is one too high is only sometimes chosen.
_NEARLY_EMPTY = [(TWO_LEFT, 0), *((LAST_CARD, seed) for seed in range(6))]


@check(
    ITEM,
    costs={"tests the deck after drawing": 5, "stops a card early": 3},
    needs=draws,
    cases=_NEARLY_EMPTY,
)
def last_card(program: Program, case: tuple[Position, int]) -> None:
    """Draws the last card like any other.

    Test for an empty deck before drawing, not after. One card is still enough to draw.
    """
    degree = (
        "stops a card early"
        if act(program, ITEM, EMPTY).ended_well
        else "tests the deck after drawing"
    )
    call = ended(program, act(program, ITEM, *case), degree)
    if call.returned != "K":
        raise misplayed(call, f"returned {call.returned!r}, though the deck had a card", degree)
    if MESSAGE.lower() in call.output.lower():
        raise misplayed(call, "said that the deck is empty, though it had a card", degree)


@check(ITEM, costs=5, needs=last_card, cases=[DEALT, TWO_LEFT, LAST_CARD])
def removes_the_card(program: Program, start: Position) -> None:
    """Takes that one card out of the deck.

    Choosing a card leaves it in the list. Remove it, and change nothing else.
    """
    call = finished(program, ITEM, start)
    after, left = Position.of(call.after), Counter(start.deck) - Counter([str(call.returned)])
    if (after.user, after.comp, Counter(after.deck)) != (start.user, start.comp, left):
        raise misplayed(call, "should take the card that it returns out of the deck, and no more")


@check(
    ITEM,
    costs={"does not test the deck": 6, "its test never holds": 4, "gives another result": 2.5},
    needs=last_card,
)
def returns_none(program: Program) -> None:
    """Returns None when the deck is empty.

    Nothing can be chosen from an empty list. Test the deck's length first, and return None at 0.
    """
    tests = any(isinstance(it, ast.If | ast.IfExp | ast.Try) for it in program.source.reach(ITEM))
    call = ended(
        program,
        act(program, ITEM, EMPTY),
        "its test never holds" if tests else "does not test the deck",
    )
    if call.returned is not None:
        raise misplayed(call, f"returned {call.returned!r}, expected None", "gives another result")
    if Position.of(call.after) != EMPTY:
        raise misplayed(call, "changed the cards, with nothing to draw", "gives another result")


@check(ITEM, costs={"no message": 2, "other words": 1}, needs=last_card)
def message(program: Program) -> None:
    """Prints "{empty_deck_message}" when the deck is empty.

    Print exactly those words. The quotation marks only show where they start and end.
    """
    run = act(program, ITEM, EMPTY)
    said = " ".join(run.output.split())
    if MESSAGE not in said or _QUOTED.search(said):
        is_returned = MESSAGE.lower() in str(ended(program, run, "no message").returned).lower()
        raise Failure(
            f"With an empty deck, {ITEM}() printed {'other words' if said else 'nothing'}.",
            expected=MESSAGE,
            actual=said,
            degree="other words" if said else "no message",
            cause=returns_none.id if is_returned else None,
        )


@diagnosis(draws, last_card)
def draws_outside_the_deck(program: Program) -> ast.AST | None:
    """The random index can fall outside the deck.

    A list's indexes run from 0 to its length less 1, and randint can give both of its ends.
    """
    crashes = any(index_out_of_range(program, act(program, ITEM, *it)) for it in _NEARLY_EMPTY)
    return use_of(program, ITEM, *RANDOM_INDEXES) if crashes else None
