"""The checks and diagnoses that play_player_hand and play_dealer_hand share."""

import ast
import re
from collections.abc import Callable

from harness import Failure, Program, Undecided, check, diagnosis

from .cards import BLACKJACK, listed, total
from .screen import hands_shown, remarks
from .turns import Played, Turn, global_hand, play, play_with, smaller


def common_checks(
    function: str,
    turns: list[Turn],
    callees: list[str],
    opening_shown: Callable[[Played, Program], bool],
) -> list[object]:
    """`opening_shown` says whether a turn that does not show its first two cards may be right."""
    busts = [turn for turn in turns if total(turn.cards) > BLACKJACK]
    drawing = next(it for it in turns if len(it.cards) > 2 and not (it.early_stands or it in busts))

    @check(function, cases=turns, weight=4, shrink=smaller)
    def returns_total(program: Program, turn: Turn) -> None:
        """Returns the hand's total."""
        played = play(program, turn)
        if not played.run.ended_well:
            raise Undecided("The hand was not played out.")
        value, right = played.run.returned, total(played.final)
        if type(value) is not int or value != right:
            problem = f"returned {value!r}, but the hand ends on {right}"
            raise played.failure(problem, "returns", expected=str(right), actual=repr(value))
        played.require_play()

    @check(function, cases=turns, weight=1.5, shrink=smaller)
    def shows_hand(program: Program, turn: Turn) -> None:
        """Shows the hand as it grows."""
        played = play(program, turn)
        played.require_play()
        final, shown = played.final, [sorted(hand) for hand in hands_shown(played.lines)]
        if not shown and not program.defines("display_hand"):
            raise Undecided("There is no display_hand to call.")
        for size in range(2, len(final) + 1):
            if sorted(final[:size]) not in shown and (
                size > 2 or not opening_shown(played, program)
            ):
                raise played.failure(f"did not show the hand {listed(final[:size])}", "shows")
        if len(turn.cards) > 2 and not shown:
            raise Undecided("There was no new card to show.")

    @check(function, cases=turns, weight=1.5, shrink=smaller)
    def announces_bust(program: Program, turn: Turn) -> None:
        """Says so when the hand busts, and only then."""
        played = play(program, turn)
        played.require_play()
        said, points = _last_words(played), total(played.final)
        if points > BLACKJACK:
            safe = play(program, Turn(function, "K Q"))
            usual = [] if _says_bust(_last_words(safe)) else _last_words(safe)
            if not set(said) - set(usual):
                raise played.failure(f"did not say that the hand is bust at {points}", "bust")
        elif _says_bust(said):
            raise played.failure(f"said that the hand is bust, but it is on {points}", "bust")

    @check(function, cases=turns, shrink=smaller)
    def uses_every_card(program: Program, turn: Turn) -> None:
        """Puts every card that it deals into the hand."""
        played = play(program, turn)
        played.require_play()
        if wasted := [card for card in played.dealt if card not in played.final]:
            raise played.failure(f"dealt {wasted[0]} and did not put it into the hand", "wastes")
        if not played.dealt and len(turn.cards) > 2:
            raise Undecided("It dealt no card.")

    @check(function, weight=3)
    def uses_parameter(program: Program) -> None:
        """Plays the hand that it is given."""
        played = play(program, drawing)
        if variable := global_hand(program, function):
            message = f"{function} plays the top-level list {variable}, not the hand passed to it."
            raise Failure(
                message, seen=play_with(program, drawing, None).run, at=_use(program, variable)
            )
        played.require_play()
        if not played.dealt:
            raise Undecided("It dealt no card.")

    def _use(program: Program, variable: str) -> ast.AST | None:
        nodes = program.source.reach(function)
        return next((it for it in nodes if isinstance(it, ast.Name) and it.id == variable), None)

    def calls(program: Program, callee: str) -> None:
        runs = [play(program, turn).run for turn in (drawing, busts[0])]
        made = (call for run in runs for it in run.calls_to(function) for call in it.calls)
        if any(call.name == callee for call in made):
            return
        if not program.defines(callee) or not all(run.ended_well for run in runs):
            raise Undecided(f"It did not get as far as calling {callee}.")
        raise Failure(f"{runs[-1].label} did not call {callee}, as the assignment requires.")

    def _all_finished(program: Program) -> list[Played]:
        finished = [it for turn in turns if (it := play(program, turn)).run.ended_well]
        return finished if any(it.dealt for it in finished) else []

    @diagnosis(function)
    def returns_nothing(program: Program) -> bool:
        """Nothing is returned.

        The function has to hand the hand's total back to its caller, however the turn ends.
        """
        return {it.run.returned is None for it in _all_finished(program)} == {True}

    @diagnosis(function)
    def returns_the_list(program: Program) -> bool:
        """The list of cards is returned.

        The assignment asks for the hand's total. The caller already has the list.
        """
        return {it.run.returned == it.final for it in _all_finished(program)} == {True}

    @diagnosis(function)
    def plays_a_global(program: Program) -> ast.AST | None:
        """A top-level list is played, not the parameter.

        A function should work on whichever hand it is given, so use its parameter throughout.
        """
        variable = global_hand(program, function)
        return _use(program, variable) if variable else None

    @diagnosis(function)
    def wastes_a_card(program: Program) -> bool:
        """A card is dealt and never used.

        Every call to deal_one_card takes a card off the deck. Deal one only when the hand is to
        get it.
        """
        safe = [it for it in _all_finished(program) if total(it.final) <= BLACKJACK]
        return {bool(set(it.dealt) - set(it.final)) for it in safe} == {True}

    required = [
        check(function, cases=[it], weight=0.5, name=f"calls {it}", title=f"Calls {it}")(calls)
        for it in callees
    ]
    checks = [returns_total, shows_hand, announces_bust, uses_every_card, uses_parameter, *required]
    return [*checks, returns_nothing, returns_the_list, plays_a_global, wastes_a_card]


def _last_words(played: Played) -> list[str]:
    """What is said after the last prompt, apart from a refusal to let the player stand."""
    lines = played.lines
    asked = max((at for at, it in enumerate(lines) if it.prompt in played.asked_at), default=-1)
    start = max([asked, *(at for at, line in enumerate(lines) if line.cards)])
    words = remarks(lines[start + 1 :])
    words += [line.text for line in lines[asked + 1 : start + 1] if _says_bust([line.text])]
    return [re.sub(r"\d+", "#", each) for each in words]


def _says_bust(words: list[str]) -> bool:
    text = " ".join(words).lower()
    return bool(re.search(r"\bbust", text)) and not re.search(
        r"(not|n't|no|without) \w* ?bust", text
    )
