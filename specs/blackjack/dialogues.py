"""The whole games that every program plays."""

import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from .cards import BLACKJACK, DEALER_STANDS, DECK, LOWEST_STAND, hand_of, total


@dataclass(frozen=True)
class Round:
    """Each hand as it should end."""

    player: tuple[str, ...]
    dealer: tuple[str, ...]
    early_stands: bool = False  # whether the player tries to stand whenever it is too soon

    @property
    def blackjacks(self) -> tuple[bool, bool]:
        return total(self.player[:2]) == BLACKJACK, total(self.dealer[:2]) == BLACKJACK

    @property
    def outcome(self) -> str:
        mine, theirs = total(self.player), total(self.dealer)
        if mine > BLACKJACK or mine < theirs <= BLACKJACK:
            return "lose"
        return "tie" if mine == theirs else "win"

    @property
    def is_legal(self) -> bool:
        player, dealer = self.player, self.dealer
        if min(len(player), len(dealer)) < 2 or any(self.blackjacks):
            return len(player) == len(dealer) == 2
        drawn_on = [total(dealer[:size]) for size in range(2, len(dealer))]
        dealer_done = max(drawn_on, default=0) < DEALER_STANDS <= total(dealer)
        return dealer_done and total(player[:-1]) <= BLACKJACK and total(player) >= LOWEST_STAND


@dataclass(frozen=True)
class Dialogue:
    rounds: tuple[Round, ...]
    bad_hit_keys: tuple[str, ...] = ()  # typed first, at each round's first prompt
    bad_play_keys: tuple[str, ...] = ()  # typed first, whenever it asks whether to play


def dialogue_of(*rounds: str, hit: tuple[str, ...] = (), play: tuple[str, ...] = ()) -> Dialogue:
    """A round is "player's faces / dealer's faces". A "!" makes the player try to stand early."""
    made = []
    for text in rounds:
        mine, theirs = text.replace("!", "").split("/")
        player = hand_of(mine)
        made.append(Round(tuple(player), tuple(hand_of(theirs, player)), "!" in text))
        assert made[-1].is_legal, text
    return Dialogue(tuple(made), hit, play)


WIN, LOSS, PUSH = "T Q / K 8", "T 7 / K 9", "T 8 / 9 9"
SAMPLE = Dialogue((Round(("TH", "4H", "QD"), ("KS", "6S", "9C"), early_stands=True),))
STACKED = {
    "the player is higher": dialogue_of(WIN),
    "the dealer is higher": dialogue_of(LOSS),
    "a push": dialogue_of(PUSH),
    "the player wins by one": dialogue_of("T 8 / K 7"),
    "the dealer wins by one": dialogue_of("T 9 / K Q"),
    "a push on 17": dialogue_of("9 8 / K 7"),
    "a push on 20": dialogue_of("K Q / J T"),
    "a push on 21": dialogue_of("T 5 6 / 9 7 5"),
    "the player has Blackjack": dialogue_of("A K / 9 7"),
    "the player has Blackjack against 20": dialogue_of("T A / K Q"),
    "the dealer has Blackjack with the ace showing": dialogue_of("T Q / A J"),
    "the dealer has Blackjack with the ace hidden": dialogue_of("5 6 / Q A"),
    "both have Blackjack": dialogue_of("A T / K A"),
    "the player draws to 21": dialogue_of("6 5 K / K Q"),
    "the dealer draws to 21": dialogue_of("K Q / 6 5 J"),
    "the player busts": dialogue_of("T 6 9 / K 8"),
    "the player busts on 22": dialogue_of("T 5 7 / K 7"),
    "the dealer still draws after the player busts": dialogue_of("K 5 Q / 2 3 4 9"),
    "the player busts and the dealer reaches 21": dialogue_of("K 6 8 / 9 2 Q"),
    "the player hits on 21": dialogue_of("7 7 7 2 / K 9"),
    "the dealer busts": dialogue_of("T 8 / K 6 9"),
    "the dealer busts on 22": dialogue_of("T 5 / K 6 6"),
    "the dealer busts against 21": dialogue_of("4 7 Q / 9 6 K"),
    "both bust, the dealer by more": SAMPLE,
    "both bust, the player by more": dialogue_of("K Q 6 / T 5 7"),
    "both bust by the same": dialogue_of("T 6 7 / K 5 8"),
    "the player stands on 15": dialogue_of("9 6 / K 7"),
    "the player may not stand on 14": dialogue_of("9 5 6 ! / K 8"),
    "the player is refused three times": dialogue_of("2 3 4 5 5 ! / K 9"),
    "the dealer draws on 16": dialogue_of("T 7 / 9 7 2"),
    "the dealer draws on 16 while ahead": dialogue_of("T 5 / K 6 A"),
    "the dealer stands on 17 while behind": dialogue_of("K Q / 2 5 T"),
    "the dealer stands on a soft 17": dialogue_of("T 8 / A 6"),
    "the dealer's ace drops to 1": dialogue_of("T 8 / A 4 K 4"),
    "the player stands on a soft 18": dialogue_of("A 7 / K 7"),
    "the player's ace drops to 1": dialogue_of("A 5 K 4 / Q 9"),
    "two aces each": dialogue_of("A A K 8 / A A 7"),
    "long hands": dialogue_of("2 3 2 3 4 5 / 2 2 3 4 4 5"),
    "invalid keys at the hit prompt": dialogue_of("T 2 7 / K 8", hit=("x", "", "y")),
    "invalid keys at the play prompts": dialogue_of(LOSS, WIN, play=("x", "", "h")),
    "declining at once": dialogue_of(),
    "declining after an invalid key": dialogue_of(play=("q",)),
    "a game after a bust": dialogue_of("T 6 9 / K 6 Q", WIN, "T 9 / 5 9 8"),
    "a game after each Blackjack": dialogue_of("A K / 9 7", "T Q / A J", "A T / K A", PUSH),
    "six games": dialogue_of(WIN, LOSS, "T 5 / K 6 6", PUSH, "T 6 9 / K 8", "A Q / 5 5"),
}
_SHUFFLED = 6


