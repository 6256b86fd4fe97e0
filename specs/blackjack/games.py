"""Checks the play and the result of whole games, by the faults that `referee` finds."""

from collections.abc import Callable
from functools import partial

from harness import Failure, Program, Undecided, check

from .cards import DEAL, DEALER, DISPLAY, PLAYER, PLAYS_AFTER_BUST
from .dialogues import (
    DECLINING,
    WIN,
    Dialogue,
    dialogue_of,
    singles,
    smaller,
    with_games,
)
from .messages import SHOWS_TOTALS
from .places import call_of
from .referee import Judged, judged, refereed, tells_a_win_from_a_loss
from .screen import hands_shown

ITEM = "program"
_PLAY = ("turn over", "cut", "player unplayed", "dealer unplayed", "unrevealed", "extra card")
_ORDINARY = ("higher", "tie", "bust", "both bust", "equal busts")


def _settled_by(*kinds: str) -> Callable[[int], list[Dialogue]]:
    return lambda seed: [it for it in singles(seed) if it.rounds[0].kind in kinds]


def _to_its_result(program: Program, dialogue: Dialogue, degree: str | None = None) -> Judged:
    """A crash in just this kind of game has the cause that `finishes` found, so it costs once."""
    game = refereed(program, dialogue)
    is_cut_short = "crash" in game.faults and "result" not in game.reached
    if is_cut_short and "result" in judged(program, dialogue_of(WIN)).reached:
        program.require_end(game.run, game.given, degree=degree, skipped=True)
    return game


def _wrong(program: Program, kind: str, *faults: str) -> dict[str, Judged]:
    """Among the games that one rule settles, the first that goes wrong for each outcome."""
    games = [refereed(program, it) for it in _settled_by(kind)(program.seed)]
    wrong = [it for it in reversed(games) if it.faults.keys() & faults]
    if not (wrong or any("result" in it.reached for it in games)):
        _to_its_result(program, games[0].game.dialogue, "wrong for one side")
        raise Undecided("No such game was played to its result.")
    return {it.game.dialogue.rounds[0].outcome: it for it in wrong}


def failure_in(game: Judged, problem: str | None, degree: str | None = None) -> Failure:
    return Failure(f"The program {problem}.", given=game.given, seen=game.run, degree=degree)


@check(ITEM, costs=20)
def deals_a_game(program: Program) -> None:
    """Deals a game when the player agrees to one.

    Below the functions, write the code that asks, deals the hands and calls each function in turn.
    """
    game = judged(program, dialogue_of(WIN))
    if not hands_shown(game.game.rows) and len(game.run.calls_to(DEAL)) < 3:
        program.require_end(game.run)
        raise failure_in(game, game.faults.get("crash", "dealt no game"))


rule = partial(
    check,
    ITEM,
    cases=_settled_by(*_ORDINARY),
    observe=refereed,
    shrink=smaller,
    needs=deals_a_game,
    at=call_of(DEALER),
)


@rule(costs=4, cases=lambda seed: with_games(seed) + DECLINING, observe=None)
def finishes(program: Program, dialogue: Dialogue) -> None:
    """Gets through every game without crashing or hanging.

    Play these cards, and see which line it is on when it goes wrong.
    """
    if problem := (game := judged(program, dialogue)).faults.get("crash", game.faults.get("other")):
        if "crash" in game.faults:
            program.require_end(game.run, game.given, skipped=True)
        raise failure_in(game, problem)
    if game.game.stopped:  # a crash may lie beyond the fault that stopped it
        program.require_working_parts(game.run)


@rule(costs=3, cases=[dialogue_of(WIN)], at=call_of(DEAL))
def two_cards_each(game: Judged) -> str | None:
    """Deals two cards to each side.

    The dealer is dealt two and shows one. Without the second, the dealer can never have Blackjack.
    """
    return None if {2, 3} <= {*game.game.dealing.order} else "did not give the dealer two cards"


@rule(costs=3, at=call_of(DISPLAY))
def shows_the_players_hand(game: Judged) -> str | None:
    """Shows the player's cards before asking.

    Call {display_hand} once the first two cards are dealt.
    """
    return game.fault("unshown")


@rule(costs=3, at=call_of(DISPLAY))
def hidden_card(game: Judged) -> str | None:
    """Shows just one of the dealer's cards until the player has finished.

    At the start, give {display_hand} a list that has only the dealer's first card.
    """
    return game.fault("hidden")


@rule(costs=6, at=call_of(PLAYER))
def player_plays(game: Judged) -> str | None:
    """Gives the player one whole turn.

    Call {play_player_hand} once in each game, and keep what it returns.
    """
    return game.fault("cut", "player unplayed", "turn over")


@rule(costs=4, needs=player_plays, at=call_of(PLAYER))
def own_cards(game: Judged) -> str | None:
    """Gives each side its own cards, in turn.

    Keep the two hands in separate lists. The player draws first, and then the dealer.
    """
    return game.fault("extra card")


