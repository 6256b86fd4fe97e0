"""play_player_hand, refereed key by key."""

from harness import Program, check, diagnosis

from .cards import BLACKJACK, LOWEST_STAND, listed, total
from .turn_checks import common_checks
from .turns import Played, Turn, play, smaller

ITEM = "play_player_hand"


def _turns(*hands: str, early_stands: bool = False) -> list[Turn]:
    return [Turn(ITEM, faces, early_stands) for faces in hands]


SITUATIONS = {
    "stands at once": _turns("9 7", "K 7", "T 8", "T 9", "K Q"),
    "may stand on 15": _turns("9 6", "A 4", "T 2 3"),
    "may not stand below 15": _turns(
        "T 4 5",
        "A 3 K 6",
        "2 2 3 4 A 8",
        "9 4 K",
        "A 5 7 6",  # from 16 back to 13
        early_stands=True,
    ),
    "hits as often as asked": _turns("T 5 3", "K Q A", "A 6 T 2", "A A A A 2 2 2 2 3 3"),
    "is still asked at 21": _turns("T 5 6", "7 7 7 2", "A 5 5 8"),
    "stops on a bust": _turns("T 6 6", "T 4 Q", "A 5 9 K", "9 9 A K"),
}


def _broken_rule(played: Played) -> tuple[str, str] | None:
    """The first thing that went against the rules, and its cause."""
    keys = [prompt.key for prompt in played.asked_at]
    hands = [*played.asked_at.values(), played.final]
    if not keys or len(hands[0]) != 2:
        return "did not ask before playing the hand", "unasked"
    for step, (key, hand, after) in enumerate(zip(keys, hands, hands[1:], strict=False), 1):
        points, gained, is_last = total(hand), len(after) - len(hand), step == len(keys)
        if points > BLACKJACK:
            return f"asked again with the hand bust at {points}", "asks when bust"
        if key is None or (is_last and not played.run.ended_well):
            return None
        if key == "s" and points >= LOWEST_STAND:
            if gained or not is_last:
                return f"did not let the player stand on {points}", "no stand"
        elif key == "s" and is_last and not gained:
            return f"let the player stand on {points}, which is less than 15", "low stand"
        elif gained not in ((0, 1) if key == "s" else (1,)) or not set(hand) <= set(after):
            return f"went from {listed(hand)} to {listed(after)} on one {key!r}", "draws"
        elif not set(after[2:]) <= {*played.dealt, *hands[0]}:
            return "took a card that did not come from deal_one_card", "draws"
        elif is_last and total(after) <= BLACKJACK:
            return f"ended the turn on {total(after)} without asking again", "ends early"
    return None


def _referee(program: Program, turn: Turn) -> None:
    played = play(program, turn)
    broken = _broken_rule(played)
    if not broken or not played.run.prompts:
        program.require_end(played.run, played.given)
    if broken:
        raise played.failure(*broken)


rules = [
    check(ITEM, cases=turns, weight=1.5, shrink=smaller, name=it, title=f"The player {it}")(
        _referee
    )
    for it, turns in SITUATIONS.items()
]
EVERY_TURN = sorted((it for its in SITUATIONS.values() for it in its), key=lambda it: len(it.faces))
common = common_checks(
    ITEM,
    EVERY_TURN,
    ["get_hit_choice", "get_hand_total", "display_hand", "deal_one_card"],
    opening_shown=lambda played, program: True,
)


def _problems(program: Program, cause: str) -> set[str]:
    broken = [_broken_rule(play(program, turn)) for turn in EVERY_TURN]
    return {each[0] for each in broken if each and each[1] == cause}


@diagnosis(ITEM)
def cannot_stand_on_15(program: Program) -> bool:
    """Standing on exactly 15 is refused.

    Only a total less than 15 is too low. On 15 itself the player may stand.
    """
    return _problems(program, "no stand") == {"did not let the player stand on 15"}


@diagnosis(ITEM)
def stands_on_anything(program: Program) -> bool:
    """The player can stand on any total.

    Below 15, a stand has to be refused and the turn has to go on.
    """
    turns = SITUATIONS["may not stand below 15"]
    return all((_broken_rule(play(program, it)) or ("", ""))[1] == "low stand" for it in turns)


@diagnosis(ITEM)
def not_asked_at_21(program: Program) -> bool:
    """The turn ends by itself at 21.

    A turn ends only when the player stands or goes past 21, so they are still asked at 21.
    """
    return _problems(program, "ends early") == {"ended the turn on 21 without asking again"}
