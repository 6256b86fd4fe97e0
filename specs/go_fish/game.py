"""game: the order of its calls. The cards are set so that a game ends on a chosen turn."""

import ast
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby

from harness import Call, Failure, Program, Run, Text, Undecided, check, diagnosis, remembered

from .cards import DEALT
from .points import stand_in
from .score import THE_EXAMPLE
from .table import User, answer_style, as_state, at_random, fresh_state, require_lists

ITEM = "game"
TURNS = ("ask_user", "ask_comp")
_IN_ORDER = ("welcome_message", "deal_cards", *TURNS, "display", "score", "play_again")


@dataclass(frozen=True)
class Script:
    last_turn: int  # counted from 1, so the user has the odd ones
    replays: int = 0


USER_ENDS, COMPUTER_ENDS, TWO_GAMES = Script(3), Script(4), Script(1, replays=1)


@remembered
def _played(program: Program, script: Script) -> Run:
    require_lists(program)

    def turns_so_far(run: Run) -> int:
        start = max((it.position for it in run.calls_to(ITEM)), default=0)
        return sum(it.name in TURNS and it.position > start for it in run.calls)

    def rig(turn: Call) -> dict[str, list[str]] | None:
        return THE_EXAMPLE.state if turns_so_far(turn.run) == script.last_turn else None

    def play(cards: Mapping[str, object]) -> Run:
        user = User(at_random(0), script.replays, style=answer_style(program))
        user.walks_away = lambda prompt: (
            len(prompt.run.prompts) > 60
            or (prompt.within("ask_user") and turns_so_far(prompt.run) > script.last_turn)
        )
        state = {**cards, **as_state(stand_in(program))}
        after = dict.fromkeys(TURNS, rig)
        return program.call(ITEM, keys=user, state=state, after=after, strict=False)

    run = play(fresh_state(program))
    # Not dealing is one mistake, and the rest is judged on cards that are dealt for it.
    turns = [it for it in run.calls if it.name in TURNS]
    return play(DEALT.state) if turns and not turns[0].before.get("user") else run


def _steps(program: Program, script: Script) -> list[Call]:
    run = _played(program, script)
    if not run.calls:
        program.require_end(run)
    return run.call.calls


def _wrong(program: Program, script: Script, problem: str, cause: str) -> Failure:
    """A game that broke down is reported as that, and not by what it then left undone."""
    run = _played(program, script)
    if run.ending.kind != "stopped":
        program.require_end(run)
    made = ", ".join(it.name for it in run.call.calls[:30]) or "none"
    given = {"calls made": made, "the cards are set to end the game on turn": str(script.last_turn)}
    return Failure(f"game() {problem}.", given=given, seen=run, cause=cause)


def _names(steps: list[Call], *wanted: str) -> list[str]:
    return [it.name for it in steps if it.name in wanted]


def _called_or_absent(program: Program, steps: list[Call], *names: str) -> list[str]:
    """A function that was never written has been paid for, and need not be called."""
    return [name for name in names if program.defines(name) or _names(steps, name)]


@check(ITEM, weight=1.5)
def opening(program: Program) -> None:
    """Welcomes the user, and then deals."""
    steps = _steps(program, USER_ENDS)
    wanted = _called_or_absent(program, steps, *_IN_ORDER[:2])
    made = _names(steps, *_IN_ORDER[:4])
    if made[: len(wanted)] != wanted or any(made.count(name) > 1 for name in wanted):
        problem = "should start by calling welcome_message() and then deal_cards(), once each"
        raise _wrong(program, USER_ENDS, problem, "opening")
    if not made:
        raise Undecided("It calls nothing.")


@check(ITEM, weight=2)
def rounds(program: Program) -> None:
    """Calls ask_user, ask_comp and display in each round."""
    steps = _steps(program, COMPUTER_ENDS)
    # Showing the cards at other moments too is only friendlier.
    wanted = _called_or_absent(program, steps, *TURNS, "display") * 2
    made = iter(_names(steps, *TURNS, "display"))
    in_turn = _names(steps, *TURNS)[:4] == list(TURNS) * 2
    if not in_turn or not all(name in made for name in wanted):
        if not all(map(program.defines, TURNS)) and len(_names(steps, *TURNS)) >= 2:
            raise Undecided("A turn function is missing.")
        problem = "should call ask_user(), ask_comp() and display(), in that order, in each round"
        raise _wrong(program, COMPUTER_ENDS, problem, "rounds")


def _turns_too_many(program: Program, script: Script) -> list[str]:
    return _names(_steps(program, script), *TURNS)[script.last_turn :]