@rule(costs=6, needs=player_plays)
def dealer_plays(game: Judged) -> str | None:
    """Plays the dealer's hand after the player's.

    Call {play_dealer_hand} once the player's turn is over.
    """
    return game.fault("dealer unplayed", "unrevealed", by="turns")


if PLAYS_AFTER_BUST:

    @rule(costs=3, needs=dealer_plays)
    def dealer_plays_after_a_bust(game: Judged) -> str | None:
        """Plays the dealer's hand even when the player has bust.

        In this game the dealer always plays, so the call does not belong under an if.
        """
        return game.fault("rests", by="turns")

else:

    @rule(costs=3, needs=dealer_plays)
    def dealer_rests_after_a_bust(game: Judged) -> str | None:
        """Deals the dealer no more cards once the player has bust.

        In this game a bust ends the round, so call {play_dealer_hand} only if the player is on 21
        or less.
        """
        return game.fault("plays on", by="turns")


@check(
    ITEM,
    costs={"no comparison": 8, "a wrong comparison": 5},
    needs=player_plays,
    at=call_of(DEALER),
)
def winner(program: Program) -> None:
    """Gives the game to the higher total.

    After both turns, compare the two totals and say who has won.
    """
    for game in _wrong(program, "higher", "result").values():
        degree = "a wrong comparison" if tells_a_win_from_a_loss(program) else "no comparison"
        raise failure_in(game, game.faults["result"], degree)


@check(
    ITEM,
    costs={"wrong for both sides": 5, "wrong for one side": 3},
    needs=winner,
    at=call_of(DEALER),
)
def busts(program: Program) -> None:
    """Gives the game against the side that busts.

    A total over 21 loses, however high it is. Settle that before comparing the totals.
    """
    for game in (wrong := _wrong(program, "bust", "result")).values():
        raise failure_in(
            game,
            game.faults["result"],
            "wrong for both sides" if len(wrong) > 1 else "wrong for one side",
        )


@rule(costs=3, needs=winner, cases=_settled_by("tie"), observe=_to_its_result)
def push(game: Judged) -> str | None:
    """Calls equal totals a push.

    There are three results, so equal totals need a branch of their own.
    """
    return game.fault("result", by="result")


if PLAYS_AFTER_BUST:

    @rule(
        costs=3, needs=[busts, dealer_plays], cases=_settled_by("both bust"), observe=_to_its_result
    )
    def both_bust(game: Judged) -> str | None:
        """Gives the game to the dealer when both bust.

        A player who busts has lost, whatever the dealer's total. Test for that first.
        """
        return game.fault("result", by="result")

    @rule(costs=2, needs=both_bust, cases=_settled_by("equal busts"), observe=_to_its_result)
    def equal_busts(game: Judged) -> str | None:
        """Does so even when both bust on the same total.

        Test for the player's bust before you test for equal totals.
        """
        return game.fault("result", by="result")

    _AFTER_A_BUST = [both_bust, dealer_plays_after_a_bust]
else:
    _AFTER_A_BUST = [busts, dealer_rests_after_a_bust]


@rule(
    costs=2,
    needs=[*_AFTER_A_BUST, push, own_cards],
    cases=_settled_by("21"),
    observe=_to_its_result,
)
def drawn_21(game: Judged) -> str | None:
    """Treats a 21 of three cards or more as an ordinary total.

    Only the first two cards can be Blackjack, and 21 is not bust.
    """
    return game.fault(*_PLAY, "rests", "result", by="result")


if SHOWS_TOTALS:

    @rule(costs=2, needs=dealer_plays)
    def totals(game: Judged) -> str | None:
        """Gives the right totals with the result.

        Use the totals of the hands as they ended, each on its own side.
        """
        return game.fault("totals")


@check(
    ITEM,
    costs={"wrong for both sides": 6, "wrong for one side": 3},
    needs=deals_a_game,
    at=call_of(PLAYER),
)
def blackjack(program: Program) -> None:
    """Ends the game at once when either side is dealt Blackjack.

    Before anyone draws, test whether each side's first two cards make 21.
    """
    wrong = _wrong(program, "Blackjack", "blackjack", "extra card", "result")
    if program.breaks(two_cards_each.id) and "win" not in wrong:
        return
    for game in wrong.values():
        problem = game.fault("blackjack", "extra card", "result")
        raise failure_in(
            game, problem, "wrong for both sides" if len(wrong) > 1 else "wrong for one side"
        )


@rule(
    costs=2,
    needs=[blackjack, two_cards_each],
    cases=_settled_by("two Blackjacks"),
    observe=_to_its_result,
    at=call_of(PLAYER),
)
def two_blackjacks(game: Judged) -> str | None:
    """Calls two Blackjacks a push.

    Test for both before you test for either.
    """
    return game.fault("blackjack", "extra card", "result", by="result")
