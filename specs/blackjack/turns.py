"""What play_player_hand and play_dealer_hand have in common."""

import ast
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from harness import Failure, Program, Prompt, Run, Undecided, check, diagnosis, remembered

from .cards import BLACKJACK, LOWEST_STAND, hand_of, is_hand, listed, spares, total
from .prompts import kind_of, other_answer
from .screen import Line, hands_shown, lines_of, remarks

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
    return _play(program, turn, global_hand(program, turn.function))


def _play(program: Program, turn: Turn, variable: str | None) -> Played:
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
        played = _play(program, turn, variable)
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


def common_checks(
    function: str,
    turns: list[Turn],
    callees: list[str],
    opening_shown: Callable[[Played, Program], bool],
) -> list[object]:
    """`opening_shown` says whether a turn that does not show its first two cards may be right."""
    busts = [turn for turn in turns if total(turn.cards) > BLACKJACK]
    drawing = next(it for it in turns if len(it.cards) > 2 and not (it.early_stands or it in busts))

    @check(function, cases=turns, weight=4, shrink=smaller)
    def returns_total(program: Program, turn: Turn) -> None:
        """Returns the hand's total."""
        played = play(program, turn)
        if not played.run.ended_well:
            raise Undecided("The hand was not played out.")
        value, right = played.run.returned, total(played.final)
        if type(value) is not int or value != right:
            problem = f"returned {value!r}, but the hand ends on {right}"
            raise played.failure(problem, "returns", expected=str(right), actual=repr(value))
        played.require_play()

    @check(function, cases=turns, weight=1.5, shrink=smaller)
    def shows_hand(program: Program, turn: Turn) -> None:
        """Shows the hand as it grows."""
        played = play(program, turn)
        played.require_play()
        final, shown = played.final, [sorted(hand) for hand in hands_shown(played.lines)]
        if not shown and not program.defines("display_hand"):
            raise Undecided("There is no display_hand to call.")
        for size in range(2, len(final) + 1):
            if sorted(final[:size]) not in shown and (
                size > 2 or not opening_shown(played, program)
            ):
                raise played.failure(f"did not show the hand {listed(final[:size])}", "shows")
        if len(turn.cards) > 2 and not shown:
            raise Undecided("There was no new card to show.")

    @check(function, cases=turns, weight=1.5, shrink=smaller)
    def announces_bust(program: Program, turn: Turn) -> None:
        """Says so when the hand busts, and only then."""
        played = play(program, turn)
        played.require_play()
        said, points = _last_words(played), total(played.final)
        if points > BLACKJACK:
            safe = play(program, Turn(function, "K Q"))
            usual = [] if _says_bust(_last_words(safe)) else _last_words(safe)
            if not set(said) - set(usual):
                raise played.failure(f"did not say that the hand is bust at {points}", "bust")
        elif _says_bust(said):
            raise played.failure(f"said that the hand is bust, but it is on {points}", "bust")

    @check(function, cases=turns, shrink=smaller)
    def uses_every_card(program: Program, turn: Turn) -> None:
        """Puts every card that it deals into the hand."""
        played = play(program, turn)
        played.require_play()
        if wasted := [card for card in played.dealt if card not in played.final]:
            raise played.failure(f"dealt {wasted[0]} and did not put it into the hand", "wastes")
        if not played.dealt and len(turn.cards) > 2:
            raise Undecided("It dealt no card.")

    @check(function, weight=3)
    def uses_parameter(program: Program) -> None:
        """Plays the hand that it is given."""
        played = play(program, drawing)
        if variable := global_hand(program, function):
            message = f"{function} plays the top-level list {variable}, not the hand passed to it."
            raise Failure(
                message, seen=_play(program, drawing, None).run, at=_use(program, variable)
            )
        played.require_play()
        if not played.dealt:
            raise Undecided("It dealt no card.")

    def _use(program: Program, variable: str) -> ast.AST | None:
        nodes = program.source.reach(function)
        return next((it for it in nodes if isinstance(it, ast.Name) and it.id == variable), None)

    def calls(program: Program, callee: str) -> None:
        runs = [play(program, turn).run for turn in (drawing, busts[0])]
        made = (call for run in runs for it in run.calls_to(function) for call in it.calls)
        if any(call.name == callee for call in made):
            return
        if not program.defines(callee) or not all(run.ended_well for run in runs):
            raise Undecided(f"It did not get as far as calling {callee}.")
        raise Failure(f"{runs[-1].label} did not call {callee}, as the assignment requires.")

    def _all_finished(program: Program) -> list[Played]:
        finished = [it for turn in turns if (it := play(program, turn)).run.ended_well]
        return finished if any(it.dealt for it in finished) else []

    @diagnosis(function)
    def returns_nothing(program: Program) -> bool:
        """Nothing is returned.

        The function has to hand the hand's total back to its caller, however the turn ends.
        """
        return {it.run.returned is None for it in _all_finished(program)} == {True}

    @diagnosis(function)
    def returns_the_list(program: Program) -> bool:
        """The list of cards is returned.

        The assignment asks for the hand's total. The caller already has the list.
        """
        return {it.run.returned == it.final for it in _all_finished(program)} == {True}

    @diagnosis(function)
    def plays_a_global(program: Program) -> ast.AST | None:
        """A top-level list is played, not the parameter.

        A function should work on whichever hand it is given, so use its parameter throughout.
        """
        variable = global_hand(program, function)
        return _use(program, variable) if variable else None

    @diagnosis(function)
    def wastes_a_card(program: Program) -> bool:
        """A card is dealt and never used.

        Every call to deal_one_card takes a card off the deck. Deal one only when the hand is to
        get it.
        """
        safe = [it for it in _all_finished(program) if total(it.final) <= BLACKJACK]
        return {bool(set(it.dealt) - set(it.final)) for it in safe} == {True}

    required = [
        check(function, cases=[it], weight=0.5, name=f"calls {it}", title=f"Calls {it}")(calls)
        for it in callees
    ]
    checks = [returns_total, shows_hand, announces_bust, uses_every_card, uses_parameter, *required]
    return [*checks, returns_nothing, returns_the_list, plays_a_global, wastes_a_card]


def _last_words(played: Played) -> list[str]:
    """What is said after the last prompt, apart from a refusal to let the player stand."""
    lines = played.lines
    asked = max((at for at, it in enumerate(lines) if it.prompt in played.asked_at), default=-1)
    start = max([asked, *(at for at, line in enumerate(lines) if line.cards)])
    words = remarks(lines[start + 1 :])
    words += [line.text for line in lines[asked + 1 : start + 1] if _says_bust([line.text])]
    return [re.sub(r"\d+", "#", each) for each in words]


def _says_bust(words: list[str]) -> bool:
    text = " ".join(words).lower()
    return bool(re.search(r"\bbust", text)) and not re.search(
        r"(not|n't|no|without) \w* ?bust", text
    )
