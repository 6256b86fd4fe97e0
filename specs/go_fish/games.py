"""Plays whole games for `referee` to judge, and checks the pauses in them."""

import ast
from dataclasses import dataclass
from typing import Any

from harness import Call, Failure, Program, Prompt, Run, Undecided, check, remembered, setting

from . import part_one
from .cards import REST, Position, position
from .driving import Strategy, User, answer_style, askable, at_random, fresh_state, is_pause
from .game import plays
from .lists import can_be_driven, require_lists
from .names import ASK_COMP, DEAL_CARDS, DISPLAY, DRAW_CARD, GAME, GIVE_CARDS, GO_FISH, IS_GAME_OVER
from .points import stand_in
from .referee import referee

ITEM = "program"
PAUSE: str = setting("pause_prompt")
_SEEDED_GAMES = 10
_UNREAD = (DISPLAY, DRAW_CARD, GIVE_CARDS, GO_FISH, IS_GAME_OVER)  # the referee follows the turns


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
_SIX_BOOKS = "2*4 7*4 8*4 9*4 J*4 A*4"
RIGGED = {
    "the user makes the last book": position(f"{_SIX_BOOKS} K*3", REST, ""),
    "the computer makes the last book": position("3*4 4*4 K*2 Q*2", REST, ""),
    "the last card is drawn": position("2*4 J*4 Q*4 A*4 K*3", REST, "K"),
    "the computer holds only books": position(f"{_SIX_BOOKS} K*2", REST, "K*2"),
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
    user.walks_away = lambda prompt: prompt.within(GAME) or len(prompt.run.prompts) > 5
    run = program.run(keys=user, strict=False)
    return bool(run.calls_to(GAME)) or not (run.ended_well or run.ending.kind == "stopped")


def _has_run_on(prompt: Prompt) -> bool:
    """Whether it has made far more calls than any match needs. Most go unrecorded, if any do."""
    return len(prompt.run.calls) > (1000 if prompt.run.unrecorded else 3000)


@remembered
def played(program: Program, match: Match) -> Run:
    require_lists(program)
    user = User(strategy_of(match), match.games - 1, style=answer_style(program))
    user.walks_away = _has_run_on
    points = stand_in(program)

    def rig(deal: Call) -> dict[str, Any]:
        return (match.rigged.state if match.rigged else {}) | points

    given: dict[str, Any] = {"keys": user, "after": {DEAL_CARDS: rig}, "seed": match.seed}
    if not program.defines(GAME) or _starts_itself(program):
        return program.run(**given, unread=_UNREAD, strict=False)
    return program.call(GAME, **given, state=fresh_state(program), unread=_UNREAD, strict=False)


def _a_game(program: Program) -> Run:
    return played(program, matches(program.seed)["seeded game 1"])


@check(ITEM, costs=12)
def playable(program: Program) -> None:
    """There is a game to play.

    Write {game}, which puts the other functions together.
    """
    if program.breaks(plays.id):
        # The turns may be taken at the top level instead.
        turns = [it for it in _a_game(program).calls_to(ASK_COMP) if not it.inside]
        if len(turns) < 5:
            raise Undecided("No game can be played.", because=plays.id)


_PARTS = [part_one.deck, part_one.deal_cards, part_one.ask_user]


@check(ITEM, costs=5, needs=[playable, *_PARTS], cases=matches)
def whole_games(program: Program, match: Match) -> None:
    """Whole games keep to the rules, from the deal to the result.

    Replay this game, and look at what runs between the turns that are shown.
    """
    referee(program, played(program, match), match.games, match.rigged)


def _pauses(program: Program) -> list[str]:
    """What the screen says at each wait of the student's own."""
    run = _a_game(program) if can_be_driven(program) else None
    own = [it for it in run.prompts if not (it.inside and it.inside.stood_in)] if run else []
    said = [
        " ".join(it.shown.split()[-12 - len(PAUSE.split()) :])
        for it in own
        if not it.key or is_pause(it)
    ]
    # A fault elsewhere may have kept the game from reaching a pause that is there.
    if not (run and run.ended_well and run.calls_to(ASK_COMP)) and _has_a_pause(program):
        said.append(program.source.text)
    return said


def _has_a_pause(program: Program) -> bool:
    """Whether some input has its answer thrown away, or has a pause's words."""
    nodes = program.source.nodes
    unused = {it.value for it in nodes if isinstance(it, ast.Expr)}
    inputs = (it for it in nodes if isinstance(it, ast.Call) and ast.unparse(it.func) == "input")
    return any(it in unused or PAUSE.lower() in ast.unparse(it).lower() for it in inputs)


@check("pauses", costs=3)
def waits(program: Program) -> None:
    """Waits for the enter key at least once in a game.

    Call input("{pause_prompt}") wherever the user needs time to read.
    """
    if not _pauses(program):
        raise Failure("The game never waits for the user to press enter.")


@check("pauses", costs=1, needs=waits)
def wording(program: Program) -> None:
    """A pause says "{pause_prompt}".

    Use those words, in any letter case.
    """
    if not any(PAUSE.lower() in it.lower() for it in _pauses(program)):
        raise Failure(f'The game waits, but never with the words "{PAUSE}".')
