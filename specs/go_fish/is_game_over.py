"""is_game_over. Some positions cannot arise in play, but the assignment settles them."""

from collections.abc import Callable
from itertools import chain

from harness import Failure, Program, Undecided, check, diagnosis

from .cards import DEALT, REST, Position, ending, loose, position
from .table import act, finished, misplayed, require_untouched
from .technique import loops_over_every_card, makes_a_set

ITEM = "is_game_over"
_BOOKS = "2*4 3*4 4*4 5*4"
SITUATIONS = {
    "every book has an owner": [ending("2 7 8 9 J K A"), ending("10")],
    "the deck still has cards": [
        DEALT,
        position(_BOOKS, REST, "A*4"),
        position(_BOOKS, "K*4", "A"),
    ],
    "a rank is split between the players": [
        position(f"{_BOOKS} {split}", REST, "") for split in ("K*3", "7", "10*2", "A*2 9")
    ],
    "only the computer has an unfinished rank": [
        position("A*4", f"{_BOOKS} {rank}", "") for rank in ("Q*3", "8")
    ],
    "only the user has an unfinished rank": [
        position(f"{_BOOKS} {rank}", "A*4", "") for rank in ("J*3", "6")
    ],
}
EVERY_POSITION = list(chain(*SITUATIONS.values()))


def _answers(program: Program) -> list[object]:
    runs = [act(program, ITEM, start) for start in EVERY_POSITION]
    return [run.returned if run.ended_well else "no answer" for run in runs]


def _decides(program: Program, start: Position) -> None:
    call = finished(program, ITEM, start)
    if call.returned is not start.is_over:
        kind = "answer" if isinstance(call.returned, bool) else "type"
        raise misplayed(call, f"returned {call.returned!r}, expected {start.is_over}", kind)
    require_untouched(call)
    if len(set(map(repr, _answers(program)))) == 1:
        raise Undecided("It gives the same answer whatever the cards.")


answers = [
    check(ITEM, cases=starts, weight=2, name=situation, title=f"Is right when {situation}")(
        _decides
    )
    for situation, starts in SITUATIONS.items()
]


@check(ITEM, weight=2)
def loops_over_sets(program: Program) -> None:
    """Loops over a set of each hand."""
    plain = next(loops_over_every_card(program, ITEM), None)
    if plain or not makes_a_set(program, ITEM):
        raise Failure(
            "is_game_over() does not loop over sets, as the assignment requires.", at=plain
        )


def _behaves_as(program: Program, model: Callable[[Position], object]) -> bool:
    return _answers(program) == [model(start) for start in EVERY_POSITION]


@diagnosis(ITEM)
def only_the_deck(program: Program) -> bool:
    """The game ends as soon as the deck is empty.

    The players go on asking each other until every rank is a book in one hand.
    """
    return _behaves_as(program, lambda it: not it.deck)


@diagnosis(ITEM)
def deck_ignored(program: Program) -> bool:
    """The deck is not looked at.

    Both hands can hold nothing but books while cards are still waiting in the deck.
    """
    return _behaves_as(program, lambda it: not (loose(it.user) or loose(it.comp)))


@diagnosis(ITEM)
def one_hand_only(program: Program) -> bool:
    """Only one of the hands is looked at.

    The assignment asks for the same test on comp and on user.
    """
    return _behaves_as(program, lambda it: not (it.deck or loose(it.user))) or _behaves_as(
        program, lambda it: not (it.deck or loose(it.comp))
    )


@diagnosis(ITEM)
def true_never_returned(program: Program) -> bool:
    """True is never returned.

    When none of the tests has returned False the game is over, and the function has to say so.
    """
    return _behaves_as(program, lambda it: None if it.is_over else False)
