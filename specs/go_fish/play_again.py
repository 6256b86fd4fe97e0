"""play_again: the answer, and the reset."""

import ast

from harness import Call, Failure, Program, Run, Undecided, check, diagnosis

from .cards import FRESH, Position, ending
from .table import act, finished, misplayed
from .technique import assignments_to_the_lists, use_of

ITEM = "play_again"
OVER = ending("2 7 8 9 J K A")


def _agreed(program: Program) -> Run:
    return act(program, ITEM, OVER, replays=1)


def _on_yes(program: Program) -> Call:
    run = _agreed(program)
    if run.calls_to("game"):
        raise Failure(
            "play_again() started the next game itself. It should leave that to game().",
            seen=run,
            at=use_of(program, ITEM, "game"),
            cause="game",
        )
    program.require_end(run, OVER.described())
    return run.call


@check(ITEM, cases=[(), ("?",)], weight=2)
def on_no(program: Program, first_tries: tuple[str, ...]) -> None:
    """Returns False on no."""
    call = finished(program, ITEM, OVER, keys=first_tries)
    if not call.run.prompts:
        raise misplayed(call, "did not ask the user anything")
    # What an answer that is neither yes nor no means is the student's choice.
    if call.returned is not False and call.run.keys[-1:] != list(first_tries):
        raise misplayed(call, f"returned {call.returned!r} on no, expected False")


@check(ITEM, weight=2)
def on_yes(program: Program) -> None:
    """Returns True on yes."""
    call = _on_yes(program)
    if not call.run.prompts:
        raise misplayed(call, "did not ask the user anything", "silent")
    if call.returned is not True:
        raise misplayed(call, f"returned {call.returned!r} on yes, expected True")


def _after_yes(program: Program) -> Position:
    games = _agreed(program).calls_to("game")
    return Position.of(games[0].before if games else _on_yes(program).after)


@check(ITEM, weight=2)
def empties_the_hands(program: Program) -> None:
    """On yes, empties both hands."""
    after = _after_yes(program)
    if after.user or after.comp:
        given = OVER.described("before") | after.described("after")
        raise Failure("After yes, play_again() left cards in a hand.", given=given, cause="reset")


@check(ITEM, weight=2)
def refills_the_deck(program: Program) -> None:
    """On yes, puts all 52 cards back in the deck."""
    after = _after_yes(program)
    if after.deck != FRESH.deck:
        given = OVER.described("before") | after.described("after")
        raise Failure("After yes, the deck is not the 52 cards again.", given=given, cause="reset")


@check(ITEM, weight=2)
def list_methods_only(program: Program) -> None:
    """Resets the lists with list methods alone."""
    if found := next(assignments_to_the_lists(program, ITEM), None):
        raise Failure(
            f"play_again() changes {ast.unparse(found)} with a statement. The assignment allows "
            "only list methods here.",
            at=found,
        )
    if _after_yes(program) == OVER:
        raise Undecided("It does not reset the lists.")


@diagnosis(ITEM)
def hands_appended_whole(program: Program) -> bool:
    """Each hand is put into the deck as one item.

    append adds a single item, even when that item is a list. Another list method adds each card.
    """
    deck = _agreed(program).state.get("deck")
    return isinstance(deck, list) and any(isinstance(card, list) for card in deck)


@diagnosis(ITEM)
def starts_the_game(program: Program) -> object:
    """play_again calls game.

    Its job is to ask, reset the cards and return the answer. game() acts on that answer.
    """
    return bool(_agreed(program).calls_to("game")) and (use_of(program, ITEM, "game") or True)


@diagnosis(ITEM)
def cleared_too_soon(program: Program) -> bool:
    """The hands are emptied, but their cards never reach the deck.

    The cards have to be added to the deck while the hands still hold them.
    """
    return _after_yes(program) == Position((), (), ())


@diagnosis(ITEM)
def nothing_reset(program: Program) -> bool:
    """The cards are not reset.

    On yes, the lists at the top of the file have to change. Assigning to one of their names in a
    function only makes a new local variable.
    """
    return _after_yes(program) == OVER and _agreed(program).returned is True
