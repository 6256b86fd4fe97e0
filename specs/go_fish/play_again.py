"""Checks what play_again returns, and how it resets the cards."""

import ast

from harness import Failure, Program, Run, check, diagnosis, uncompared_value

from .cards import FRESH, OVER, Position
from .driving import act, ended, misplayed
from .names import GAME
from .names import PLAY_AGAIN as ITEM
from .technique import assignments_to_the_lists, use_of


def _agreed(program: Program) -> Run:
    return act(program, ITEM, OVER, replays=1)


def _after_yes(program: Program) -> Position:
    run = _agreed(program)
    games = run.calls_to(GAME)
    return Position.of(
        games[0].before if games else ended(program, run, "a reset that goes wrong").after
    )


def _never_reaches_its_reset(program: Program) -> bool:
    """Whether it has code to empty the hands, but takes every yes for a no."""
    yes = _agreed(program)
    is_refused = yes.ended_well and yes.returned is False and Position.of(yes.state) == OVER
    return is_refused and any(use_of(program, ITEM, it) for it in ("clear", "pop", "remove"))


@check(ITEM, costs=10)
def asks(program: Program) -> None:
    """Asks whether the user wants another game.

    Ask for Y or N, as in part one.
    """
    if not (run := act(program, ITEM, OVER)).prompts:
        raise misplayed(ended(program, run), "did not ask the user anything")


@check(ITEM, costs={"no reset": 7.5, "a reset that goes wrong": 4}, needs=asks)
def resets(program: Program) -> None:
    """On yes, empties both hands and puts all 52 cards back in the deck.

    Before returning True, add the cards of each hand to the deck, and then clear the hands.
    """
    no = act(program, ITEM, OVER)
    if no.ended_well and no.returned is True and Position.of(no.state) == FRESH:
        return  # it takes no for yes, which is the answer's fault
    if _never_reaches_its_reset(program):
        problem = "took yes for no, and so never reset the cards"
        raise misplayed(_agreed(program).call, problem, degree="a reset that goes wrong")
    if (after := _after_yes(program)) != FRESH:
        assigns = any(assignments_to_the_lists(program, ITEM))
        has_tried = after != OVER or assigns or use_of(program, GAME, "clear")
        left = "cards in a hand" if after.user or after.comp else "a deck that is not the 52 cards"
        given = OVER.described("before") | after.described("after")
        degree = "a reset that goes wrong" if has_tried else "no reset"
        raise Failure(f"After yes, {ITEM}() left {left}.", given=given, degree=degree)


@check(ITEM, costs=3, needs=resets)
def list_methods_only(program: Program) -> None:
    """Resets the lists with list methods alone.

    Use methods such as extend and clear. =, += and del are statements, not methods.
    """
    if found := next(assignments_to_the_lists(program, ITEM), None):
        way = "del" if isinstance(getattr(found, "ctx", None), ast.Del) else "an assignment"
        problem = f"changes {ast.unparse(found)} with {way}, which is not a list method"
        raise Failure(f"{ITEM}() {problem}.", at=found)


@check(ITEM, costs=2.5, needs=asks, cases=[(), ("?",)])
def returns_the_answer(program: Program, first_tries: tuple[str, ...]) -> None:
    """Returns True on yes and False on no.

    Return the boolean itself, and leave it to {game} to start the next game.
    """
    no, yes = ended(program, act(program, ITEM, OVER, keys=first_tries)), _agreed(program)
    if yes.calls_to(GAME):
        problem = f"{ITEM}() started the next game itself."
        raise Failure(problem, seen=yes, at=use_of(program, ITEM, GAME))
    # What an answer that is neither yes nor no means is the student's choice.
    if no.returned is not False and no.run.keys[-1:] != list(first_tries):
        raise misplayed(no, f"returned {no.returned!r} on no, expected False")
    # A crash on yes is charged to the reset, and so is a yes that never gets there.
    if yes.ended_well and yes.returned is not True and not _never_reaches_its_reset(program):
        raise misplayed(yes.call, f"returned {yes.returned!r} on yes, expected True")


@diagnosis(resets)
def hands_appended_whole(program: Program) -> bool:
    """Each hand is put into the deck as one item.

    append adds a single item, even when that item is a list. Another list method adds each card.
    """
    deck = _agreed(program).state.get("deck")
    return isinstance(deck, list) and any(isinstance(card, list) for card in deck)


@diagnosis(resets)
def cleared_too_soon(program: Program) -> bool:
    """The hands are emptied, but their cards never reach the deck.

    The cards have to be added to the deck while the hands still hold them.
    """
    return _after_yes(program) == Position((), (), ())


@diagnosis(resets)
def assigns_to_the_lists(program: Program) -> ast.AST | None:
    """A list is assigned to.

    Without global, that makes a new local variable, and the real list keeps its cards. Change the
    lists with their methods instead, as the assignment requires.
    """
    return next(assignments_to_the_lists(program, ITEM), None)


uncompared = uncompared_value(returns_the_answer, resets)
