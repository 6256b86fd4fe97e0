"""Checks what play_player_hand does with each answer to hit or stand."""

from functools import partial

from harness import Program, check, diagnosis, must_call, uncompared_value

from .cards import HIT_CHOICE, LOWEST_STAND, PLAYER, making
from .turn_checks import closing_rules, opening_rules
from .turns import Played, followed, lowest_stand_of, play, smaller, turns

TURNS = turns(
    PLAYER,
    *(making(points) for points in range(LOWEST_STAND or 4, 21)),
    *([f"{making(LOWEST_STAND - 1)} 5!"] if LOWEST_STAND else []),
    *("A 4", "T 2 3", "T 5 3", "K Q A", "A 6 T 2", "A A A A 2 2 2 2 3 3"),
    *("A 3 K 6!", "2 2 3 4 A 8!", "9 4 K!", "A 5 7 6!", "T 2 4 3!"),  # standing too soon
    "8 4 6!!",
    *("T 5 6", "7 7 7 2", "A 5 5 8"),  # reaching 21
    *("T 6 6", "T 4 Q", "A 5 9 K", "9 9 A K"),  # busting
)
opening = opening_rules(PLAYER, TURNS, [it for it in TURNS if len(it.cards) > 2])
rule = partial(
    check, PLAYER, cases=TURNS, observe=followed, shrink=smaller, needs=f"{PLAYER}.finishes"
)


@rule(costs=4.5)
def updates_the_total(played: Played) -> str | None:
    """Works the total out again after each card.

    A variable keeps the old total until you call {get_hand_total} again, inside the loop.
    """
    return played.faults.get("stale")


@rule(costs=6)
def one_card_a_hit(played: Played) -> str | None:
    """Deals one card for each hit.

    Ask inside the loop, so that each card follows an answer of its own.
    """
    return played.faults.get("hit")


@rule(costs=6, needs=one_card_a_hit)
def keeps_asking(played: Played) -> str | None:
    """Asks again after each hit.

    The turn goes on until the player stands or busts, so it takes a loop.
    """
    return played.faults.get("ends early")


@rule(costs=4, needs=one_card_a_hit)
def asks_first(played: Played) -> str | None:
    """Deals no card without asking.

    Even on a low total, it is the player who chooses.
    """
    return played.faults.get("unasked")


@rule(costs=6, needs=[one_card_a_hit, updates_the_total])
def can_stand(played: Played) -> str | None:
    """Ends the turn when the player stands.

    A stand that is allowed has to make the loop's test false.
    """
    return played.faults.get("no stand")


@rule(costs=4.5, needs=updates_the_total)
def stops_on_a_bust(played: Played) -> str | None:
    """Ends the turn when the hand busts.

    Test the total after each card, before asking again.
    """
    return played.faults.get("asks when bust")


if LOWEST_STAND:

    @rule(costs=4, needs=updates_the_total)
    def refuses_a_low_stand(played: Played) -> str | None:
        """Does not let the player stand on less than {lowest_stand}.

        Refuse the stand, and let the turn go on.
        """
        return played.faults.get("low stand")

    @rule(costs=3, needs=[refuses_a_low_stand, keeps_asking, can_stand])
    def goes_on_after_a_refusal(played: Played) -> str | None:
        """Goes on as before after a refused stand.

        After the refusal, go back to the top of the loop and act on the next answer.
        """
        return played.faults.get("after a refusal")

    @rule(costs=2, needs=[refuses_a_low_stand, can_stand])
    def lowest_stand(played: Played) -> str | None:
        """Allows a stand from exactly {lowest_stand}.

        Only a total less than {lowest_stand} is too low. Check for < against <=.
        """
        return played.faults.get("boundary")

    @diagnosis(refuses_a_low_stand, lowest_stand)
    def another_lowest_stand(program: Program) -> bool:
        """The lowest total on which the player can stand is not the assignment's.

        Check the number in the test against the assignment.
        """
        return abs((lowest_stand_of(program, PLAYER) or LOWEST_STAND) - LOWEST_STAND) > 1

else:

    @rule(costs=4, needs=can_stand)
    def stands_on_any_total(played: Played) -> str | None:
        """Lets the player stand on any total.

        This game has no lowest stand, so take that test out.
        """
        return played.faults.get("boundary")


@rule(costs=1, needs=keeps_asking)
def asks_at_21(played: Played) -> str | None:
    """Still asks at 21.

    A turn ends only when the player stands or goes past 21.
    """
    return played.faults.get("21")


closing = closing_rules(
    PLAYER, TURNS, may_skip_opening=lambda program: True, after=updates_the_total.id
)
calls = must_call(
    PLAYER, HIT_CHOICE, lambda it: [play(it, turn).run for turn in TURNS], needs=asks_first
)
uncompared = uncompared_value(
    one_card_a_hit, keeps_asking, can_stand, among=["h", "s", "hit", "stand"]
)