@cache
def dialogues(seed: int) -> dict[str, Dialogue]:
    shuffled = {f"shuffled deck {n}": _shuffled(f"{seed} {n}") for n in range(1, _SHUFFLED + 1)}
    return STACKED | shuffled


def _shuffled(seed: str) -> Dialogue:
    chance, rounds = random.Random(seed), []
    for _ in range(3):
        deck = chance.sample(DECK, len(DECK))
        player, dealer = [deck.pop(), deck.pop()], [deck.pop(), deck.pop()]
        if BLACKJACK not in (total(player), total(dealer)):
            for hand, aim in ((player, chance.randint(LOWEST_STAND, 19)), (dealer, DEALER_STANDS)):
                while total(hand) < aim:
                    hand.append(deck.pop())
        rounds.append(Round(tuple(player), tuple(dealer), chance.random() < 0.3))
    return Dialogue(tuple(rounds))


def smaller(dialogue: Dialogue) -> Iterator[Dialogue]:
    rounds = dialogue.rounds
    for place in range(len(rounds)) if len(rounds) > 1 else ():
        yield replace(dialogue, rounds=rounds[:place] + rounds[place + 1 :])
    if dialogue.bad_hit_keys or dialogue.bad_play_keys:
        yield Dialogue(rounds)
    if len(dialogue.bad_hit_keys + dialogue.bad_play_keys) > 1:
        yield from (Dialogue(rounds, bad_hit_keys=(key,)) for key in dialogue.bad_hit_keys)
        yield from (Dialogue(rounds, bad_play_keys=(key,)) for key in dialogue.bad_play_keys)
    for place, each in enumerate(rounds):
        for simpler in filter(lambda it: it.is_legal, _simpler(each)):
            yield replace(dialogue, rounds=(*rounds[:place], simpler, *rounds[place + 1 :]))


def _simpler(game: Round) -> Iterator[Round]:
    if game.early_stands:
        yield replace(game, early_stands=False)
    for side in ("player", "dealer"):
        hand = getattr(game, side)
        for place in reversed(range(len(hand))):
            yield replace(game, **{side: hand[:place] + hand[place + 1 :]})
