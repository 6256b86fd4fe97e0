"""Plays a dialogue against a whole program: it stacks the deck, and answers as the game goes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from harness import Program, Prompt, Reply, Run, question_of, remembered

from .cards import (
    BLACKJACK,
    DEAL,
    DECK,
    HIT_CHOICE,
    LOWEST_STAND,
    PLAY_CHOICE,
    PLAYER,
    TOTAL,
    is_hand,
    spares,
    total,
)
from .dialogues import Dialogue, Round
from .messages import LINES, spaced
from .screen import Row, kind_of, other_answer, rows_of

# Whichever two of these a side gets, it has no Blackjack and may stand.
_PROBE = [face + suit for faces in ("98", "TJQK") for suit in "HDSC" for face in faces]
_MOST_OTHER_PROMPTS = 12  # in a round


@dataclass(frozen=True)
class Dealing:
    """How a program deals."""

    # For each card that starts a round: 0 and 1 are the player's, 2 and 3 the dealer's.
    order: tuple[int | None, ...] = (0, 1, 2, 3)
    deals_ahead: bool = False  # before it asks whether to play
    preamble: int = 0  # prompts before that question, such as an offer of the rules
    unasked: bool = False  # it starts the first game without that question

    def stack(self, game: Round) -> list[str]:
        opening, spare = game.player[:2] + game.dealer[:2], spares(game.player + game.dealer)
        first = [spare.pop() if slot is None else opening[slot] for slot in self.order]
        late = [card for card in game.dealer[:2] if card not in first]
        return [*first, *game.player[2:], *([] if any(game.blackjacks) else late), *game.dealer[2:]]


class Stop(NamedTuple):
    """Why a dialogue was not played to its end."""

    problem: str
    kind: str  # of fault


@dataclass
class Game:
    """A dialogue, and what the program made of it."""

    dialogue: Dialogue
    dealing: Dealing
    run: Run = field(init=False)
    rows: list[Row] = field(init=False)
    starts: list[Prompt | None] = field(default_factory=list)  # the answer that began each round
    end: Prompt | None = None  # where the player declined
    held: dict[Prompt, int] = field(default_factory=dict)  # the player's cards at each hit prompt
    asides: set[Prompt] = field(default_factory=set)  # asked again, after an invalid key
    repeats: set[Prompt] = field(default_factory=set)  # asked again, after a refused stand
    first: Prompt | None = None
    stopped: Stop | None = None


@remembered
def played(program: Program, dialogue: Dialogue) -> Game:
    game = Game(dialogue, dealing_of(program))
    rounds = dialogue.rounds[: None if game.dealing.deals_ahead else int(game.dealing.unasked)]
    stack = [card for each in rounds for card in game.dealing.stack(each)]
    returns = {DEAL: stack + spares(stack[-12:])}
    game.run = program.run(
        keys=_Player(program, game), returns=returns, unread=[TOTAL], strict=False
    )
    game.rows = rows_of(program, game.run.events)
    return game


class _Player:
    """Answers each prompt as the dialogue says, and stops a program that departs from it."""

    def __init__(self, program: Program, game: Game) -> None:
        self._program = program
        self._game = game
        self._round: Round | None = None
        self._cards = 0  # that the player should be holding
        self._turn_over = True
        self._bad_keys: list[str] | None = None
        self._refused_at: Prompt | None = None
        self._was_invalid: str | None = None
        self._others = 0
        if game.dealing.unasked and game.dialogue.rounds:
            self._start(None)

    def __call__(self, prompt: Prompt) -> str | Reply | None:
        kind, game = self._was_invalid, self._game
        if len(prompt.run.prompts) <= game.dealing.preamble:
            return other_answer(prompt) if kind_of(prompt) == "other" else "y"
        if kind and question_of(prompt, []) == "pause" and kind_of(prompt) == "other":
            game.asides.add(prompt)
            return self._other(prompt)
        if kind and kind_of(prompt) in (kind, None):
            game.asides.add(prompt)
        elif kind:
            return self._stop("took an invalid key for an answer", "invalid")
        else:
            kind = kind_of(prompt) or ("play" if self._turn_over else "hit")
        self._was_invalid = None
        if kind == "other":
            return self._other(prompt)
        self._take_forced_card(prompt)
        return self._hit(prompt) if kind == "hit" else self._play(prompt)

    def _other(self, prompt: Prompt) -> str | None:
        self._others += 1
        if self._others > _MOST_OTHER_PROMPTS:
            return self._stop("keeps asking a question that is no part of the game", "other")
        return other_answer(prompt)

    def _take_forced_card(self, prompt: Prompt) -> None:
        """After a refused stand, a program may deal a card or ask again."""
        if self._refused_at and self._round:
            refusal, self._refused_at = self._refused_at, None
            if any(call.position > refusal.position for call in prompt.run.calls_to(DEAL)):
                self._draw()
            else:
                self._game.repeats.add(prompt)

    def _draw(self) -> None:
        assert self._round
        self._cards += 1
        self._turn_over = total(self._round.player[: self._cards]) > BLACKJACK

    def _hit(self, prompt: Prompt) -> str | None:
        game = self._game
        if self._round is None:
            return self._stop("asked to hit or stand before asking whether to play", "no start")
        hand = self._round.player[: self._cards]
        stacked = len(game.dealing.stack(self._round))
        since = game.starts[-1].position if game.starts[-1] else 0
        dealt = sum(call.position > since for call in prompt.run.calls_to(DEAL))
        has_turn = sum(call.position > since for call in prompt.run.calls_to(PLAYER))
        if self._turn_over and dealt >= stacked + 3 and (has_turn > 1 or dealt >= stacked + 4):
            return self._stop("began another game without asking", "replay")
        if any(self._round.blackjacks):
            return self._stop("asked to hit or stand, though Blackjack ends the game", "blackjack")
        if self._turn_over:
            problem = f"asked to hit or stand after the player's turn ended on {total(hand)}"
            return self._stop(problem, "turn over")
        start = game.starts[-1]
        is_first = not any(start is None or it.position > start.position for it in game.held)
        game.held[prompt] = self._cards
        bad_key = self._bad_key("hit", game.dialogue.bad_hit_keys if is_first else ())
        if bad_key is not None:
            return bad_key
        if self._round.early_stands and total(hand) < LOWEST_STAND and prompt not in game.repeats:
            self._refused_at = prompt
            return "s"
        if self._cards < len(self._round.player):
            self._draw()
            return "h"
        self._turn_over = True
        return "s"

    def _play(self, prompt: Prompt) -> str | Reply | None:
        game = self._game
        game.first = game.first or (None if game.dealing.unasked else prompt)
        if game.end:
            return self._stop("asked again after the player chose not to play", "no end")
        if self._round and not self._turn_over:
            points = total(self._round.player[: self._cards])
            return self._stop(f"ended the game with the player still to choose on {points}", "cut")
        if (bad_key := self._bad_key("play", game.dialogue.bad_play_keys)) is not None:
            return bad_key
        if len(game.starts) == len(game.dialogue.rounds):
            game.end, self._round = prompt, None
            return "n"
        stack = game.dealing.stack(self._start(prompt))
        if game.dealing.deals_ahead:
            return "y"
        # A fresh stack for each round, so that a wasted card spoils only its own.
        return Reply("y", returns={DEAL: stack + spares(stack)[:12]})

    def _start(self, prompt: Prompt | None) -> Round:
        self._round = self._game.dialogue.rounds[len(self._game.starts)]
        self._cards, self._turn_over, self._others = 2, any(self._round.blackjacks), 0
        self._game.starts.append(prompt)
        return self._round

    def _bad_key(self, kind: str, keys: tuple[str, ...]) -> str | None:
        # A function that is missing, or cannot be stood in for, has paid for its validation.
        if self._program.is_faulty(HIT_CHOICE if kind == "hit" else PLAY_CHOICE):
            return None
        if self._bad_keys is None:
            self._bad_keys = list(keys)
        if not self._bad_keys:
            self._bad_keys = None
            return None
        self._was_invalid = kind
        return self._bad_keys.pop(0)

    def _stop(self, problem: str, kind: str) -> str | None:
        self._game.stopped = Stop(problem, kind)
        return None


@remembered
def dealing_of(program: Program) -> Dealing:
    """Play one game with known cards, and see where each goes."""
    asked: list[Prompt] = []

    def answer(prompt: Prompt) -> str | None:
        kind = kind_of(prompt) or ("hit" if len(asked) == 1 else "play")
        if kind == "other":
            return other_answer(prompt) if len(prompt.run.prompts) < _MOST_OTHER_PROMPTS else None
        new_question = kind == "play" and len(asked) == 1 and prompt.line != asked[0].line
        early = new_question and len(prompt.run.prompts) < 5
        if early and not _rows_since(program, prompt.run, asked[0].position):
            asked.clear()
        asked.append(prompt)
        return {(1, "play"): "y", (2, "hit"): "s"}.get((len(asked), kind))

    run = program.run(keys=answer, returns={DEAL: _PROBE}, strict=False)
    turn = [call.position for call in run.calls_to(PLAYER)]
    opened = min([*turn, *(prompt.position for prompt in asked[1:]), len(run.events)])
    deals = [
        call for call in run.calls_to(DEAL) if call.position < opened and call.returned in DECK
    ]
    if not asked:
        return Dealing()
    unasked = kind_of(asked[0]) == "hit"
    start = -1 if unasked else asked[0].position
    player, dealer = _sides(program, run, start)
    preamble = run.prompts.index(asked[0])
    if not player or not set(player) <= {call.returned for call in deals}:
        return Dealing(preamble=preamble)
    ahead = [call.returned for call in deals if call.position < start]
    deals_ahead = bool(set(ahead) & set(player))
    cards = [call.returned for call in deals if deals_ahead or call.returned not in ahead]
    dealer += [card for card in cards if card not in player + dealer]
    slots = {card: slot for slot, card in enumerate(player + dealer[:2])}
    return Dealing(tuple(map(slots.get, cards)), deals_ahead, preamble, unasked)


def _rows_since(program: Program, run: Run, start: int) -> list[Row]:
    """Those that show a card that has been dealt. A banner or the rules may name others."""
    dealt = [call.returned for call in run.calls_to(DEAL)]
    rows = rows_of(program, run.events[start + 1 :])
    return [row for row in rows if row.cards and all(card in dealt for card in row.cards)]


def _sides(program: Program, run: Run, start: int) -> tuple[list[str], list[str]]:
    """The player's first cards and the dealer's, by what is passed to functions or shown."""
    rows = _rows_since(program, run, start)
    label = LINES["DEALER_HAND"][-1].lower()
    names = (label, "dealer", "computer", "house")
    theirs = [row for row in rows if any(it in spaced(row.text).lower() for it in names)]
    calls = [call for call in run.calls if call.position > start]  # not a self-test's
    hands = [list(arg) for call in calls for arg in call.args if is_hand(arg)]
    mine = [list(it) for call in run.calls_to(PLAYER) for it in call.args if is_hand(it)]
    mine += [row.cards for row in rows if row not in theirs]
    dealers = {card for row in theirs for card in row.cards}
    pairs = (it for it in mine + hands if len(set(it)) == len(it) == 2)
    player = next((it for it in pairs if it in mine[:1] or dealers.isdisjoint(it)), [])
    others = [it for it in [*(row.cards for row in rows), *hands] if set(player).isdisjoint(it)]
    return player, next((it[:2] for it in others if len(it) > 1), others[0] if others else [])[:]
