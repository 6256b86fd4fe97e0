"""Samples of the output: playing some for the guide, and reading the cards from an official one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise, takewhile

from harness import Failure, Program, Run, SampleLine, SampleRun

from .cards import (
    BLACKJACK,
    DEAL,
    DEALER_STANDS,
    DECK,
    LOWEST_STAND,
    dealer_draws,
    is_soft,
    mentioned,
    total,
)
from .dialogues import LOSS, PUSH, WIN, Round, dialogue_of
from .driving import played
from .messages import COUNT_WORDS

KEYS = ["yn", "hs"]
_BUST = r"bust|over 21|too (high|many)"
CLUES = {
    "PLAYER_BUSTS": _BUST,
    "DEALER_BUSTS": _BUST,
    "RESULT": r"\b(wins?|won|los[et]s?|push|tie|draw)",
    "BLACKJACK_RESULT": r"black ?jack",
    "PLAYER_WINS": r"win|won",
    "DEALER_WINS": r"win|won|los[et]",
    "PUSH": r"push|tie|draw",
    "END": r"\bend\b|\bover\b|^\W+$",
    "GOODBYE": r"thank|bye",
    "dealer": r"dealer|house|bank|computer",
    "player": r"player|you",
    **{it: rf"\b({words})\b" for it, words in COUNT_WORDS.items()},
    "played": r"played|total|\b(game|round|hand)s?\b(?! (won|lost|dr|tie|push))",
}
CLUES |= {f"GAMES_{it.upper()}": CLUES[it] for it in COUNT_WORDS}
_CARD = r"\w+ of (?:Hearts|Diamonds|Spades|Clubs)"
_HAND = re.compile(rf"\d+: {_CARD}(?: \| {_CARD})*$")
_MOST_PIECES = 5  # of a wrapped hand


def examples(reference: Program) -> dict[str, Run]:
    """Between them, these show every message."""
    rounds = {
        "a win, a loss and a push": (WIN, LOSS, PUSH),
        "the player busts, and then the dealer": ("2 2 K Q ! / K 9", "T Q / K 2 Q"),
        "Blackjack for the player, the dealer, and both": ("A K / 9 7", "T Q / A J", "A T / K A"),
    }
    return {caption: played(reference, dialogue_of(*it)).run for caption, it in rounds.items()}


def runs(lines: list[SampleLine]) -> Iterator[SampleRun]:
    """A run with no game is left out, and so is all before a first question: both are free."""
    lines = list(_with_whole_hands(lines))
    asked = [at for at, it in enumerate(lines) if it.key in ("y", "n")]
    for line in (it for it in lines[: min(asked, default=0)] if it.key):
        raise Failure(f"the game at line {line.number} lacks the question that starts it.")
    shown: list[SampleLine] = []
    cards: list[str] = []
    for start, stop in pairwise([*asked, len(lines)]):
        part = [
            lines[start],
            *takewhile(lambda it: not it.follows_heading, lines[start + 1 : stop]),
        ]
        is_last = stop == len(lines) or lines[start + len(part)].follows_heading
        if game := _game(part, is_last) if part[0].key == "y" else None:
            shown += _as_the_reference_plays(game, part)
            cards += [*game.player[:2], *game.dealer[:2], *game.player[2:], *game.dealer[2:]]
        elif shown and part[0].key == "n":
            shown += part
        if shown and (is_last or not game):
            yield SampleRun(shown, {DEAL: cards})
            shown, cards = [], []


def _with_whole_hands(lines: list[SampleLine]) -> Iterator[SampleLine]:
    """A long hand may be wrapped over several lines."""
    at = 0
    while at < len(lines):
        line, size = lines[at], 1
        for more in range(2, _MOST_PIECES + 1) if not line.key else ():
            text = " ".join([line.text, *(it.text.strip() for it in lines[at + 1 : at + more])])
            found = _HAND.search(text)
            if found and found.start() <= len(line.text) + 1 and at + more <= len(lines):
                whole, size = text, more
        yield replace(line, text=whole) if size > 1 else line
        at += size


def _game(lines: list[SampleLine], is_last: bool) -> Round | None:
    """None if it is no game, or if the sample stops in the middle of it."""
    if not (hands := [hand for it in lines if (hand := mentioned(it.text))]):
        return None
    opening = next((it for it in hands if len(it) == 2), [])
    player = max((it for it in hands if it[:2] == opening), key=len, default=[])
    dealer = max((it for it in hands if it[:2] != opening), key=len, default=[])
    if len(dealer) == 1:
        dealer = [*dealer, _face_down(player, dealer[0], lines)]
    game = Round(tuple(player), tuple(dealer))
    problem = _broken_rule(game, lines)
    if problem and (not is_last or _reaches_a_result(lines)):
        raise Failure(f"in the game that starts at line {lines[0].number}, {problem}")
    return None if problem else game


def _reaches_a_result(lines: list[SampleLine]) -> bool:
    return any(re.search(CLUES["RESULT"], it.text.lower()) for it in lines[1:] if not it.key)


def _face_down(player: list[str], face_up: str, lines: list[SampleLine]) -> str:
    """Any card would do, unless the result gives the dealer's total."""
    told = [
        it for line in lines if not mentioned(line.text) for it in re.findall(r"\d+", line.text)
    ]
    cards = (it for it in DECK if it != face_up and total([face_up, it]) < BLACKJACK)
    totals = {card: str(total([face_up, card])) for card in cards if card not in player}
    # The game's number may come after the two totals.
    return max(totals, key=lambda it: (totals[it] in told[-2:], totals[it] in told[-3:]))


