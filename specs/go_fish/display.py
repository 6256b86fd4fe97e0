"""Checks display, whose layout is free, by what changes on the screen when the cards change."""

import re
from itertools import groupby

from harness import Program, check, on_screen

from .cards import REST, Position, position
from .driving import finished, misplayed, require_untouched
from .names import DISPLAY as ITEM

_USER, _COMP = "Q*4 9*3 K*2 7", "3*4 5*2 6"
TYPICAL = position(_USER, _COMP)
# Each differs from TYPICAL in one rank, and in nothing that can be counted.
ONE_RANK_CHANGED = {
    "a single 7": position("Q*4 9*3 K*2 8", _COMP),
    "a pair of kings": position("Q*4 9*3 A*2 7", _COMP),
    "three 9s": position("Q*4 10*3 K*2 7", _COMP),
    "a book of queens": position("J*4 9*3 K*2 7", _COMP),
}
# The same ranks and as many cards, with and without a book.
WITH_A_BOOK, WITHOUT = position("Q*4 9*2 K", _COMP), position("Q*3 9*3 K", _COMP)
SECRETS = [*(("5*2 6", other) for other in ("J*2 A", "K*2 9", "5*2 2")), ("5*3", "J*3")]
_RANK = re.compile(r"(?<![^\W_])(Q|K|9|queens?|kings?|nines?)(?![^\W_])", re.IGNORECASE)
_KING_AS_A_BOOK = re.compile(
    r"^[^\w\n]*(?i:(your )?books) *:[][\dJQA', ]*\bK\b[][\dJQKA', ]*$", re.M
)


def _shown(program: Program, start: Position) -> str:
    return finished(program, ITEM, start).run.written


@check(ITEM, costs=8)
def shows_the_hand(program: Program) -> None:
    """Shows the user's cards.

    Print what is in user, so that the player can choose what to ask for.
    """
    typical = _shown(program, TYPICAL)
    program.exhibit(f"What {ITEM}() shows", on_screen(typical).strip("\n"))
    if all(_shown(program, it) == typical for it in ONE_RANK_CHANGED.values()):
        raise misplayed(finished(program, ITEM, TYPICAL), "shows none of the user's cards")


@check(ITEM, costs=2, needs=shows_the_hand, cases=ONE_RANK_CHANGED.items())
def every_rank(program: Program, case: tuple[str, Position]) -> None:
    """Shows every rank that the user holds, and no other.

    The user needs to see loose cards as well as books.
    """
    typical, call = _shown(program, TYPICAL), finished(program, ITEM, case[1])
    if typical == call.run.written:
        problem = f"does not show that the user holds {case[0]}"
        raise misplayed(finished(program, ITEM, TYPICAL), problem)
    # A table may name every rank, but it will not name one more often for being absent.
    if "K" not in case[1].user and call.run.written.count("K") > max(typical.count("K"), 3):
        raise misplayed(call, "shows kings when the user holds none")


@check(
    ITEM,
    costs={
        "no better than part one's": 7,
        "only sorts the hand": 4,
        "lists loose cards as books": 3,
    },
    needs=shows_the_hand,
)
def books_stand_out(program: Program) -> None:
    """Makes a book look different from loose cards.

    The user should see at a glance which ranks are finished. List the books apart, or give a count
    for each rank. Sorting the hand is not enough.
    """
    call = finished(program, ITEM, WITH_A_BOOK)
    if _RANK.sub("#", call.run.written) == _RANK.sub("#", _shown(program, WITHOUT)):
        runs = [rank for rank, _ in groupby(_RANK.findall(call.output))]
        degree = (
            "no better than part one's" if len(runs) > len(set(runs)) else "only sorts the hand"
        )
        raise misplayed(call, "shows a book of queens just as it shows loose cards", degree)
    if _KING_AS_A_BOOK.search(call.output):
        raise misplayed(call, "lists a single king among the books", "lists loose cards as books")


@check(ITEM, costs=2.5, needs=shows_the_hand, cases=SECRETS)
def keeps_secrets(program: Program, loose_cards: tuple[str, str]) -> None:
    """Gives away none of the computer's loose cards.

    You may show how many cards the computer has, and which books. The rest is secret.
    """
    one, other = (finished(program, ITEM, position(_USER, f"3*4 {it}")) for it in loose_cards)
    if one.run.written != other.run.written:
        raise misplayed(one, "gives away the computer's cards: what it shows changes when they do")


_HANDS = [TYPICAL, WITHOUT, position("2 10 A", "4 4"), position("7*4 K*4", REST, "")]


@check(ITEM, costs=3, needs=shows_the_hand, cases=_HANDS)
def only_shows(program: Program, start: Position) -> None:
    """Shows any hand, without adding or removing a card.

    Books stay in the hand until the game is scored. Work on a copy if you take cards out.
    """
    require_untouched(finished(program, ITEM, start))
