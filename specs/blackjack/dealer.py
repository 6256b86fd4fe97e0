"""play_dealer_hand."""

from functools import partial

from harness import Program, check

from .cards import DEALER, DEALER_STANDS, FACES, making
from .dialogues import dialogue_of
from .screen import hands_shown
from .table import played
from .turn_checks import closing_rules, opening_rules
from .turns import Played, followed, smaller, turns

TURNS = turns(
    DEALER,
    *(making(points) for points in range(DEALER_STANDS, 21)),
    f"{making(DEALER_STANDS - 1)} 2",
    f"A {FACES[DEALER_STANDS - 12]}",  # a soft total at the limit
    *("T 2 5", "2 4 A", "A 9", "5 6 K", "A 5 3", "9 4 3 5"),
    *("2 3 4 8", "3 4 3 7", "A 2 K 2 4", "A A 4 K 3", "2 2 2 2 3 A A A A 3"),
    *("T 6 6", "7 6 K", "K 6 Q", "A 4 9 Q"),  # busting
)
opening = opening_rules(DEALER, TURNS)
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


@rule(costs=2, needs=stands_on_17)
def stands_on_a_soft_17(hand: Played) -> str | None:
    """Stands just the same when an ace counts 11.

    Some casinos draw on such a hand. In this game only the total matters.
    """
    return hand.faults.get("soft")


def _revealed_by_the_caller(program: Program) -> bool:
    """The assignment does not say which code turns the second card over."""
    game = played(program, dialogue_of("T 9 / K 2 6"))
    return sorted(game.dialogue.rounds[0].dealer[:2]) in map(sorted, hands_shown(game.rows))


closing = closing_rules(DEALER, TURNS, _revealed_by_the_caller, f"{DEALER}.finishes")
