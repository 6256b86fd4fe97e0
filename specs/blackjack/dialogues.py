"""The whole games that every program plays. Their cards are worked out from the rules' figures."""

import random
from dataclasses import dataclass, replace
from functools import cache

from harness import simpler

from .cards import (
    BLACKJACK,
    DEALER_STANDS,
    DEALER_STANDS_SOFT,
    DECK,
    FACES,
    LOWEST_STAND,
    PLAYS_AFTER_BUST,
    dealer_draws,
    hand_of,
    making,
    soft,
    spares,
    total,
)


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
    def dealer_rests(self) -> bool:
        return total(self.player) > BLACKJACK and not PLAYS_AFTER_BUST

    @property
    def has_a_refusal(self) -> bool:
        return self.early_stands and total(self.player[:2]) < LOWEST_STAND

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
        draws = [dealer_draws(dealer[:size]) for size in range(2, len(dealer) + 1)]
        dealer_done = len(dealer) == 2 if self.dealer_rests else all(draws[:-1]) and not draws[-1]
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
    """With as many cards as the rules call for. The player draws up to `aim`."""
    deck, dealer = dealer[2:] + deck, dealer[:2]
    if BLACKJACK not in (total(player[:2]), total(dealer)):
        while dealer_draws(dealer):
            dealer.append(deck.pop(0))
        while total(player) < aim:
            player.append(deck.pop(0))
    game = Round(tuple(player), tuple(dealer), early)
    return replace(game, dealer=game.dealer[:2]) if game.dealer_rests else game


def _hand(points: int, ten: str, drawn_on: int | None = None) -> str:
    """The faces of a hard total: of two cards, or with a third that is drawn on `drawn_on`."""
    if drawn_on:
        return f"{_hand(drawn_on, ten)} {FACES[min(points - drawn_on, 10) - 1]}"
    return making(points) if points < 12 else f"{ten} {'Q' if points == 20 else points - 10}"


def _ending(mine: int, theirs: int) -> str:
    """A round with these totals. The dealer busts by less where the rules allow no more."""
    player = _hand(mine, "T", 16 if mine > 20 else None)
    return f"{player} / {_hand(theirs, 'K', _LAST_DRAW if theirs > 20 else None)}"


_LAST_DRAW = DEALER_STANDS - 1  # the highest hard total on which the dealer draws
_BOTH_STAND = max(LOWEST_STAND, DEALER_STANDS)  # the lowest on which either side may
_LOWEST = LOWEST_STAND or 4
_HIGHEST_BUST = _LAST_DRAW + 10  # of the dealer's
WIN = _ending(20, max(18, DEALER_STANDS))
LOSS = _ending(max(17, LOWEST_STAND), max(19, LOWEST_STAND + 1))
PUSH = _ending(*[max(18, _BOTH_STAND)] * 2)
_PLAYER_BUSTS, _DEALER_BUSTS = _ending(25, max(18, DEALER_STANDS)), _ending(_LOWEST, 22)
_BOTH_BUST = _ending(25, 26)
_TOTALS = [
    *((_BOTH_STAND + 1, _BOTH_STAND), (19, 20), (_BOTH_STAND, _BOTH_STAND), (20, 20)),
    *((21, 21), (20, 21), (24, 21), (21, 25), (22, DEALER_STANDS)),
    *((max(18, LOWEST_STAND), 25), (26, 22), (22, 25), [min(23, _HIGHEST_BUST)] * 2),
    (_LOWEST, DEALER_STANDS),
]
_DRAWS = _hand(_LAST_DRAW, "K")
_ROUNDS = [
    *(WIN, LOSS, PUSH, _PLAYER_BUSTS, _DEALER_BUSTS),
    *(_ending(*it) for it in _TOTALS),
    *("A K / 9 7", "T A / K Q", "T Q / A J", "5 6 / Q A", "A T / K A"),  # Blackjack
    *("6 5 K / K Q", "K Q / 6 5 J", "7 7 7 2 / K 9", "K 5 Q / 2 3 4 9"),  # 21, and past it
    *((f"{making(LOWEST_STAND - 1)} 6 ! / K 9", "2 2 4 5 6 ! / K 9") if LOWEST_STAND else ()),
    *(f"T 7 / {_DRAWS} 2", f"T 5 / {_DRAWS} A", "K Q / 2 5 T", "T 8 / A 4 K 4"),  # the dealer
    *(f"T 8 / {soft(it)}" for it in sorted({DEALER_STANDS, DEALER_STANDS_SOFT})),
    *("A 7 / K 7", "A 5 K 4 / Q 9", "A A K 8 / A A 7", "2 3 2 3 4 5 / 2 2 3 4 4 5"),
    "T 4 Q ! / K 6 9",  # as in the sample output
]
DECLINING = [dialogue_of(), dialogue_of(play=("q",))]
INVALID_KEYS = [
    dialogue_of("T 2 7 / K 8", hit=("x", "", "y")),
    dialogue_of(LOSS, WIN, play=("x", "", "h")),
]
_SERIES = [
    dialogue_of(WIN, LOSS),
    dialogue_of(WIN, LOSS, WIN, LOSS, WIN),
    dialogue_of(_BOTH_BUST, WIN, "T 9 / 5 9 8"),
    # Each rarer result comes after another that is counted with it, or `= 1` would do for `+= 1`.
    dialogue_of(LOSS, PUSH, "T Q / A J", "A T / K A", _BOTH_BUST, "A K / 9 7"),
    dialogue_of("A K / 9 7", "T Q / A J", "A T / K A", PUSH),
    dialogue_of(WIN, LOSS, _DEALER_BUSTS, PUSH, _PLAYER_BUSTS, "A Q / 5 5"),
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
        kinds.setdefault((game.kind, game.outcome, game.has_a_refusal, len(game.dealer) > 2), each)
    return [*kinds.values(), *_SERIES[-2:], *INVALID_KEYS]


def _shuffled(seed: str) -> Round:
    chance = random.Random(seed)
    deck, aim = chance.sample(DECK, len(DECK)), chance.randint(_LOWEST, 20)
    return _played_out(deck[:2], deck[2:4], deck[4:], aim, chance.random() < 0.3)
