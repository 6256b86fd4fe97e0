"""Whole games under the referee, and the pauses in them."""

import re
from dataclasses import dataclass
from typing import Any

from harness import Call, Failure, Program, Run, check, remembered

from .cards import REST, Position, position
from .names import can_be_driven
from .points import stand_in
from .referee import referee
from .table import (
    Strategy,
    User,
    answer_style,
    as_state,
    askable,
    at_random,
    fresh_state,
    require_lists,
)

ITEM = "program"
PAUSE = "press enter to continue"
_SEEDED_GAMES = 10


@dataclass(frozen=True)
class Match:
    seed: int
    strategy: str = "at random"
    games: int = 1
    rigged: Position | None = None  # where the cards are put after each deal


def strategy_of(match: Match) -> Strategy:
    def peeking(now: Position) -> str:
        wanted = match.strategy == "always hitting"
        return max(askable(now), key=lambda rank: (rank in now.comp) == wanted)

    return at_random(match.seed) if match.strategy == "at random" else peeking


STRATEGIES = ("at random", "always hitting", "always missing")
_MOST = "2*4 7*4 8*4 9*4 J*4 A*4"
RIGGED = {
    "the user makes the last book": position(f"{_MOST} K*3", REST, ""),
    "the computer makes the last book": position("3*4 4*4 K*2 Q*2", REST, ""),
    "the last card is drawn": position("2*4 J*4 Q*4 A*4 K*3", REST, "K"),
    "the computer holds only books": position(f"{_MOST} K*2", REST, "K*2"),
}


def matches(seed: int) -> dict[str, Match]:
    seeded = {
        f"seeded game {n}": Match(100 * seed + n, STRATEGIES[n % 4 % 3], 2 if n in (3, 8) else 1)
        for n in range(1, _SEEDED_GAMES + 1)
    }
    rigged = {name: Match(0, rigged=start) for name, start in RIGGED.items()}
    three = Match(0, games=3, rigged=RIGGED["the user makes the last book"])
    return rigged | {"three games running": three} | seeded


@remembered
def _starts_itself(program: Program) -> bool:
    """A file that never calls game() is fine: then the grader calls it."""
    user = User(at_random(0))
    user.walks_away = lambda prompt: prompt.within("game") or len(prompt.run.prompts) > 5
    run = program.run(keys=user, strict=False)
    return bool(run.calls_to("game")) or not (run.ended_well or run.ending.kind == "stopped")


@remembered
def played(program: Program, match: Match) -> Run:
    require_lists(program)
    user = User(strategy_of(match), match.games - 1, style=answer_style(program))
    user.walks_away = lambda prompt: len(prompt.run.calls) > 3000
    table = stand_in(program)

    def rig(deal: Call) -> dict[str, Any]:
        cards = match.rigged.state if match.rigged else {}
        return {**cards, **as_state(table)}

    after, seed = {"deal_cards": rig}, match.seed
    if _starts_itself(program):
        return program.run(keys=user, after=after, seed=seed, strict=False)
    state = fresh_state(program)
    return program.call("game", keys=user, state=state, after=after, seed=seed, strict=False)


@check(ITEM, cases=matches)
def game(program: Program, match: Match) -> None:
    """A refereed game"""
    referee(program, played(program, match), match.games, match.rigged)


@check("pauses")
def pauses(program: Program) -> None:
    """Waits with "Press enter to continue" at least once in a game."""
    if can_be_driven(program):
        run = played(program, matches(program.seed)["seeded game 1"])
        own = [it for it in run.prompts if not (it.inside and it.inside.stood_in)]
        if any(PAUSE in " ".join(it.shown.lower().split()[-12:]) for it in own):
            return
        was_cut_short = not run.ended_well or not run.calls_to("ask_comp")
    # A fault elsewhere may have kept the game from reaching a pause that is there.
    written = re.search(r"input\W+n?" + PAUSE.replace(" ", r"\s+"), program.source.text, re.I)
    if not (written and (not can_be_driven(program) or was_cut_short)):
        raise Failure('The game never waits with "Press enter to continue".')
