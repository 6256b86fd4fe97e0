"""Checks the order of game's calls. The cards are set so that a game ends on a chosen turn."""

import ast
import re
from collections.abc import Mapping
from itertools import groupby

from harness import Call, Failure, Program, Run, Text, Undecided, check, diagnosis, remembered

from .cards import DEALT, OVER
from .driving import User, answer_style, at_random, ended, fresh_state
from .lists import require_lists
from .names import (
    ASK_COMP,
    ASK_USER,
    DEAL_CARDS,
    DISPLAY,
    IS_GAME_OVER,
    PLAY_AGAIN,
    SCORE,
    TURNS,
    WELCOME_MESSAGE,
)
from .names import GAME as ITEM
from .points import stand_in
from .technique import use_of

USER_ENDS, COMPUTER_ENDS = 3, 4  # the last turn, counted from 1


@remembered
def _played(program: Program, last_turn: int, replays: int = 0) -> Run:
    require_lists(program)

    def turns_so_far(run: Run) -> int:
        starts = [it.position for it in run.calls if it.name in (ITEM, PLAY_AGAIN)]
        return sum(it.name in TURNS and it.position > max(starts, default=0) for it in run.calls)

    def rig(turn: Call) -> dict[str, list[str]] | None:
        return OVER.state if turns_so_far(turn.run) == last_turn else None

    def play(cards: Mapping[str, object]) -> Run:
        user = User(at_random(0), replays, style=answer_style(program))
        user.walks_away = lambda prompt: (
            len(prompt.run.prompts) > 60
            or (prompt.within(ASK_USER) and turns_so_far(prompt.run) > last_turn)
        )
        state, after = {**cards, **stand_in(program)}, dict.fromkeys(TURNS, rig)
        return program.call(ITEM, keys=user, state=state, after=after, strict=False)

    run = play(fresh_state(program))
    # Not dealing is one mistake, and the rest is judged on cards that are dealt for it.
    turns = [it for it in run.calls if it.name in TURNS]
    run = play(DEALT.state) if turns and not turns[0].before.get("user") else run
    return run if run.calls else ended(program, run).run


def _made(run: Run, *names: str) -> list[str]:
    return [it.name for it in run.call.calls if it.name in names]


def _wrong(program: Program, run: Run, problem: str, degree: str | None = None) -> Failure:
    """A game that broke down is reported as that, and not by what it then left undone."""
    if run.ending.kind != "stopped":
        ended(program, run, degree)
    given = {"calls made": ", ".join(it.name for it in run.call.calls[:30]) or "none"}
    return Failure(f"{ITEM}() {problem}.", given=given, seen=run, degree=degree)


def _never_stops(program: Program) -> bool:
    """Whether it goes on asking the user for cards, whichever player ended the game."""
    runs = {it: _played(program, it) for it in (USER_ENDS, COMPUTER_ENDS)}
    return all(
        run.ending.kind == "stopped" and ASK_USER in _made(run, *TURNS)[last_turn:]
        for last_turn, run in runs.items()
    )


def _called_after_the_loop(program: Program) -> set[str | None]:
    body = getattr(program.source.function(ITEM), "body", [])
    last = max((at for at, it in enumerate(body) if isinstance(it, ast.While)), default=len(body))
    calls = (it for each in body[last + 1 :] for it in ast.walk(each) if isinstance(it, ast.Call))
    return {getattr(it.func, "id", None) for it in calls}


def _closings(program: Program, *names: str) -> list[tuple[Run, list[Call | Text]]]:
    """For each game that got to its end, everything after the last turn.

    A loop that never stops is one mistake, so then it is enough that `names` are called below it.
    """
    is_endless = program.breaks(stops.id) and _never_stops(program)
    if is_endless and {*names} <= _called_after_the_loop(program):
        return []
    found = []
    for run in (_played(program, it) for it in (USER_ENDS, COMPUTER_ENDS)):
        turns = [it for it in run.call.calls if it.name in TURNS]
        if run.ended_well or (len(turns) >= USER_ENDS and turns[-1].finished):
            events = run.events[turns[-1].end if turns else 0 :]
            found.append((run, [it for it in events if isinstance(it, Call | Text)]))
    if not found:
        raise Undecided("The game did not reach its end.")
    return found


