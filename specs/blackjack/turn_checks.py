"""The requirements that play_player_hand and play_dealer_hand share."""

import re
from collections.abc import Callable
from functools import partial

from harness import Failure, Program, Undecided, check, must_call, setting

from .cards import BLACKJACK, DEAL, DISPLAY, PLAYER, TOTAL, listed, total
from .screen import hands_shown, remarks
from .turns import Played, Turn, followed, play, smaller, turns


def opening_rules(function: str, cases: list[Turn], drawing: list[Turn]) -> list[object]:
    """Those that the others build on. The last is called `finishes`, and is judged on `drawing`."""

    @check(function, costs=15)
    def plays(program: Program) -> None:
        """Plays the hand that it is given.

        Write the turn as a loop that adds cards to the list in its parameter.
        """
        hands = [play(program, turn) for turn in cases]
        if not any(it.dealt or it.asked_at or len(it.held) > 2 for it in hands):
            program.require_end(hands[-1].run, hands[-1].given)
            raise _failure(hands[-1], "played nothing")

    @check(function, costs=9, needs=plays)
    def finishes(program: Program) -> None:
        """Comes to an end with the new cards in the hand.

        Each new card has to go into the hand that the loop tests, and the total has to be worked
        out again.
        """
        hands = [play(program, turn) for turn in drawing]
        is_asking = any(it.run.ending.kind == "stopped" and len(it.held) > 2 for it in hands)
        if not (is_asking or any(it.run.ended_well and len(it.held) > 2 for it in hands)):
            program.require_end(hands[0].run, hands[0].given)
            raise _failure(hands[0], "never put a card into the hand")

    return [plays, finishes]


def closing_rules(
    function: str, cases: list[Turn], may_skip_opening: Callable[[Program], bool], after: str
) -> list[object]:
    """`may_skip_opening` says whether the first two cards may be left to the caller to show.

    Those that read the total build on the requirement `after`.
    """
    finishes = f"{function}.finishes"
    rule = partial(check, function, cases=cases, shrink=smaller, needs=finishes)
    calls = {
        callee: must_call(
            function, callee, lambda it: [play(it, turn).run for turn in cases], needs=finishes
        )
        for callee in (TOTAL, DISPLAY, DEAL)
    }

    @rule(costs=4)
    def always_finishes(program: Program, turn: Turn) -> None:
        """Finishes whatever the cards.

        Play these cards, and see which line it is on when it goes wrong.
        """
        played = play(program, turn)
        kind = played.run.ending.kind
        never_stands = kind in ("endless", "flooded") and "draws on" in played.faults
        if not (never_stands or (kind == "stopped" and played.faults)):
            program.require_end(played.run, played.given)

    @rule(costs=4, observe=followed)
    def keeps_its_cards(played: Played) -> str | None:
        """Holds just the cards that it was given and dealt.

        Deal a new card for each draw, and append it once.
        """
        return played.faults.get("cards")

    @rule(costs=2, observe=followed)
    def no_spare_card(played: Played) -> str | None:
        """Takes no card once the turn is over.

        Test first and deal afterwards, so that every card in the hand is shown and counted.
        """
        return played.faults.get("spare")

    @rule(costs=1, observe=followed, needs=keeps_its_cards)
    def uses_every_card(played: Played) -> str | None:
        """Puts every card that it deals into the hand.

        Every call to {deal_one_card} takes a card off the deck. Deal only to add to the hand.
        """
        return played.faults.get("waste")

    @rule(costs=2.5, needs=after)
    def returns_total(program: Program, turn: Turn) -> None:
        """Returns the hand's total.

        Hand the total of the final cards back to the caller, however the turn ends.
        """
        played = _finished(program, turn)
        value, right = played.run.returned, total(played.final)
        if type(value) is not int or value != right:
            raise _failure(played, f"returned {value!r}, but the hand ends on {right}")

    @rule(costs=2, needs=[calls[DISPLAY], keeps_its_cards])
    def shows_hand(program: Program, turn: Turn) -> None:
        """Shows the hand as it grows.

        Call {display_hand} after each new card.
        """
        played = _finished(program, turn)
        final, shown = played.final, [sorted(hand) for hand in hands_shown(played.rows)]
        # Cards that came two at a time have been charged for.
        is_charged = played.faults.keys() & {"hit", "unasked", "after a refusal"}
        for size in () if is_charged else range(2, len(final) + 1):
            if sorted(final[:size]) not in shown and (size > 2 or not may_skip_opening(program)):
                raise _failure(played, f"did not show the hand {listed(final[:size])}")

    @rule(costs=2, needs=after)
    def announces_bust(program: Program, turn: Turn) -> None:
        """Says so when the hand busts, and only then.

        After the loop, print the message if the total is over 21.
        """
        played = _finished(program, turn)
        # A bust that is tested one point out also ends the turn wrongly, which is the same mistake.
        if (points := total(played.final)) <= BLACKJACK:
            if _says_bust(_last_words(played)):
                cause = f"{function}.asks-at-21" if "21" in played.faults else None
                raise _failure(played, f"said that the hand is bust, but it is on {points}", cause)
        elif not _has_words_for_a_bust(program, function, played):
            is_one_out = "asks when bust" in played.faults and _has_words_for_a_bust(
                program, function, play(program, *turns(function, "K Q J"))
            )
            cause = f"{function}.stops-on-a-bust" if is_one_out else None
            raise _failure(played, f"did not say that the hand is bust at {points}", cause)

    busting = (
        [announces_bust]
        if setting("PLAYER_BUSTS" if function == PLAYER else "DEALER_BUSTS")
        else []
    )
    cards = [always_finishes, keeps_its_cards, no_spare_card, uses_every_card]
    return [*cards, returns_total, *calls.values(), shows_hand, *busting]


def _finished(program: Program, turn: Turn) -> Played:
    if not (played := followed(program, turn)).run.ended_well or played.went_by_an_old_total:
        raise Undecided("The hand was not played out.")
    return played


def _failure(played: Played, problem: str, cause: str | None = None) -> Failure:
    message = f"{played.run.label} {problem}."
    return Failure(message, given=played.given, seen=played.run, cause=cause)


def _has_words_for_a_bust(program: Program, function: str, played: Played) -> bool:
    """Whether it ends with something that a hand of 20 does not, or with the word itself."""
    safe = _last_words(play(program, *turns(function, "K Q")))
    return bool(set(_last_words(played)) - set([] if _says_bust(safe) else safe))


def _last_words(played: Played) -> list[str]:
    """What is said after the last prompt, apart from a refusal to let the player stand."""
    rows = played.rows
    before_bust = [it for it, hand in played.asked_at.items() if total(hand) <= BLACKJACK]
    asked = max((at for at, it in enumerate(rows) if it.prompt in before_bust), default=-1)
    start = max([asked, *(at for at, row in enumerate(rows) if row.cards)])
    words = remarks(rows[start + 1 :])
    words += [row.text for row in rows[asked + 1 : start + 1] if _says_bust([row.text])]
    return [re.sub(r"\d+", "#", each) for each in words]


def _says_bust(words: list[str]) -> bool:
    text = " ".join(words).lower()
    is_denied = re.search(r"(not|n't|no|without) \w* ?bust", text)
    return bool(re.search(r"\bbust", text)) and not is_denied
