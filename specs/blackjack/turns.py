"""Calls play_player_hand or play_dealer_hand on chosen cards, and lists the rules it broke."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from harness import Program, Prompt, Run, Undecided, remembered, simpler

from .cards import (
    BLACKJACK,
    DEAL,
    DEALER,
    DEALER_STANDS,
    HITS_SOFT_17,
    LOWEST_STAND,
    TOTAL,
    dealer_draws,
    hand_of,
    is_hand,
    is_soft,
    listed,
    making,
    spares,
    total,
)
from .screen import Row, hands_shown, kind_of, other_answer, rows_of

_MOST_PROMPTS = 25
_BY_THE_TOTAL = {"asks when bust", "no stand", "boundary", "low stand", "after a refusal"}
Fault = tuple[str, str]  # its kind, and what happened
Faults = Iterator[Fault]


def first_of_each_kind(faults: Faults) -> dict[str, str]:
    return dict(reversed(list(faults)))


@dataclass(frozen=True)
class Turn:
    """The cards that a hand should end with. It starts with the first two."""

    function: str
    cards: tuple[str, ...]
    early_stands: bool = False  # whether the player tries to stand whenever it is too soon
    insists: bool = False  # and tries once more, if asked again on the same cards


def turns(function: str, *hands: str) -> list[Turn]:
    """Each hand is its faces, such as "T 4 Q". Each "!" is a try at standing early."""
    made = (Turn(function, tuple(hand_of(it.strip("!"))), "!" in it, "!!" in it) for it in hands)
    return sorted(dict.fromkeys(made), key=lambda it: len(it.cards))


smaller = simpler(lambda turn: len(turn.cards) > 1 and total(turn.cards[:2]) < BLACKJACK)


@dataclass(frozen=True)
class Played:
    turn: Turn
    run: Run
    rows: list[Row]
    asked_at: dict[Prompt, list[str]]  # the hand at each question to hit or stand
    own_limit: int = 0  # the program's lowest stand, where that explains a refusal

    @cached_property
    def opening(self) -> list[str]:
        return list(self.turn.cards[:2])

    @cached_property
    def dealt(self) -> list[str]:
        return _dealt(self.run)

    @cached_property
    def held(self) -> list[str]:
        """The assignment lets a function play a copy of its hand, so long as it plays that."""
        after = self.run.call.args_after if self.run.ended_well else []
        if after and is_hand(after[0]) and sorted(after[0]) != sorted(self.opening):
            return list(after[0])
        return _hand_so_far(self.run, self.opening)

    @cached_property
    def final(self) -> list[str]:
        """The hand without a last card that was neither shown nor counted."""
        held, shown = self.held, hands_shown(self.rows)
        is_spare = len(held) > 2 and held not in shown and held[:-1] in [*shown, self.opening]
        is_spare = is_spare and self.run.ended_well and self.run.returned == total(held[:-1])
        was_done = not dealer_draws(held[:-1]) or self.run.keys[-1:] == ["s"]
        return held[:-1] if is_spare and was_done else held

    @property
    def given(self) -> dict[str, str]:
        cards = self.turn.cards
        draws = ", ".join([*cards[2:], *spares(cards)][: max(len(self.dealt), len(cards) - 2)])
        return {"hand": listed(cards[:2]), **({"next cards": draws} if draws else {})}

    @cached_property
    def faults(self) -> dict[str, str]:
        """What went against the rules, by kind. Each step is judged on the hand as it then was."""
        rules = _dealers_faults if self.turn.function == DEALER else _players_faults
        broken = first_of_each_kind(rules(self))
        if broken and broken.keys() <= _BY_THE_TOTAL and self._is_total_stale():
            broken = {"stale": "went on with the total of the first two cards"}
        return first_of_each_kind(_faults_of_cards(self)) | broken

    @property
    def went_by_an_old_total(self) -> bool:
        """Whether a total that was not updated made it play wrongly, and so spoils its result."""
        if self.turn.function != DEALER:
            return "stale" in self.faults
        earlier = [total(self.final[:size]) for size in range(2, len(self.final))]
        is_old = self.run.returned in earlier and self.run.returned != total(self.final)
        return is_old and any(_dealers_faults(self))

    def _is_total_stale(self) -> bool:
        """Whether it added the hand up before its first card, and not between that and asking."""
        drawn = min((it.position for it in self.run.calls_to(DEAL)), default=len(self.run.events))
        asked = max((it.position for it in self.asked_at), default=0)
        added = [it.position for it in self.run.call.calls if it.name == TOTAL]
        is_early = drawn < asked and any(at < drawn for at in added)
        return is_early and not any(drawn < at < asked for at in added)


def _faults_of_cards(played: Played) -> Faults:
    held, dealt = played.held, played.dealt
    is_own = {*played.opening} <= {*held} <= {*played.opening, *dealt}
    # A hand that draws past the end of the deck is rightly dealt a card twice.
    if dealt and not (is_own and Counter(held) <= Counter(played.opening + dealt)):
        yield "cards", f"ended with {listed(held)}, not the cards given and dealt"
    if held != played.final:
        yield "spare", f"put {held[-1]} into the hand when the turn was over"
    for card in dealt if played.run.ended_well else ():
        if card not in held:
            yield "waste", f"dealt {card} and did not put it into the hand"


def _dealers_faults(played: Played) -> Faults:
    final = played.final
    in_order = (
        played.opening + [card for card in played.dealt if card in final] if played.dealt else final
    )
    for hand in (in_order[:size] for size in range(2, len(in_order))):
        if not dealer_draws(hand):
            kind = "limit" if total(hand) == DEALER_STANDS else "draws on"
            has_ace = any(card[0] == "A" for card in hand)
            is_about_aces = is_soft(hand) or (HITS_SOFT_17 and total(hand) <= 17 and has_ace)
            kind = "soft" if is_about_aces else kind
            yield kind, f"took a card on {listed(hand)}, where the dealer stands"
    if dealer_draws(final) and played.run.ended_well:
        if (points := total(final)) >= DEALER_STANDS:
            yield "soft", f"stopped on a soft {points}, where the dealer takes a card"
        else:
            kind = "limit" if points == DEALER_STANDS - 1 else "stops short"
            yield kind, f"stopped on {points}, where the dealer takes a card"


def _players_faults(played: Played) -> Faults:
    """Judges each key by what became of the hand between its prompt and the next."""
    keys, hands = [it.key for it in played.asked_at], [*played.asked_at.values(), played.final]
    if (not keys and played.run.ended_well) or len(hands[0]) != 2:
        yield "unasked", "did not ask before playing the hand"
    was_refused = False
    for step, (key, (hand, after)) in enumerate(zip(keys, pairwise(hands), strict=True), 1):
        points, gained, is_last = total(hand), len(after) - len(hand), step == len(keys)
        if points > BLACKJACK:
            yield "asks when bust", f"asked again with the hand bust at {points}"
        if points > BLACKJACK or key is None or (is_last and not played.run.ended_well):
            return
        found = _fault_of_a_key(key, hand, after, is_last, played.own_limit)
        was_refused |= key == "s" and points < LOWEST_STAND and not (is_last and not gained)
        if found:
            is_second_try = hand in hands[: step - 1] and key == "s" and points < LOWEST_STAND
            is_own_kind = found[0] in ("boundary", "21", "unasked") or not was_refused
            is_own_kind = is_own_kind and not is_second_try
            yield found[0] if is_own_kind else "after a refusal", found[1]


def _fault_of_a_key(
    key: str, hand: list[str], after: list[str], is_last: bool, own_limit: int
) -> Fault | None:
    points, gained = total(hand), len(after) - len(hand)
    has_stood = is_last and not gained
    if key == "s" and points >= LOWEST_STAND:
        kind = "boundary" if points < max(LOWEST_STAND + 1, own_limit) else "no stand"
        return None if has_stood else (kind, f"did not let the player stand on {points}")
    if key == "s" and has_stood:
        kind = "boundary" if points == LOWEST_STAND - 1 else "low stand"
        return kind, f"let the player stand on {points}, which is less than {LOWEST_STAND}"
    if gained > 1 and total(after[:-1]) < LOWEST_STAND:
        return "unasked", f"dealt a card on {total(after[:-1])} without asking"
    if gained not in ((0, 1) if key == "s" else (1,)):
        return "hit", f"went from {listed(hand)} to {listed(after)} on one {key!r}"
    if is_last and total(after) <= BLACKJACK:
        kind = "21" if total(after) == BLACKJACK else "ends early"
        return kind, f"ended the turn on {total(after)} without asking again"
    return None


@remembered
def play(program: Program, turn: Turn) -> Played:
    cards = list(turn.cards)
    asked_at: dict[Prompt, list[str]] = {}

    def answer(prompt: Prompt) -> str | None:
        if len(prompt.run.prompts) > _MOST_PROMPTS:
            return None
        if kind_of(prompt) == "other":
            return other_answer(prompt)
        hand = _hand_so_far(prompt.run, cards[:2])
        has_tried = list(asked_at.values()).count(hand) > turn.insists
        asked_at[prompt] = hand
        if turn.function == DEALER:
            return None
        if total(hand) < LOWEST_STAND:
            return "s" if turn.early_stands and not has_tried else "h"
        return "h" if len(hand) < len(cards) and total(hand) <= BLACKJACK else "s"

    stack = {DEAL: cards[2:] + spares(cards)}
    run = program.call(turn.function, cards[:2], keys=answer, returns=stack, strict=False)
    return Played(turn, run, rows_of(program, run.events), asked_at)


def followed(program: Program, turn: Turn) -> Played:
    """A turn that went far enough to be judged, and that no other function's fault has bent."""
    played = play(program, turn)
    if played.faults:
        program.require_working_parts(played.run)
    if not (played.run.ended_well or played.faults):
        raise Undecided("The hand was not played out.")
    if played.faults.keys() & {"no stand", "after a refusal"}:
        return replace(played, own_limit=lowest_stand_of(program, turn.function) or 0)
    return played


@remembered
def lowest_stand_of(program: Program, function: str) -> int | None:
    """The total from which it lets two cards stand, if it goes by a limit at all."""
    standing = []
    for points in range(20, 3, -1):
        played = play(program, *turns(function, f"{making(points)}!"))
        if played.run.ended_well and len(played.held) == 2 and len(played.asked_at) <= 1:
            standing.append(points)
    is_a_limit = standing == list(range(20, 20 - len(standing), -1)) and 0 < len(standing) < 17
    return standing[-1] if is_a_limit else None


def _dealt(run: Run) -> list[str]:
    return [call.returned for call in run.calls_to(DEAL) if is_hand([call.returned])]


def _hand_so_far(run: Run, opening: list[str]) -> list[str]:
    at_hand = opening + _dealt(run)
    copies = Counter(at_hand)
    hands = [
        arg
        for call in run.calls[1:]
        for arg in call.args
        # Adding up a made-up hand is one way to find out whether an ace counts 11.
        if is_hand(arg) and (call.name != TOTAL or Counter(arg) <= copies)
    ]
    if not hands:
        return at_hand
    grown = [list(hand) for hand in hands if set(opening) <= set(hand)]
    return max([*grown[::-1], opening], key=len)
