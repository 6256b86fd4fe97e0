"""Grading the Blackjack reference with edits, and lines of it that several tests edit."""

from harness.judge import spec as specs
from tests.support import (
    edited,
    graded,
    reference,
)

SPEC = specs.named("blackjack")
SOURCE = reference("blackjack")
DEMOTE = "    while total > BLACKJACK and high_aces > 0:"
DEALER_DRAWS = "        dealer_hand.append(playing_cards.deal_one_card())"
DEALER_PLAYS = "    dealer_total = play_dealer_hand(dealer_hand)"
NO_ACES = (DEMOTE, "    while False:")


def grade(*edits):
    return graded("blackjack", edited(SOURCE, *edits))
