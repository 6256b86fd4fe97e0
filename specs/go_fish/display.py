"""display, judged by what changes on the screen when the cards change. Its layout is free."""

import re

from harness import Failure, Program, Undecided, check, diagnosis, on_screen

from .cards import REST, Position, position
from .table import act, finished, require_untouched

ITEM = "display"
_COMP = "3*4 5*2 6"
TYPICAL = position("Q*4 9*3 K*2 7", _COMP)
# Each differs from TYPICAL in one rank, and in nothing that can be counted.
ONE_RANK_CHANGED = {
    "a single 7": position("Q*4 9*3 K*2 8", _COMP),
    "a pair of kings": position("Q*4 9*3 A*2 7", _COMP),
    "three 9s": position("Q*4 10*3 K*2 7", _COMP),
    "a book of queens": position("J*4 9*3 K*2 7", _COMP),
}
# The same ranks and as many cards, with and without a book.
WITH_A_BOOK, WITHOUT = position("Q*4 9*2 K", _COMP), position("Q*3 9*3 K", _COMP)
OTHER_SECRETS = [position("Q*4 9*3 K*2 7", it) for it in ("3*4 J*2 A", "3*4 K*2 9", "3*4 5*2 2")]
ALMOST_BOOKS = tuple(position("Q*4 9*3 K*2 7", it) for it in ("3*4 5*3", "3*4 J*3"))
_RANK = re.compile(r"(?<![^\W_])(Q|K|9|queens?|kings?|nines?)(?![^\W_])", re.IGNORECASE)
_KING_AS_A_BOOK = re.compile(
    r"^[^\w\n]*(?i:(your )?books) *:[][\dJQA', ]*\bK\b[][\dJQKA', ]*$", re.M
)


def _shown(program: Program, start: Position) -> str:
    return finished(program, ITEM, start).run.written


@check(ITEM, cases=ONE_RANK_CHANGED.items(), weight=2.5)
def shows_the_hand(program: Program, case: tuple[str, Position]) -> None:
    """Shows every rank that the user holds."""
    typical = _shown(program, TYPICAL)
    program.exhibit("What display() shows", on_screen(typical).strip("\n"))
    if typical == _shown(program, case[1]):
        problem = f"display() does not show that the user holds {case[0]}."
        raise Failure(problem, given=TYPICAL.described(), seen=act(program, ITEM, TYPICAL))
    # A table may name every rank, but it will not name one more often for being absent.
    held, absent = (
        _shown(program, it).count("K") for it in (TYPICAL, ONE_RANK_CHANGED["a pair of kings"])
    )
    if absent > max(held, 3):
        problem = "display() shows kings when the user holds none."
        raise Failure(problem, given=ONE_RANK_CHANGED["a pair of kings"].described())


def _hides_books(program: Program) -> bool:
    shapes = {_RANK.sub("#", _shown(program, start)) for start in (WITH_A_BOOK, WITHOUT)}
    return len(shapes) == 1


@check(ITEM, weight=2.5)
def books_stand_out(program: Program) -> None:
    """Makes a book look different from loose cards."""
    if _hides_books(program):
        raise Failure(
            "display() shows a book of queens just as it shows loose cards.",
            given=WITH_A_BOOK.described(),
            seen=act(program, ITEM, WITH_A_BOOK),
        )
    if _KING_AS_A_BOOK.search(on_screen(_shown(program, WITH_A_BOOK))):
        problem = "display() lists a single king among the books."
        raise Failure(problem, given=WITH_A_BOOK.described())


@check(ITEM, cases=[*((TYPICAL, it) for it in OTHER_SECRETS), ALMOST_BOOKS], weight=2)
def keeps_secrets(program: Program, alike: tuple[Position, ...]) -> None:
    """Gives away none of the computer's loose cards."""
    one, other = (_shown(program, start) for start in alike)
    if not one.strip():
        raise Undecided("It shows nothing.")
    if one != other:
        raise Failure(
            "display() gives away the computer's cards: what it shows changes when they do.",
            given=alike[0].described(),
            seen=act(program, ITEM, alike[0]),
        )


@check(ITEM, cases=[TYPICAL, WITHOUT, position("2 10 A", "4 4"), position("7*4 K*4", REST, "")])
def only_shows(program: Program, start: Position) -> None:
    """Neither adds nor removes a card."""
    call = finished(program, ITEM, start)
    require_untouched(call)
    if not call.output.strip():
        raise Undecided("It shows nothing.")


@diagnosis(ITEM)
def one_long_list(program: Program) -> bool:
    """The hand is still shown as one long list.

    The user should see at a glance which ranks are finished books. Grouping the cards by rank, or
    giving a count for each, would do.
    """
    return _hides_books(program) and _shown(program, WITH_A_BOOK).count("Q") >= 4


@diagnosis(ITEM)
def computers_hand_shown(program: Program) -> bool:
    """The computer's hand is shown.

    Its loose cards are secret. How many cards it has, and which books, may be shown.
    """
    typical, others = _shown(program, TYPICAL), [_shown(program, it) for it in OTHER_SECRETS]
    return typical not in others and others[0].count("J") > typical.count("J")
