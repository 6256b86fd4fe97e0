"""Functions that lean on tables which the program fills only once a game has begun."""

from harness import Program, Undecided, preparation

from .cards import DEAL, DEALER, DISPLAY, PLAYER, TOTAL, hand_line

_HAND = ["KS", "2H", "7D"]
# The arguments for each function, and what it should then print or return.
_TRIALS: dict[str, tuple[list[object], str]] = {
    TOTAL: ([_HAND], "19"),
    DISPLAY: (["It is", _HAND], hand_line("It is", _HAND)),
    PLAYER: ([_HAND[:2]], "19"),
    DEALER: ([_HAND[:2]], "19"),
}


@preparation
def begin_a_game_first(program: Program) -> None:
    """Only if that makes more of the functions work."""
    names = list(filter(program.defines, _TRIALS))
    before = after = sum(_works(program, name) for name in names)
    if before == len(names):
        return
    try:
        program.load_with(["y"])
        after = sum(_works(program, name) for name in names)
    finally:
        program.load_with(["y"] if after > before else [])


def _works(program: Program, name: str) -> bool:
    args, right = _TRIALS[name]
    run = program.call(name, *args, keys="hs", returns={DEAL: _HAND[2:]}, strict=False)
    if run.ending.kind == "timed out":
        raise Undecided("More trials would take too long.")
    return run.ended_well and right in f"{run.output} {run.returned}"
