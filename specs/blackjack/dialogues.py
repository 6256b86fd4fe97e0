"""The whole games that every program plays."""

import random
from dataclasses import dataclass
from functools import cache

from harness import simpler

from .cards import BLACKJACK, DEALER_STANDS, DECK, LOWEST_STAND, hand_of, spares, total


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
    def kind(self) -> str:
        """Which rule settles it."""
        mine, theirs = total(self.player), total(self.dealer)
        if any(self.blackjacks):
            return "two Blackjacks" if all(self.blackjacks) else "Blackjack"
        if min(mine, theirs) > BLACKJACK:
            return "equal busts" if mine == theirs else "both bust"
        if BLACKJACK in (mine, theirs):
            return "21"
        return "bust" if max(mine, theirs) > BLACKJACK else "tie" if mine == theirs else "higher"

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
        dealer = hand_of(theirs, player)
        made.append(_played_out(player, dealer, spares(player + dealer), LOWEST_STAND, "!" in text))
    return Dialogue(tuple(made), hit, play)


def _played_out(
    player: list[str], dealer: list[str], deck: list[str], aim: int, early: bool
) -> Round:
    """With as many cards as the rules' figures call for, which a teacher may have changed."""
    deck, dealer = dealer[2:] + deck, dealer[:2]
    if BLACKJACK not in (total(player[:2]), total(dealer)):
        for hand, least in ((dealer, DEALER_STANDS), (player, aim)):
            while total(hand) < least:
                hand.append(deck.pop(0))
    return Round(tuple(player), tuple(dealer), early)


WIN, LOSS, PUSH = "T Q / K 8", "T 7 / K 9", "T 8 / 9 9"
SAMPLE = Dialogue((Round(("TH", "4H", "QD"), ("KS", "6S", "9C"), early_stands=True),))
_ROUNDS = [
    *(WIN, LOSS, PUSH, "T 8 / K 7", "T 9 / K Q", "9 8 / K 7", "K Q / J T"),
    *("A K / 9 7", "T A / K Q", "T Q / A J", "5 6 / Q A", "A T / K A"),  # Blackjack
    *("T 5 6 / 9 7 5", "6 5 K / K Q", "K Q / 6 5 J", "K 6 8 / 9 2 Q", "4 7 Q / 9 6 K"),  # 21
    *("T 6 9 / K 8", "T 5 7 / K 7", "K 5 Q / 2 3 4 9", "7 7 7 2 / K 9"),  # the player busts
    *("T 8 / K 6 9", "T 5 / K 6 6", "T 4 Q ! / K 6 9", "K Q 6 / T 5 7", "T 6 7 / K 5 8"),
    *("9 6 / K 7", "9 5 6 ! / K 8", "2 3 4 5 5 ! / K 9"),  # the lowest stand
    *("T 7 / 9 7 2", "T 5 / K 6 A", "K Q / 2 5 T", "T 8 / A 6", "T 8 / A 4 K 4"),  # the dealer
    *("A 7 / K 7", "A 5 K 4 / Q 9", "A A K 8 / A A 7", "2 3 2 3 4 5 / 2 2 3 4 4 5"),
]
DECLINING = [dialogue_of(), dialogue_of(play=("q",))]
INVALID_KEYS = [
    dialogue_of("T 2 7 / K 8", hit=("x", "", "y")),
    dialogue_of(LOSS, WIN, play=("x", "", "h")),
]
_SERIES = [
    dialogue_of(WIN, LOSS),
    dialogue_of(WIN, LOSS, WIN, LOSS, WIN),
    dialogue_of("T 6 9 / K 6 Q", WIN, "T 9 / 5 9 8"),
    dialogue_of("A K / 9 7", "T Q / A J", "A T / K A", PUSH),
    dialogue_of(WIN, LOSS, "T 5 / K 6 6", PUSH, "T 6 9 / K 8", "A Q / 5 5"),
]
smaller = simpler(lambda it: it.rounds and all(each.is_legal for each in it.rounds))


@cache
def singles(seed: int) -> list[Dialogue]:
    """Each of one game: stacked, and then shuffled."""
    shuffled = (Dialogue((_shuffled(f"{seed} {number}"),)) for number in range(8))
    return [*map(dialogue_of, _ROUNDS), *shuffled]


@cache
def series(seed: int) -> list[Dialogue]:
    shuffled = [it.rounds[0] for it in singles(seed)[len(_ROUNDS) :]]
    return [*_SERIES, Dialogue(tuple(shuffled[:4])), Dialogue(tuple(shuffled[4:]))]


def with_games(seed: int) -> list[Dialogue]:
    return [*singles(seed), *series(seed), *INVALID_KEYS]


def one_of_each_kind(seed: int) -> list[Dialogue]:
    """Enough to reach every branch that a program is likely to have."""
    kinds: dict[object, Dialogue] = {}
    for each in singles(seed):
        [game] = each.rounds
        is_refused = game.early_stands and total(game.player[:2]) < LOWEST_STAND
        kinds.setdefault((game.kind, game.outcome, is_refused, len(game.dealer) > 2), each)
    return [*kinds.values(), *_SERIES[3:], *INVALID_KEYS]


def _shuffled(seed: str) -> Round:
    chance = random.Random(seed)
    deck, aim = chance.sample(DECK, len(DECK)), chance.randint(LOWEST_STAND, 20)
    return _played_out(deck[:2], deck[2:4], deck[4:], aim, chance.random() < 0.3)
