"""Stacks the deck so that a program gets the model answer's hands, in whatever order it deals."""

from harness import Program, Run

from .cards import DEAL, PLAYER, spares
from .dialogues import Round
from .driving import dealing_of
from .screen import kind_of


def returns_for(program: Program, model: Run) -> dict[str, list[str]]:
    order, cards = dealing_of(program.reference).order, list[str]()
    for start, stop in _rounds(model):
        deals = [call for call in model.calls_to(DEAL) if start < call.position < stop]
        opening = dict(zip(order, (call.returned for call in deals), strict=False))
        if len(opening) < len(order):
            continue
        player, dealer = [opening[0], opening[1]], [opening[2], opening[3]]
        for call in deals[len(order) :]:
            (player if call.inside and call.inside.name == PLAYER else dealer).append(call.returned)
        cards += dealing_of(program).stack(Round(tuple(player), tuple(dealer)))
    return {DEAL: cards + spares(cards[-12:])}


def _rounds(model: Run) -> list[tuple[int, int]]:
    """Among its events: from each question of whether to play, to the next."""
    asked = [prompt.position for prompt in model.prompts if kind_of(prompt) == "play"]
    return list(zip(asked, [*asked[1:], len(model.events)], strict=False))