@check(ITEM, cases={"the user's move": USER_ENDS, "the computer's move": COMPUTER_ENDS}, weight=1.5)
def stops(program: Program, script: Script) -> None:
    """Stops when the game is ended by"""
    steps = _steps(program, script)
    turns = [it for it in steps if it.name in TURNS]
    if extra := _turns_too_many(program, script):
        raise _wrong(program, script, f"called {extra[0]}() after the game was over", "stops")
    if len(turns) < script.last_turn:
        raise _wrong(program, script, "stopped before the game was over", "rounds")
    asked = [it for it in steps if it.name == "is_game_over" and it.position > turns[-1].position]
    if not asked and program.defines("is_game_over"):
        raise _wrong(program, script, "did not ask is_game_over() after the last turn", "stops")


def _closing(program: Program, script: Script) -> list[Call | Text]:
    """Everything after the turn that ended the game."""
    run = _played(program, script)
    turns = [it for it in _steps(program, script) if it.name in TURNS]
    if len(turns) < script.last_turn or not turns[-1].finished:
        raise Undecided("The game did not reach its end.")
    return [it for it in run.events[turns[-1].end :] if isinstance(it, Call | Text)]


@check(ITEM, cases=[USER_ENDS, COMPUTER_ENDS])
def says_it_is_over(program: Program, script: Script) -> None:
    """Says that the game is over."""
    run, closing = _played(program, script), _closing(program, script)
    scoring = [it for it in closing if isinstance(it, Call) and it.name == "score"]
    before = closing[: closing.index(scoring[0])] if scoring else closing
    said = "".join(it.text for it in before if isinstance(it, Text) and it.inside is run.call)
    later = "".join(it.text for it in closing if isinstance(it, Text))
    if not re.search(r"[^\W\d_]{2}", said) and not re.search(r"(?i)game\W+(is )?over", later):
        raise _wrong(program, script, "did not tell the user that the game is over", "closing")


@check(ITEM, cases=[USER_ENDS, COMPUTER_ENDS], weight=1.5)
def scores_then_asks(program: Program, script: Script) -> None:
    """Calls score and then play_again, and returns on no."""
    calls = [it for it in _closing(program, script) if isinstance(it, Call)]
    wanted = _called_or_absent(program, calls, "score", "play_again")
    made = _names(calls, "score", "play_again", ITEM)
    if program.is_faulty("score"):  # one that returns a total is called for each player
        made = [name for name, _ in groupby(made)]
    too_soon = _names(_steps(program, script), "score") != _names(calls, "score")
    if made != wanted or too_soon:
        problem = "should end by calling score() and then play_again(), once each"
        raise _wrong(program, script, problem, "closing")
    run = _played(program, script)
    if run.ending.kind != "exited":
        program.require_end(run)


@check(ITEM)
def plays_again(program: Program) -> None:
    """Calls itself when the user wants another game."""
    run = _played(program, TWO_GAMES)
    asked = run.calls_to("play_again")
    if not asked:
        raise Undecided("It never asks.")
    if not any(it.position > asked[0].position for it in run.calls_to(ITEM)):
        raise _wrong(program, TWO_GAMES, "did not call game() after the user said yes", "again")


@check(ITEM)
def uses_break(program: Program) -> None:
    """Leaves its loop with break."""
    if not any(isinstance(node, ast.Break) for node in _own_nodes(program)):
        message = "game() does not use break to leave its loop, as the assignment requires."
        raise Failure(message, cause="stops")


def _own_nodes(program: Program) -> list[ast.AST]:
    """A loop moved into a helper counts, but a break in some unrelated helper does not."""
    functions = [it for it in program.source.reach(ITEM) if isinstance(it, ast.FunctionDef)]
    loops = [it for each in functions for it in ast.walk(each) if isinstance(it, ast.While)]
    names = {id(loop): {getattr(it, "id", "") for it in ast.walk(loop)} for loop in loops}
    return [
        it for loop in loops if names[id(loop)] & {*TURNS, "is_game_over"} for it in ast.walk(loop)
    ]


@diagnosis(ITEM)
def computer_moves_after_the_end(program: Program) -> bool:
    """The computer takes a turn after the user has ended the game.

    The loop's own test comes only at the start of a round. The user's move can complete the last
    book, so the game has to be tested again before the computer's turn.
    """
    extra = [_turns_too_many(program, script) for script in (USER_ENDS, COMPUTER_ENDS)]
    return extra == [["ask_comp"], []]
