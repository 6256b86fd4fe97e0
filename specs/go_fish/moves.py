"""Says which rule a turn broke, from the cards before and after it."""

from harness import Call, Prompt

from .cards import RANKS, Position


def request_of_the_user(turn: Call) -> str | None:
    """The last rank typed before any card moved."""
    before = Position.of(turn.before)
    prompts = [it for it in turn.events if isinstance(it, Prompt) and it.key]
    keys = [str(it.key).upper() for it in prompts if Position.of(it.state) == before]
    return next((key for key in reversed(keys) if key in RANKS), None)


def broken_rule(turn: Call, asker: str, request: str | None = None) -> str | None:
    """What is illegal about a turn. With no request known, any that fits the move will do."""
    before, after = Position.of(turn.before), Position.of(turn.after)
    other = "comp" if asker == "user" else "user"
    mine, theirs = getattr(before, asker), getattr(before, other)
    lost, gained = _changes(mine, getattr(after, asker))
    given, taken = _changes(theirs, getattr(after, other))
    if not after.is_whole and before.is_whole:
        return "there must be the same 52 cards at all times"
    if lost or taken:
        return "cards may only go to the player who asks"
    request = request or min(given, default=None)
    if request is not None and request not in mine:
        return f"a player may only ask for a rank that they hold, and {asker} holds no {request}"
    if request in theirs:
        if given != [request] * theirs.count(request):
            return f"every {request} must be handed over, and nothing else"
        return None if gained == given else "a player who is given cards does not also draw"
    if given:
        return f"nothing is handed over when {other} has no {request}"
    if request is None and mine and {*mine} <= {*theirs}:
        return f"{other} holds every rank that {asker} could ask for, so cards must be handed over"
    return None if len(gained) == min(1, len(before.deck)) else "a miss draws exactly one card"


def _changes(before: tuple[str, ...], after: tuple[str, ...]) -> tuple[list[str], list[str]]:
    """The cards that have left a hand, and those that have come into it."""
    if before == after:
        return [], []
    left, come = [], list(after)
    for card in before:
        if card in come:
            come.remove(card)
        else:
            left.append(card)
    return left, come
