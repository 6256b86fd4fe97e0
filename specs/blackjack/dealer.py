"""play_dealer_hand."""

from collections.abc import Callable
from itertools import chain

from harness import Program, check, diagnosis

from .cards import DEALER_STANDS, POINTS, listed, total
from .dialogues import dialogue_of
from .screen import hands_shown
from .table import played
from .turn_checks import common_checks
from .turns import Played, Turn, play, smaller

ITEM = "play_dealer_hand"
SITUATIONS = {
    "stands on 17": ["T 7", "T 2 5"],
    "stands on a soft 17": ["A 6", "2 4 A"],
    "stands above 17": ["9 9", "K 9", "K Q", "A 9", "5 6 K"],
    "draws on 16": ["T 6 2", "A 5 3", "9 4 3 5"],
    "draws as often as it takes": [
        "2 3 4 8",
        "3 4 3 7",
        "A 2 K 2 4",
        "A A 4 K 3",
        "2 2 2 2 3 A A A A 3",  # as long as a dealer's hand can be
    ],
    "stops on a bust": ["T 6 6", "7 6 K", "K 6 Q", "A 4 9 Q"],
}


def _referee(program: Program, turn: Turn) -> None:
    hand = play(program, turn)
    program.require_end(hand.run, hand.given)
    final = hand.final
    if set(final) - set(hand.dealt) != set(turn.cards[:2]) or len(set(final)) < len(final):
        raise hand.failure(f"ended with {listed(final)}, not the cards given and dealt", "cards")
    in_order = turn.cards[:2] + [card for card in hand.dealt if card in final]
    for size in range(2, len(final)):
        if (points := total(in_order[:size])) >= DEALER_STANDS:
            raise hand.failure(f"took a card on {points}, where the dealer stands", "draws")
    if total(final) < DEALER_STANDS:
        raise hand.failure(f"stopped on {total(final)}, where the dealer takes a card", "stops")
    hand.require_play()


def _revealed_by_the_caller(hand: Played, program: Program) -> bool:
    """The assignment does not say which code turns the second card over."""
    game = played(program, dialogue_of("T 9 / K 2 6"))
    return sorted(game.dialogue.rounds[0].dealer[:2]) in map(sorted, hands_shown(game.lines))


rules = [
    check(
        ITEM,
        cases=[Turn(ITEM, faces) for faces in hands],
        weight=1.5,
        shrink=smaller,
        name=situation,
        title=f"The dealer {situation}",
    )(_referee)
    for situation, hands in SITUATIONS.items()
]
EVERY_TURN = [Turn(ITEM, it) for it in sorted(chain(*SITUATIONS.values()), key=len)]
common = common_checks(
    ITEM, EVERY_TURN, ["get_hand_total", "display_hand", "deal_one_card"], _revealed_by_the_caller
)


def _draws_while(program: Program, wants_card: Callable[[list[str]], bool]) -> bool:
    hands = [play(program, turn) for turn in EVERY_TURN]
    return all(
        it.run.ended_well
        and not wants_card(it.final)
        and all(wants_card(it.final[:size]) for size in range(2, len(it.final)))
        for it in hands
    )


@diagnosis(ITEM)
def draws_on_17(program: Program) -> bool:
    """The dealer takes a card on 17.

    The dealer draws only below 17. On 17 itself, the dealer stands.
    """
    return _draws_while(program, lambda hand: total(hand) <= DEALER_STANDS)


@diagnosis(ITEM)
def stands_on_16(program: Program) -> bool:
    """The dealer stands on 16.

    The dealer has to reach 17 or more, so 16 takes another card.
    """
    return _draws_while(program, lambda hand: total(hand) < DEALER_STANDS - 1)


@diagnosis(ITEM)
def draws_on_soft_17(program: Program) -> bool:
    """The dealer takes a card on a 17 that has an ace in it.

    Some casinos play that way. In this game the dealer stands on every 17.
    """

    def wants_card(hand: list[str]) -> bool:
        is_soft = total(hand) > sum(POINTS[card[0]] for card in hand)
        return total(hand) < DEALER_STANDS + is_soft

    return _draws_while(program, wants_card)


@diagnosis(ITEM)
def total_never_changes(program: Program) -> bool:
    """Once the dealer starts drawing, the loop never ends.

    The loop tests the hand's total, so each new card has to go into that same hand, and the total
    has to be worked out again.
    """
    return all(
        (play(program, it).run.ending.kind in ("endless", "flooded")) == (len(it.cards) > 2)
        for it in EVERY_TURN
    )
