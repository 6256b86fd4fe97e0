"""Checks when play_dealer_hand draws and when it stands."""

from functools import partial

from harness import Program, check, diagnosis

from .cards import DEALER, DEALER_STANDS, DEALER_STANDS_SOFT, making, soft, total
from .dialogues import dialogue_of
from .driving import played
from .screen import hands_shown
from .turn_checks import closing_rules, opening_rules
from .turns import Played, followed, lowest_stand_of, smaller, turns

TURNS = turns(
    DEALER,
    *(making(points) for points in range(DEALER_STANDS, 21)),
    *(f"{making(DEALER_STANDS - 1)} {face}" for face in "2AK"),
    *(soft(points) for points in range(DEALER_STANDS - 1, max(DEALER_STANDS, 18) + 1)),
    f"{soft(DEALER_STANDS_SOFT - 1)} A",
    *("A 2 4 3", "A 6 K"),  # a soft 17 of three cards, and a hard one with an ace
    *("T 2 5", "2 4 A", "A 9", "5 6 K", "A 5 3", "9 4 3 5"),
    *("2 3 4 8", "3 4 3 7", "A 2 K 2 4", "A A 4 K 3", "2 2 2 2 3 A A A A 3"),
    *("T 6 6", "7 6 K", "K 6 Q", "A 4 9 Q"),  # busting
)
# A draw on a soft hand can end with the hand turning hard, though the total is never updated.
_UNDER_THE_LIMIT = [it for it in TURNS if len(it.cards) > 2 and total(it.cards[:2]) < DEALER_STANDS]
opening = opening_rules(DEALER, TURNS, _UNDER_THE_LIMIT)
rule = partial(
    check, DEALER, cases=TURNS, observe=followed, shrink=smaller, needs=f"{DEALER}.finishes"
)


@rule(costs=5)
def keeps_drawing(hand: Played) -> str | None:
    """Draws as often as it takes to reach {dealer_stands}.

    One card may not be enough, so it takes a loop and not an if.
    """
    return hand.faults.get("stops short")


@rule(costs=5, needs=keeps_drawing)
def stands(hand: Played) -> str | None:
    """Stands above {dealer_stands}.

    Test the total before each card, the first one too.
    """
    return hand.faults.get("draws on")


@rule(costs=3, needs=stands)
def stands_on_17(hand: Played) -> str | None:
    """Stands on exactly {dealer_stands}, and draws on one less.

    The dealer draws while the total is less than {dealer_stands}. Check for < against <=.
    """
    return hand.faults.get("limit")


if DEALER_STANDS_SOFT == DEALER_STANDS:

    @rule(costs=2, needs=stands_on_17)
    def stands_on_a_soft_17(hand: Played) -> str | None:
        """Stands just the same when an ace counts 11.

        Some casinos draw on such a hand. In this game only the total matters.
        """
        return hand.faults.get("soft")

else:

    @rule(costs=2, needs=stands_on_17)
    def hits_a_soft_17(hand: Played) -> str | None:
        """Also draws on 17 or less when an ace counts 11, but not on more.

        Such a hand is called soft. A hand whose aces all count 1 is not, so look at how the
        total is made, and not just for an ace.
        """
        return hand.faults.get("soft")


@diagnosis(keeps_drawing, stands)
def another_limit(program: Program) -> bool:
    """The dealer stands on another total than the assignment's.

    Check the number in the loop's test against the assignment.
    """
    return lowest_stand_of(program, DEALER) not in (None, DEALER_STANDS)


def _revealed_by_the_caller(program: Program) -> bool:
    """The assignment does not say which code turns the second card over."""
    game = played(program, dialogue_of("T 9 / K 2 6"))
    return sorted(game.dialogue.rounds[0].dealer[:2]) in map(sorted, hands_shown(game.rows))


closing = closing_rules(DEALER, TURNS, _revealed_by_the_caller, f"{DEALER}.finishes")