@check(ITEM, costs=10)
def plays(program: Program) -> None:
    """Runs a game.

    Deal, and then let the players take turns in a loop until the game is over.
    """
    run = _played(program, USER_ENDS)
    is_idle = run.ended_well and not run.call.calls
    if is_idle or not (_made(run, *TURNS) or use_of(program, ITEM, *TURNS)):
        raise _wrong(program, run, "gives neither player a turn")


@check(ITEM, costs={"never deals": 3, "calls are out of order": 2}, needs=plays)
def opening(program: Program) -> None:
    """Welcomes the user, and then deals.

    Call {welcome_message} and then {deal_cards}, once each, before the loop.
    """
    run = _played(program, USER_ENDS)
    made = _made(run, WELCOME_MESSAGE, DEAL_CARDS, *TURNS)
    # A function that was never written has been paid for, and need not be called.
    wanted = [it for it in (WELCOME_MESSAGE, DEAL_CARDS) if program.defines(it) or it in made]
    if made[: len(wanted)] != wanted or any(made.count(name) > 1 for name in wanted):
        problem = f"should start by calling {WELCOME_MESSAGE}() and then {DEAL_CARDS}(), once each"
        raise _wrong(
            program, run, problem, "calls are out of order" if DEAL_CARDS in made else "never deals"
        )


@check(ITEM, costs={"a player misses turns": 5, "calls are out of order": 2}, needs=plays)
def rounds(program: Program) -> None:
    """Gives the user a turn and then the computer, round after round.

    While the game is not over, call {ask_user} and then {ask_comp}.
    """
    run = _played(program, COMPUTER_ENDS)
    if (made := _made(run, *TURNS)[:COMPUTER_ENDS]) != [*TURNS, *TURNS]:
        degree = (
            "calls are out of order"
            if len(made) == COMPUTER_ENDS and len(set(made)) > 1
            else "a player misses turns"
        )
        raise _wrong(program, run, f"should call {ASK_USER}() and {ASK_COMP}() by turns", degree)


@check(ITEM, costs=2, needs=plays)
def displays(program: Program) -> None:
    """Shows the cards at the end of each round.

    Call {display} inside the loop, after the computer's turn.
    """
    run = _played(program, COMPUTER_ENDS)
    made = iter(_made(run, *TURNS, DISPLAY))  # showing them at other moments too is friendly
    if program.breaks(rounds.id):
        is_shown = bool(use_of(program, ITEM, DISPLAY))
    else:
        is_shown = all(name in made for name in (*TURNS, DISPLAY) * 2)
    if program.defines(DISPLAY) and not is_shown:
        raise _wrong(program, run, f"did not call {DISPLAY}() after each turn of the computer's")


@check(
    ITEM,
    costs={"never stops": 4, "stops at the wrong turn": 2},
    needs=plays,
    cases=[USER_ENDS, COMPUTER_ENDS],
)
def stops(program: Program, last_turn: int) -> None:
    """Stops as soon as either player's move ends the game.

    The loop's own test comes only at the start of a round. The user can make the last book, so ask
    {is_game_over} again before the computer's turn, and break if it is.
    """
    run, degree = _played(program, last_turn), "stops at the wrong turn"
    if _never_stops(program):
        problem = f"went on playing after turn {last_turn} ended the game"
        raise _wrong(program, run, problem, "never stops")
    if extra := _made(run, *TURNS)[last_turn:]:
        raise _wrong(
            program, run, f"called {extra[0]}() after turn {last_turn} ended the game", degree
        )
    if len(_made(run, *TURNS)) < last_turn:
        if not program.breaks(rounds.id):
            raise _wrong(program, run, "stopped before the game was over", degree)
    elif program.defines(IS_GAME_OVER) and _made(run, *TURNS, IS_GAME_OVER)[-1] != IS_GAME_OVER:
        raise _wrong(program, run, f"did not ask {IS_GAME_OVER}() after the last turn", degree)


