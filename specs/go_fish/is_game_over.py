"""Checks is_game_over. Some positions cannot arise in play, but the assignment settles them."""

from harness import Failure, Program, check, diagnosis

from .cards import DEALT, OVER, REST, Position, ending, loose, position
from .driving import act, ended, finished, misplayed, require_untouched
from .lists import spellings
from .names import IS_GAME_OVER as ITEM
from .technique import loops_over_every_card, makes_a_set, use_of

_BOOKS = "2*4 3*4 4*4 5*4"
FINISHED = [OVER, ending("10")]
CARDS_LEFT = [DEALT, position(_BOOKS, REST, "A*4"), position(_BOOKS, "K*4", "A")]
UNFINISHED = [
    *(position(f"{_BOOKS} {split}", REST, "") for split in ("K*3", "7", "10*2", "A*2 9")),
    *(position("A*4", f"{_BOOKS} {rank}", "") for rank in ("Q*3", "8")),
    *(position(f"{_BOOKS} {rank}", "A*4", "") for rank in ("J*3", "6")),
    position("K*2 Q", "K*2 Q*3", ""),
]


def _says_over(program: Program, start: Position) -> bool:
    """What its answer means, whatever its type: the type is a requirement of its own."""
    run = act(program, ITEM, start)
    return (
        run.ended_well and bool(run.returned) and str(run.returned).lower() not in ("false", "no")
    )


def _decides(program: Program, start: Position, degree: str | None = None) -> None:
    call = ended(program, act(program, ITEM, start), degree)
    if _says_over(program, start) != start.is_over:
        raise misplayed(call, f"returned {call.returned!r}, expected {start.is_over}", degree)


@check(ITEM, costs=12)
def looks_at_the_cards(program: Program) -> None:
    """Works its answer out from the cards.

    Look at the deck, and then at each hand.
    """
    call = finished(program, ITEM, DEALT)
    varies = _says_over(program, DEALT) != _says_over(program, OVER)
    if not (varies or use_of(program, ITEM, *spellings(program))):
        raise misplayed(call, f"returns {call.returned!r} whatever the cards")


@check(
    ITEM,
    costs={"never returns True": 6, "True and False are swapped": 4},
    needs=looks_at_the_cards,
    cases=FINISHED,
)
def ends(program: Program, start: Position) -> None:
    """Returns True when every book has an owner.

    Four copies make a book. When none of the tests has returned False, return True.
    """
    _decides(
        program,
        start,
        "True and False are swapped" if _says_over(program, DEALT) else "never returns True",
    )


@check(ITEM, costs=3, needs=ends, cases=CARDS_LEFT)
def checks_the_deck(program: Program, start: Position) -> None:
    """Returns False while the deck has a card.

    Both hands can hold nothing but books while cards still wait in the deck, so test it first.
    """
    _decides(program, start)


@check(ITEM, costs={"hands not checked": 7, "wrong cards checked": 4}, needs=ends, cases=UNFINISHED)
def checks_the_hands(program: Program, start: Position) -> None:
    """Returns False while either hand has a rank that is not a book.

    An empty deck is not the end. Count every rank of both hands before you return True.
    """
    ignores_them = all(_says_over(program, it) for it in UNFINISHED)
    _decides(program, start, "hands not checked" if ignores_them else "wrong cards checked")


@check(ITEM, costs=2.5, needs=ends, cases=[*FINISHED, *CARDS_LEFT, *UNFINISHED])
def only_answers(program: Program, start: Position) -> None:
    """Returns a boolean, and leaves the cards alone.

    Return True or False itself, with no quotes, on every path through the function.
    """
    if (run := act(program, ITEM, start)).ended_well:
        require_untouched(run.call)
        if not isinstance(run.returned, bool):
            raise misplayed(run.call, f"returned {run.returned!r}, which is not a boolean")


@check(ITEM, costs=1, needs=looks_at_the_cards)
def loops_over_sets(program: Program) -> None:
    """Loops over a set of each hand.

    set(hand) has each rank once. The assignment asks for it here.
    """
    plain = next(loops_over_every_card(program, ITEM), None)
    if plain or not makes_a_set(program, ITEM):
        no_loop = not plain and program.breaks(checks_the_hands.id)
        cause = checks_the_hands.id if no_loop else None
        raise Failure(f"{ITEM}() does not loop over sets.", at=plain, cause=cause)


@diagnosis(checks_the_hands)
def one_hand_only(program: Program) -> bool:
    """Only one of the hands is looked at.

    The assignment asks for the same test on comp and on user.
    """
    said = [_says_over(program, it) for it in UNFINISHED]
    return said in ([not loose(getattr(it, who)) for it in UNFINISHED] for who in ("user", "comp"))