def _broken_rule(game: Round, lines: list[SampleLine]) -> str | None:
    """Where the sample follows other rules, with the setting that is about them."""
    if not (game.player and game.dealer):
        return "the two opening hands cannot be found."
    if any(game.blackjacks):
        return None if game.is_legal else "cards are drawn after a Blackjack."
    mine, held = total(game.player), list[str]()
    if mine < LOWEST_STAND:
        return f"the player stands on {mine}. {_to_set('lowest_stand')}"
    for line in lines:
        held = hand if (hand := mentioned(line.text))[:1] == [game.player[0]] else held
        if line.key == "s" and len(held) < len(game.player) and total(held) >= LOWEST_STAND:
            return f"the player may not stand on {total(held)}. {_to_set('lowest_stand')}"
    return _dealers_broken_rule(game, lines)


def _dealers_broken_rule(game: Round, lines: list[SampleLine]) -> str | None:
    is_turned_over = any({*game.dealer[:2]} <= {*mentioned(it.text)} for it in lines)
    if game.dealer_rests and len(game.dealer) == 2:
        return None
    if total(game.player) > BLACKJACK and (game.dealer_rests or not is_turned_over):
        does = "plays" if game.dealer_rests else "does not play"
        return f"the dealer {does} after the player's bust. {_to_set('dealer_plays_after_bust')}"
    if not is_turned_over:
        return "the dealer's second card is never shown."
    for size in range(2, len(game.dealer) + 1):
        if (draws := size < len(game.dealer)) != dealer_draws(hand := game.dealer[:size]):
            is_about_aces = is_soft(hand) and DEALER_STANDS <= total(hand) == 17
            setting = "dealer_hits_soft_17" if is_about_aces else "dealer_stands"
            points = f"a soft {total(hand)}" if is_soft(hand) else total(hand)
            return f"the dealer {'draws' if draws else 'stands'} on {points}. {_to_set(setting)}"
    return None


def _to_set(setting: str) -> str:
    return f"If that is your rule, set {setting} in a variant, and give that as the assignment."


def _as_the_reference_plays(game: Round, lines: list[SampleLine]) -> list[SampleLine]:
    """Without what a program may do and the reference does not.

    That is asking again after a refused stand, and showing the hand of a dealer who rests.
    """
    kept = [it for it in lines if not (game.dealer_rests and mentioned(it.text) == [*game.dealer])]
    for at in reversed([at for at, it in enumerate(kept) if it.key == "s"]):
        hand = next((n for n in range(at, len(kept)) if mentioned(kept[n].text)), len(kept))
        if again := next((n for n in range(at + 1, hand) if kept[n].key), None):
            # The question may have lines of its own above the one that is answered.
            pairs = zip(kept[again - 1 : at : -1], kept[at - 1 :: -1], strict=False)
            above = len(list(takewhile(lambda it: it[0].text == it[1].text, pairs)))
            del kept[again - above : hand]
    return kept
