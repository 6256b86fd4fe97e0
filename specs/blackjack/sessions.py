"""Checks what comes before, between and after the games: asking to play, and the counts."""

from harness import Program, check, uncompared_value

from .cards import DEAL, PLAY_CHOICE
from .dialogues import (
    DECLINING,
    INVALID_KEYS,
    series,
    singles,
    with_games,
)
from .games import ITEM, deals_a_game, failure_in, finishes, own_cards, rule, winner
from .messages import COUNTED, COUNTS_IN_WORDS
from .places import call_of, start_of_the_hand
from .referee import Judged, refereed

_ASKING_AGAIN = call_of(PLAY_CHOICE, -1)


@rule(costs=4.5, cases=lambda seed: [*singles(seed), *series(seed)], at=_ASKING_AGAIN)
def plays_again(game: Judged) -> str | None:
    """Asks after each game, and plays again if the player agrees.

    Put the game in a loop, and ask again at the end of its body.
    """
    return game.fault("replay", by="question")


@rule(costs=5, needs=plays_again, cases=series, at=start_of_the_hand)
def starts_afresh(game: Judged) -> str | None:
    """Starts each game afresh.

    Empty both hands, and reset anything else that a game sets, inside the loop that repeats it.
    """
    return game.fault("afresh")


@rule(costs=4, needs=plays_again, cases=singles, at=_ASKING_AGAIN)
def ends(game: Judged) -> str | None:
    """Ends when the player declines another game.

    Keep the new answer in the variable that the loop tests.
    """
    return game.fault("ends", by="end")


@check(ITEM, costs=2.5, needs=deals_a_game, at=call_of(PLAY_CHOICE))
def first_answer(program: Program) -> None:
    """Asks before the first game, and plays none if the player declines.

    Both y and n are valid there. On n, skip the loop.
    """
    game = refereed(program, DECLINING[0])
    if game.game.dealing.unasked:
        raise failure_in(game, "began a game without asking whether to play")
    never_ends = program.breaks(ends.id) and not program.breaks(plays_again.id)
    if problem := game.faults.get("no start") or (not never_ends and game.faults.get("ends")):
        failure = failure_in(game, problem)
        # The question for another game stands below the loop, so it is asked after a no as well.
        only_asks = "no start" not in game.faults and not game.run.calls_to(DEAL)
        if only_asks and program.breaks(plays_again.id):
            failure.cause = plays_again.id
        raise failure


@rule(costs=2, needs=first_answer, cases=[*DECLINING[1:], *INVALID_KEYS], at=_ASKING_AGAIN)
def invalid_keys(game: Judged) -> str | None:
    """Asks again after an invalid key.

    Ask every question through {get_play_choice} or {get_hit_choice}.
    """
    return game.faults.get("invalid")


if COUNTED:

    @rule(
        costs=4,
        needs=[ends, finishes],
        cases=with_games,
        at=_ASKING_AGAIN,
        title=f"Ends with {COUNTS_IN_WORDS}",
    )
    def summary(game: Judged) -> str | None:
        """Ends with the numbers of games.

        Keep a count of each, set to 0 before the loop, and print them after it.
        """
        return game.fault("no counts", by="summary")

    @rule(costs=2, needs=[summary, winner], cases=with_games, at=_ASKING_AGAIN)
    def counts(game: Judged) -> str | None:
        """Counts each game once, under its result.

        Every branch that announces a result has to add 1 to the matching count.
        """
        return game.fault("count", by="summary")


@rule(costs=1, needs=[own_cards, ends], cases=with_games, at=call_of(DEAL))
def uses_every_card(game: Judged) -> str | None:
    """Deals no card that it does not use.

    Every call to {deal_one_card} takes a card off the deck. A game starts with exactly four.
    """
    return game.faults.get("waste")


uncompared = uncompared_value(
    deals_a_game, plays_again, ends, first_answer, among=["y", "n", "yes", "no"]
)
