"""Driving a program: setting the cards, and answering by who asks and what the user holds."""

import random
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from harness import Call, Failure, Program, Prompt, Run, Undecided, remembered

from .cards import FRESH, RANKS, Position, ending, loose
from .names import can_be_driven, loaded_lists

Strategy = Callable[[Position], str]
Dictionary = tuple[str, tuple[tuple[Any, int], ...]]  # its name and items, so that it can be hashed
_YES_AND_NO = [("Y", "N"), ("y", "n"), ("yes", "no"), ("Yes", "No"), ("YES", "NO"), ("1", "2")]
_MOST_PROMPTS_IN_A_CALL = 12
_MOST_TURNS_OF_THE_USER = 60  # legal play needs 45 at the most
_PAUSE = re.compile(r"(?<!and )(?<!then )(press|hit|push|tap)\W+(the )?(enter|return|any)")
_ASKS_FOR_A_RANK = re.compile(r"\b(which|what|choose|pick|type|ask for)\b(?!.*continue)")
_YES_OR_NO = re.compile(r"\by(es)?\b.{1,8}\bno?\b|\b(ready|sure)\b")


def is_pause(prompt: Prompt) -> bool:
    line = prompt.line.lower()
    return bool(_PAUSE.search(line)) and not _YES_OR_NO.search(line.replace("ready", ""))


def at_random(seed: int) -> Strategy:
    chance = random.Random(seed)
    return lambda now: chance.choice(askable(now))


def askable(now: Position) -> list[str]:
    held = [card for card in now.user if card in RANKS]
    return loose(held) or held or ["2"]


class User:
    """Plays as a sensible person would, until told to stop."""

    def __init__(
        self, strategy: Strategy, replays: int = 0, first_tries: Sequence[str] = (), style: int = 0
    ) -> None:
        self._strategy = strategy
        self._replays = replays
        self._first_tries = list(first_tries)
        self._style = style
        self._asked: Counter[object] = Counter()
        self._request = ""
        self._turns = 0
        self._says_yes = False
        self.walks_away: Callable[[Prompt], bool] = lambda prompt: False

    def __call__(self, prompt: Prompt) -> str | None:
        line = prompt.line.lower()
        turn, again = _caller(prompt, "ask_user"), _caller(prompt, "play_again")
        asker = turn or again or (prompt.inside, len(prompt.run.calls))
        self._asked[asker] += 1
        if self._asked[asker] > _MOST_PROMPTS_IN_A_CALL or self.walks_away(prompt):
            return None
        if is_pause(prompt) and not (turn and _ASKS_FOR_A_RANK.search(line)):
            return ""
        if again or (not turn and re.search(r"again|another|replay|restart|rematch", line)):
            return self._yes_or_no(asker)
        if _YES_OR_NO.search(line):
            return "yes" if "yes" in line else "Y" if "Y/N" in prompt.line else "y"
        if turn:
            return self._rank(turn, Position.of(prompt.state))
        return "Sam" if "name" in line else ""

    def _tries(self, asker: object) -> int:
        self._asked[asker, "tries"] += 1
        return self._asked[asker, "tries"] - 1

    def _yes_or_no(self, asker: object) -> str:
        if self._first_tries:
            return self._first_tries.pop(0)
        if not (tries := self._tries(asker)):
            self._says_yes, self._replays, self._turns = self._replays > 0, self._replays - 1, 0
        return _YES_AND_NO[(self._style + tries) % len(_YES_AND_NO)][not self._says_yes]

    def _rank(self, turn: Call, now: Position) -> str | None:
        if now != Position.of(turn.before):
            return ""  # the move is made, so this is a pause in other words
        if self._first_tries:
            return self._first_tries.pop(0)
        if not (tries := self._tries(turn)):
            self._request, self._turns = self._strategy(now), self._turns + 1
        if self._turns > _MOST_TURNS_OF_THE_USER:
            return None
        return self._request.lower() if tries % 2 else self._request


def _caller(prompt: Prompt, function: str) -> Call | None:
    """The call to `function` that is asking, unless it has started a game that is."""
    call = prompt.inside
    while call and call.name not in (function, "game"):
        call = call.inside
    return call if call and call.name == function else None


def require_lists(program: Program) -> None:
    if not can_be_driven(program):
        raise Undecided("The lists user, comp and deck were not found, so no cards could be set.")


def fresh_state(program: Program) -> Mapping[str, Any]:
    """A file with no __main__ guard has dealt by the time it is loaded."""
    lists = loaded_lists(program)
    return FRESH.state if lists.get("user") or lists.get("comp") else {}


def as_state(table: Dictionary | None) -> dict[str, Any]:
    return {table[0]: dict(table[1])} if table else {}


@remembered
def act(
    program: Program,
    function: str,
    start: Position,
    seed: int = 0,
    keys: tuple[str, ...] = (),
    replays: int = 0,
    extra: Dictionary | None = None,
    numbers: tuple[tuple[str, int], ...] = (),
) -> Run:
    """Call one function in a position. Also set `extra` and `numbers`."""
    require_lists(program)
    style = answer_style(program) if function == "play_again" else 0
    state = {**start.state, **dict(numbers), **as_state(extra)}
    return _call(program, function, state, User(at_random(seed), replays, keys, style), seed)


def _call(program: Program, function: str, state: Mapping[str, Any], user: User, seed: int) -> Run:
    user.walks_away = lambda prompt: prompt.within("game")
    return program.call(function, keys=user, state=state, seed=seed, strict=False)


@remembered
def answer_style(program: Program) -> int:
    """Which spelling of yes the program's play_again takes for yes."""
    start = ending("2 3 4")
    if program.defines("play_again") and can_be_driven(program):
        for style in range(len(_YES_AND_NO)):
            run = _call(program, "play_again", start.state, User(at_random(0), 1, style=style), 0)
            agreed = run.calls_to("game") or Position.of(run.state) != start
            if agreed or not run.ended_well or run.returned:
                said = [yes for yes, _ in _YES_AND_NO]
                return next((said.index(key) for key in run.keys[::-1] if key in said), style)
    return 0


def finished(
    program: Program, function: str, start: Position, seed: int = 0, keys: tuple[str, ...] = ()
) -> Call:
    run = act(program, function, start, seed, keys)
    program.require_end(run, start.described())
    return run.call


def misplayed(call: Call, problem: str, cause: str | None = None) -> Failure:
    """A failure that shows the cards before a call, and after it if they changed."""
    before, after = Position.of(call.before), Position.of(call.after or call.before)
    given = before.described()
    if after != before:
        given = before.described("before") | after.described("after")
    return Failure(f"{call.name}() {problem}.", given=given, seen=call, cause=cause)


def require_untouched(call: Call) -> None:
    if Position.of(call.after) != Position.of(call.before):
        raise misplayed(call, "added or removed cards, where it should only look at them")
