"""Driving a program: setting the cards, and answering by who asks and what the user holds."""

import random
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from harness import Call, Failure, Program, Prompt, Question, Run, question_of, remembered

from .cards import FRESH, OVER, RANKS, Position, loose
from .lists import can_be_driven, loaded_lists, require_lists
from .names import ASK_USER, GAME, PLAY_AGAIN

Strategy = Callable[[Position], str]
_YES_AND_NO = [("Y", "N"), ("y", "n"), ("yes", "no"), ("Yes", "No"), ("YES", "NO"), ("1", "2")]
_MOST_PROMPTS_IN_A_CALL = 12
_MOST_TURNS_OF_THE_USER = 60  # legal play needs 45 at the most
_A_RANK = Question("rank", r"\b(which|what|choose|pick|type|ask for)\b(?!.*continue)")
_YES_OR_NO = Question("yes or no", r"\by(es)?\b.{1,8}\bno?\b|\bsure\b")


def is_pause(prompt: Prompt) -> bool:
    questions = [_YES_OR_NO, _A_RANK] if _caller(prompt, ASK_USER) else [_YES_OR_NO]
    return question_of(prompt, questions) == "pause"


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
        turn, again = _caller(prompt, ASK_USER), _caller(prompt, PLAY_AGAIN)
        asker = turn or again or (prompt.inside, len(prompt.run.calls))
        self._asked[asker] += 1
        if self._asked[asker] > _MOST_PROMPTS_IN_A_CALL or self.walks_away(prompt):
            return None
        if is_pause(prompt):
            return ""
        if again or (not turn and re.search(r"again|another|replay|restart|rematch", line)):
            return self._yes_or_no(asker)
        if re.search(rf"{_YES_OR_NO.words}|\bready\b", line):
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
        # A faulty move may leave the user with no card, and then no answer will do.
        if self._turns > _MOST_TURNS_OF_THE_USER or (tries and self._request not in now.user):
            return None
        return self._request.lower() if tries % 2 else self._request


def _caller(prompt: Prompt, function: str) -> Call | None:
    """The call to `function` that is asking, unless it has started a game that is."""
    call = prompt.inside
    while call and call.name not in (function, GAME):
        call = call.inside
    return call if call and call.name == function else None


def fresh_state(program: Program) -> Mapping[str, Any]:
    """A file with no __main__ guard has dealt by the time it is loaded."""
    lists = loaded_lists(program)
    return FRESH.state if lists.get("user") or lists.get("comp") else {}


@remembered
def act(
    program: Program,
    function: str,
    start: Position,
    seed: int = 0,
    keys: tuple[str, ...] = (),
    replays: int = 0,
) -> Run:
    """Call one function in a position."""
    style = answer_style(program) if function == PLAY_AGAIN else 0
    return call_with(
        program, function, start.state, User(at_random(seed), replays, keys, style), seed
    )


def call_with(
    program: Program,
    function: str,
    state: Mapping[str, Any],
    user: User | None = None,
    seed: int = 0,
) -> Run:
    require_lists(program)
    user = user or User(at_random(seed))
    user.walks_away = lambda prompt: prompt.within(GAME)
    return program.call(function, keys=user, state=state, seed=seed, strict=False)


@remembered
def answer_style(program: Program) -> int:
    """Which spelling of yes the program's play_again takes for yes."""
    if program.defines(PLAY_AGAIN) and can_be_driven(program):
        for style in range(len(_YES_AND_NO)):
            run = call_with(program, PLAY_AGAIN, OVER.state, User(at_random(0), 1, style=style))
            agreed = run.calls_to(GAME) or Position.of(run.state) != OVER
            if agreed or not run.ended_well or run.returned:
                said = [yes for yes, _ in _YES_AND_NO]
                return next((said.index(key) for key in run.keys[::-1] if key in said), style)
    return 0


def ended(program: Program, run: Run, degree: str | None = None) -> Call:
    """The call that was made. If it did not return, that is a failure of this degree."""
    given = Position.of(run.call.before).described() if run.calls else {}
    program.require_end(run, given, degree=degree)
    return run.call


def finished(program: Program, function: str, start: Position, seed: int = 0) -> Call:
    return ended(program, act(program, function, start, seed))


def misplayed(
    call: Call, problem: str, degree: str | None = None, cause: str | None = None
) -> Failure:
    """A failure that shows the cards before a call, and after it if they changed."""
    before, after = Position.of(call.before), Position.of(call.after)
    given = before.described()
    if call.finished and after != before:
        given = before.described("before") | after.described("after")
    return Failure(f"{call.name}() {problem}.", given=given, seen=call, degree=degree, cause=cause)


def require_untouched(call: Call) -> None:
    if Position.of(call.after) != Position.of(call.before):
        raise misplayed(call, "added or removed cards, where it should only look at them")
