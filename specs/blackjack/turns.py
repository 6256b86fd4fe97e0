"""Calling play_player_hand or play_dealer_hand on chosen cards, and following the hand."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from harness import Failure, Program, Prompt, Run, Undecided, remembered

from .cards import BLACKJACK, LOWEST_STAND, hand_of, is_hand, listed, spares, total
from .prompts import kind_of, other_answer
from .screen import Line, hands_shown, lines_of

_MOST_PROMPTS = 25


@dataclass(frozen=True)
class Turn:
    """The cards that a hand should end with, such as "T 4 Q". It starts with the first two."""

    function: str
    faces: str
    early_stands: bool = False  # whether the player tries to stand whenever it is too soon

    @property
    def cards(self) -> list[str]:
        return hand_of(self.faces)


@dataclass(frozen=True)
class Played:
    turn: Turn
    run: Run
    lines: list[Line]
    asked_at: dict[Prompt, list[str]]  # the hand at each question to hit or stand

    @cached_property
    def dealt(self) -> list[str]:
        return _dealt(self.run)

    @cached_property
    def final(self) -> list[str]:
        """The assignment lets a function play a copy of its hand, so long as it plays that."""
        opening = self.turn.cards[:2]
        after = self.run.call.args_after if self.run.ended_well else []
        if after and is_hand(after[0]) and sorted(after[0]) != sorted(opening):
            return after[0]
        return _hand_so_far(self.run, opening)

    @property
    def given(self) -> dict[str, str]:
        cards = self.turn.cards
        draws = ", ".join([*cards[2:], *spares(cards)][: max(len(self.dealt), len(cards) - 2)])
        return {"hand": listed(cards[:2]), **({"next cards": draws} if draws else {})}

    def failure(self, problem: str, cause: str, **compared: str) -> Failure:
        return Failure(
            f"{self.run.label} {problem}.",
            given=self.given,
            seen=self.run,
            cause=cause,
            expected=compared.get("expected"),
            actual=compared.get("actual"),
        )

    def require_play(self) -> None:
        shown = self.run.calls_to("get_hand_total") or hands_shown(self.lines)
        if not self.run.ended_well or not (self.dealt or self.run.prompts or shown):
            raise Undecided("The hand was not played out.")


@remembered
def play(program: Program, turn: Turn) -> Played:
    return play_with(program, turn, global_hand(program, turn.function))


def play_with(program: Program, turn: Turn, variable: str | None) -> Played:
    cards = turn.cards
    asked_at: dict[Prompt, list[str]] = {}

    def answer(prompt: Prompt) -> str | None:
        if len(prompt.run.prompts) > _MOST_PROMPTS:
            return None
        if kind_of(program, prompt) == "other":
            return other_answer(prompt)
        hand = _hand_so_far(prompt.run, cards[:2])
        is_repeat = hand in asked_at.values()
        asked_at[prompt] = hand
        if total(hand) > BLACKJACK or turn.function == "play_dealer_hand":
            return None
        if total(hand) < LOWEST_STAND:
            return "s" if turn.early_stands and not is_repeat else "h"
        return "h" if len(hand) < len(cards) else "s"

    run = program.call(
        turn.function,
        cards[:2],
        keys=answer,
        returns={"deal_one_card": cards[2:] + spares(cards)},
        bind={variable: 0} if variable else None,
        strict=False,
    )
    return Played(turn, run, lines_of(program, run.events), asked_at)


def _dealt(run: Run) -> list[str]:
    return [call.returned for call in run.calls_to("deal_one_card") if is_hand([call.returned])]


def _hand_so_far(run: Run, opening: list[str]) -> list[str]:
    hands = [arg for call in run.calls[1:] for arg in call.args if is_hand(arg)]
    if not hands:
        return opening + _dealt(run)
    grown = [list(hand) for hand in hands if set(opening) <= set(hand)]
    return max([*grown[::-1], opening], key=len)


@remembered
def global_hand(program: Program, function: str) -> str | None:
    """The top-level variable that the function plays in place of its parameter, if there is one."""
    turn = Turn(function, "2 3 4 K")

    def works(variable: str | None) -> bool:
        played = play_with(program, turn, variable)
        drew = played.run.ended_well and len(played.final) > 2
        return drew and set(turn.cards[:2]) <= set(played.final)

    suspects = list(_free_lists(program, function))
    if not suspects or works(None):
        return None
    return next(filter(works, suspects[:4]), None)


def _free_lists(program: Program, function: str) -> Iterator[str]:
    nodes = program.source.reach(function)
    names = []
    for node in nodes:
        match node:
            case ast.Attribute(value=ast.Name(id=name), attr="append" | "extend"):
                names.append(name)
            case ast.AugAssign(target=ast.Name(id=name), value=ast.List()):
                names.append(name)
            case ast.Call(func=ast.Name(id="get_hand_total"), args=[ast.Name(id=name)]):
                names.append(name)
    definition = program.source.function(function)
    own = {arg.arg for arg in definition.args.args} if definition else set()
    return (name for name in dict.fromkeys(names) if name not in own)


def smaller(turn: Turn) -> Iterator[Turn]:
    faces = turn.faces.split()
    for place in reversed(range(len(faces))) if len(faces) > 2 else ():
        fewer = " ".join(faces[:place] + faces[place + 1 :])
        if total(hand_of(fewer)[:2]) < BLACKJACK:
            yield replace(turn, faces=fewer)
    if turn.early_stands:
        yield replace(turn, early_stands=False)