@check(ITEM, costs=1, needs=stops)
def uses_break(program: Program) -> None:
    """Leaves its loop with break.

    The assignment asks for break here, when the user's move has ended the game.
    """
    # A loop moved into a helper counts, but a break in some unrelated helper does not.
    loops = [list(ast.walk(it)) for it in program.source.reach(ITEM) if isinstance(it, ast.While)]
    own = [it for it in loops if {getattr(n, "id", "") for n in it} & {*TURNS, IS_GAME_OVER}]
    if not any(isinstance(node, ast.Break) for loop in own for node in loop):
        raise Failure(f"{ITEM}() does not use break to leave its loop.")


@check(ITEM, costs=1, needs=plays)
def says_it_is_over(program: Program) -> None:
    """Says that the game is over.

    Print that after the loop, before the scores.
    """
    for run, closing in _closings(program, "print"):
        scoring = next((it for it in closing if isinstance(it, Call) and it.name == SCORE), None)
        before = closing[: closing.index(scoring)] if scoring else closing
        said = "".join(it.text for it in before if isinstance(it, Text) and it.inside is run.call)
        later = "".join(it.text for it in closing if isinstance(it, Text))
        if not re.search(r"[^\W\d_]{2}", said) and not re.search(r"(?i)game\W+(is )?over", later):
            raise _wrong(program, run, "did not tell the user that the game is over")


@check(ITEM, costs={"never does so": 3, "calls are out of order": 2}, needs=plays)
def scores(program: Program) -> None:
    """Scores the game when it is over.

    Call {score} once, after the loop and before offering another game.
    """
    for run, closing in _closings(program, SCORE) if program.defines(SCORE) else ():
        made = [
            it.name for it in closing if isinstance(it, Call) and it.name in (SCORE, PLAY_AGAIN)
        ]
        is_early = len(run.calls_to(SCORE)) > made.count(SCORE)
        if program.is_faulty(SCORE):  # one that returns a total is called for each player
            made = [name for name, _ in groupby(made)]
        if made[:1] != [SCORE] or made.count(SCORE) > 1 or is_early:
            degree = "calls are out of order" if run.calls_to(SCORE) else "never does so"
            raise _wrong(program, run, f"should call {SCORE}() once, after the last turn", degree)


@check(
    ITEM,
    costs={"never does so": 3, "mishandles the question": 2, "uses a loop instead": 1},
    needs=plays,
)
def plays_again(program: Program) -> None:
    """Offers another game, and calls itself if the user wants one.

    Call {play_again} once, at the end. If it returns True, call {game}.
    """
    for run, _ in _closings(program, PLAY_AGAIN, ITEM) if program.defines(PLAY_AGAIN) else ():
        if (asked := len(run.calls_to(PLAY_AGAIN))) != 1 or run.calls_to(ITEM)[1:]:
            problem = f"should call {PLAY_AGAIN}() once, and return when the user says no"
            raise _wrong(
                program, run, problem, "mishandles the question" if asked else "never does so"
            )
        if run.ending.kind != "exited":
            ended(program, run, "mishandles the question")
    run = _played(program, 1, replays=1)
    for offer in run.calls_to(PLAY_AGAIN)[:1]:
        if ITEM not in (later := [it.name for it in run.calls if it.position > offer.position]):
            degree = "uses a loop instead" if DEAL_CARDS in later else "never does so"
            raise _wrong(program, run, f"did not call {ITEM}() after the user said yes", degree)


@diagnosis(stops)
def loop_never_ends(program: Program) -> bool:
    """Nothing ends the game's loop.

    It has to ask whether the game is over every time round, by a call with brackets. A variable
    keeps the answer that it was given.
    """
    return _never_stops(program)
